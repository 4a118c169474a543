//! The names of the rules that a variant of Sudoku adds to the classic ones.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::names::named;

/// A rule beyond the classic one, which is that no digit repeats in a row, a column or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// No digit repeats in a *window*. Windows are further boxes, one cell away from each other and
    /// from the edge. The boxes must be square.
    Windoku,
    /// No digit repeats among the cells that have the same place in their boxes.
    Disjoint,
    /// Two cells that are a chess knight's move apart differ.
    AntiKnight,
    /// Two cells that are a chess king's move apart differ.
    AntiKing,
    /// Each puzzle has irregular *regions* in place of the boxes.
    Jigsaw,
    /// Each puzzle has *cages*: groups of cells whose digits differ and add up to a given sum.
    Killer,
    /// Each puzzle says which digits each cell may hold.
    Pencilmarks,
}

named!(Rule, "rules":
    Diagonal = "diagonal", Windoku = "windoku", Disjoint = "disjoint", AntiKnight = "anti-knight",
    AntiKing = "anti-king", Jigsaw = "jigsaw", Killer = "killer", Pencilmarks = "pencilmarks",
);

impl Rule {
    /// Whether its details differ from puzzle to puzzle, so that each puzzle has to bring its own.
    pub fn is_per_puzzle(self) -> bool {
        RuleSet::PER_PUZZLE.has(self)
    }
}

/// Any number of [`Rule`]s. The default is none, which is classic Sudoku.
///
/// ```
/// use ninebench::{Rule, RuleSet};
///
/// let rules: RuleSet = "anti-king,diagonal".parse()?;
/// assert_eq!(rules, RuleSet::CLASSIC.with(Rule::Diagonal).with(Rule::AntiKing));
/// assert_eq!(rules.to_string(), "diagonal,anti-king");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RuleSet(u8);

impl RuleSet {
    /// No rule beyond rows, columns and boxes.
    pub const CLASSIC: Self = Self(0);
    const PER_PUZZLE: Self =
        Self::CLASSIC.with(Rule::Jigsaw).with(Rule::Killer).with(Rule::Pencilmarks);
    /// How many sets there are with no rule that differs from puzzle to puzzle.
    pub(super) const FIXED_SETS: usize = 1 << Rule::Jigsaw as usize;

    /// These rules and one more.
    pub const fn with(self, rule: Rule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    /// Whether that rule is among them.
    pub const fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    /// Whether there is no rule beyond the classic ones.
    pub const fn is_classic(&self) -> bool {
        self.0 == 0
    }

    /// The rules, in a fixed order.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.into_iter().filter(move |&rule| self.has(rule))
    }

    /// Whether each puzzle has regions, cages or pencilmarks of its own.
    pub(crate) const fn is_per_puzzle(self) -> bool {
        self.0 & Self::PER_PUZZLE.0 != 0
    }

    /// Those that are the same for every puzzle.
    pub(crate) const fn fixed(self) -> Self {
        Self(self.0 & !Self::PER_PUZZLE.0)
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// A number under [`FIXED_SETS`](Self::FIXED_SETS) for its fixed rules.
    pub(super) fn fixed_index(self) -> usize {
        self.fixed().0.into()
    }

    /// A phrase for the middle of a sentence: `the rules diagonal and killer`.
    pub(crate) fn phrase(self) -> String {
        match self.0.count_ones() {
            0 => "classic rules".into(),
            1 => format!("the rule {self}"),
            _ => format!("the rules {}", crate::base::text::listed(self.iter().map(Rule::name))),
        }
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::CLASSIC, Self::with)
    }
}

/// Reads names with commas between them, or `classic`.
impl FromStr for RuleSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = text.split(',').map(str::trim).filter(|&name| name != "classic");
        let read = |name: &str| {
            name.parse::<Rule>().map_err(|known| format!("no rule is named `{name}`; {known}"))
        };
        names.map(read).collect()
    }
}

/// Writes them as they are read.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_classic() {
            true => f.pad("classic"),
            false => f.pad(&Vec::from_iter(self.iter().map(Rule::name)).join(",")),
        }
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<String> for RuleSet {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<RuleSet> for String {
    fn from(rules: RuleSet) -> Self {
        rules.to_string()
    }
}

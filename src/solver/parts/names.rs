//! The parts, and the names of the solvers that are made of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::names::named;

/// One part of a backtracking search. Names such as `mrv+degree+forward` join several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// Minimum remaining values: fill the empty cell with the fewest candidates.
    Mrv,
    /// Fill the cell with the most empty peers. With `Mrv`, this only breaks ties.
    Degree,
    /// Least-constraining value: first try the digit that the fewest empty peers have as a candidate.
    Lcv,
    /// Forward checking: go back as soon as some empty cell has no candidate.
    Forward,
    /// Arc consistency: first remove each single candidate from its cell's peers, until nothing
    /// changes. Then as `Forward`.
    Arc,
    /// Break ties among cells, and among digits, at random.
    Random,
    /// Start again on Luby's schedule. It needs `Random`.
    Restarts,
}

named!(Part, "parts":
    Mrv = "mrv", Degree = "degree", Lcv = "lcv", Forward = "forward", Arc = "arc",
    Random = "random", Restarts = "restarts",
);

impl Part {
    /// What textbooks call it, and what it does.
    pub(crate) fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Mrv => ("fewest candidates", "fills the empty cell with the fewest candidates"),
            Self::Degree => (
                "degree heuristic",
                "picks the cell with the most empty peers among those that are otherwise equal",
            ),
            Self::Lcv => (
                "least-constraining value",
                "first tries the digit that the fewest empty peers could take",
            ),
            Self::Forward => {
                ("forward checking", "goes back as soon as some empty cell has no candidate")
            }
            Self::Arc => (
                "arc consistency",
                "strikes a cell's last candidate from its peers, and goes back if any cell has none left",
            ),
            Self::Random => ("random order", "makes at random any choice that is left open"),
            Self::Restarts => ("restarts", "starts again whenever a random search takes too long"),
        }
    }
}

/// A set of parts. With none, the search is that of `bitmask`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts(u8);

impl Parts {
    pub(crate) fn has(self, part: Part) -> bool {
        self.0 >> part as u8 & 1 == 1
    }

    pub(crate) fn with(self, part: Part) -> Self {
        Self(self.0 | 1 << part as u8)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Part> + Clone {
        Part::ALL.into_iter().filter(move |&part| self.has(part))
    }

    /// Every subset of these parts that makes a solver, those with the fewest parts first.
    pub(crate) fn combinations(self) -> Vec<Self> {
        let subsets = (0..=self.0).filter(|subset| subset & !self.0 == 0).map(Self);
        let mut all: Vec<Self> = subsets.filter(|parts| parts.check().is_ok()).collect();
        all.sort_by_key(|parts| (parts.0.count_ones(), Vec::from_iter(parts.iter())));
        all
    }

    /// Reads a name such as `mrv+forward`, whose parts may come in any order.
    pub(crate) fn parse(name: &str) -> Result<Self, String> {
        let mut parts = Self::default();
        for word in name.split('+') {
            let part = word
                .parse()
                .map_err(|choices| format!("`{word}` is no part of a solver; {choices}"))?;
            if parts.has(part) {
                return Err(format!("it names `{word}` twice"));
            }
            parts = parts.with(part);
        }
        parts.check().map(|()| parts)
    }

    pub(crate) fn check(self) -> Result<(), String> {
        match self.has(Part::Restarts) && !self.has(Part::Random) {
            true => {
                Err("`restarts` needs `random` too, or every try would repeat the first".into())
            }
            false => Ok(()),
        }
    }

    /// Whether an ordinary puzzle may keep the search busy for ever. `degree` alone scatters its
    /// digits over the board, so it finds its mistakes very late.
    pub(crate) fn is_hopeless(self) -> bool {
        self.has(Part::Degree) && !self.has(Part::Mrv)
    }
}

impl FromIterator<Part> for Parts {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Parts {
    /// The name of the solver.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.iter().map(Part::name).collect();
        f.write_str(&if names.is_empty() { "bitmask".into() } else { names.join("+") })
    }
}

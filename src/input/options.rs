//! What a caller can say about how to read a corpus.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::names::named;
use crate::base::options::{OptionName, PREDICTION_COLUMN, PUZZLE_COLUMN, SOLUTION_COLUMN};
use crate::grid::{Alphabet, RuleSet, Shape};

/// Overrides for layout detection. Anything left as `None` is worked out from the content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Format {
    /// The family of layouts.
    pub layout: Option<LayoutKind>,
    /// The byte between fields. A space stands for any run of spaces and tabs.
    pub delimiter: Option<u8>,
    /// A header name, a JSON key, a number from 1, or a range of one-cell fields such as `2-82`.
    pub puzzle_column: Option<String>,
    /// As `puzzle_column`, or `none` to ignore supplied solutions.
    pub solution_column: Option<String>,
    /// The size of the grids and of their boxes.
    pub shape: Option<Shape>,
    /// The symbols of the digits.
    pub alphabet: Option<Alphabet>,
    /// The rules that every puzzle is under, beyond rows, columns and boxes. They are never detected,
    /// apart from pencilmarks.
    pub rules: RuleSet,
    /// For jigsaw puzzles, the column with each one's map of [regions](crate::Grid::with_regions).
    pub regions_column: Option<String>,
    /// For Killer puzzles, the column with each one's map of [cages](crate::Grid::with_cages). The
    /// table then needs no column of puzzles.
    pub cages_column: Option<String>,
    /// The column with the sums of those cages.
    pub sums_column: Option<String>,
    pub(crate) kind: FileKind,
}

/// What a file holds. That decides which of its columns is read, and what messages call its grids.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum FileKind {
    #[default]
    Puzzles,
    /// Puzzles whose predictions are to be scored. Those are in these columns, or in a second file.
    ToScore(Vec<String>),
    Solutions,
    Predictions,
}

impl FileKind {
    /// The kind of a second file that is read row by row beside this one.
    pub(super) fn of_second_file(&self) -> Self {
        if matches!(self, Self::ToScore(_)) { Self::Predictions } else { Self::Solutions }
    }

    /// Whether its main column should hold full grids, and not puzzles.
    pub(super) fn has_full_grids(&self) -> bool {
        matches!(self, Self::Solutions | Self::Predictions)
    }

    pub(super) fn noun(&self) -> &'static str {
        if *self == Self::Predictions { "prediction" } else { "puzzle" }
    }

    /// The option that names the column of its grids.
    pub(super) fn column_option(&self) -> OptionName {
        match self {
            Self::Puzzles | Self::ToScore(_) => PUZZLE_COLUMN,
            Self::Solutions => SOLUTION_COLUMN,
            Self::Predictions => PREDICTION_COLUMN,
        }
    }
}

impl Format {
    /// A delimiter as people type it: one character, `tab` or `space`.
    ///
    /// # Errors
    /// If it is longer, or is a letter, a digit, a quote or the end of a line.
    pub fn parse_delimiter(text: &str) -> Result<u8, String> {
        match text.as_bytes() {
            b"tab" | b"\\t" => Ok(b'\t'),
            b"space" => Ok(b' '),
            &[byte] if !byte.is_ascii_alphanumeric() && !b"\"\r\n".contains(&byte) => Ok(byte),
            _ => Err("a delimiter is one punctuation character, `tab` or `space`".into()),
        }
    }

    pub(super) fn ignores_solutions(&self) -> bool {
        self.solution_column.as_deref() == Some("none")
    }
}

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutKind {
    /// One puzzle a record, alone or among delimited fields.
    Table,
    /// One row of a grid a line.
    Grid,
    /// JSON Lines, or a JSON document of objects, strings or nested lists.
    Json,
    /// Killer puzzles in [the forums' form](crate::Grid::parse_killer), alone or in a table.
    Killer,
}

named!(LayoutKind, "layouts": Table = "table" | "line" | "csv", Grid = "grid", Json = "json" | "jsonl", Killer = "killer");

/// Which rows of each dataset to take: the limit applies first, then the sample, then the shard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Selection {
    /// Only the first so many rows.
    pub limit: Option<u64>,
    /// Only so many rows, drawn at random and kept in input order.
    pub sample: Option<u64>,
    /// Seeds the sample, and whatever else in a job is random.
    pub seed: u64,
    /// Only one share of the rows.
    pub shard: Option<Shard>,
}

impl Selection {
    /// Whether it may leave rows out.
    pub(crate) fn takes_some(&self) -> bool {
        self.limit.or(self.sample).is_some() || self.shard.is_some()
    }
}

/// Share `I` of `N`, written `I/N`: the rows `I`, `I + N`, `I + 2N` and so on, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// Whether the row with this index, counted from 0, is in the shard.
    pub(crate) fn holds(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("write a shard as I/N, with I from 1 to N".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

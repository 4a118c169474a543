//! What a search for duplicates found. Its JSON form is that of `ninebench dedupe --json`.

use serde::Serialize;

use super::Likeness;

#[derive(Default, Serialize)]
pub(crate) struct Summary {
    /// The sum of the next four counts.
    pub(crate) rows: u64,
    pub(crate) classes: u64,
    pub(crate) exact_duplicates: u64,
    pub(crate) isomorphic_duplicates: u64,
    pub(crate) malformed: u64,
    #[serde(flatten)]
    pub(crate) leakage: Option<Leakage>,
    /// The sizes at which only exact repeats were looked for.
    pub(crate) exact_only: Vec<String>,
    pub(crate) partial: bool,
    pub(crate) pairs: Vec<Pair>,
}

#[derive(Default, Serialize)]
pub(crate) struct Leakage {
    pub(crate) leaked: u64,
    pub(crate) leaked_exact: u64,
    pub(crate) leaked_isomorphic: u64,
    /// Rows that did not leak, but whose solution did.
    pub(crate) shared_solution: u64,
    pub(crate) against_rows: u64,
    pub(crate) against_malformed: u64,
}

/// A row, and the earlier row or the row of the other corpus that it matches.
#[derive(Serialize)]
pub(crate) struct Pair {
    pub(crate) file: String,
    pub(crate) line: u64,
    pub(crate) kind: Likeness,
    pub(crate) against: bool,
    pub(crate) other_file: String,
    pub(crate) other_line: u64,
    pub(crate) transformation: Option<String>,
}

impl Summary {
    pub(crate) fn has_findings(&self) -> bool {
        self.classes < self.rows
            || self
                .leakage
                .as_ref()
                .is_some_and(|leakage| leakage.leaked + leakage.against_malformed > 0)
    }
}

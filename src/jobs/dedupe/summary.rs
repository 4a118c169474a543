//! Adding up what a search for duplicates finds.

use serde::Serialize;

use super::{Duplicate, Likeness, Matched};
use crate::exec::Row;

/// How many pairs a summary lists within the corpus, and how many against the other.
const LISTED: usize = 20;

/// What a search for duplicates found. Its JSON form is that of `ninebench dedupe --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The sum of the next four counts.
    pub rows: u64,
    /// The rows that repeat no earlier one.
    pub classes: u64,
    /// The rows that equal an earlier one.
    pub exact_duplicates: u64,
    /// The other rows that are isomorphs of an earlier one.
    pub isomorphic_duplicates: u64,
    /// The rows with no puzzle that can be read.
    pub malformed: u64,
    /// Present if there was another corpus.
    #[serde(flatten)]
    pub leakage: Option<Leakage>,
    /// The sizes at which only exact repeats were looked for, such as `16x16`, with any rules.
    pub exact_only: Vec<String>,
    /// Whether the search was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
    /// The first twenty pairs within the corpus, and the first twenty against the other.
    pub pairs: Vec<Duplicate>,
    #[serde(skip)]
    listed: [usize; 2],
}

/// The rows that match one of the other corpus.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Leakage {
    /// The sum of the next two counts.
    pub leaked: u64,
    /// The rows that equal one there.
    pub leaked_exact: u64,
    /// The other rows that are isomorphs of one there.
    pub leaked_isomorphic: u64,
    /// The rows that did not leak, but whose solution did.
    pub shared_solution: u64,
    /// All rows of the other corpus.
    pub against_rows: u64,
    /// Those of them with no puzzle that can be read.
    pub against_malformed: u64,
}

impl Summary {
    /// Whether any row is a repeat, has leaked or is malformed.
    pub fn has_findings(&self) -> bool {
        let has_leaks = |leakage: &Leakage| leakage.leaked + leakage.against_malformed > 0;
        self.classes < self.rows || self.leakage.as_ref().is_some_and(has_leaks)
    }

    pub(super) fn add(&mut self, row: Row<'_, Matched>) {
        let matched = row.value();
        self.rows += 1;
        match matched.repeat.as_ref().map(|repeat| repeat.likeness) {
            None if !matched.is_puzzle => self.malformed += 1,
            None => self.classes += 1,
            Some(Likeness::Exact) => self.exact_duplicates += 1,
            Some(_) => self.isomorphic_duplicates += 1,
        }
        if let (Some(leakage), Some(leak)) = (&mut self.leakage, &matched.leak) {
            leakage.leaked += u64::from(matched.has_leaked());
            match leak.likeness {
                Likeness::Exact => leakage.leaked_exact += 1,
                Likeness::Isomorphic => leakage.leaked_isomorphic += 1,
                Likeness::SharedSolution => leakage.shared_solution += 1,
            }
        }
        for (listed, find) in self.listed.iter_mut().zip([Row::repeat, Row::leak]) {
            if *listed < LISTED
                && let Some(duplicate) = find(&row)
            {
                self.pairs.push(duplicate);
                *listed += 1;
            }
        }
    }
}

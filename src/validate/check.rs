//! The work that validation does on each chunk, before and after the solver.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Counts, FIRST_FINDINGS, Finding, Status};
use crate::corpus::{Chunk, Row, Rows, Source};
use crate::grid::{Grid, GridList};
use crate::solver::Batch;
use crate::text::{Csv, inert};

pub(super) struct Checker<'a> {
    pub(super) source: &'a Source,
    pub(super) lists_findings: bool,
    pub(super) copies_good_rows: bool,
    /// Cleared once the summary has its first findings, which spares the workers describing more.
    pub(super) wants_examples: AtomicBool,
}

/// What is known of a chunk before it is solved.
pub(super) struct Prepared {
    rows: Rows,
    /// For each puzzle, its number of clues and whether its row supplies a solution.
    facts: Vec<(u16, bool)>,
    /// The index of each puzzle whose supplied solution is wrong, in order, and why.
    wrong: Vec<(usize, String)>,
}

#[derive(Default)]
pub(super) struct Checked {
    pub(super) counts: Counts,
    pub(super) examples: Vec<Finding>,
    /// Lines of the findings file.
    pub(super) findings: Vec<u8>,
    pub(super) good_rows: Vec<u8>,
    /// Whether a cancel came before the end of the chunk.
    pub(super) is_cut_short: bool,
}

impl Checker<'_> {
    pub(super) fn prepare(&self, chunk: Chunk) -> (Prepared, GridList) {
        let layout = &self.source.layout;
        let (rows, puzzles) = chunk.parse(layout);
        let (mut facts, mut wrong) = (Vec::with_capacity(rows.len()), Vec::new());
        let mut solution = Grid::empty(layout.shape);
        for row in rows.iter() {
            let Ok(index) = row.puzzle() else { continue };
            let puzzle = puzzles.get(index);
            let supplied = row.read_solution(layout, solution.view_mut());
            facts.push((puzzle.clues() as u16, supplied.is_some()));
            let verify = |()| solution.check_solves(&puzzle).map_err(|flaw| flaw.to_string());
            if let Some(Err(cause)) = supplied.map(|read| read.and_then(verify)) {
                wrong.push((index, cause));
            }
        }
        (Prepared { rows, facts, wrong }, puzzles)
    }

    pub(super) fn finish(&self, prepared: &Prepared, batch: &Batch) -> Checked {
        let mut checked = Checked::default();
        let (mut statuses, mut by_clues) = ([0; 6], vec![0; self.source.layout.shape.cells() + 1]);
        let mut wrong = prepared.wrong.iter().peekable();
        let mut examples_left =
            if self.wants_examples.load(Ordering::Relaxed) { FIRST_FINDINGS } else { 0 };
        let mut listing = self.lists_findings.then(|| (Csv::new(), inert(&self.source.name)));
        let mut cause = String::new();
        for row in prepared.rows.iter() {
            let (mut status, mut flaw) = (Status::Malformed, None);
            if let Ok(index) = row.puzzle() {
                let Some(found) = Status::of(batch.verdicts[index], || batch.grids.get(index))
                else {
                    checked.is_cut_short = true;
                    break;
                };
                (status, flaw) =
                    (found, wrong.next_if(|wrong| wrong.0 == index).map(|wrong| &*wrong.1));
                let (clues, is_supplied) = prepared.facts[index];
                by_clues[usize::from(clues)] += 1;
                checked.counts.supplied_solutions += u64::from(is_supplied);
                checked.counts.wrong_solution += u64::from(flaw.is_some());
            }
            statuses[status as usize] += 1;
            if status == Status::Unique && flaw.is_none() {
                checked.counts.good += 1;
                if self.copies_good_rows {
                    row.copy_to(&self.source.layout, &mut checked.good_rows);
                }
            } else if listing.is_some() || examples_left > 0 {
                describe(&mut cause, row, status, flaw, batch);
                let (line, wrong_solution) = (row.line(), flaw.is_some());
                if let Some((csv, file)) = &mut listing {
                    csv.row((&*file, line, status, wrong_solution, inert(&cause)));
                }
                if examples_left > 0 {
                    examples_left -= 1;
                    let (file, cause) = (self.source.name.clone(), cause.clone());
                    checked.examples.push(Finding { file, line, status, wrong_solution, cause });
                }
            }
        }
        checked.counts.add_statuses(statuses);
        checked.counts.clues =
            by_clues.into_iter().enumerate().filter(|entry| entry.1 > 0).collect();
        checked.findings = listing.map_or(Vec::new(), |(csv, _)| csv.into_bytes());
        checked
    }
}

/// Replaces `cause` with all that is wrong with a row.
fn describe(cause: &mut String, row: Row<'_>, status: Status, flaw: Option<&str>, batch: &Batch) {
    cause.clear();
    match (row.puzzle(), status) {
        (Err(fault), _) => cause.push_str(fault),
        (Ok(index), Status::Conflict) => {
            let conflict = batch.grids.get(index).conflict();
            // Writing to a string cannot fail.
            let _ = conflict.map(|conflict| write!(cause, "conflict: {conflict}"));
        }
        (_, Status::Multiple) => cause.push_str("multiple solutions"),
        (_, Status::Unsolvable) => cause.push_str("unsolvable"),
        (_, Status::Undecided) => {
            cause.push_str("undecided: the budget ran out; raise --max-calls or --timeout")
        }
        _ => {}
    }
    if let Some(flaw) = flaw {
        cause.extend([if cause.is_empty() { "" } else { "; " }, "wrong solution: ", flaw]);
    }
}

//! Adding samples to the run's record: to each solver's tally, to groups, and to pairs of solvers.

use std::ops::Range;

use super::loader::RejectedRow;
use super::retime::Retimed;
use super::sample::Sample;
use super::workload::Workload;
use crate::grid::GridRef;
use crate::run::{
    Case, Cost, DatasetRecord, EXAMPLES, ExternalFacts, GroupRecord, GroupTally, LISTED_UNFINISHED,
    Outcome, Pair, Tally,
};
use crate::solver::external::Observed;
use crate::stats::Censored;

pub(super) fn add_rejected(record: &mut DatasetRecord, reject: RejectedRow) {
    record.rows += 1;
    *if reject.is_conflict { &mut record.conflict } else { &mut record.malformed } += 1;
    if record.rejected.len() < EXAMPLES {
        record.rejected.push(reject.row);
    }
}

/// Adds one row: all its isomorphs, for all solvers.
pub(super) fn add_row(
    record: &mut DatasetRecord,
    workload: &Workload,
    row: usize,
    samples: &[Vec<Sample>],
) {
    record.rows += 1;
    for index in workload.puzzles_of(row) {
        let puzzle = Puzzle::new(workload, index);
        for (tally, samples) in record.results.iter_mut().zip(samples) {
            puzzle.add_to(tally, &samples[index]);
        }
    }
}

/// Adds one row to its group. `indices` are those of the row's puzzles.
pub(super) fn add_to_group(
    group: &mut GroupRecord,
    record: &DatasetRecord,
    indices: Range<usize>,
    samples: &[Vec<Sample>],
) {
    group.rows += 1;
    if group.results.is_empty() {
        let start =
            |tally: &Tally| GroupTally { solver: tally.solver.clone(), ..GroupTally::default() };
        group.results = record.results.iter().map(start).collect();
    }
    for (tally, samples) in group.results.iter_mut().zip(samples) {
        for sample in samples[indices.clone()].iter().filter(|sample| sample.outcome.is_some()) {
            tally.puzzles += 1;
            tally.finished += u64::from(sample.is_finished());
            if !sample.is_fault() {
                add_costs([&mut tally.time_ns, &mut tally.calls], sample);
                for (moments, value) in tally
                    .moments
                    .get_or_insert_default()
                    .iter_mut()
                    .zip([sample.ns, sample.counters.calls])
                {
                    value.into_iter().for_each(|value| moments.add(value as f64));
                }
            }
        }
    }
}

#[inline]
fn add_costs([time_ns, calls]: [&mut Censored; 2], sample: &Sample) {
    for (measure, value) in [(time_ns, sample.ns), (calls, sample.counters.calls)] {
        let histogram =
            if sample.is_finished() { &mut measure.finished } else { &mut measure.censored };
        value.into_iter().for_each(|value| histogram.record(value));
    }
}

/// Adds the rows of one block to a pair of solvers. `samples` are those of the pair's two solvers.
pub(super) fn add_block(
    pair: &mut Pair,
    workload: &Workload,
    rows: &[usize],
    samples: [&[Sample]; 2],
) {
    let both_at = |index: usize| samples.map(|samples| &samples[index]);
    // Each solver's total over one row's isomorphs, taking only those that `counts` accepts.
    let sums = |row: usize, counts: fn([&Sample; 2]) -> bool| {
        let mut sums = [Cost::default(); 2];
        for both in workload.puzzles_of(row).map(both_at).filter(|&both| counts(both)) {
            sums.iter_mut().zip(both).for_each(|(sum, sample)| sum.add(cost(sample)));
        }
        (sums[0].puzzles > 0).then_some(sums)
    };
    let mut finished_alone = [0; 2];
    for [a, b] in rows.iter().flat_map(|&row| workload.puzzles_of(row)).map(both_at) {
        finished_alone[0] += u64::from(a.is_finished() && b.is_out_of_budget());
        finished_alone[1] += u64::from(b.is_finished() && a.is_out_of_budget());
    }
    let either_finished = |[a, b]: [&Sample; 2]| {
        (a.is_finished() || b.is_finished()) && !a.is_fault() && !b.is_fault()
    };
    let times = rows.iter().filter_map(|&row| Some(sums(row, either_finished)?.map(|sum| sum.ns)));
    pair.add_block_with_unfinished(finished_alone, times);
    let both_finished = |[a, b]: [&Sample; 2]| a.is_finished() && b.is_finished();
    pair.add_block(rows.iter().filter_map(|&row| sums(row, both_finished)));
}

/// Lists the slowest puzzles. One that was twice as quick when timed again counts as interrupted.
pub(super) fn add_slowest(
    tally: &mut Tally,
    workload: &Workload,
    samples: &[Sample],
    retimed: &[Retimed],
) {
    for &Retimed { index, recorded_ns, least_ns } in retimed {
        if least_ns < recorded_ns / 2 {
            tally.interrupted_ns.get_or_insert_default().record(recorded_ns);
        }
        if let Some(case) = Puzzle::new(workload, index).case(&samples[index]) {
            tally.add_slow(Case { confirmed_ns: Some(least_ns), ..case });
        }
    }
}

pub(super) fn add_observed(tally: &mut Tally, observed: Observed) {
    let Observed { peak_memory, last_crash, has_stray_output } = observed;
    tally.outside.get_or_insert_default().merge(&ExternalFacts {
        peak_memory_bytes: peak_memory,
        // A crash during warm-up alone is not reported.
        last_crash: last_crash.filter(|_| tally.outcomes.crashed > 0),
        has_stray_output,
        ..ExternalFacts::default()
    });
}

fn cost(sample: &Sample) -> Cost {
    Cost { puzzles: 1, ns: sample.ns.unwrap_or(0), calls: sample.counters.calls.unwrap_or(0) }
}

struct Puzzle<'a> {
    puzzle: GridRef<'a>,
    line: u64,
    clues: u16,
    /// Its index among the dataset's puzzles, counting those of other shards too.
    position: u64,
}

impl<'a> Puzzle<'a> {
    fn new(workload: &'a Workload, index: usize) -> Self {
        let (puzzle, row) = (workload.puzzles.get(index), workload.row_of(index));
        let copies = workload.isomorphs_per_row as u64;
        let position = row.position * copies + index as u64 % copies;
        Self { puzzle, line: row.line, clues: puzzle.clues() as u16, position }
    }

    fn case(&self, sample: &Sample) -> Option<Case> {
        Some(Case {
            line: self.line,
            puzzle: self.puzzle.full_line(),
            outcome: sample.outcome?,
            ns: sample.ns,
            calls: sample.counters.calls,
            confirmed_ns: None,
        })
    }

    fn add_to(&self, tally: &mut Tally, sample: &Sample) {
        let Some(outcome) = sample.outcome else { return };
        let (ns, counters) = (sample.ns, sample.counters);
        if let Some(outside) = &mut tally.outside {
            outside.counts_only += u64::from(sample.is_count_only);
            outside.impossible_ns += u64::from(sample.doubts.has_impossible_ns);
            outside.irregular_ns += u64::from(sample.doubts.has_irregular_ns);
            outside.wrapped_calls += u64::from(sample.doubts.has_wrapped_calls);
        }
        *tally.outcomes.slot(outcome) += 1;
        let is_finished = outcome.is_finished();
        if is_finished {
            let hash = xxhash_rust::xxh3::xxh3_64(&self.position.to_le_bytes()) as u32;
            tally.finished_hash = tally.finished_hash.wrapping_add(hash);
        } else if tally.unfinished.len() < LISTED_UNFINISHED {
            tally.unfinished.push(self.position);
        }
        if sample.is_fault() {
            if tally.faults.len() < EXAMPLES {
                tally.faults.extend(self.case(sample));
            }
            return;
        }
        tally.unchecked += u64::from(sample.is_unchecked);

        tally.add_counters(counters.backtracks, counters.checks, counters.max_depth);
        add_costs([&mut tally.time_ns, &mut tally.calls], sample);
        let Some(ns) = ns else { return };
        if is_finished {
            tally.log_ns.add((ns.max(1) as f64).ln());
        }
        tally.by_clues.entry(self.clues).or_default().add(cost(sample));
        if let Some(calls) = counters.calls {
            let binary_digits = (u64::BITS - calls.leading_zeros()) as u16;
            tally.by_calls.entry(binary_digits).or_default().add(cost(sample));
        }
        // A timeout is listed among the slowest at once. Other puzzles are first timed again.
        if outcome == Outcome::Timeout
            && let Some(case) = self.case(sample)
        {
            tally.add_slow(case);
        }
    }
}

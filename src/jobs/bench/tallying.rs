//! Folding samples into the record.

use std::ops::Range;

use super::intake::Reject;
use super::portion::Portion;
use super::sample::Sample;
use super::tail::Retimed;
use crate::grid::GridRef;
use crate::run::{
    Case, Cost, DatasetRecord, EXAMPLES, GroupRecord, GroupTally, LISTED_UNFINISHED, Outcome,
    Outside, Pair, Tally,
};
use crate::solver::external::Observed;
use crate::stats::Censored;

pub(super) fn add_reject(record: &mut DatasetRecord, reject: Reject) {
    record.rows += 1;
    *if reject.is_conflict { &mut record.conflict } else { &mut record.malformed } += 1;
    if record.rejected.len() < EXAMPLES {
        record.rejected.push(reject.row);
    }
}

/// Adds one source puzzle: all its isomorphs, for all solvers.
pub(super) fn add_origin(
    record: &mut DatasetRecord,
    portion: &Portion,
    origin: usize,
    samples: &[Vec<Sample>],
) {
    record.rows += 1;
    for index in portion.puzzles_of(origin) {
        let puzzle = Puzzle::new(portion, index);
        for (tally, samples) in record.results.iter_mut().zip(samples) {
            puzzle.add_to(tally, &samples[index]);
        }
    }
}

/// Adds the isomorphs of one source puzzle, which lie at those places among the samples.
pub(super) fn add_to_group(
    group: &mut GroupRecord,
    record: &DatasetRecord,
    places: Range<usize>,
    samples: &[Vec<Sample>],
) {
    group.rows += 1;
    if group.results.is_empty() {
        let start =
            |tally: &Tally| GroupTally { solver: tally.solver.clone(), ..GroupTally::default() };
        group.results = record.results.iter().map(start).collect();
    }
    for (tally, samples) in group.results.iter_mut().zip(samples) {
        for sample in samples[places.clone()].iter().filter(|sample| sample.outcome.is_some()) {
            tally.puzzles += 1;
            tally.finished += u64::from(sample.is_finished());
            if !sample.is_fault() {
                add_costs([&mut tally.time_ns, &mut tally.calls], sample);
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

/// Adds a block of source puzzles to the pair of the solvers that these samples are from.
pub(super) fn add_block(
    pair: &mut Pair,
    portion: &Portion,
    origins: &[usize],
    samples: [&[Sample]; 2],
) {
    let both_at = |index: usize| samples.map(|samples| &samples[index]);
    // The two solvers' sums over those of a source puzzle's isomorphs that `counts` accepts.
    let sums = |origin: usize, counts: fn([&Sample; 2]) -> bool| {
        let mut sums = [Cost::default(); 2];
        for both in portion.puzzles_of(origin).map(both_at).filter(|&both| counts(both)) {
            sums.iter_mut().zip(both).for_each(|(sum, sample)| sum.add(cost(sample)));
        }
        (sums[0].puzzles > 0).then_some(sums)
    };
    let mut finished_alone = [0; 2];
    for [a, b] in origins.iter().flat_map(|&origin| portion.puzzles_of(origin)).map(both_at) {
        finished_alone[0] += u64::from(a.is_finished() && b.is_out_of_budget());
        finished_alone[1] += u64::from(b.is_finished() && a.is_out_of_budget());
    }
    let either_finished = |[a, b]: [&Sample; 2]| {
        (a.is_finished() || b.is_finished()) && !a.is_fault() && !b.is_fault()
    };
    let times =
        origins.iter().filter_map(|&origin| Some(sums(origin, either_finished)?.map(|sum| sum.ns)));
    pair.add_block_with_unfinished(finished_alone, times);
    pair.add_block(
        origins
            .iter()
            .filter_map(|&origin| sums(origin, |[a, b]| a.is_finished() && b.is_finished())),
    );
}

/// Lists the slowest of the puzzles that were timed again, and counts those that were interrupted.
pub(super) fn add_tail(
    tally: &mut Tally,
    portion: &Portion,
    samples: &[Sample],
    retimed: &[Retimed],
) {
    for &Retimed { index, recorded_ns, least_ns } in retimed {
        if least_ns < recorded_ns / 2 {
            tally.interrupted_ns.get_or_insert_default().record(recorded_ns);
        }
        if let Some(case) = Puzzle::new(portion, index).case(&samples[index]) {
            tally.add_slow(Case { confirmed_ns: Some(least_ns), ..case });
        }
    }
}

pub(super) fn add_observed(tally: &mut Tally, observed: Observed) {
    let Observed { peak_memory, last_crash, has_stray_output } = observed;
    tally.outside.get_or_insert_default().merge(&Outside {
        peak_memory_bytes: peak_memory,
        // Practice is not scored.
        last_crash: last_crash.filter(|_| tally.outcomes.crashed > 0),
        has_stray_output,
        ..Outside::default()
    });
}

fn cost(sample: &Sample) -> Cost {
    Cost { puzzles: 1, ns: sample.ns.unwrap_or(0), calls: sample.counters.calls.unwrap_or(0) }
}

struct Puzzle<'a> {
    puzzle: GridRef<'a>,
    line: u64,
    clues: u16,
    /// Its place among the puzzles of all shards.
    position: u64,
}

impl<'a> Puzzle<'a> {
    fn new(portion: &'a Portion, index: usize) -> Self {
        let (puzzle, origin) = (portion.puzzles.get(index), portion.origins[index / portion.width]);
        let position = origin.position * portion.width as u64 + (index % portion.width) as u64;
        Self { puzzle, line: origin.line, clues: puzzle.clues() as u16, position }
    }

    fn case(&self, sample: &Sample) -> Option<Case> {
        Some(Case {
            line: self.line,
            puzzle: self.puzzle.to_string(),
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
            tally
                .by_calls
                .entry((u64::BITS - calls.leading_zeros()) as u16)
                .or_default()
                .add(cost(sample));
        }
        // Any other slow puzzle is listed only once it has been timed again.
        if outcome == Outcome::Timeout
            && let Some(case) = self.case(sample)
        {
            tally.add_slow(case);
        }
    }
}

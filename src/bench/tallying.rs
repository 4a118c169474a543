//! Folding samples into the record, and listing them in `puzzles.csv`.

use super::intake::{Reject, Slab};
use super::sample::Sample;
use crate::grid::GridRef;
use crate::record::{
    Case, Cost, DatasetRecord, EXAMPLES, LISTED_UNFINISHED, Outcome, Settings, Tally,
};
use crate::text::{Csv, inert};

pub(super) fn add_reject(record: &mut DatasetRecord, reject: Reject) {
    record.rows += 1;
    *if reject.is_conflict { &mut record.conflict } else { &mut record.malformed } += 1;
    if record.rejected.len() < EXAMPLES {
        record.rejected.push(reject.row);
    }
}

/// Adds one source puzzle: all its isomorphs, for all solvers. `pairs` indexes `record.pairs`' solvers.
pub(super) fn add_origin(
    record: &mut DatasetRecord,
    pairs: &[[usize; 2]],
    slab: &Slab,
    origin: usize,
    samples: &[Vec<Sample>],
) {
    let (first, from) = (origin * slab.width, slab.origins[origin]);
    record.rows += 1;
    for isomorph in 0..slab.width {
        let puzzle = slab.puzzles.get(first + isomorph);
        let position = from.position * slab.width as u64 + isomorph as u64;
        let trial = Trial { puzzle, line: from.line, clues: puzzle.clues() as u16, position };
        for (tally, samples) in record.results.iter_mut().zip(samples) {
            trial.add_to(tally, &samples[first + isomorph]);
        }
    }
    for (pair, solvers) in record.pairs.iter_mut().zip(pairs) {
        let mut sums = [Cost::default(); 2];
        let [ours, theirs] = solvers.map(|solver| &samples[solver][first..][..slab.width]);
        for both in ours.iter().zip(theirs).map(<[&Sample; 2]>::from) {
            if both.iter().all(|sample| sample.is_finished()) {
                sums.iter_mut().zip(both).for_each(|(sum, sample)| sum.add(cost(sample)));
            }
        }
        if sums[0].puzzles > 0 {
            pair.add(sums);
        }
    }
}

fn cost(sample: &Sample) -> Cost {
    Cost { puzzles: 1, ns: sample.ns.unwrap_or(0), calls: sample.counters.calls.unwrap_or(0) }
}

struct Trial<'a> {
    puzzle: GridRef<'a>,
    line: u64,
    clues: u16,
    /// Its place among the puzzles of all shards.
    position: u64,
}

impl Trial<'_> {
    fn add_to(&self, tally: &mut Tally, sample: &Sample) {
        let Some(outcome) = sample.outcome else { return };
        let (ns, counters) = (sample.ns, sample.counters);
        let case = || Case {
            line: self.line,
            puzzle: self.puzzle.to_string(),
            outcome,
            ns,
            calls: counters.calls,
        };
        *tally.outcomes.slot(outcome) += 1;
        let is_finished = outcome.is_finished();
        if is_finished {
            let hash = xxhash_rust::xxh3::xxh3_64(&self.position.to_le_bytes()) as u32;
            tally.finished_hash = tally.finished_hash.wrapping_add(hash);
        } else if tally.unfinished.len() < LISTED_UNFINISHED {
            tally.unfinished.push(self.position);
        }
        if matches!(outcome, Outcome::Wrong | Outcome::Crashed) {
            if tally.faults.len() < EXAMPLES {
                tally.faults.push(case());
            }
            return;
        }
        tally.unchecked += u64::from(sample.is_unchecked);

        tally.add_counters(counters.backtracks, counters.checks, counters.max_depth);
        for (measure, value) in [(&mut tally.time_ns, ns), (&mut tally.calls, counters.calls)] {
            let histogram = if is_finished { &mut measure.finished } else { &mut measure.censored };
            value.into_iter().for_each(|value| histogram.record(value));
        }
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
        if tally.is_among_slowest(ns) {
            tally.add_slow(case());
        }
    }
}

pub(super) fn per_puzzle_header(settings: &Settings) -> Vec<u8> {
    let isomorph = if settings.shuffle.is_some() { ",isomorph" } else { "" };
    format!("dataset,line,solver,outcome,ns,calls,backtracks,max_depth{isomorph}\n").into()
}

pub(super) fn list_origin(
    csv: &mut Csv,
    record: &DatasetRecord,
    settings: &Settings,
    slab: &Slab,
    origin: usize,
    samples: &[Vec<Sample>],
) {
    let (dataset, line) = (inert(&record.name), slab.origins[origin].line);
    for isomorph in 0..slab.width {
        for (tally, samples) in record.results.iter().zip(samples) {
            let Sample { outcome: Some(outcome), ns, counters, .. } =
                samples[origin * slab.width + isomorph]
            else {
                continue;
            };
            let row = (
                &dataset,
                line,
                inert(&tally.solver),
                outcome.name(),
                ns,
                counters.calls,
                counters.backtracks,
                counters.max_depth,
            );
            match settings.shuffle {
                Some(_) => csv.row((row, isomorph + 1)),
                None => csv.row(row),
            }
        }
    }
}

//! Adding samples to the record of what each part of a solver is worth.

use std::ops::Range;

use super::sample::Sample;
use super::workload::Workload;
use crate::run::{DatasetRecord, Effect, log_ratio};
use crate::solver::Parts;
use crate::stats::Moments;

/// Adds the `blocks` of a workload, each of which is a list of rows. `samples` has a list for each of
/// the record's solvers.
pub(super) fn add(
    record: &mut DatasetRecord,
    varied: Parts,
    workload: &Workload,
    blocks: &[Vec<usize>],
    samples: &[Vec<Sample>],
) {
    let of_solver = |name: String| {
        Some(&samples[record.results.iter().position(|tally| tally.solver == name)?][..])
    };
    for effect in &mut record.effects {
        let pairs = effect.pairs(varied).into_iter();
        let pairs: Vec<_> = pairs
            .filter_map(|[without, with]| Some([of_solver(without)?, of_solver(with)?]))
            .collect();
        for rows in blocks {
            let times: Moments = rows
                .iter()
                .filter_map(|&row| add_row(effect, &pairs, workload.puzzles_of(row)))
                .collect();
            effect.log_time_ratio.merge(&times);
            effect.blocks.push(times.mean * times.count as f64, times.count as f64);
        }
    }
}

/// Adds the calls of one row's puzzles, and returns their mean logarithm of the ratio of times. As
/// for a speed-up, the costs of a row's isomorphs are added up before any ratio is taken.
fn add_row(effect: &mut Effect, pairs: &[[&[Sample]; 2]], puzzles: Range<usize>) -> Option<f64> {
    let (mut calls, mut times) = (Moments::default(), Moments::default());
    for pair in pairs {
        let all = puzzles.clone().map(|index| pair.map(|own| &own[index]));
        let counted: Vec<[&Sample; 2]> = all.filter(|&both| admit(effect, both)).collect();
        let log = |cost: fn(&Sample) -> Option<u64>| {
            let total = |side: usize| counted.iter().filter_map(|both| cost(both[side])).sum();
            log_ratio(total(0), total(1))
        };
        if !counted.is_empty() {
            calls.add(log(|sample| sample.counters.calls));
            times.add(log(|sample| sample.ns));
        }
    }
    (calls.count > 0).then(|| {
        effect.log_calls_ratio.add(calls.mean);
        times.mean
    })
}

/// Whether two samples can be compared. Notes it if only one of them is finished.
fn admit(effect: &mut Effect, both: [&Sample; 2]) -> bool {
    match both.map(Sample::is_finished) {
        [true, true] => {}
        [true, false] if both[1].is_out_of_budget() => effect.finished_alone[0] += 1,
        [false, true] if both[0].is_out_of_budget() => effect.finished_alone[1] += 1,
        _ => return false,
    }
    true
}

//! Adding samples to the record of what each part of a solver is worth.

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

/// Adds the calls of one row's puzzles, and returns their mean logarithm of the ratio of times.
fn add_row(
    effect: &mut Effect,
    pairs: &[[&[Sample]; 2]],
    puzzles: std::ops::Range<usize>,
) -> Option<f64> {
    let (mut calls, mut times) = (Moments::default(), Moments::default());
    for both in puzzles.flat_map(|index| pairs.iter().map(move |pair| pair.map(|own| &own[index])))
    {
        match both.map(Sample::is_finished) {
            [true, true] => {}
            [true, false] if both[1].is_out_of_budget() => effect.finished_alone[0] += 1,
            [false, true] if both[0].is_out_of_budget() => effect.finished_alone[1] += 1,
            _ => continue,
        }
        let log =
            |[without, with]: [Option<u64>; 2]| log_ratio(without.unwrap_or(0), with.unwrap_or(0));
        calls.add(log(both.map(|sample| sample.counters.calls)));
        times.add(log(both.map(|sample| sample.ns)));
    }
    (calls.count > 0).then(|| {
        effect.log_calls_ratio.add(calls.mean);
        times.mean
    })
}

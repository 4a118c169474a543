//! Comparing two solvers' times on each puzzle. A *loss* is a puzzle on which a solver was slower.

use super::retime::{Retimed, Retiming};
use super::sample::Sample;
use super::workload::Workload;
use crate::run::{HeadToHead, Loss, Pair, WORST_LOSSES};

/// More losses are timed again than will be kept, since some turn out to have been noise.
const CANDIDATES: usize = 2 * WORST_LOSSES;

/// The indices of the puzzles on which `loser` was slower than `winner` by the largest factors.
pub(super) fn worst_losses(loser: &[Sample], winner: &[Sample]) -> Vec<usize> {
    let mut worst: Vec<(f64, usize)> = Vec::with_capacity(CANDIDATES + 1);
    for (index, (loser, winner)) in loser.iter().zip(winner).enumerate() {
        let Some((ns, winner_ns)) = loser.ns.zip(winner.ns) else { continue };
        let factor = ns as f64 / winner_ns.max(1) as f64;
        let least_kept = worst.get(CANDIDATES - 1).map_or(1.0, |least| least.0);
        if factor > least_kept && winner.is_finished() && !loser.is_fault() {
            worst.insert(worst.partition_point(|worse| worse.0 >= factor), (factor, index));
            worst.truncate(CANDIDATES);
        }
    }
    worst.into_iter().map(|(_, index)| index).collect()
}

/// Adds a workload to each pair. The indices of a pair's solvers apply to `samples` and `retimed`.
pub(super) fn add<'p>(
    pairs: impl Iterator<Item = (&'p mut Pair, [usize; 2])>,
    workload: &Workload,
    samples: &[Vec<Sample>],
    retimed: &[Retiming],
) {
    let bin = |sample: &Sample| sample.ns.filter(|_| sample.is_finished()).map(HeadToHead::bin);
    let bins: Vec<Vec<_>> = samples.iter().map(|own| own.iter().map(bin).collect()).collect();
    for (pair, [a, b]) in pairs {
        let record = pair.head_to_head.get_or_insert_default();
        let both = bins[a].iter().zip(&bins[b]).filter_map(|(a, b)| a.zip(*b));
        both.for_each(|bins| record.count(bins.into(), 1));
        for (side, (loser, winner)) in [(a, b), (b, a)].into_iter().enumerate() {
            for &Retimed { index, least_ns: ns, .. } in &retimed[loser].losses {
                let (ours, theirs) = (&samples[loser][index], &samples[winner][index]);
                if let Some(winner_ns) = theirs.ns.filter(|&own| own < ns && theirs.is_finished()) {
                    let (line, is_unfinished) = (workload.row_of(index).line, !ours.is_finished());
                    let puzzle = workload.puzzles.get(index).full_line();
                    record.add_loss(side, Loss { line, puzzle, ns, winner_ns, is_unfinished });
                }
            }
        }
    }
}

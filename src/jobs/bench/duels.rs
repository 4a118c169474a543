//! Setting each two solvers' times against each other. An interruption looks like a bad loss, so a
//! loss is kept only once the loser has been timed again.

use super::portion::Portion;
use super::sample::Sample;
use super::tail::{self, Retimed};
use super::workers::Workers;
use crate::run::{Duel, Loss, Pair, WORST};

/// The losses of each side that are looked at, since some will not hold.
const CANDIDATES: usize = 2 * WORST;
/// So long an interruption would be among the slowest puzzles, which have been timed again already.
const LONGEST_RETIMED_NS: u64 = 20_000_000;

/// `pairs` come with the indices of their two solvers. `tails` are each solver's slowest puzzles.
pub(super) fn add<'p>(
    workers: &Workers,
    pairs: impl Iterator<Item = (&'p mut Pair, [usize; 2])>,
    portion: &Portion,
    samples: &[Vec<Sample>],
    tails: &[Vec<Retimed>],
) {
    let bin = |sample: &Sample| sample.ns.filter(|_| sample.is_finished()).map(Duel::bin);
    let bins: Vec<Vec<Option<u8>>> =
        samples.iter().map(|own| own.iter().map(bin).collect()).collect();
    let (mut duels, mut suspects) = (Vec::new(), vec![Vec::new(); samples.len()]);
    for (pair, [a, b]) in pairs {
        let duel = pair.duel.get_or_insert_default();
        let both = bins[a].iter().zip(&bins[b]).filter_map(|(a, b)| a.zip(*b));
        both.for_each(|bins| duel.count(bins.into(), 1));
        let sides = [(a, b), (b, a)].map(|(loser, winner)| {
            let worst = worst(&samples[loser], &samples[winner]);
            suspects[loser].extend(&worst);
            (loser, winner, worst)
        });
        duels.push((duel, sides));
    }
    let confirm = |(solver, suspects): (usize, _)| {
        confirmed(workers, solver, portion, (&samples[solver], &tails[solver]), suspects)
    };
    let times: Vec<Vec<Retimed>> =
        workers.pipeline.install(|| suspects.into_iter().enumerate().map(confirm).collect());
    for (duel, sides) in duels {
        for (side, (loser, winner, worst)) in sides.into_iter().enumerate() {
            for &Retimed { index, least_ns: ns, .. } in
                times[loser].iter().filter(|time| worst.contains(&time.index))
            {
                let (line, puzzle) = (
                    portion.origins[index / portion.width].line,
                    portion.puzzles.get(index).to_string(),
                );
                let (winner_ns, is_unfinished) =
                    (samples[winner][index].ns.unwrap_or(0), !samples[loser][index].is_finished());
                if ns > winner_ns {
                    duel.add_loss(side, Loss { line, puzzle, ns, winner_ns, is_unfinished });
                }
            }
        }
    }
}

/// The places of the puzzles on which the loser was recorded as the slower by the largest factors.
fn worst(loser: &[Sample], winner: &[Sample]) -> Vec<usize> {
    let mut worst: Vec<(f64, usize)> = Vec::with_capacity(CANDIDATES + 1);
    for (index, (loser, winner)) in loser.iter().zip(winner).enumerate() {
        let Some((ns, winner_ns)) = loser.ns.zip(winner.ns) else { continue };
        let factor = ns as f64 / winner_ns.max(1) as f64;
        if factor > worst.get(CANDIDATES - 1).map_or(1.0, |least| least.0)
            && winner.is_finished()
            && !loser.is_fault()
        {
            worst.insert(worst.partition_point(|worse| worse.0 >= factor), (factor, index));
            worst.truncate(CANDIDATES);
        }
    }
    worst.into_iter().map(|(_, index)| index).collect()
}

fn confirmed(
    workers: &Workers,
    solver: usize,
    portion: &Portion,
    (samples, tail): (&[Sample], &[Retimed]),
    mut suspects: Vec<usize>,
) -> Vec<Retimed> {
    suspects.sort_unstable();
    suspects.dedup();
    let known: Vec<Retimed> =
        tail.iter().filter(|time| suspects.contains(&time.index)).copied().collect();
    suspects.retain(|&index| known.iter().all(|time| time.index != index));
    let recorded =
        |index: usize| samples[index].ns.map(|ns| Retimed { index, recorded_ns: ns, least_ns: ns });
    let is_doubtful = |time: &Retimed| {
        time.recorded_ns < LONGEST_RETIMED_NS && tail::has_own_time(&samples[time.index])
    };
    let (doubtful, mut sure): (Vec<_>, Vec<_>) =
        suspects.into_iter().filter_map(recorded).partition(is_doubtful);
    sure.extend(known);
    let pool = &workers.pools[solver];
    if !doubtful.is_empty() && !pool.limits.cancel.is_cancelled() {
        let _core = pool.kind.is_external().then(|| super::workers::gather_on_one_core(&[pool]));
        sure.extend(tail::try_again(workers, solver, &portion.puzzles, doubtful));
    }
    sure
}

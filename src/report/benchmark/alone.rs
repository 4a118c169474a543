//! Sentences about a solver by itself, where it cannot be compared with another.

use super::versus::place;
use crate::base::text::{counted, grouped, listed};
use crate::report::units::{self, claimed};
use crate::run::{DatasetRecord, Run, Tally};

/// The sum of some count over a solver's results on those datasets.
fn total(solver: &str, datasets: &[&DatasetRecord], count: fn(&Tally) -> u64) -> u64 {
    datasets.iter().filter_map(|dataset| dataset.tally(solver)).map(count).sum()
}

/// Names the datasets that a total is over, unless it is over all.
fn part(some: &[&DatasetRecord], all: &[&DatasetRecord]) -> String {
    if some.len() < all.len() { place(some.iter().copied(), all) } else { String::new() }
}

pub(super) fn ruled_out(
    solver: &str,
    some: &[&DatasetRecord],
    all: &[&DatasetRecord],
) -> Option<String> {
    let wrong = total(solver, some, |tally| tally.outcomes.wrong);
    let crashed = total(solver, some, |tally| tally.outcomes.crashed);
    let faults = [
        (wrong > 0).then(|| format!("gave {}", counted(wrong, "wrong answer"))),
        (crashed > 0).then(|| format!("crashed on {}", counted(crashed, "puzzle"))),
    ];
    let (faults, place) = (listed(faults.into_iter().flatten()), part(some, all));
    (!some.is_empty()).then(|| {
        format!("{solver} {faults}, so its speed is not compared with the others'{place}.")
    })
}

/// A solver's results where there is nothing to compare them with. `subject` stands for it.
pub(super) fn alone(
    run: &Run,
    [solver, subject]: [&str; 2],
    some: &[&DatasetRecord],
    all: &[&DatasetRecord],
) -> Option<String> {
    let times = run.finest_times(some.iter().find_map(|dataset| dataset.tally(solver))?);
    let speed = match (times.quantile(0.5), times.rate().claim) {
        _ if some.len() > 1 => String::new(),
        (median @ Some(_), _) => {
            format!(", and its median time over all of them is {}", claimed(median, units::time))
        }
        (None, rate @ Some(_)) => format!(", at {} a second", claimed(rate, units::short)),
        (None, None) => String::new(),
    };
    let finished = grouped(total(solver, some, |tally| tally.outcomes.finished()));
    let puzzles = counted(total(solver, some, |tally| tally.outcomes.total()), "puzzle");
    let how =
        if total(solver, some, |tally| tally.has_faults().into()) > 0 { " correctly" } else { "" };
    Some(format!("{subject} finished {finished} of {puzzles}{how}{}{speed}.", part(some, all)))
}

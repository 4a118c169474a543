//! What a run found about each solver, in a few sentences each.

use super::conclusion::Conclusion;
use super::style::style;
use super::versus::{Versus, place};
use crate::base::text::{counted, grouped, listed};
use crate::report::document::Block;
use crate::report::switches::Shown;
use crate::report::units::{self, claimed};
use crate::run::{DatasetRecord, Doubt, Run, SolverInfo, Tally};
use crate::solver::{CallKind, Entry};

/// What a built-in solver does, to follow its name. An older run gets today's words for it.
pub(super) fn method(solver: &SolverInfo) -> Option<String> {
    Entry::named(&solver.name)
        .ok()
        .filter(|_| solver.calls != CallKind::Own)
        .map(|entry| entry.about)
}

/// For each solver: what it does, and how it compares with the baseline. Nothing that the
/// conclusion has said is repeated.
pub(super) fn by_solver<'a>(
    run: &'a Run,
    datasets: &[&'a DatasetRecord],
    conclusion: &Conclusion<'_>,
) -> Block {
    let (baseline, told, mut said) = (&*run.settings.baseline, conclusion.told, conclusion.text());
    let item = |solver: &'a SolverInfo| {
        let (name, method) = (&*solver.name, method(solver));
        let subject = if method.is_some() { "It" } else { name };
        let mut sentences = Vec::from_iter(method.map(|method| format!("{name} {method}.")));
        let (mut faulty, mut compared, mut uncompared) = (Vec::new(), Vec::new(), Vec::new());
        for &dataset in datasets {
            let Some(tally) = dataset.tally(name) else { continue };
            let found = run.speed_up(dataset, baseline, name);
            match found.filter(|found| !found.doubt().is_some_and(Doubt::is_fault)) {
                _ if tally.has_faults() => faulty.push(dataset),
                Some(found) => compared.push((dataset, found)),
                None if run.solvers.len() == 1 => {}
                None if name == baseline && tally.outcomes.censored() == 0 => {}
                None => uncompared.push(dataset),
            }
        }
        sentences.extend(ruled_out(name, &faulty, datasets));
        if !told.is_some_and(|told| told.contains(&name) && told.contains(&baseline)) {
            for versus in Versus::by_standing(compared) {
                let own = versus.0.iter().map(|one| one.0);
                let place =
                    if own.len() < datasets.len() { place(own, datasets) } else { String::new() };
                sentences.push(versus.sentences(run, subject, &place));
                sentences.extend(versus.advice(&said).inspect(|advice| said += advice));
            }
        }
        sentences.extend(alone(run, [name, subject], &uncompared, datasets));
        (!sentences.is_empty()).then(|| (sentences.join(" "), Shown::with_all([style(run, name)])))
    };
    Block::List(run.solvers.iter().filter_map(item).collect())
}

/// Each textbook solver against the one before it, and `mrv` against `bitmask`, from which it
/// differs in its order of cells alone. Those that involve the baseline are told already.
pub(super) fn steps(run: &Run, dataset: &DatasetRecord, told: Option<[&str; 2]>) -> Block {
    let lesson = Entry::built_in().into_iter().filter(|entry| entry.kind.trace().is_some());
    let lesson: Vec<&str> =
        lesson.filter_map(|entry| Some(&*dataset.tally(entry.name())?.solver)).collect();
    let mut steps: Vec<[&str; 2]> = lesson.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    steps.extend(lesson.contains(&"mrv-scan").then_some(["bitmask", "mrv"]));
    steps.retain(|step| {
        !step.contains(&&*run.settings.baseline)
            && !told.is_some_and(|told| told.iter().all(|name| step.contains(name)))
    });
    let item = |step @ [before, after]: [&str; 2]| {
        let found = run.speed_up(dataset, before, after).filter(|found| found.claim.is_some())?;
        let shown = Shown::with_all(step.map(|name| style(run, name)));
        Some((Versus(vec![(dataset, found)]).sentences(run, after, ""), shown))
    };
    Block::List(steps.into_iter().filter_map(item).collect())
}

/// The sum of some count over a solver's results on those datasets.
fn total(solver: &str, datasets: &[&DatasetRecord], count: fn(&Tally) -> u64) -> u64 {
    datasets.iter().filter_map(|dataset| dataset.tally(solver)).map(count).sum()
}

fn ruled_out(solver: &str, some: &[&DatasetRecord], all: &[&DatasetRecord]) -> Option<String> {
    let wrong = total(solver, some, |tally| tally.outcomes.wrong);
    let crashed = total(solver, some, |tally| tally.outcomes.crashed);
    let faults = [
        (wrong > 0).then(|| format!("gave {}", counted(wrong, "wrong answer"))),
        (crashed > 0).then(|| format!("crashed on {}", counted(crashed, "puzzle"))),
    ];
    let (faults, place) = (listed(faults.into_iter().flatten()), place(some.iter().copied(), all));
    (!some.is_empty()).then(|| {
        format!("{solver} {faults}, so its speed is not compared with any other's{place}.")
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
            format!(", with a median time of {}", claimed(median, units::time))
        }
        (None, rate @ Some(_)) => format!(", at {} a second", claimed(rate, units::short)),
        (None, None) => String::new(),
    };
    let finished = grouped(total(solver, some, |tally| tally.outcomes.finished()));
    let puzzles = counted(total(solver, some, |tally| tally.outcomes.total()), "puzzle");
    Some(format!(
        "{subject} finished {finished} of {puzzles}{}{speed}.",
        place(some.iter().copied(), all)
    ))
}

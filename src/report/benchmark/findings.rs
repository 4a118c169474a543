//! What a run found about each solver, in a few sentences each.

use super::alone::{alone, ruled_out};
use super::conclusion::Conclusion;
use super::style::style;
use super::versus::{Versus, place};
use crate::report::document::Block;
use crate::report::switches::Shown;
use crate::run::{DatasetRecord, Doubt, Run, SolverInfo};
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
            let Some(tally) = dataset.tally(name).filter(|_| dataset.puzzles() > 0) else {
                continue;
            };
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

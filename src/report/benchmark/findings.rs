//! The sentences that say who won and by how much. They put into words what `run` allows to be claimed.

use crate::base::text::{counted, grouped};
use crate::report::units::{self, claimed, ratio};
use crate::run::{Basis, Bound, DatasetRecord, Lead, Run, SpeedUp, Tally};
use crate::solver::Entry;

/// For each dataset: who leads, by how much and why.
pub(super) fn headlines(run: &Run, datasets: &[&DatasetRecord]) -> Vec<String> {
    // What each part is worth says more than a sentence for each combination could.
    if !run.settings.vary.is_empty() {
        let named =
            |dataset: &&DatasetRecord| Some(format!("{}: {}", dataset.name, leader(run, dataset)?));
        return datasets.iter().filter_map(named).collect();
    }
    if let [dataset] = &run.datasets[..] {
        return leader(run, dataset).into_iter().chain(against_baseline(run, dataset)).collect();
    }
    let headline = |dataset: &DatasetRecord| {
        let gain = |found: &SpeedUp<'_>| {
            (found.fewer_calls(run).is_some(), found.claim.map_or(0.0, |claim| claim.value))
        };
        let ranked = dataset
            .results
            .iter()
            .filter_map(|tally| run.speed_up(dataset, &run.settings.baseline, &tally.solver));
        let best_explained = ranked.filter(|found| found.claim.is_some()).max_by(|a, b| {
            let (a, b) = (gain(a), gain(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        let details = best_explained.map_or_else(
            || against_baseline(run, dataset),
            |found| vec![versus(run, dataset, &found)],
        );
        let sentences: Vec<String> = leader(run, dataset).into_iter().chain(details).collect();
        format!("{}: {}", dataset.name, sentences.join(" "))
    };
    datasets.iter().copied().map(headline).collect()
}

/// Each textbook solver against the one before it, and `mrv` against `bitmask`, from which it
/// differs in its order of cells alone. Those that involve the baseline are told already.
pub(super) fn steps(run: &Run, dataset: &DatasetRecord) -> Vec<String> {
    let lesson = Entry::built_in().into_iter().filter(|entry| entry.kind.trace().is_some());
    let lesson: Vec<&str> =
        lesson.filter_map(|entry| Some(&*dataset.tally(entry.name())?.solver)).collect();
    let mut steps: Vec<[&str; 2]> = lesson.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    steps.extend(lesson.contains(&"mrv-scan").then_some(["bitmask", "mrv"]));
    steps.retain(|step| !step.contains(&&*run.settings.baseline));
    let found =
        steps.into_iter().filter_map(|[before, after]| run.speed_up(dataset, before, after));
    found.filter(|found| found.claim.is_some()).map(|found| versus(run, dataset, &found)).collect()
}

/// One sentence for each solver: against the baseline, or by itself if there is nothing to compare.
pub(super) fn against_baseline(run: &Run, dataset: &DatasetRecord) -> Vec<String> {
    let sentence = |tally: &Tally| {
        let found = run.speed_up(dataset, &run.settings.baseline, &tally.solver);
        let is_baseline = tally.solver == run.settings.baseline && dataset.results.len() > 1;
        match found.filter(|found| !found.doubt().is_some_and(|doubt| doubt.is_fault())) {
            _ if tally.has_faults() => Some(ruled_out(tally)),
            Some(found) => Some(versus(run, dataset, &found)),
            None if is_baseline && tally.outcomes.censored() == 0 => None,
            None => Some(alone(run, tally)),
        }
    };
    dataset.results.iter().filter_map(sentence).collect()
}

/// Names the winner, or says why there is none. Of two solvers, their comparison says that already,
/// unless one won by finishing.
fn leader(run: &Run, dataset: &DatasetRecord) -> Option<String> {
    let lead = run.lead(dataset)?;
    if lead.is_sole_finisher {
        return Some(sole_finisher(dataset, &lead));
    }
    let (solver, found) =
        (lead.solver, lead.speed_up.as_ref().filter(|_| dataset.results.len() > 2)?);
    let [rival, _] = names(found);
    Some(match &lead.unclear_throughput {
        None if lead.is_winner() => format!(
            "{solver} is the fastest, {} {rival} in second place ({}).",
            faster_by(found),
            support(dataset, found)
        ),
        None => format!("No solver is clearly the fastest: {}", versus(run, dataset, found)),
        Some(unclear) => with_reason(
            format!(
                "No solver is clearly the fastest: this dataset is ranked by throughput, in which \
                 {solver} is not clearly ahead of {rival}."
            ),
            unclear,
        ),
    })
}

fn sole_finisher(dataset: &DatasetRecord, lead: &Lead<'_>) -> String {
    let wins = format!("{} wins as the only solver to finish every puzzle", lead.solver);
    let Some(found) = lead.speed_up.as_ref().filter(|_| dataset.results.len() > 2) else {
        return wins + ".";
    };
    let outcomes = found.times[0].tally.outcomes;
    if outcomes.finished() == 0 {
        return wins + ". The others finished none.";
    }
    let ([rival, _], finished, all) =
        (names(found), grouped(outcomes.finished()), grouped(outcomes.total()));
    let margin = if found.is_faster() {
        format!(" It is {} {rival}.", faster_by(found))
    } else {
        String::new()
    };
    format!("{wins}, ahead of {rival} in second place with {finished} of {all}.{margin}")
}

fn ruled_out(tally: &Tally) -> String {
    let (wrong, crashed) = (tally.outcomes.wrong, tally.outcomes.crashed);
    let faults = [
        (wrong > 0).then(|| format!("gave {}", counted(wrong, "wrong answer"))),
        (crashed > 0).then(|| format!("crashed on {}", counted(crashed, "puzzle"))),
    ];
    let faults = Vec::from_iter(faults.into_iter().flatten()).join(" and ");
    format!("{} {faults}, so no speed-up is claimed for it or against it.", tally.solver)
}

fn alone(run: &Run, tally: &Tally) -> String {
    let times = run.finest_times(tally);
    let speed = match (times.quantile(0.5), times.rate().claim) {
        (median @ Some(_), _) => {
            format!(", with a median time of {}", claimed(median, units::time))
        }
        (None, rate @ Some(_)) => format!(", at {} a second", claimed(rate, units::short)),
        (None, None) => String::new(),
    };
    let (finished, all) =
        (grouped(tally.outcomes.finished()), counted(tally.outcomes.total(), "puzzle"));
    format!("{} finished {finished} of {all}{speed}.", tally.solver)
}

fn versus(run: &Run, dataset: &DatasetRecord, found: &SpeedUp<'_>) -> String {
    let [baseline, name] = names(found);
    let Some(claim) = found.claim else {
        let [theirs, ours] = found.times.map(|times| grouped(times.tally.outcomes.finished()));
        let all = counted(found.times[1].tally.outcomes.total(), "puzzle");
        let sentence = format!(
            "{name} and {baseline} cannot be ranked by speed: of {all}, {name} finished {ours} and \
             {baseline} {theirs}."
        );
        return with_reason(sentence, found);
    };
    let (size, support) = (ratio(claim.value), support(dataset, found));
    let difference = match claim.bound {
        _ if found.is_faster() => format!("{name} is {} {baseline}", faster_by(found)),
        Some(Bound::AtMost) => {
            format!("{name} is at least {} slower than {baseline}", ratio(1.0 / claim.value))
        }
        _ if found.is_slower() => format!("{name} is slower than {baseline}, at {size} its speed"),
        _ if claim.is_doubtful => {
            let sentence = format!(
                "{name} measured {size} the speed of {baseline} ({support}), but this run can claim \
                 no clear difference."
            );
            return with_reason(sentence, found);
        }
        _ => {
            return format!(
                "{name} and {baseline} cannot be told apart: a speed-up of {size} ({support}) is no \
                 clear difference."
            );
        }
    };
    format!("{difference} ({support}){}.", explanation(run, found).unwrap_or_default())
}

/// The baseline's name, and then the solver's.
fn names<'a>(found: &SpeedUp<'a>) -> [&'a str; 2] {
    found.times.map(|times| &*times.tally.solver)
}

/// The words before the slower solver's name, for a speed-up that is clear.
fn faster_by(found: &SpeedUp<'_>) -> String {
    match found.bound(Bound::AtLeast) {
        Some(least) => format!("at least {} faster than", ratio(least)),
        None => format!("{} as fast as", claimed(found.claim, ratio)),
    }
}

/// How much of a speed-up comes from the number of calls, and how much from their cost.
fn explanation(run: &Run, found: &SpeedUp<'_>) -> Option<String> {
    let factor = |value: f64, more: &str, less: &str| match value >= 1.0 {
        true => format!("{} {more}", ratio(value)),
        false => format!("{} {less}", ratio(1.0 / value)),
    };
    let (fewer, claim) = (found.fewer_calls(run)?, found.claim?);
    let calls = if fewer == 1.0 { "the same".into() } else { factor(fewer, "fewer", "more") };
    Some(match claim.bound {
        Some(_) => format!(". Where both finished, it makes {calls} calls"),
        None => format!(
            ": it makes {calls} calls, each {}",
            factor(claim.value / fewer, "cheaper", "dearer")
        ),
    })
}

/// What a speed-up rests on: its interval, and the puzzles or the timing if those are unusual.
fn support(dataset: &DatasetRecord, found: &SpeedUp<'_>) -> String {
    let mut parts = Vec::new();
    if found.pair().is_none() {
        parts.push("by throughput".to_owned());
    } else if dataset.is_by_rate() {
        parts.push("puzzle by puzzle".to_owned());
    }
    let over = if matches!(found.basis, Basis::Repeats) { " over repeats" } else { "" };
    if let Some(bound) = found.claim.and_then(|claim| claim.bound) {
        let stopped = found.times[usize::from(bound == Bound::AtMost)].tally;
        let count = counted(stopped.outcomes.censored(), "puzzle");
        parts.push(format!(
            "with 95% confidence{over}, though {} ran out of budget on {count}",
            stopped.solver
        ));
    } else {
        let interval = |range| format!("95% interval {}{over}", units::range(range));
        parts.push(found.range().map_or("no interval".into(), interval));
        let (paired, all) = (found.pair().map(|pair| pair.log_time_ratio.count), dataset.puzzles());
        if let Some(paired) = paired.filter(|&paired| paired < all) {
            let (paired, all) = (grouped(paired), counted(all, "puzzle"));
            parts.push(format!("on the {paired} of {all} that both finished"));
        }
    }
    for times in found.times {
        let solver = &times.tally.solver;
        parts.extend(
            times
                .overhead()
                .cause
                .map(|cause| format!("with {} in the time of {solver}", cause.name())),
        );
        parts.extend(times.tally.only_counts().then(|| format!("with {solver} only counting")));
    }
    parts.join(", ")
}

/// Adds why there is no interval, and what would give one.
fn with_reason(sentence: String, found: &SpeedUp<'_>) -> String {
    let reasons = found
        .objection
        .map(|objection| objection.to_string())
        .into_iter()
        .chain(found.data_needed());
    reasons.fold(sentence, |sentence, reason| format!("{sentence} {reason}"))
}

//! The sentences that state speed-ups. One claims a difference only where the interval supports it.

use std::cmp::Ordering;

use crate::base::text::{counted, grouped};
use crate::report::units::{self, ratio};
use crate::run::{Basis, DatasetRecord, Doubt, FEWEST_PUZZLES, Lead, Run, SpeedUp, Tally};
use crate::solver::Entry;

/// What a speed-up rests on: its interval, and the puzzles or the timing if those are unusual.
fn support(run: &Run, dataset: &DatasetRecord, found: &SpeedUp, solvers: [&str; 2]) -> String {
    let mut parts = Vec::new();
    if found.pair().is_none() {
        parts.push("by throughput".to_owned());
    } else if dataset.is_by_rate() {
        parts.push("puzzle by puzzle".to_owned());
    }
    let over = if matches!(found.basis, Basis::Repeats) { " over repeats" } else { "" };
    parts.push(match units::range(found.ratio) {
        Some(range) => format!("95% interval {range}{over}"),
        None => "no interval".into(),
    });
    let (paired, all) = (found.pair().map(|pair| pair.log_time_ratio.count), dataset.puzzles());
    if let Some(paired) = paired.filter(|&paired| paired < all) {
        let (paired, all) = (grouped(paired), counted(all, "puzzle"));
        parts.push(format!("on the {paired} of {all} that both finished"));
    }
    for tally in solvers.into_iter().filter_map(|solver| dataset.tally(solver)) {
        let padding = match tally.throughput.last() {
            Some(rate) if found.pair().is_none() => run.throughput_padding(tally, rate),
            _ => run.latency_padding(tally),
        };
        if let Some(cause) = padding.cause {
            parts.push(format!("with {} in the time of {}", cause.name(), tally.solver));
        }
        if tally.only_counts() {
            parts.push(format!("with {} only counting", tally.solver));
        }
    }
    parts.join(", ")
}

/// Why there is no interval, and what would give one.
fn reason(found: &SpeedUp) -> Option<String> {
    Some(match found.doubt.as_ref()? {
        Doubt::TooLittleData if found.pair().is_some() => {
            format!("There is too little data: it takes {FEWEST_PUZZLES} puzzles in 3 blocks.")
        }
        Doubt::TooLittleData => "There is too little data: add --repeats 5.".into(),
        Doubt::FalseClock(solver) => format!("The times that {solver} reports are false."),
        Doubt::Overhead(solver, cause) => {
            format!("Without {}, {solver} could be the faster.", cause.name())
        }
    })
}

fn with_reason(sentence: String, found: &SpeedUp) -> String {
    reason(found).into_iter().fold(sentence, |sentence, reason| format!("{sentence} {reason}"))
}

/// For each dataset: who leads, by how much and why.
pub(super) fn headlines(run: &Run, datasets: &[&DatasetRecord]) -> Vec<String> {
    if let [dataset] = &run.datasets[..] {
        let leader = leader(run, dataset).filter(|_| dataset.results.len() > 2);
        return leader.into_iter().chain(against_baseline(run, dataset)).collect();
    }
    let headline = |dataset: &DatasetRecord| {
        let gain = |tally: &Tally| {
            run.speed_up(dataset, &run.settings.baseline, &tally.solver)
                .map(|found| (found.split(run).is_some(), found.ratio.estimate))
        };
        let best_explained = dataset
            .results
            .iter()
            .filter(|tally| gain(tally).is_some())
            .max_by(|a, b| gain(a).partial_cmp(&gain(b)).unwrap_or(Ordering::Equal));
        let details = best_explained.map_or_else(
            || against_baseline(run, dataset),
            |tally| vec![versus(run, dataset, &run.settings.baseline, tally)],
        );
        let sentences: Vec<String> = leader(run, dataset)
            .filter(|_| dataset.results.len() > 2)
            .into_iter()
            .chain(details)
            .collect();
        format!("{}: {}", dataset.name, sentences.join(" "))
    };
    datasets.iter().copied().map(headline).collect()
}

/// Each textbook solver against the one before it, and `mrv` against `bitmask`, from which it
/// differs in its order of cells alone. Those against the baseline are told already.
pub(super) fn steps(run: &Run, dataset: &DatasetRecord) -> Vec<String> {
    let lesson = Entry::built_in().into_iter().filter(|entry| entry.kind.trace().is_some());
    let lesson: Vec<&Tally> = lesson.filter_map(|entry| dataset.tally(entry.name())).collect();
    let mut steps: Vec<(&str, &Tally)> =
        lesson.windows(2).map(|pair| (&*pair[0].solver, pair[1])).collect();
    if dataset.tally("bitmask").and(dataset.tally("mrv-scan")).is_some() {
        steps.extend(dataset.tally("mrv").map(|mrv| ("bitmask", mrv)));
    }
    steps.retain(|(before, tally)| {
        *before != run.settings.baseline && run.speed_up(dataset, before, &tally.solver).is_some()
    });
    steps.into_iter().map(|(before, tally)| versus(run, dataset, before, tally)).collect()
}

/// Names the solver that beats every other, if one does.
fn leader(run: &Run, dataset: &DatasetRecord) -> Option<String> {
    let lead = run.lead(dataset)?;
    let Lead { solver, rival, speed_up } = &lead;
    let size = ratio(speed_up.ratio.estimate);
    let support = support(run, dataset, speed_up, [rival, solver]);
    if lead.is_clear() {
        return Some(format!(
            "{solver} is the fastest, {size} as fast as {rival} in second place ({support})."
        ));
    }
    if speed_up.ratio.range.is_some_and(|(_, high)| high < 1.0) {
        return Some(format!(
            "No solver is clearly the fastest: {solver} finished more puzzles than {rival}, but ran \
             at {size} its speed ({support})."
        ));
    }
    let sentence = format!(
        "No solver is clearly the fastest: {solver} measured {size} the speed of {rival} \
         ({support}), which is no clear difference."
    );
    Some(with_reason(sentence, speed_up))
}

/// One sentence for each solver: against the baseline, or by itself if there is nothing to compare.
pub(super) fn against_baseline(run: &Run, dataset: &DatasetRecord) -> Vec<String> {
    let baseline = dataset.tally(&run.settings.baseline);
    let sentence = |tally: &Tally| match baseline {
        _ if tally.outcomes.wrong > 0 => Some(format!(
            "{} gave {}, so no speed-up is claimed for it.",
            tally.solver,
            counted(tally.outcomes.wrong, "wrong answer")
        )),
        _ if run.speed_up(dataset, &run.settings.baseline, &tally.solver).is_some() => {
            Some(versus(run, dataset, &run.settings.baseline, tally))
        }
        Some(baseline)
            if baseline.solver == tally.solver
                && dataset.results.len() > 1
                && tally.outcomes.censored() == 0 =>
        {
            None
        }
        _ => Some(alone(tally)),
    };
    dataset.results.iter().filter_map(sentence).collect()
}

fn alone(tally: &Tally) -> String {
    let (finished, total) = (tally.outcomes.finished(), tally.outcomes.total());
    let speed = match (tally.time_ns.quantile(0.5), tally.per_second()) {
        (median @ Some(_), _) => {
            format!(", with a median time of {}", units::bounded(median, units::time))
        }
        (None, Some(rate)) if finished == total => format!(", at {} a second", units::short(rate)),
        _ => String::new(),
    };
    format!(
        "{} finished {} of {}{speed}.",
        tally.solver,
        grouped(finished),
        counted(total, "puzzle")
    )
}

/// The solver that measured the slower and how many more puzzles it finished, if that is over a tenth
/// of those compared. They are the ones on which it would have gained.
fn finished_by_the_slower<'a>(
    dataset: &DatasetRecord,
    found: &'a SpeedUp,
) -> Option<(&'a str, u64)> {
    let (pair, slower) = (found.pair()?, usize::from(found.ratio.estimate < 1.0));
    let finished = |side: usize| Some(dataset.tally(&pair.solvers[side])?.outcomes.finished());
    let more = finished(slower)?.checked_sub(finished(1 - slower)?)?;
    (more > pair.log_time_ratio.count / 10).then_some((&pair.solvers[slower], more))
}

fn versus(run: &Run, dataset: &DatasetRecord, baseline: &str, tally: &Tally) -> String {
    let name = &*tally.solver;
    let Some(found) = run.speed_up(dataset, baseline, name) else { return alone(tally) };
    let (size, support) =
        (ratio(found.ratio.estimate), support(run, dataset, &found, [baseline, name]));
    if let Some((slower, more)) = finished_by_the_slower(dataset, &found) {
        return format!(
            "{name} and {baseline} cannot be ranked: the speed-up is {size} ({support}), but \
             {slower} finished {} more.",
            grouped(more)
        );
    }
    let claim = match found.ratio.range {
        Some((low, _)) if low > 1.0 => format!("{name} is {size} as fast as {baseline}"),
        Some((_, high)) if high < 1.0 => {
            format!("{name} is slower than {baseline}, at {size} its speed")
        }
        _ => {
            let sentence = format!(
                "{name} and {baseline} cannot be told apart: a speed-up of {size} ({support}) is no \
                 clear difference."
            );
            return with_reason(sentence, &found);
        }
    };
    let factor = |value: f64, more: &str, less: &str| {
        if value >= 1.0 {
            format!("{} {more}", ratio(value))
        } else {
            format!("{} {less}", ratio(1.0 / value))
        }
    };
    let why = match found.split(run) {
        Some((1.0, cheaper)) => {
            format!(": it makes the same calls, each {}", factor(cheaper, "cheaper", "dearer"))
        }
        Some((fewer, cheaper)) => format!(
            ": it makes {} calls, each {}",
            factor(fewer, "fewer", "more"),
            factor(cheaper, "cheaper", "dearer")
        ),
        None => String::new(),
    };
    format!("{claim} ({support}){why}.")
}

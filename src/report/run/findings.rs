//! Speed-ups, and the sentences that state them. A sentence claims a difference only where the
//! interval supports one.

use std::cmp::Ordering;

use crate::record::{DatasetRecord, Pair, Run, Tally};
use crate::report::units::{self, ratio};
use crate::stats::{Interval, Moments};
use crate::text::{counted, grouped};

/// How many times as fast one solver is as another.
pub(in crate::report) struct SpeedUp {
    pub(in crate::report) ratio: Interval,
    /// The puzzle-by-puzzle comparison. Without one, the ratio is of throughputs, and its interval
    /// is over repeats.
    pub(in crate::report) pair: Option<Pair>,
}

/// `None` where there is nothing to compare, or either solver gave a wrong answer.
pub(in crate::report) fn speed_up(
    dataset: &DatasetRecord,
    baseline: &str,
    solver: &str,
) -> Option<SpeedUp> {
    match dataset.pair(baseline, solver) {
        Some(pair) => {
            trusted(dataset, baseline, solver)?;
            Some(SpeedUp { ratio: pair.log_time_ratio.interval()?.exp(), pair: Some(pair) })
        }
        None => by_throughput(dataset, baseline, solver),
    }
}

pub(super) fn by_throughput(
    dataset: &DatasetRecord,
    baseline: &str,
    solver: &str,
) -> Option<SpeedUp> {
    let [baseline, solver] = trusted(dataset, baseline, solver)?;
    // A rate means little unless it is for solving every puzzle, once.
    let is_fair = |tally: &Tally| {
        tally.outcomes.finished() == tally.outcomes.total()
            && tally.throughput.iter().all(|rate| !rate.has_retries)
    };
    if !is_fair(baseline) || !is_fair(solver) {
        return None;
    }
    let repeats =
        baseline.throughput.last()?.repeat_ns.iter().zip(&solver.throughput.last()?.repeat_ns);
    let logs: Moments = repeats.map(|(&a, &b)| (a.max(1) as f64 / b.max(1) as f64).ln()).collect();
    Some(SpeedUp { ratio: logs.interval()?.exp(), pair: None })
}

fn trusted<'a>(dataset: &'a DatasetRecord, a: &str, b: &str) -> Option<[&'a Tally; 2]> {
    let both = [dataset.tally(a)?, dataset.tally(b)?];
    (a != b && both.iter().all(|tally| tally.outcomes.wrong == 0)).then_some(both)
}

impl SpeedUp {
    /// The factors of fewer calls and of cheaper calls, whose product is the speed-up.
    pub(super) fn split(&self, run: &Run) -> Option<(f64, f64)> {
        let pair = self
            .pair
            .as_ref()
            .filter(|pair| run.calls_compare(&pair.solvers[0], &pair.solvers[1]))?;
        let fewer = pair.log_calls_ratio.mean.exp();
        Some((fewer, self.ratio.estimate / fewer))
    }

    /// The interval, and the puzzles that it covers if those are not all.
    fn support(&self, dataset: &DatasetRecord) -> String {
        let interval = units::range(self.ratio)
            .map_or("no interval".into(), |range| format!("95% interval {range}"));
        let all = dataset.puzzles();
        match self.pair.as_ref().map(|pair| pair.log_time_ratio.count) {
            Some(paired) if paired < all => format!(
                "{interval}, on the {} of {} that both finished",
                grouped(paired),
                counted(all, "puzzle")
            ),
            Some(_) => interval,
            None => format!("by throughput, {interval}"),
        }
    }
}

/// The first thing that a reader sees: for each dataset, who leads, by how much and why.
pub(super) fn headlines(run: &Run) -> Vec<String> {
    if let [dataset] = &run.datasets[..] {
        let leader = leader(dataset).filter(|_| dataset.results.len() > 2);
        return leader.into_iter().chain(against_baseline(run, dataset)).collect();
    }
    let headline = |dataset: &DatasetRecord| {
        let gain = |tally: &Tally| {
            speed_up(dataset, &run.settings.baseline, &tally.solver)
                .map(|found| (found.split(run).is_some(), found.ratio.estimate))
        };
        let best_explained = dataset
            .results
            .iter()
            .filter(|tally| gain(tally).is_some())
            .max_by(|a, b| gain(a).partial_cmp(&gain(b)).unwrap_or(Ordering::Equal));
        let details = best_explained.map_or_else(
            || against_baseline(run, dataset),
            |tally| vec![versus(run, dataset, tally)],
        );
        let sentences: Vec<String> = leader(dataset)
            .filter(|_| dataset.results.len() > 2)
            .into_iter()
            .chain(details)
            .collect();
        format!("{}: {}", dataset.name, sentences.join(" "))
    };
    run.datasets.iter().map(headline).collect()
}

/// A solver's weakest lead over any rival: a doubtful one if there is any, or else the smallest.
struct Lead<'a> {
    name: &'a str,
    rival: &'a str,
    lead: SpeedUp,
}

impl<'a> Lead<'a> {
    fn of(dataset: &'a DatasetRecord, name: &'a str) -> Option<Self> {
        let by_rate = dataset.results.iter().any(|tally| !tally.throughput.is_empty());
        let compare = if by_rate { by_throughput } else { speed_up };
        let over =
            |rival: &'a Tally| Some((&*rival.solver, compare(dataset, &rival.solver, name)?));
        let leads = dataset.results.iter().filter_map(over);
        let doubtful_first =
            |(_, lead): &(_, SpeedUp)| (lead.ratio.exceeds(1.0), lead.ratio.estimate);
        let (rival, lead) = leads.min_by(|a, b| {
            doubtful_first(a).partial_cmp(&doubtful_first(b)).unwrap_or(Ordering::Equal)
        })?;
        Some(Self { name, rival, lead })
    }
}

/// Names the solver that beats every other, if one does. It must also have finished the most.
fn leader(dataset: &DatasetRecord) -> Option<String> {
    let field = dataset.results.iter().filter(|tally| tally.outcomes.wrong == 0);
    let most_finished = field.clone().map(|tally| tally.outcomes.finished()).max()?;
    let contenders = field.filter(|tally| tally.outcomes.finished() == most_finished);
    let leads = contenders.filter_map(|tally| Lead::of(dataset, &tally.solver));
    let Lead { name, rival, lead } =
        leads.max_by(|a, b| a.lead.ratio.estimate.total_cmp(&b.lead.ratio.estimate))?;
    let (size, support) = (ratio(lead.ratio.estimate), lead.support(dataset));
    match lead.ratio.range {
        Some((low, _)) if low > 1.0 => Some(format!(
            "{name} is the fastest, {size} as fast as {rival} in second place ({support})."
        )),
        Some(_) => Some(format!(
            "No solver is clearly the fastest: {name} measured {size} the speed of {rival} ({support})."
        )),
        None => None,
    }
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
        _ if speed_up(dataset, &run.settings.baseline, &tally.solver).is_some() => {
            Some(versus(run, dataset, tally))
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

fn versus(run: &Run, dataset: &DatasetRecord, tally: &Tally) -> String {
    let (name, baseline) = (&tally.solver, &run.settings.baseline);
    let Some(found) = speed_up(dataset, baseline, name) else { return alone(tally) };
    let (size, support) = (ratio(found.ratio.estimate), found.support(dataset));
    let claim = match found.ratio.range {
        Some((low, _)) if low > 1.0 => format!("{name} is {size} as fast as {baseline}"),
        Some((_, high)) if high < 1.0 => {
            format!("{name} is slower than {baseline}, at {size} its speed")
        }
        Some(_) => {
            return format!(
                "{name} and {baseline} cannot be told apart: the speed-up is {size} ({support})."
            );
        }
        None => {
            let remedy = if found.pair.is_some() {
                "one puzzle gives no interval"
            } else {
                "add --repeats 5 for an interval"
            };
            return format!(
                "{name} measured {size} the speed of {baseline}, which is no firm claim: {remedy}."
            );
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

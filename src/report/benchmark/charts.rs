//! The charts of a run.

use super::tables::{efficiency, median_at, rate_note, sizes};
use crate::report::chart::{Axis, Chart, Mark, Scale, Series};
use crate::report::units;
use crate::run::{Cost, DatasetRecord, Run, Tally};
use crate::solver::Entry;
use crate::stats::{Censored, Histogram};

type Points = Vec<(f64, f64)>;

/// A built-in solver has the same style in every report. Others take the styles after those.
fn style(run: &Run, solver: &str) -> usize {
    let built_in = Entry::built_in();
    let place = |name: &str| built_in.iter().position(|entry| entry.name() == name);
    let others = run
        .solvers
        .iter()
        .filter(|other| place(&other.name).is_none())
        .take_while(|other| other.name != solver);
    place(solver).unwrap_or_else(|| built_in.len() + others.count())
}

fn series(run: &Run, solver: &str, mark: Mark, points: Points) -> Series {
    Series { name: solver.into(), style: style(run, solver), mark, points }
}

fn chart(
    id: String,
    title: impl Into<String>,
    caption: &str,
    (x, y): (Axis, Axis),
    series: Vec<Series>,
) -> Chart {
    Chart { id, title: title.into(), caption: caption.into(), x, y, series }
}

/// A value, its label and its interval.
type Estimate = (f64, String, Option<(f64, f64)>);

/// One line for each dataset and solver that has an estimate, with the datasets named at the side.
fn estimates(
    run: &Run,
    estimate: impl Fn(&DatasetRecord, &Tally) -> Option<Estimate>,
) -> (Axis, Vec<Series>) {
    let (mut names, mut found) = (Vec::new(), Vec::new());
    for dataset in run.datasets.iter().rev() {
        let before = names.len();
        for tally in dataset.results.iter().rev() {
            let Some(estimate) = estimate(dataset, tally) else { continue };
            found.push((&tally.solver, names.len() as f64, estimate));
            names.push(if run.datasets.len() == 1 { tally.solver.clone() } else { String::new() });
        }
        if names.len() > before && run.datasets.len() > 1 {
            names.pop();
            names.extend([dataset.short_name().to_owned(), String::new()]);
        }
    }
    if run.datasets.len() > 1 {
        names.pop();
    }
    let of_solver = |solver: &String| {
        let own = found.iter().filter(|found| found.0 == solver);
        let (points, labels) = own
            .map(|(_, line, (value, label, range))| ((*value, *line), (label.clone(), *range)))
            .unzip();
        series(run, solver, Mark::Estimates(labels), points)
    };
    (
        Axis::new("", Scale::Names(names)),
        run.solvers.iter().map(|solver| of_solver(&solver.name)).collect(),
    )
}

pub(super) fn speed_ups(run: &Run) -> Chart {
    let (y, series) = estimates(run, |dataset, tally| {
        let ratio = run.speed_up(dataset, &run.settings.baseline, &tally.solver)?.ratio;
        let mark = if ratio.range.is_some() { "" } else { "?" };
        Some((ratio.estimate, units::ratio(ratio.estimate) + mark, ratio.range))
    });
    let caption = "Geometric means over the puzzles that both solvers finished, or ratios of throughput. The bars are 95% intervals, and a marker can hide a narrow one. A ? marks a figure that has none.";
    chart(
        "speed-up".into(),
        format!("Speed-up over {}", run.settings.baseline),
        caption,
        (Axis::new("times as fast", Scale::Ratio), y),
        series,
    )
}

pub(super) fn throughput(run: &Run) -> Chart {
    let (y, series) = estimates(run, |_, tally| {
        let rate = tally.throughput.last()?;
        let mark = rate_note(run, tally, rate).map_or("", |_| "*");
        rate.per_second().map(|rate| (rate, units::short(rate) + mark, None))
    });
    let caption = "Whole batches on all threads, whatever each puzzle's outcome. A * marks a rate that is self-reported, or includes a pipe or start-up.";
    chart(
        "throughput".into(),
        "Throughput",
        caption,
        (Axis::new("puzzles a second", Scale::Count), y),
        series,
    )
}

pub(super) fn growth(run: &Run) -> [Chart; 2] {
    let sizes = sizes(run);
    let draw = |what: &'static str, scale: Scale, measure: fn(&Tally) -> &Censored| {
        let medians = |solver: &str| -> Points {
            let median = |(place, &size)| {
                Some((f64::from(place), median_at(run, solver, size, measure)?.value as f64))
            };
            (0_u8..).zip(&sizes).filter_map(median).collect()
        };
        let x = Axis::new("size", Scale::Names(sizes.iter().map(ToString::to_string).collect()));
        let series = run
            .solvers
            .iter()
            .map(|solver| series(run, &solver.name, Mark::Points, medians(&solver.name)));
        let caption = "Medians over the datasets of each size. Where the budget stopped most puzzles, the true median is higher.";
        chart(
            format!("growth-{what}"),
            format!("Median {what} by size"),
            caption,
            (x, Axis::new(what, scale)),
            series.collect(),
        )
    };
    [
        draw("time", Scale::Time, |tally| &tally.time_ns),
        draw("calls", Scale::Count, |tally| &tally.calls),
    ]
}

pub(super) fn of_dataset(run: &Run, dataset: &DatasetRecord, tag: &str) -> Vec<Chart> {
    let draw = |id: &str,
                title: &str,
                caption: &str,
                axes,
                is_curve: bool,
                points: &dyn Fn(&Tally) -> Points| {
        let mark = || if is_curve { Mark::Curve } else { Mark::Points };
        let series =
            dataset.results.iter().map(|tally| series(run, &tally.solver, mark(), points(tally)));
        chart(format!("{tag}-{id}"), title, caption, axes, series.collect())
    };
    let time = || Axis::new("time a puzzle", Scale::Time);
    let calls = || Axis::new("calls a puzzle", Scale::Count);
    let share = || Axis::new("share of puzzles", Scale::Percent);
    let threads = || Axis::new("threads", Scale::Whole);
    let mean = |cost: &Cost, total: u64| total as f64 / cost.puzzles.max(1) as f64;
    let scaling = |tally: &Tally, value: &dyn Fn(usize) -> Option<f64>| -> Points {
        let rates = tally.throughput.iter().enumerate().filter(|_| tally.throughput.len() > 1);
        rates.filter_map(|(index, rate)| Some((rate.threads as f64, value(index)?))).collect()
    };
    vec![
        draw(
            "time",
            "Histogram of time",
            "Further left is faster. A puzzle that ran out of budget counts where it was stopped.",
            (time(), share()),
            true,
            &|tally| outline(&tally.time_ns.all(), 8.0),
        ),
        draw(
            "calls",
            "Histogram of calls",
            "Solvers that search the same tree have the same outline, drawn one over the other. The solvers table says what each counts as a call.",
            (calls(), share()),
            true,
            &|tally| outline(&tally.calls.all(), 5.0),
        ),
        draw(
            "tail",
            "The slow tail",
            "Each step to the right looks at a tenth as many puzzles. Among puzzles that ran out of budget, a curve is a lower bound.",
            (Axis::new("percentile", Scale::Nines), time()),
            true,
            &|tally| tail(&tally.time_ns.all()),
        ),
        draw(
            "cactus",
            "Puzzles finished within a time",
            "A cactus plot: each solver's puzzles from its fastest to its slowest. Lower and further right is better.",
            (Axis::new("puzzles finished", Scale::Amount), time()),
            true,
            &|tally| cactus(&tally.time_ns.finished),
        ),
        draw(
            "time-calls",
            "Time against calls",
            "Means of the puzzles with about as many calls. The height of a line is the cost of a call.",
            (calls(), time()),
            false,
            &|tally| {
                tally
                    .by_calls
                    .values()
                    .map(|cost| (mean(cost, cost.calls), mean(cost, cost.ns)))
                    .collect()
            },
        ),
        draw(
            "clues",
            "Cost by number of clues",
            "The mean time of the puzzles with each number of clues.",
            (Axis::new("clues", Scale::Whole), time()),
            false,
            &|tally| {
                tally
                    .by_clues
                    .iter()
                    .map(|(&clues, cost)| (f64::from(clues), mean(cost, cost.ns)))
                    .collect()
            },
        ),
        draw(
            "scaling",
            "Throughput by threads",
            "Whole batches.",
            (threads(), Axis::new("puzzles a second", Scale::Count)),
            false,
            &|tally| scaling(tally, &|index| tally.throughput[index].per_second()),
        ),
        draw(
            "efficiency",
            "Efficiency by threads",
            "At 100%, each thread is as fast as one alone.",
            (threads(), Axis::new("efficiency", Scale::Percent)),
            false,
            &|tally| scaling(tally, &|index| efficiency(tally, index)),
        ),
    ]
}

/// The outline of a histogram with so many bins for each power of ten, in percent.
fn outline(histogram: &Histogram, per_decade: f64) -> Points {
    let bin_of = |value: u64| ((value.max(1) as f64).log10() * per_decade) as usize;
    let Some((first, last)) = histogram.min().map(bin_of).zip(histogram.max().map(bin_of)) else {
        return Vec::new();
    };
    let mut shares = vec![0.0; last - first + 1];
    histogram.buckets().for_each(|bucket| {
        shares[bin_of(bucket.low).clamp(first, last) - first] +=
            100.0 * bucket.count as f64 / histogram.count() as f64
    });
    let edge = |bin: usize| 10_f64.powf(bin as f64 / per_decade);
    let steps =
        (first..).zip(shares).flat_map(|(bin, share)| [(edge(bin), share), (edge(bin + 1), share)]);
    [(edge(first), 0.0)].into_iter().chain(steps).chain([(edge(last + 1), 0.0)]).collect()
}

/// Quantiles up to the last that the number of samples can support.
fn tail(histogram: &Histogram) -> Points {
    let nines = (histogram.count().max(1) as f64).log10();
    let point = |step: u8| {
        let q = 1.0 - 10_f64.powf(-nines * f64::from(step) / 48.0);
        Some((q, histogram.quantile(if step == 48 { 1.0 } else { q })? as f64))
    };
    (0..=48).filter_map(point).collect()
}

fn cactus(finished: &Histogram) -> Points {
    let (total, steps) = (finished.count(), finished.count().min(100));
    let point = |step: u64| {
        let rank = (total * step / steps).max(1) as f64;
        Some((rank, finished.quantile(rank / total as f64)? as f64))
    };
    (0..=steps).filter(|_| total > 0).filter_map(point).collect()
}

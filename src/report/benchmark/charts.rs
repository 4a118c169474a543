//! The charts of a run.

use super::style::{is_overlaid, style};
use super::tables::{at_size, efficiency, rate_note, sizes};
use crate::report::chart::{Axis, Chart, Estimate, Mark, Scale, Series};
use crate::report::units;
use crate::run::{Claim, Cost, DatasetRecord, Doubt, Run, Tally, Times};
use crate::stats::{Censored, Histogram};

type Points = Vec<(f64, f64)>;

/// So few puzzles have no tail to speak of.
const FEWEST_FOR_A_TAIL: u64 = 10;

fn series(run: &Run, solver: &str, mark: Mark, points: Points) -> Series {
    Series { name: solver.into(), style: style(run, solver), mark, points }
}

/// One line for each dataset and solver that has an estimate, with the datasets named at the side.
pub(super) fn estimates(
    run: &Run,
    datasets: &[&DatasetRecord],
    estimate: impl Fn(&DatasetRecord, &Tally) -> Option<(f64, Estimate)>,
) -> (Axis, Vec<Series>) {
    let (mut names, mut found) = (Vec::new(), Vec::new());
    let short = units::without_common_folder(datasets.iter().map(|dataset| &*dataset.name));
    for (dataset, name) in datasets.iter().zip(&short).rev() {
        let before = names.len();
        for tally in dataset.results.iter().rev() {
            let Some(estimate) = estimate(dataset, tally) else { continue };
            found.push((&tally.solver, names.len() as f64, estimate));
            names.push(if datasets.len() == 1 { tally.solver.clone() } else { String::new() });
        }
        if names.len() > before && datasets.len() > 1 {
            names.pop();
            names.extend([(*name).to_owned(), String::new()]);
        }
    }
    if datasets.len() > 1 {
        names.pop();
    }
    let of_solver = |solver: &String| {
        let own = found.iter().filter(|found| found.0 == solver);
        let (points, labels) =
            own.map(|(_, line, (value, estimate))| ((*value, *line), estimate.clone())).unzip();
        series(run, solver, Mark::Estimates(labels), points)
    };
    (
        Axis::new("", Scale::Names(names)),
        run.solvers.iter().map(|solver| of_solver(&solver.name)).collect(),
    )
}

/// A figure's place along an axis, and how to draw it there.
pub(super) fn estimate(
    claim: Claim,
    range: Option<(f64, f64)>,
    unit: impl Fn(f64) -> String,
) -> (f64, Estimate) {
    (
        claim.value,
        Estimate { label: units::claimed(Some(claim), unit), range, is_hollow: !claim.is_plain() },
    )
}

pub(super) fn speed_ups(run: &Run, datasets: &[&DatasetRecord], id: &str) -> Chart {
    let (y, series) = estimates(run, datasets, |dataset, tally| {
        let found = run.speed_up(dataset, &run.settings.baseline, &tally.solver)?;
        let (value, drawn) = estimate(found.claim?, found.range(), units::ratio);
        Some((
            value,
            Estimate { label: units::claimed_factor(found.claim, units::FASTER), ..drawn },
        ))
    });
    let caption = format!(
        "Each marker is a solver's speed-up. The line through it is its 95% confidence interval, which \
         is often too short to see.{}",
        hollow_legend(&series)
    );
    Chart::new(
        id,
        format!("Speed compared with {}", run.settings.baseline),
        caption,
        (Axis::new("← slower, faster →", Scale::Ratio), y),
        series,
    )
}

pub(super) fn throughput(run: &Run, datasets: &[&DatasetRecord]) -> Chart {
    let (y, series) = estimates(run, datasets, |_, tally| {
        let times = run.batch_times(tally, tally.throughput.last()?);
        let mark = rate_note(times).map_or("", |_| "*");
        Some(estimate(times.rate().claim?, None, |rate| units::short(rate) + mark))
    });
    let star = match estimates_in(&series).any(|estimate| estimate.label.contains('*')) {
        true => {
            " * marks a rate that is self-reported, or that includes the time of a pipe or of start-up."
        }
        false => "",
    };
    let caption = format!(
        "The rate at which each solver gets through many puzzles, on all threads.{star}{}",
        hollow_legend(&series)
    );
    Chart::new(
        "throughput",
        "Throughput",
        caption,
        (Axis::new("puzzles a second", Scale::Count), y),
        series,
    )
}

fn estimates_in(series: &[Series]) -> impl Iterator<Item = &Estimate> {
    series.iter().flat_map(|series| match &series.mark {
        Mark::Estimates(estimates) => &estimates[..],
        _ => &[],
    })
}

pub(super) fn hollow_legend(series: &[Series]) -> &'static str {
    match estimates_in(series).any(|estimate| estimate.is_hollow) {
        true => {
            " A hollow marker is a figure that is only a limit, or that cannot be relied on, as its label shows."
        }
        false => "",
    }
}

/// What to add to a caption if any of those solvers was stopped on some puzzle.
pub(super) fn stopped_note<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> &'static str {
    match tallies.into_iter().any(|tally| tally.time_ns.censored.count() > 0) {
        true => {
            " An unfinished puzzle counts with what it had cost when it was stopped, so its true cost is higher."
        }
        false => "",
    }
}

/// A series whose name in the legend says if its times are in doubt.
pub(super) fn series_in_doubt(
    run: &Run,
    solver: &str,
    doubt: Option<Doubt>,
    mark: Mark,
    points: Points,
) -> Series {
    Series { name: name_in_doubt(solver, doubt), ..series(run, solver, mark, points) }
}

pub(super) fn name_in_doubt(solver: &str, doubt: Option<Doubt>) -> String {
    doubt.map_or(solver.into(), |doubt| format!("{solver} ({})", doubt.label()))
}

/// The gravest doubt about a solver's times of single puzzles, on any dataset.
fn doubt_anywhere(run: &Run, solver: &str) -> Option<Doubt> {
    let tallies = run.datasets.iter().filter_map(|dataset| dataset.tally(solver));
    tallies.filter_map(|tally| run.puzzle_times(tally).doubt_about_spread()).min()
}

pub(super) fn growth(run: &Run) -> [Chart; 2] {
    let sizes = sizes(run);
    let draw = |what: &'static str, scale: Scale, measure: fn(&Tally) -> &Censored| {
        let of_solver = |solver: &str| {
            let median = |(place, &size)| {
                let mut all = Censored::default();
                at_size(run, solver, size).for_each(|tally| all.merge(measure(tally)));
                Some((f64::from(place), all.quantile(0.5)?.value as f64))
            };
            let medians = (0_u8..).zip(&sizes).filter_map(median).collect();
            series_in_doubt(run, solver, doubt_anywhere(run, solver), Mark::Points, medians)
        };
        let x = Axis::new("size", Scale::Names(sizes.iter().map(ToString::to_string).collect()));
        let shown = run.solvers.iter().filter(|solver| is_overlaid(run, &solver.name));
        let series = shown.map(|solver| of_solver(&solver.name));
        let caption = "Each point is the median over all the puzzles of one size.".to_owned()
            + stopped_note(run.datasets.iter().flat_map(|dataset| &dataset.results));
        Chart::new(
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
                mark: fn() -> Mark,
                points: &dyn Fn(&Tally) -> Points| {
        let shown = dataset.results.iter().filter(|tally| is_overlaid(run, &tally.solver));
        let series = shown.map(|tally| {
            series_in_doubt(
                run,
                &tally.solver,
                run.puzzle_times(tally).doubt_about_spread(),
                mark(),
                points(tally),
            )
        });
        Chart::new(format!("{tag}-{id}"), title, caption, axes, series.collect())
    };
    let time = || Axis::new("time", Scale::Time);
    let calls = || Axis::new("calls", Scale::Count);
    let share = || Axis::new("share of puzzles", Scale::Percent);
    let mean = |cost: &Cost, total: u64| total as f64 / cost.puzzles.max(1) as f64;
    let stopped = stopped_note(&dataset.results);
    vec![
        draw(
            "time",
            "Histogram of time",
            &format!(
                "The height is the share of puzzles that took about that long. Further left is faster.{stopped}"
            ),
            (time(), share()),
            || Mark::Outline,
            &|tally| outline(&tally.time_ns.all(), 8.0),
        ),
        draw(
            "calls",
            "Histogram of calls",
            "The height is the share of puzzles that took about that many calls. Solvers that make the same calls are drawn on top of each other.",
            (calls(), share()),
            || Mark::Outline,
            &|tally| outline(&tally.calls.all(), 5.0),
        ),
        draw(
            "tail",
            "Time at each percentile",
            &format!(
                "Find 90 on the bottom axis: a curve's height there is the time within which 90% of the puzzles were solved. That axis is stretched to show the slowest few.{stopped}"
            ),
            (Axis::new("percentile", Scale::Nines), time()),
            || Mark::Curve,
            &|tally| tail(&tally.time_ns.all()),
        ),
        draw(
            "cactus",
            "Puzzles from the fastest to the slowest",
            "Each curve lines up a solver's puzzles from its fastest to its slowest, and shows the time of each. Lower is better.",
            (Axis::new("puzzles, sorted by their time", Scale::Amount), time()),
            || Mark::Curve,
            &|tally| cactus(&tally.time_ns.finished),
        ),
        draw(
            "time-calls",
            "Time against calls",
            "Each point is the mean time of the puzzles that took about that many calls. Of two lines, the lower one spends less time on each call.",
            (calls(), time()),
            || Mark::Points,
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
            "Time by number of clues",
            "The mean time of the puzzles with each number of clues.",
            (Axis::new("clues", Scale::Whole), time()),
            || Mark::Points,
            &|tally| {
                tally
                    .by_clues
                    .iter()
                    .map(|(&clues, cost)| (f64::from(clues), mean(cost, cost.ns)))
                    .collect()
            },
        ),
    ]
}

/// The charts of throughput at several numbers of threads.
pub(super) fn scaling(run: &Run, dataset: &DatasetRecord, tag: &str) -> [Chart; 2] {
    let draw = |id: &str,
                title: &str,
                caption: &str,
                y: Axis,
                figure: &dyn Fn(Times<'_>) -> Option<Claim>| {
        let of_solver = |tally: &Tally| {
            let all = || tally.throughput.iter().map(|batches| run.batch_times(tally, batches));
            let point =
                |times: Times<'_>| Some((times.rate().threads as f64, figure(times)?.value));
            let points = all().filter(|_| tally.throughput.len() > 1).filter_map(point).collect();
            let doubt = all().filter_map(|times| times.rate().doubt).min();
            series_in_doubt(run, &tally.solver, doubt, Mark::Points, points)
        };
        let axes = (Axis::new("threads", Scale::Whole), y);
        Chart::new(
            format!("{tag}-{id}"),
            title,
            caption,
            axes,
            dataset.results.iter().map(of_solver).collect(),
        )
    };
    [
        draw(
            "scaling",
            "Throughput by threads",
            "The rate at which each solver gets through many puzzles, as it is given more threads.",
            Axis::new("puzzles a second", Scale::Count),
            &|times| times.rate().claim,
        ),
        draw(
            "efficiency",
            "Efficiency by threads",
            "At 100%, each thread solves as many puzzles as it would if it were the only one.",
            Axis::new("efficiency", Scale::Percent),
            &|times| efficiency(run, times),
        ),
    ]
}

/// The histograms of some solvers, each over all the puzzles of the run.
pub(super) fn pooled(run: &Run, tallies: &[Tally]) -> [Chart; 2] {
    let draw = |what: &str, scale, caption: &str, points: fn(&Tally) -> Points| {
        let series = tallies.iter().map(|tally| {
            let doubt = doubt_anywhere(run, &tally.solver);
            series_in_doubt(run, &tally.solver, doubt, Mark::Outline, points(tally))
        });
        let axes = (
            Axis::new(format!("{what} for one puzzle"), scale),
            Axis::new("share of puzzles", Scale::Percent),
        );
        Chart::new(
            format!("naive-bitmask-{what}"),
            format!("naive against bitmask: {what}"),
            caption,
            axes,
            series.collect(),
        )
    };
    [
        draw(
            "time",
            Scale::Time,
            &format!(
                "A histogram of all the puzzles: the height is the share that took about that long. Further left is faster. The dots and diamonds only show which line is which.{}",
                stopped_note(tallies)
            ),
            |tally| outline(&tally.time_ns.all(), 4.0),
        ),
        draw(
            "calls",
            Scale::Count,
            "Both solvers need exactly the same calls to finish a puzzle, so one outline is drawn on top of the other. They differ only in the time that a call takes.",
            |tally| outline(&tally.calls.all(), 5.0),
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
    (0..=48).filter(|_| histogram.count() >= FEWEST_FOR_A_TAIL).filter_map(point).collect()
}

fn cactus(finished: &Histogram) -> Points {
    let (total, steps) = (finished.count(), finished.count().min(100));
    let point = |step: u64| {
        let rank = (total * step / steps).max(1) as f64;
        Some((rank, finished.quantile(rank / total as f64)? as f64))
    };
    (0..=steps).filter(|_| total > 0).filter_map(point).collect()
}

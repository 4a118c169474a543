//! A run's numbers for other programs: CSV, and HdrHistogram's `.hgrm`.

use std::fmt::Write;

use super::benchmark::tag;
use super::units::{six_figures, slug};
use crate::output::{CsvRows, Value};
use crate::run::{DatasetRecord, Doubt, ListedClaims, Outcome, Run, Tally};
use crate::stats::{Bucket, Censored, Histogram};

const QUANTILES: [(&str, f64); 6] =
    [("min", 0.0), ("p50", 0.5), ("p90", 0.9), ("p99", 0.99), ("p999", 0.999), ("max", 1.0)];

fn measures(tally: &Tally) -> [(&'static str, &Censored); 2] {
    [("ns", &tally.time_ns), ("calls", &tally.calls)]
}

/// The name and the value of each column of `summary.csv`. What was not measured is empty.
fn summary_row(
    run: &Run,
    dataset: &DatasetRecord,
    tally: &Tally,
    claims: &ListedClaims,
) -> Vec<(String, String)> {
    fn text(value: Option<impl ToString>) -> String {
        value.map_or(String::new(), |value| value.to_string())
    }
    let (mut row, mut bounds) = (Vec::new(), Vec::new());
    let mut add = |name: &str, value: String| row.push((name.to_owned(), value));
    let total = |measure: &Censored| text((measure.count() > 0).then(|| measure.sum()));
    let real = |value: Option<f64>| text(value.and_then(six_figures));

    add("dataset", dataset.name.clone());
    add("solver", tally.solver.clone());
    add("puzzles", tally.outcomes.total().to_string());
    Outcome::ALL
        .into_iter()
        .for_each(|outcome| add(outcome.name(), tally.outcomes.of(outcome).to_string()));
    add("total_calls", total(&tally.calls));
    add("total_ns", total(&tally.time_ns));
    let times = run.times_for_rate(tally);
    add("puzzles_per_sec", real(claims.puzzles_per_sec));
    add("rate_threads", text(claims.puzzles_per_sec.map(|_| times.rate().threads)));
    for (metric, measure) in measures(tally) {
        add(
            &format!("mean_{metric}"),
            real((measure.count() > 0).then(|| measure.sum() as f64 / measure.count() as f64)),
        );
        bounds.extend((measure.censored.count() > 0).then(|| format!("mean_{metric}")));
        for (name, q) in QUANTILES {
            let (name, quantile) = (format!("{name}_{metric}"), measure.quantile(q));
            add(&name, text(quantile.map(|quantile| quantile.value)));
            bounds.extend(quantile.filter(|quantile| quantile.is_lower_bound).map(|_| name));
        }
    }
    add("lower_bounds", bounds.join(" "));
    let found = run.speed_up(dataset, &run.settings.baseline, &tally.solver);
    let pair = found.as_ref().and_then(|found| found.measured.and(found.pair()));
    add("speedup", real(claims.speedup));
    add("speedup_low", real(claims.speedup_low));
    add("speedup_high", real(claims.speedup_high));
    add("paired_puzzles", text(pair.map(|pair| pair.log_time_ratio.count)));
    add("total_time_ratio", real(pair.map(|pair| pair.total_ratio())));
    add("wins", text(pair.map(|pair| pair.wins[1])));
    add("losses", text(pair.map(|pair| pair.wins[0])));
    add("par2_ns", real(tally.par2(run.settings.timeout_ns)));
    add("partial", run.partial.to_string());
    add("rate_includes", text(times.overhead().cause.map(|cause| cause.name())));
    add("confirmed_max_ns", text(tally.slowest.first().and_then(|case| case.confirmed_ns)));
    add("peak_memory_bytes", text(tally.peak_memory()));
    add("counts_only", tally.only_counts().to_string());
    add("doubt", text(claims.doubt.map(Doubt::name)));
    add("speedup_at_least", real(claims.speedup_at_least));
    add("speedup_at_most", real(claims.speedup_at_most));
    add("rate_doubt", text(claims.rate_doubt.map(Doubt::name)));
    add("winner", claims.is_winner.to_string());
    add("corrected_samples", run.finest_times(tally).waits().corrected.to_string());
    row
}

fn tallies(run: &Run) -> impl Iterator<Item = (&DatasetRecord, &Tally)> {
    run.datasets
        .iter()
        .flat_map(|dataset| dataset.results.iter().map(move |tally| (dataset, tally)))
}

pub(super) fn summary(run: &Run) -> Vec<u8> {
    let mut out = None;
    let claims = run.datasets.iter().flat_map(|dataset| run.claims_on(dataset));
    for ((dataset, tally), claims) in tallies(run).zip(claims) {
        let (names, values): (Vec<String>, Vec<String>) =
            summary_row(run, dataset, tally, &claims).into_iter().unzip();
        let out = out.get_or_insert_with(|| CsvRows::with_header(names));
        out.add(values.into_iter().map(Value::text));
    }
    out.map_or(Vec::new(), CsvRows::into_bytes)
}

pub(super) fn histograms(run: &Run) -> Vec<u8> {
    let mut out = CsvRows::with_header(["dataset", "solver", "metric", "low", "high", "count"]);
    for (dataset, tally) in tallies(run) {
        for (metric, measure) in measures(tally) {
            for (suffix, histogram) in [("", &measure.finished), ("_censored", &measure.censored)] {
                let metric = format!("{metric}{suffix}");
                for Bucket { low, high, count } in histogram.buckets() {
                    let names = [&dataset.name, &tally.solver, &metric].map(Value::text);
                    let counts = [low, high, count].map(Value::Count);
                    out.add(names.iter().chain(&counts));
                }
            }
        }
    }
    out.into_bytes()
}

/// A row for each dataset, group and solver. A search that gave up counts with what it had cost.
pub(super) fn groups(run: &Run) -> Vec<u8> {
    const QUARTILES: [(&str, f64); 5] =
        [("min", 0.0), ("p25", 0.25), ("p50", 0.5), ("p75", 0.75), ("max", 1.0)];
    let figures = ["mean", "sd"].into_iter().chain(QUARTILES.map(|quartile| quartile.0));
    let figures: Vec<String> = ["ns", "calls"]
        .into_iter()
        .flat_map(|metric| figures.clone().map(move |name| format!("{name}_{metric}")))
        .collect();
    let first = ["dataset", "group", "solver", "puzzles", "finished", "unfinished"];
    let mut out = CsvRows::with_header(
        first
            .into_iter()
            .chain(figures.iter().map(String::as_str))
            .chain(["lower_bounds", "doubt"]),
    );
    let real = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
    for (dataset, group) in run
        .datasets
        .iter()
        .flat_map(|dataset| dataset.groups.iter().map(move |group| (dataset, group)))
    {
        for (own, tally) in group.results.results.iter().zip(&dataset.results) {
            // Each figure, and whether it is only a lower bound.
            let mut cells: Vec<(Option<f64>, bool)> = Vec::new();
            for (index, measure) in [&own.time_ns, &own.calls].into_iter().enumerate() {
                let mean =
                    (measure.count() > 0).then(|| measure.sum() as f64 / measure.count() as f64);
                cells.push((mean, measure.censored.count() > 0));
                cells.push((own.moments.and_then(|both| both[index].deviation()), false));
                let quartiles = QUARTILES.map(|(_, q)| measure.quantile(q));
                cells.extend(quartiles.map(|found| {
                    (found.map(|q| q.value as f64), found.is_some_and(|q| q.is_lower_bound))
                }));
            }
            let bounds: Vec<&str> = figures
                .iter()
                .zip(&cells)
                .filter(|(_, cell)| cell.1)
                .map(|(name, _)| &**name)
                .collect();
            let names = [&dataset.name, &group.value, &own.solver].map(String::clone);
            let counts = [own.puzzles, own.finished, own.time_ns.censored.count()]
                .map(|count| count.to_string());
            let notes =
                [bounds.join(" "), run.puzzle_times(tally).doubt().map_or("", Doubt::name).into()];
            let figures = cells.iter().map(|cell| real(cell.0));
            out.add(names.into_iter().chain(counts).chain(figures).chain(notes).map(Value::text));
        }
    }
    out.into_bytes()
}

/// The name, without its extension, and the content of each `.hgrm` file.
pub(super) fn hgrm_files(datasets: &[(usize, &DatasetRecord)]) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for &(index, dataset) in datasets {
        for (number, tally) in (1..).zip(&dataset.results) {
            for (metric, measure) in
                measures(tally).into_iter().filter(|measure| measure.1.count() > 0)
            {
                let name =
                    format!("{}-{number}-{}-{metric}", tag(index, dataset), slug(&tally.solver));
                let bounds = match measure.censored.count() {
                    0 => String::new(),
                    count => {
                        format!("#[Lower bounds, from puzzles that ran out of budget = {count}]\n")
                    }
                };
                files.push((name, hgrm(&measure.all()) + &bounds));
            }
        }
    }
    files
}

/// The percentile listing of HdrHistogram's plotter: from 0, in five steps for each halving of the tail,
/// until only the maximum is left. The plotter passes over the last line, which has no fourth column.
fn hgrm(histogram: &Histogram) -> String {
    let (total, max) = (histogram.count(), histogram.max().unwrap_or(0));
    let mut text = format!(
        "{:>12} {:>14} {:>10} {:>14}\n\n",
        "Value", "Percentile", "TotalCount", "1/(1-Percentile)"
    );
    for step in 0.. {
        let tail = 0.5_f64.powf(f64::from(step) / 5.0);
        let (share, value) = (1.0 - tail, histogram.quantile(1.0 - tail).unwrap_or(0));
        let seen = histogram.count_between(0, value);
        let _ = writeln!(text, "{:12.3} {share:14.12} {seen:10} {:14.2}", value as f64, 1.0 / tail);
        if tail * (total as f64) < 0.9 {
            break;
        }
    }
    let _ = writeln!(text, "{:12.3} {:14.12} {total:10}", max as f64, 1.0);
    let mean = histogram.sum() as f64 / total as f64;
    let square = |bucket: Bucket| {
        bucket.count as f64 * (bucket.low.midpoint(bucket.high) as f64 - mean).powi(2)
    };
    let squares: f64 = histogram.buckets().map(square).sum();
    let deviation = (squares / total as f64).sqrt();
    text + &format!(
        "#[Mean    = {mean:12.3}, StdDeviation   = {deviation:12.3}]\n#[Max     = {:12.3}, Total count    = {total:12}]\n",
        max as f64
    )
}

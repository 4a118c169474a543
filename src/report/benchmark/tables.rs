//! The tables of a run. A column with nothing in it is left out.

use super::style::style;
use crate::base::text::grouped;
use crate::grid::Shape;
use crate::report::table::{Cell, Owner, Table};
use crate::report::units::{self, FASTER, FEWER, bounded, claimed, claimed_factor, unless_zero};
use crate::run::{Claim, DatasetRecord, Doubt, Outcome, Run, SpeedUp, Tally, Times};
use crate::solver::CallKind;
use crate::stats::{Censored, Moments};

pub(super) fn label(tally: &Tally) -> String {
    let note = if tally.only_counts() { " (counts only)" } else { "" };
    format!("{}{note}", tally.solver)
}

fn memory(tally: &Tally) -> String {
    tally.peak_memory().map_or(String::new(), units::bytes)
}

/// A table whose rows each have a solver's name in that column, and go when it is switched off.
fn of_solvers<'a>(
    run: &Run,
    header: &[&str],
    column: usize,
    rows: impl Iterator<Item = (&'a str, Vec<String>)>,
) -> Table {
    let row = |(solver, cells): (&str, Vec<String>)| {
        let mut cells: Vec<Cell> = cells.into_iter().map(Cell::from).collect();
        cells[column].owner = Owner::Row(style(run, solver));
        cells
    };
    Table::of_cells(header.iter().copied().map(Cell::from).collect(), column + 1, rows.map(row))
}

/// A table with the solver's name first, and a row for each solver that `cells` has something for.
fn by_solver(
    run: &Run,
    dataset: &DatasetRecord,
    header: &[&str],
    cells: impl Fn(&Tally) -> Option<Vec<String>>,
) -> Table {
    let rows = dataset
        .results
        .iter()
        .filter_map(|tally| Some((&*tally.solver, [vec![label(tally)], cells(tally)?].concat())));
    of_solvers(run, &[&["solver"], header].concat(), 0, rows)
}

fn against(run: &Run) -> String {
    format!("against {}", run.settings.baseline)
}

/// In the order of [`Outcome::ALL`].
const OUTCOMES: [&str; 6] =
    ["solved", "no solution", "out of calls", "out of time", "wrong", "crashed"];

/// What became of a puzzle that was not finished, or was got wrong.
pub(super) fn outcome_name(outcome: Outcome) -> &'static str {
    OUTCOMES[outcome as usize]
}

fn outcome_cells(tally: &Tally) -> Vec<String> {
    let others = Outcome::ALL[1..].iter().map(|&outcome| unless_zero(tally.outcomes.of(outcome)));
    [grouped(tally.outcomes.solved)].into_iter().chain(others).collect()
}

fn call_quantiles(calls: &Censored, wanted: &[f64]) -> Vec<String> {
    wanted.iter().map(|&q| bounded(calls.quantile(q), units::count)).collect()
}

/// The mark for a figure that takes in every search, if some were stopped.
fn at_least(calls: &Censored) -> &'static str {
    if calls.censored.count() > 0 { "≥" } else { "" }
}

fn mean_calls(calls: &Censored) -> String {
    let mean = calls.sum() as f64 / calls.count().max(1) as f64;
    format!("{}{}", at_least(calls), units::short(mean))
}

/// Marks calls that are not placements, and so cannot be set against a textbook solver's.
fn mark(run: &Run, tally: &Tally, calls: String) -> String {
    let is_placements =
        run.solver(&tally.solver).is_some_and(|solver| solver.calls == CallKind::Placements);
    if is_placements || calls.is_empty() { calls } else { calls + "†" }
}

/// A speed-up and its interval.
fn ratio_cells(found: Option<&SpeedUp<'_>>) -> Vec<String> {
    let figure = |found: &SpeedUp<'_>| match found.claim {
        None => "not ranked".into(),
        claim => claimed_factor(claim, FASTER),
    };
    let range =
        found.and_then(|found| Some(units::factor_range(found.claim?.value, found.range()?)));
    [found.map(figure), range].map(Option::unwrap_or_default).into()
}

/// Quantiles of some or all of a solver's times.
fn time_quantiles(times: Times<'_>, ns: &Censored, wanted: &[f64]) -> Vec<String> {
    wanted.iter().map(|&q| claimed(Times::quantile_of(ns, q, [times]), units::time)).collect()
}

const NOISE: &str = "spread of repeats";

/// How much the total time varied from repeat to repeat.
fn noise(repeat_ns: &[u64]) -> String {
    let times: Moments = repeat_ns.iter().map(|&ns| ns as f64).collect();
    times
        .deviation()
        .filter(|_| times.mean > 0.0)
        .map_or(String::new(), |deviation| format!("±{:.1}%", 100.0 * deviation / times.mean))
}

pub(super) fn overview(run: &Run, dataset: &DatasetRecord) -> Table {
    let versus = against(run);
    let header = [
        &OUTCOMES[..],
        &[
            "median time",
            "p99",
            "slowest",
            "median calls",
            "p99 calls",
            &versus,
            "PAR-2",
            NOISE,
            "memory",
        ],
    ]
    .concat();
    by_solver(run, dataset, &header, |tally| {
        let found = run
            .speed_up(dataset, &run.settings.baseline, &tally.solver)
            .filter(|found| found.pair().is_some());
        let calls = call_quantiles(&tally.calls, &[0.5, 0.99])
            .into_iter()
            .map(|calls| mark(run, tally, calls));
        let last = [
            ratio_cells(found.as_ref()).swap_remove(0),
            par2(run, tally),
            noise(&tally.repeat_ns),
            memory(tally),
        ];
        Some(
            [
                outcome_cells(tally),
                time_quantiles(run.puzzle_times(tally), &tally.time_ns, &[0.5, 0.99, 1.0]),
                calls.chain(last).collect(),
            ]
            .concat(),
        )
    })
}

fn par2(run: &Run, tally: &Tally) -> String {
    let par2 = tally.par2(run.settings.timeout_ns);
    claimed(par2.map(|ns| run.puzzle_times(tally).figure(ns)), units::time)
}

/// It is empty if all puzzles were solved and there is nothing else to tell.
pub(super) fn outcomes(run: &Run, dataset: &DatasetRecord) -> Table {
    let header = [&OUTCOMES[..], &["PAR-2", "peak memory"]].concat();
    let is_plain =
        |tally: &Tally| tally.outcomes.solved == tally.outcomes.total() && memory(tally).is_empty();
    let is_telling = !dataset.results.iter().all(is_plain);
    by_solver(run, dataset, &header, |tally| {
        is_telling.then(|| [outcome_cells(tally), vec![par2(run, tally), memory(tally)]].concat())
    })
}

pub(super) fn speed_ups(run: &Run, dataset: &DatasetRecord) -> Table {
    let versus = against(run) + ", averaged puzzle by puzzle";
    let header = [
        &versus,
        "95% interval",
        "calls",
        "each call",
        "in total time",
        "puzzles where faster",
        "puzzles where slower",
        "reason for doubt",
    ];
    by_solver(run, dataset, &header, |tally| {
        let found = run.speed_up(dataset, &run.settings.baseline, &tally.solver)?;
        let pair = found.pair()?;
        let fewer = found.fewer_calls(run);
        let cheaper = fewer.zip(found.measured).map(|(fewer, ratio)| ratio.estimate / fewer);
        let [fewer, cheaper] = [fewer, cheaper].map(|factor| found.alongside(factor?));
        let factors = [(fewer, FEWER), (cheaper, FASTER), (found.in_total_time(), FASTER)]
            .map(|(claim, words)| claimed_factor(claim, words));
        // The puzzles that both finished favour a solver that gave up on its worst.
        let is_fair = found.claim.is_some_and(|claim| claim.bound.is_none());
        let counts = [pair.wins[1], pair.wins[0]]
            .map(|count| if is_fair { grouped(count) } else { String::new() });
        let doubt = found.doubt().map_or(String::new(), Doubt::label);
        Some([ratio_cells(Some(&found)), factors.into(), counts.into(), vec![doubt]].concat())
    })
}

pub(super) fn times(run: &Run, dataset: &DatasetRecord) -> Table {
    by_solver(
        run,
        dataset,
        &["fastest", "median time", "p90", "p99", "slowest", "mean", NOISE],
        |tally| {
            let times = run.puzzle_times(tally);
            let spread = time_quantiles(times, &tally.time_ns, &[0.0, 0.5, 0.9, 0.99, 1.0]);
            (tally.time_ns.count() > 0).then(|| {
                [
                    spread,
                    vec![
                        claimed(times.mean_of(&tally.time_ns), units::time),
                        noise(&tally.repeat_ns),
                    ],
                ]
                .concat()
            })
        },
    )
}

pub(super) fn calls(run: &Run, dataset: &DatasetRecord) -> Table {
    let header = [
        "median calls",
        "p90",
        "p99",
        "most",
        "mean",
        "time per call",
        "backtracks, all puzzles",
        "scans for a clash, all puzzles",
        "greatest depth",
    ];
    by_solver(run, dataset, &header, |tally| {
        let spread = call_quantiles(&tally.calls, &[0.5, 0.9, 0.99, 1.0])
            .into_iter()
            .chain([mean_calls(&tally.calls)]);
        let each = (tally.time_ns.count() > 0 && tally.calls.sum() > 0)
            .then(|| {
                run.puzzle_times(tally)
                    .figure(tally.time_ns.sum() as f64 / tally.calls.sum() as f64)
            })
            .map(|ns| claimed(Some(ns), units::time));
        let totals = [tally.total_backtracks, tally.total_checks, tally.max_depth].map(|total| {
            total.map(|total| {
                mark(
                    run,
                    tally,
                    format!("{}{}", at_least(&tally.calls), units::count(total as f64)),
                )
            })
        });
        let rest = [each].into_iter().chain(totals).map(Option::unwrap_or_default);
        (tally.calls.count() > 0)
            .then(|| spread.map(|calls| mark(run, tally, calls)).chain(rest).collect())
    })
}

/// Each solver on the rows with each value of the column that the run was grouped by.
pub(super) fn groups(run: &Run, dataset: &DatasetRecord) -> Table {
    let rows = dataset.groups.iter().flat_map(|group| {
        let both = group.results.results.iter().zip(&dataset.results);
        both.map(|(own, tally)| {
            let calls = mark(run, tally, bounded(own.calls.quantile(0.5), units::count));
            let names = vec![units::group_name(&group.value), label(tally)];
            let counts =
                vec![grouped(own.puzzles), unless_zero(own.puzzles.saturating_sub(own.finished))];
            let times = run.puzzle_times(tally);
            let spread = time_quantiles(times, &own.time_ns, &[0.5, 0.99]);
            (
                &*tally.solver,
                [
                    names,
                    counts,
                    spread,
                    vec![claimed(times.mean_of(&own.time_ns), units::time), calls],
                ]
                .concat(),
            )
        })
    });
    let column = run.settings.group_by.as_deref().unwrap_or_default();
    of_solvers(
        run,
        &[
            column,
            "solver",
            "puzzles",
            "unfinished",
            "median time",
            "p99",
            "mean time",
            "median calls",
        ],
        1,
        rows,
    )
}

/// A rate over what the same threads would reach if each kept the speed of one alone, in percent.
pub(super) fn efficiency(run: &Run, times: Times<'_>) -> Option<Claim> {
    let [first, _, ..] = &times.tally.throughput[..] else { return None };
    let (single, rate) = (run.batch_times(times.tally, first).rate(), times.rate());
    let (one, all) = (single.claim.filter(|_| single.threads == 1)?, rate.claim?);
    let value = 100.0 * all.value / one.value / rate.threads as f64;
    Some(Claim { value, bound: None, is_doubtful: one.is_doubtful || all.is_doubtful })
}

/// Says what a rate includes beside solving, or that it is the solver's own word.
pub(super) fn rate_note(times: Times<'_>) -> Option<String> {
    match times.overhead().cause {
        Some(cause) => Some(format!("includes {}", cause.name())),
        None => times.is_self_reported().then(|| "self-reported".into()),
    }
}

pub(super) fn throughput(run: &Run, dataset: &DatasetRecord) -> Table {
    let versus = against(run);
    let rows = dataset.results.iter().flat_map(|tally| {
        tally.throughput.iter().enumerate().map(move |(index, batches)| {
            // A comparison that was made puzzle by puzzle has its figure in another table.
            let found = run
                .speed_up(dataset, &run.settings.baseline, &tally.solver)
                .filter(|found| found.pair().is_none() && index + 1 == tally.throughput.len());
            let times = run.batch_times(tally, batches);
            let first = [
                label(tally),
                batches.threads.to_string(),
                claimed(times.rate().claim, units::short),
                rate_note(times).unwrap_or_default(),
                claimed(efficiency(run, times), |share| format!("{share:.0}%")),
            ];
            (
                &*tally.solver,
                [first.into(), ratio_cells(found.as_ref()), vec![noise(&batches.repeat_ns)]]
                    .concat(),
            )
        })
    });
    of_solvers(
        run,
        &[
            "solver",
            "threads",
            "puzzles a second",
            "about its time",
            "efficiency per thread",
            &versus,
            "95% interval",
            NOISE,
        ],
        0,
        rows,
    )
}

/// The sizes in a run, if it has several, from the smallest.
pub(super) fn sizes(run: &Run) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = run.datasets.iter().map(|dataset| dataset.shape).collect();
    shapes.sort_by_key(|shape| shape.side());
    shapes.dedup_by_key(|shape| shape.side());
    if shapes.len() > 1 { shapes } else { Vec::new() }
}

/// A solver's results on all the datasets of one size.
pub(super) fn at_size<'a>(
    run: &'a Run,
    solver: &'a str,
    size: Shape,
) -> impl Iterator<Item = &'a Tally> {
    let datasets = run.datasets.iter().filter(move |dataset| dataset.shape.side() == size.side());
    datasets.filter_map(move |dataset| dataset.tally(solver))
}

pub(super) fn median_time_at(run: &Run, solver: &str, size: Shape) -> Option<Claim> {
    let mut all = Censored::default();
    at_size(run, solver, size).for_each(|tally| all.merge(&tally.time_ns));
    Times::quantile_of(&all, 0.5, at_size(run, solver, size).map(|tally| run.puzzle_times(tally)))
}

pub(super) fn growth(run: &Run) -> Table {
    let sizes = sizes(run);
    let names: Vec<String> =
        ["solver".into()].into_iter().chain(sizes.iter().map(Shape::to_string)).collect();
    let rows = run.solvers.iter().map(|solver| {
        let medians =
            sizes.iter().map(|&size| claimed(median_time_at(run, &solver.name, size), units::time));
        (&*solver.name, [solver.name.clone()].into_iter().chain(medians).collect::<Vec<_>>())
    });
    let rows = rows.filter(|(_, row)| row[1..].iter().any(|cell| !cell.is_empty()));
    of_solvers(run, &names.iter().map(String::as_str).collect::<Vec<_>>(), 0, rows)
        .titled("Median time, by the size of the grid")
        .named("growth")
}

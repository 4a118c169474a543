//! The document and the JSON of several runs over time.

use serde_json::{Value, json};

use super::benchmark::{MOST_SECTIONS, View, goal, style_among, tag, term};
use super::chart::{Axis, Chart, Mark, Scale, Series};
use super::document::{Block, Document};
use super::table::{Cell, Owner, Table};
use super::units;
use crate::base::options::DATASET;
use crate::base::text::{counted, grouped};
use crate::run::{Claim, Doubt, History, Point, Run, Track};
use crate::solver::Timing;

pub(super) const TITLE: &str = "ninebench history";
/// The runs that a dataset's table lists, counted from the latest.
const LISTED: usize = 30;

pub(crate) fn history(history: &History, view: &View) -> Document {
    let (mut document, tracks) = (Document::titled(TITLE), history.tracks());
    let mut names: Vec<&str> = Vec::new();
    for solver in history.runs.iter().flat_map(|run| &run.solvers) {
        if !names.contains(&&*solver.name) {
            names.push(&solver.name);
            document.own_terms.push(term(solver));
        }
    }
    let style = |name: &&str| (name.to_string(), style_among(names.iter().copied(), name));
    let solvers: Vec<(String, usize)> = names.iter().map(style).collect();

    let names = run_names(history);
    document.add(Block::Conclusion(conclusion(&tracks, &names)));
    document.add(Block::Paragraph(
        "Times wander from run to run even if nothing has changed, so a step here proves nothing. For a \
         verdict, use \"ninebench compare\" or \"ninebench bench --gate\". Counts of calls do not wander."
            .into(),
    ));
    document.add(Block::Table(runs(history, &names).titled("The runs, from the oldest")));
    let is_shown = |(_, track): &(usize, &Track<'_>)| {
        view.datasets.is_empty() || view.shows(&track.latest().name, 0)
    };
    let shown: Vec<_> = tracks.iter().enumerate().filter(is_shown).collect();
    if shown.len() > MOST_SECTIONS {
        let all = grouped(shown.len() as u64);
        document.add(Block::Note(format!(
            "These are the first {MOST_SECTIONS} of {all} datasets; name another with {DATASET}."
        )));
    }
    for (index, track) in shown.into_iter().take(MOST_SECTIONS) {
        let section = Section { history, names: &names, solvers: &solvers, points: track.points() };
        section.describe(&tag(index, track.latest()), track, &mut document);
    }
    document.solvers = solvers;
    document
}

/// Each run's label, or else its folder.
fn run_names(history: &History) -> Vec<String> {
    let folder = |run: &Run| {
        run.home().map_or(run.name(), |home| home.components().as_path().display().to_string())
    };
    let folders = units::told_apart(&Vec::from_iter(history.runs.iter().map(folder)));
    history
        .runs
        .iter()
        .zip(folders)
        .map(|(run, folder)| run.label.clone().unwrap_or(folder))
        .collect()
}

/// Tells of the largest change in time that the latest run has.
fn conclusion(tracks: &[Track<'_>], names: &[String]) -> String {
    let latest = names.len() - 1;
    let changes = tracks.iter().flat_map(|track| {
        let own = track.points().into_iter().filter(|point| point.run == latest);
        own.filter_map(move |point| Some((point.changes[0]?, point.solver, &track.latest().name)))
    });
    let (runs, name) = (counted(names.len() as u64, "run"), &names[latest]);
    match changes.max_by(|a, b| a.0.ln().abs().total_cmp(&b.0.ln().abs())) {
        None if latest == 0 => {
            format!("There is only 1 run, {name}, so there is nothing to compare yet.")
        }
        None => format!(
            "{runs} in all. No time in the latest, {name}, can be compared with the run before it."
        ),
        Some((ratio, solver, dataset)) => format!(
            "{runs} in all. In the latest, {name}, the largest change is that {solver} took {:.1}% {} \
             time on {dataset} than in the run before.",
            100.0 * (ratio - 1.0).abs(),
            if ratio < 1.0 { "less" } else { "more" }
        ),
    }
}

fn runs(history: &History, names: &[String]) -> Table {
    let row = |(index, run): (usize, &Run)| {
        let machines: Vec<String> = run.machines.iter().map(ToString::to_string).collect();
        let machine = match index == 0 || history.changes_machine(index) {
            true => Cell {
                remark: if index > 0 { "a change of machine" } else { "" }.into(),
                ..machines.join("; ").into()
            },
            false => "the same".into(),
        };
        let remarks = [(run.partial, "interrupted"), (run.build.debug, "debug build")];
        let remarks: Vec<&str> =
            remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect();
        let name =
            Cell { remark: remarks.join(", "), hint: run.name(), ..names[index].clone().into() };
        vec![name, (&*run.started).into(), machine, run.settings.threads.to_string().into()]
    };
    Table::of_cells(
        ["run", "started", "machine", "threads"].map(Cell::from).into(),
        3,
        history.runs.iter().enumerate().map(row),
    )
}

/// Picks a figure, and its ratio to that of the run before.
type Measure = fn(&Point<'_>) -> (Option<Claim>, Option<f64>);

struct Section<'a> {
    history: &'a History,
    /// Those of the runs.
    names: &'a [String],
    solvers: &'a [(String, usize)],
    points: Vec<Point<'a>>,
}

impl Section<'_> {
    fn describe(&self, tag: &str, track: &Track<'_>, document: &mut Document) {
        let (dataset, runs) = (track.latest(), &self.history.runs);
        let first = &runs[track.records[0].0];
        let settings = &first.settings;
        let sentences = [
            Some(format!(
                "{} of the {} runs timed the same {} of size {}. Each search {}.",
                track.records.len(),
                runs.len(),
                counted(dataset.puzzles(), "puzzle"),
                dataset.puzzle_shape().phrase(),
                goal(first)
            )),
            settings
                .selection
                .shard
                .map(|shard| format!("The puzzles are shard {shard} of the dataset.")),
            settings.shuffle.map(|copies| {
                let (copies, seed) = (counted(copies.into(), "isomorph"), settings.selection.seed);
                format!("Each was solved as {copies}, from the seed {seed}.")
            }),
            dataset.is_by_rate().then(|| {
                format!(
                    "The times come from the throughput on {}.",
                    counted(settings.threads as u64, "thread")
                )
            }),
        ];
        document.add(Block::Heading(dataset.name.clone()));
        document.add(Block::Note(Vec::from_iter(sentences.into_iter().flatten()).join(" ")));
        let time = if dataset.is_by_rate() { "Mean time" } else { "Median time" };
        let ns: Measure = |point| (point.ns, point.changes[0]);
        let calls: Measure = |point| (point.mean_calls, point.changes[1]);
        let change: Measure = |point| {
            let percent =
                |ratio| Claim { value: 100.0 * (ratio - 1.0), bound: None, is_doubtful: false };
            (point.changes[0].map(percent), None)
        };
        let charts = [
            (
                "change",
                "Change in time from the run before",
                Axis::new("change", Scale::Change),
                change,
            ),
            ("time", time, Axis::new("time", Scale::Time), ns),
            ("calls", "Mean calls", Axis::new("calls", Scale::Count), calls),
        ];
        let charts = charts
            .map(|(id, title, y, measure)| self.chart(format!("{tag}-{id}"), title, y, measure));
        document.add_charts(charts.into_iter().filter(|_| track.records.len() > 1));
        let titled = |table: Table, what| {
            table.titled(format!("{what}, and its change from the run before"))
        };
        document.add_tables([
            titled(self.table(track, ns, units::time), time),
            titled(self.table(track, calls, units::short), "Mean number of calls"),
        ]);
    }

    fn chart(&self, id: String, title: &str, y: Axis, measure: Measure) -> Chart {
        let runs = 0..self.history.runs.len();
        let series = |(name, style): &(String, usize), are_hollow: bool| {
            let own = self.points.iter().filter(|point| point.solver == name);
            let place = |point: &Point<'_>| {
                let figure = measure(point).0?;
                (figure.is_plain() != are_hollow).then_some((point.run as f64, figure))
            };
            let (points, labels): (Vec<_>, _) = own
                .filter_map(place)
                .map(|(run, figure)| {
                    (
                        (run, figure.value),
                        units::claimed(Some(figure), |value| y.scale.spell(value)),
                    )
                })
                .unzip();
            let mark = if are_hollow { Mark::Hollow(labels) } else { Mark::Points };
            Series { name: name.clone(), style: *style, mark, points }
        };
        let series: Vec<Series> = self
            .solvers
            .iter()
            .flat_map(|solver| [false, true].map(|are_hollow| series(solver, are_hollow)))
            .collect();
        let changes =
            runs.filter(|&run| self.history.changes_machine(run) && matches!(y.scale, Scale::Time));
        let dividers: Vec<_> =
            changes.map(|run| (run as f64 - 0.5, "a change of machine".to_owned())).collect();
        let has_hollow = series
            .iter()
            .any(|series| matches!(series.mark, Mark::Hollow(_)) && !series.points.is_empty());
        let caption = [
            (!dividers.is_empty()).then_some(
                "A dashed line is a change of machine, across which times do not compare.",
            ),
            has_hollow.then_some(
                "A hollow marker is a figure that is too low because some puzzles were unfinished, or that cannot be relied on. The table says why.",
            ),
        ];
        let caption = Vec::from_iter(caption.into_iter().flatten()).join(" ");
        let x = Axis::new("", Scale::Names(self.names.to_vec()));
        Chart { dividers, ..Chart::new(id, title, caption, (x, y), series) }
    }

    fn table(&self, track: &Track<'_>, measure: Measure, unit: fn(f64) -> String) -> Table {
        let row = |&(run, _): &(usize, _)| {
            let cell = |(name, style): &(String, usize)| {
                let point =
                    self.points.iter().find(|point| point.run == run && point.solver == name);
                let (figure, change) = point.map(measure).unwrap_or_default();
                let change =
                    change.map_or(String::new(), |ratio| format!(" ({})", units::change(ratio)));
                let text = units::claimed(figure, unit) + &change;
                let has_note = |point: &&Point<'_>| !text.is_empty() || point.ns.is_none();
                let remark =
                    point.filter(has_note).map_or(String::new(), |point| self.remark(point));
                Cell { remark, ..Cell::owned_by(text, Owner::Cell(*style)) }
            };
            let remark = if self.history.changes_machine(run) { "new machine" } else { "" }.into();
            [Cell { remark, ..self.names[run].clone().into() }]
                .into_iter()
                .chain(self.solvers.iter().map(cell))
                .collect()
        };
        let names =
            self.solvers.iter().map(|(name, style)| Cell::owned_by(name, Owner::Cell(*style)));
        let rows = track.records[track.records.len().saturating_sub(LISTED)..].iter().map(row);
        let mut table =
            Table::of_cells([Cell::from("run")].into_iter().chain(names).collect(), 1, rows);
        table.rows.retain(|row| row.len() > 1);
        table
    }

    /// What keeps a figure from being compared with the others.
    fn remark(&self, point: &Point<'_>) -> String {
        let faults =
            [(point.unfinished, "unfinished"), (point.wrong_or_crashed, "wrong or crashed")];
        let faults = faults
            .into_iter()
            .filter(|fault| fault.0 > 0)
            .map(|(count, what)| format!("{} {what}", grouped(count)));
        let timing = match self.history.runs[point.run]
            .solver(point.solver)
            .and_then(|solver| solver.timing)
        {
            Some(Timing::SelfReported) => Some("self-reported".into()),
            Some(Timing::RoundTrip) => Some("with the pipe".into()),
            _ => None,
        };
        let doubt = point.doubt.filter(|doubt| !doubt.is_fault()).map(Doubt::label);
        faults.chain(doubt).chain(timing).collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn history_json(history: &History) -> Value {
    let run = |(index, run): (usize, &Run)| json!({"label": run.label, "started": run.started, "machines": run.machines, "changes_machine": history.changes_machine(index)});
    let dataset = |track: &Track<'_>| json!({"name": track.latest().name, "hash": track.latest().hash, "points": track.points()});
    json!({
        "runs": history.runs.iter().enumerate().map(run).collect::<Value>(),
        "datasets": history.tracks().iter().map(dataset).collect::<Value>(),
    })
}

//! Runs in order of time, and each dataset's place in them.

use serde::Serialize;

use super::{DatasetRecord, Run, Tally};
use crate::stats::Quantile;

pub(crate) struct History {
    /// From the oldest.
    pub(crate) runs: Vec<Run>,
}

/// The same puzzles, put to the solvers in the same way, in some of the runs.
pub(crate) struct Track<'a> {
    /// Each with the index of its run.
    pub(crate) records: Vec<(usize, &'a DatasetRecord)>,
}

/// One solver on one dataset in one run.
#[derive(Serialize)]
pub(crate) struct Point<'a> {
    pub(crate) run: usize,
    pub(crate) solver: &'a str,
    /// The median, or for throughput the time of all over their number.
    pub(crate) ns: Option<Figure>,
    pub(crate) mean_calls: Option<Figure>,
    /// The puzzles that ran out of budget.
    pub(crate) unfinished: u64,
    pub(crate) wrong_or_crashed: u64,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Figure {
    pub(crate) value: f64,
    pub(crate) is_lower_bound: bool,
}

impl History {
    /// Runs of the same second stay in the order given, and one that is given twice counts once.
    pub(crate) fn of(given: Vec<Run>) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for run in given {
            runs.extend(runs.iter().all(|known| !known.is_same_as(&run)).then_some(run));
        }
        runs.sort_by(|a, b| a.started.cmp(&b.started));
        Self { runs }
    }

    /// Whether a run was made on another machine than the one before it.
    pub(crate) fn changes_machine(&self, run: usize) -> bool {
        run > 0 && self.runs[run].machines != self.runs[run - 1].machines
    }

    /// Puzzles are known by their hash, so a file may move, and one that changes starts a new track.
    pub(crate) fn tracks(&self) -> Vec<Track<'_>> {
        let (mut tracks, mut places) = (Vec::<Track<'_>>::new(), std::collections::HashMap::new());
        for (index, run) in self.runs.iter().enumerate() {
            let (settings, selection) = (&run.settings, run.settings.selection);
            for dataset in &run.datasets {
                let puzzles = (
                    &dataset.hash,
                    dataset.rows,
                    selection.shard.map(String::from),
                    settings.shuffle.map(|copies| (copies, selection.seed)),
                );
                let method =
                    (settings.mode.name(), dataset.is_by_rate().then_some(settings.threads));
                let place = *places.entry((puzzles, method)).or_insert(tracks.len());
                tracks.resize_with(tracks.len().max(place + 1), || Track { records: Vec::new() });
                if tracks[place].records.last().is_none_or(|last| last.0 != index) {
                    tracks[place].records.push((index, dataset));
                }
            }
        }
        tracks
    }
}

impl<'a> Track<'a> {
    /// As the latest run has it.
    pub(crate) fn latest(&self) -> &'a DatasetRecord {
        self.records[self.records.len() - 1].1
    }

    pub(crate) fn points(&self) -> Vec<Point<'a>> {
        let point = |run, dataset: &DatasetRecord, tally: &'a Tally| {
            let (outcomes, calls) = (tally.outcomes, &tally.calls);
            let mean = |value| Figure { value, is_lower_bound: outcomes.censored() > 0 };
            let median =
                |Quantile { value, is_lower_bound }| Figure { value: value as f64, is_lower_bound };
            Point {
                run,
                solver: &tally.solver,
                ns: match dataset.is_by_rate() {
                    true => tally.fair_rate().map(|rate| mean(1e9 / rate)),
                    false => tally.time_ns.quantile(0.5).map(median),
                },
                mean_calls: (calls.count() > 0)
                    .then(|| mean(calls.sum() as f64 / calls.count() as f64)),
                unfinished: outcomes.censored(),
                wrong_or_crashed: outcomes.wrong + outcomes.crashed,
            }
        };
        let of_run = |&(run, dataset): &(usize, &'a DatasetRecord)| {
            dataset.results.iter().map(move |tally| point(run, dataset, tally))
        };
        self.records.iter().flat_map(of_run).collect()
    }
}

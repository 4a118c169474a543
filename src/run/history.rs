//! Several runs in order of time, for showing how each dataset's results changed.

use serde::{Serialize, Serializer};

use super::{Bound, Claim, DatasetRecord, Doubt, Run, Tally};

pub(crate) struct History {
    /// From the oldest.
    pub(crate) runs: Vec<Run>,
}

/// One dataset through time: its results in every run that timed the same puzzles in the same way.
pub(crate) struct Track<'a> {
    /// The dataset's record in each such run, with the index of that run.
    pub(crate) records: Vec<(usize, &'a DatasetRecord)>,
    runs: &'a [Run],
}

/// One solver on one dataset in one run.
#[derive(Serialize)]
pub(crate) struct Point<'a> {
    pub(crate) run: usize,
    pub(crate) solver: &'a str,
    /// The median time of a puzzle. For a throughput, it is the total time divided by the puzzles.
    #[serde(serialize_with = "as_figure")]
    pub(crate) ns: Option<Claim>,
    #[serde(serialize_with = "as_figure")]
    pub(crate) mean_calls: Option<Claim>,
    /// Any doubt about the time, apart from its being a lower bound.
    pub(crate) doubt: Option<Doubt>,
    /// The puzzles that ran out of budget.
    pub(crate) unfinished: u64,
    pub(crate) wrong_or_crashed: u64,
    /// The time and the mean calls, each divided by that in the track's run before. There is none if
    /// either figure is a bound or in doubt, and none for time across a change of machine.
    #[serde(skip)]
    pub(crate) changes: [Option<f64>; 2],
}

fn as_figure<S: Serializer>(claim: &Option<Claim>, serializer: S) -> Result<S::Ok, S::Error> {
    let figure = |claim: Claim| serde_json::json!({"value": claim.value, "is_lower_bound": claim.bound.is_some()});
    claim.map(figure).serialize(serializer)
}

impl History {
    /// Runs that started in the same second keep their order. A run that is given twice counts
    /// once.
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

    /// Datasets are matched by their hash, so a renamed file keeps its track, and a changed one
    /// does not.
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
                tracks.resize_with(tracks.len().max(place + 1), || Track {
                    records: Vec::new(),
                    runs: &self.runs,
                });
                if tracks[place].records.last().is_none_or(|last| last.0 != index) {
                    tracks[place].records.push((index, dataset));
                }
            }
        }
        tracks
    }
}

impl<'a> Track<'a> {
    /// The dataset's record in the latest run that has it.
    pub(crate) fn latest(&self) -> &'a DatasetRecord {
        self.records[self.records.len() - 1].1
    }

    pub(crate) fn points(&self) -> Vec<Point<'a>> {
        let point = |run: usize, tally: &'a Tally| {
            let (outcomes, calls) = (tally.outcomes, &tally.calls);
            let times = self.runs[run].times_for_rate(tally);
            let (ns, doubt) = match times.throughput.map(|_| times.rate()) {
                Some(rate) => (rate.claim.map(|rate| rate.inverse(1e9)), rate.doubt),
                None => (times.quantile(0.5), times.doubt()),
            };
            let mean_calls = (calls.count() > 0).then(|| Claim {
                value: calls.sum() as f64 / calls.count() as f64,
                bound: (outcomes.censored() > 0).then_some(Bound::AtLeast),
                is_doubtful: tally.has_faults(),
            });
            Point {
                run,
                solver: &tally.solver,
                ns,
                mean_calls,
                doubt: doubt.filter(|&doubt| doubt != Doubt::Unfinished),
                unfinished: outcomes.censored(),
                wrong_or_crashed: outcomes.wrong + outcomes.crashed,
                changes: [None; 2],
            }
        };
        let mut runs: Vec<Vec<Point<'a>>> = Vec::new();
        for &(run, dataset) in &self.records {
            let with_changes = |tally: &'a Tally| {
                let point = point(run, tally);
                let before =
                    runs.last().and_then(|all| all.iter().find(|one| one.solver == point.solver));
                Point {
                    changes: before.map_or([None; 2], |before| self.changes(before, &point)),
                    ..point
                }
            };
            runs.push(dataset.results.iter().map(with_changes).collect());
        }
        runs.into_iter().flatten().collect()
    }

    fn changes(&self, before: &Point<'_>, after: &Point<'_>) -> [Option<f64>; 2] {
        let ratio = |before: Option<Claim>, after: Option<Claim>| {
            let (before, after) =
                before.zip(after).filter(|(a, b)| a.is_plain() && b.is_plain())?;
            (before.value > 0.0).then(|| after.value / before.value)
        };
        let is_same_machine = self.runs[before.run].machines == self.runs[after.run].machines;
        [
            ratio(before.ns, after.ns).filter(|_| is_same_machine),
            ratio(before.mean_calls, after.mean_calls),
        ]
    }
}

//! All solvers on one dataset: read a workload, time it, check the answers, and add it to the record.

use rayon::prelude::*;

use super::judge::Judge;
use super::loader::{Loader, RejectedRow};
use super::retime::{self, Retiming};
use super::sample::Sample;
use super::testbed::{Samples, Testbed};
use super::workload::Workload;
use super::{Setup, attempt, effects, head_to_head, nanoseconds, tallying, waits};
use crate::base::error::{Problem, Result};
use crate::base::options::SHUFFLE;
use crate::exec::{Event, OpenDataset};
use crate::input::Source;
use crate::jobs::grouping::Grouping;
use crate::run::{DatasetRecord, Effect, ExternalFacts, GroupRecord, Pair, Run, Tally};
use crate::solver::{Entry, Timing, external};
use crate::stats::{Blocks, Groups};

/// The cells in a workload for every two threads: 32,768 puzzles at 9x9. The `sliced` solver needs
/// that many to reach its full speed, and their samples take a few megabytes for each solver.
const WORKLOAD_CELLS: usize = 81 << 15;

pub(super) struct Race<'a> {
    setup: Setup<'a>,
    /// The solvers that can take grids of the dataset's size. A solver's index is its place here.
    entries: Vec<&'a Entry>,
    pub(super) testbed: Testbed<'a>,
    judge: Judge,
    pub(super) record: DatasetRecord,
    groups: Groups<GroupRecord>,
    /// The position of the last row that every solver has been timed on.
    reached: u64,
}

impl<'a> Race<'a> {
    pub(super) fn start(source: &Source, setup: Setup<'a>) -> Result<Self> {
        if setup.settings.shuffle.is_some() {
            source.require_classic(&format!("{SHUFFLE} keeps only the classic rules"))?;
        }
        let (entries, shape) = (fitting_entries(source, setup)?, source.layout.puzzle_shape());
        let testbed = Testbed::start(setup, &entries, shape)?;
        let judge = Judge::new(&testbed.workers.pipeline, shape, setup.options.mode)?;
        let effects = Effect::all(setup.settings.varied());
        let record =
            DatasetRecord { effects, ..empty_record(source, &entries, &testbed.timed_singly) };
        Ok(Self { setup, entries, testbed, judge, record, groups: Groups::default(), reached: 0 })
    }

    /// Times the whole dataset, and returns the hash of its puzzles.
    pub(super) fn run(&mut self, dataset: OpenDataset<'_>) -> Result<String> {
        let Setup { settings, runtime, .. } = self.setup;
        let size = WORKLOAD_CELLS * settings.threads.div_ceil(2)
            / self.record.puzzle_shape().stored_bytes();
        let rows_that_fit = (size / settings.isomorphs_per_row()).max(1);
        let grouping = settings.group_by.as_deref().map(|column| Grouping::by(column, runtime));
        let mut loader = Loader::new(dataset, settings, grouping.as_ref());
        while let Some((read, rejected)) = loader.next(&self.testbed.workers.pipeline, size)? {
            // Making the groups now refuses a column with too many before any time is spent.
            if let Some(grouping) = &grouping {
                for (key, row) in read.keys.iter().zip(&read.rows) {
                    grouping.entry(&mut self.groups, key, (&self.record.name, row.line))?;
                }
            }
            // The loader may read a few rows too many. Equal steps avoid a tiny last workload.
            let count = read.rows.len();
            let step = count.div_ceil((count / rows_that_fit).max(1)).max(1);
            for start in (0..count).step_by(step).take_while(|_| !runtime.cancel.is_cancelled()) {
                let workload = read.expand(start..count.min(start + step), settings);
                let total = loader.estimate_rows();
                let samples = self.testbed.measure(&workload, &mut self.record, total)?;
                self.add_samples(&workload, samples)?;
            }
            self.add_rejected(rejected);
        }
        if let Some(grouping) = &grouping {
            self.record.groups = grouping.finish(std::mem::take(&mut self.groups))?;
        }
        Ok(loader.hash())
    }

    /// Checks the answers to a workload, and adds its samples to the record.
    pub(super) fn add_samples(&mut self, workload: &Workload, samples: Samples) -> Result<()> {
        let Samples { by_solver: mut samples, blocks } = samples;
        let complete = self.keep_complete(workload, &mut samples);
        let Testbed { workers, timed_singly, .. } = &self.testbed;
        self.judge.review(&workers.pipeline, &self.entries, &workload.puzzles, &mut samples);

        for row in complete {
            tallying::add_row(&mut self.record, workload, row, &samples);
            if let Some(key) = workload.keys.get(row) {
                let (group, indices) = (self.groups.entry(key), workload.puzzles_of(row));
                tallying::add_to_group(group, &self.record, indices, &samples);
            }
            self.reached = workload.rows[row].position;
            for &sink in self.setup.sinks {
                attempt::report(sink, &self.record, workload, row, &samples)?;
            }
        }
        for &solver in timed_singly {
            let waits = waits::of_samples(workers, &samples[solver], self.setup.settings.repeats);
            self.record.results[solver].waits.merge(&waits);
        }
        for (pair, solvers) in self.record.pairs.iter_mut().zip(pairs_of(timed_singly)) {
            let both = solvers.map(|solver| &samples[solver][..]);
            blocks.iter().for_each(|rows| tallying::add_block(pair, workload, rows, both));
        }
        effects::add(&mut self.record, self.setup.settings.varied(), workload, &blocks, &samples);
        self.add_examples(workload, &samples);
        Ok(())
    }

    /// Records each solver's slowest puzzles and worst losses, once they have been timed again.
    fn add_examples(&mut self, workload: &Workload, samples: &[Vec<Sample>]) {
        let workers = &self.testbed.workers;
        let retime = |solver: usize| {
            let (own, rivals) = (&samples[solver], self.testbed.timed_singly.iter());
            let losses = rivals.flat_map(|&rival| head_to_head::worst_losses(own, &samples[rival]));
            retime::slowest_and(losses.collect(), workers, solver, &workload.puzzles, own)
        };
        let solvers = (0..samples.len()).into_par_iter().with_max_len(1);
        let retimed: Vec<Retiming> = workers.pipeline.install(|| solvers.map(retime).collect());
        for ((tally, own), retimed) in self.record.results.iter_mut().zip(samples).zip(&retimed) {
            tallying::add_slowest(tally, workload, own, &retimed.slowest);
        }
        let pairs = self.record.pairs.iter_mut().zip(pairs_of(&self.testbed.timed_singly));
        head_to_head::add(pairs, workload, samples, &retimed);
    }

    /// Returns the rows that every solver was timed on. If the run was cancelled, the samples of
    /// the other rows are dropped, so that all solvers are compared on the same puzzles.
    fn keep_complete(&self, workload: &Workload, samples: &mut [Vec<Sample>]) -> Vec<usize> {
        let (singly, all) = (&self.testbed.timed_singly, (0..samples.len()).collect());
        let needed = if singly.is_empty() { &all } else { singly };
        let is_complete = |&row: &usize| {
            let mut own = needed.iter().flat_map(|&at| &samples[at][workload.puzzles_of(row)]);
            own.all(|sample| sample.outcome.is_some())
        };
        let (complete, others): (Vec<_>, Vec<_>) = (0..workload.rows.len()).partition(is_complete);
        for index in workload.puzzles_of_all(&others) {
            samples.iter_mut().for_each(|own| own[index] = Sample::default());
        }
        complete
    }

    /// A cancelled run counts only the rejected rows that come before the last row that it timed.
    pub(super) fn add_rejected(&mut self, rejected: Vec<RejectedRow>) {
        for row in rejected {
            if row.position < self.reached || !self.setup.runtime.cancel.is_cancelled() {
                tallying::add_rejected(&mut self.record, row);
            }
        }
    }

    /// Ends the processes of the external solvers, and adds the dataset to the run.
    pub(super) fn finish(mut self, hash: String, run: &mut Run) {
        for workers in self.testbed.all_workers() {
            for (tally, pool) in self.record.results.iter_mut().zip(&workers.pools) {
                pool.finish().for_each(|observed| tallying::add_observed(tally, observed));
            }
        }
        for (entry, pool) in self.entries.iter().zip(&self.testbed.workers.pools) {
            if let Some(solver) = run.solvers.iter_mut().find(|solver| solver.name == entry.name) {
                solver.timing = Some(pool.timing);
            }
            if pool.timing == Timing::RoundTrip {
                run.pipe_ns = external::pipe_cost().map(nanoseconds);
            }
        }
        self.record.shrink();
        run.datasets.push(DatasetRecord { hash, ..self.record });
    }
}

/// Warns of the solvers that cannot take a dataset's size or its rules, and returns the others.
fn fitting_entries<'a>(source: &Source, setup: Setup<'a>) -> Result<Vec<&'a Entry>> {
    let (shape, all) = (source.layout.puzzle_shape(), &setup.options.solvers);
    let entries: Vec<&Entry> = all.iter().filter(|entry| entry.fits(shape)).collect();
    for cause in all.iter().filter_map(|entry| entry.misfit(shape)) {
        if entries.is_empty() || setup.options.gate.is_some() {
            return Err(Problem::Mismatch.at(&source.name, None, cause));
        }
        setup.runtime.tell(Event::Warning(&format!("{}: {cause}", source.name)));
    }
    Ok(entries)
}

/// Every two of some solvers, in the order of the record's list of pairs.
fn pairs_of(solvers: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    let with_later = |(at, &a)| solvers[at + 1..].iter().map(move |&b| [a, b]);
    solvers.iter().enumerate().flat_map(with_later)
}

fn empty_record(source: &Source, entries: &[&Entry], timed_singly: &[usize]) -> DatasetRecord {
    let tally = |entry: &&Entry| Tally {
        solver: entry.name.clone(),
        outside: entry.kind.is_external().then(ExternalFacts::default),
        ..Tally::default()
    };
    let pair = |solvers: [usize; 2]| Pair {
        solvers: solvers.map(|solver| entries[solver].name.clone()),
        blocks: Some(Blocks::default()),
        ..Pair::default()
    };
    DatasetRecord {
        results: entries.iter().map(tally).collect(),
        pairs: pairs_of(timed_singly).map(pair).collect(),
        ..DatasetRecord::empty(source.name.clone(), source.layout.puzzle_shape())
    }
}

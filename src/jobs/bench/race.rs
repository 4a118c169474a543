//! All solvers on one dataset.

use std::num::NonZeroUsize;
use std::time::Duration;

use rayon::prelude::*;

use super::intake::{Intake, Reject};
use super::judge::Judge;
use super::measure::Measured;
use super::portion::Portion;
use super::sample::Sample;
use super::tail::Retimed;
use super::workers::Workers;
use super::{Plan, attempt, duels, nanoseconds, tail, tallying, waits};
use crate::base::error::{Problem, Result};
use crate::exec::{Event, OpenDataset};
use crate::input::Source;
use crate::jobs::grouping::Grouping;
use crate::run::{DatasetRecord, GroupRecord, Outside, Pair, Run, Tally};
use crate::solver::{Entry, Limits, Timing, external};
use crate::stats::{Blocks, Groups};

/// The cells in a portion for every two threads: 32,768 puzzles at 9x9. `sliced` needs that many to
/// keep its lanes full, and their samples take a few megabytes a solver.
const PORTION_CELLS: usize = 81 << 15;

pub(super) struct Race<'a> {
    pub(super) plan: Plan<'a>,
    /// The solvers that can take the dataset's shape.
    pub(super) entries: Vec<&'a Entry>,
    /// On the most threads. They also read and judge.
    pub(super) workers: Workers,
    /// On fewer, when scaling is measured.
    pub(super) smaller: Vec<Workers>,
    /// The indices of the solvers that are timed puzzle by puzzle.
    pub(super) timed: Vec<usize>,
    judge: Judge,
    pub(super) record: DatasetRecord,
    groups: Groups<GroupRecord>,
    /// The position of the last row that every solver has had.
    reached: u64,
}

impl<'a> Race<'a> {
    pub(super) fn start(source: &Source, plan: Plan<'a>) -> Result<Self> {
        let (Plan { options, settings, runtime, .. }, shape) = (plan, source.layout.shape);
        let entries = fitting_entries(source, plan)?;
        let limits = Limits {
            max_calls: settings.max_calls,
            timeout: options.timeout,
            ..Limits::up_to(options.mode.solutions())
        };
        let warm_up = Duration::from_nanos(settings.warm_up_ns.unwrap_or(0));
        let start_workers = |threads: usize| {
            let mut runtime = runtime.clone();
            runtime.threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
            Workers::start(&runtime, &entries, shape, &limits, warm_up)
        };
        let powers = (0..).map(|power| 1 << power);
        let fewer = powers.take_while(|&threads| options.scaling && threads < settings.threads);
        let smaller = fewer.map(start_workers).collect::<Result<_>>()?;
        let workers = start_workers(settings.threads)?;

        let is_timed = |&index: &usize| settings.latency && !entries[index].kind.is_batch();
        let timed: Vec<usize> = (0..entries.len()).filter(is_timed).collect();
        let judge = Judge::new(&workers.pipeline, shape, options.mode)?;
        let record = empty_record(source, &entries, &workers, &timed);
        Ok(Self {
            plan,
            entries,
            workers,
            smaller,
            timed,
            judge,
            record,
            groups: Groups::default(),
            reached: 0,
        })
    }

    /// Races the whole dataset, and returns its hash.
    pub(super) fn run(&mut self, dataset: OpenDataset<'_>) -> Result<String> {
        let Plan { settings, runtime, .. } = self.plan;
        let size = PORTION_CELLS * settings.threads.div_ceil(2) / self.record.shape.cells();
        let fitting = (size / settings.shuffle.unwrap_or(1) as usize).max(1);
        let grouping =
            settings.group_by.as_deref().map(|column| Grouping::by(column, &runtime.cancel));
        let mut intake = Intake::new(dataset, settings).with_groups(grouping.as_ref());
        while let Some((read, rejects)) = intake.next(&self.workers.pipeline, size)? {
            // Too many groups are refused before their puzzles are timed.
            if let Some(grouping) = &grouping {
                for (key, origin) in read.keys.iter().zip(&read.origins) {
                    grouping.entry(&mut self.groups, key, (&self.record.name, origin.line))?;
                }
            }
            // Reading overshoots a little, and even steps spare `sliced` a short last portion.
            let count = read.origins.len();
            let step = count.div_ceil((count / fitting).max(1)).max(1);
            for start in (0..count).step_by(step) {
                if runtime.cancel.is_cancelled() {
                    break;
                }
                let portion = read.expand(start..count.min(start + step), settings);
                let measured = self.measure(&portion, intake.estimate_rows())?;
                self.settle(&portion, measured)?;
            }
            self.add_rejects(rejects);
        }
        if let Some(grouping) = &grouping {
            self.record.groups = grouping.finish(std::mem::take(&mut self.groups))?;
        }
        Ok(intake.hash())
    }

    /// Judges a portion's samples, confirms its slowest, and adds it all to the record.
    pub(super) fn settle(&mut self, portion: &Portion, measured: Measured) -> Result<()> {
        let Measured { mut samples, blocks } = measured;
        let complete = self.keep_complete(portion, &mut samples);
        self.judge.review(&self.workers.pipeline, &self.entries, &portion.puzzles, &mut samples);

        for origin in complete {
            tallying::add_origin(&mut self.record, portion, origin, &samples);
            if let Some(key) = portion.keys.get(origin) {
                tallying::add_to_group(
                    self.groups.entry(key),
                    &self.record,
                    portion.puzzles_of(origin),
                    &samples,
                );
            }
            self.reached = portion.origins[origin].position;
            for &sink in self.plan.sinks {
                attempt::report(sink, &self.record, portion, origin, &samples)?;
            }
        }
        for &solver in &self.timed {
            let waits =
                waits::of_samples(&self.workers, &samples[solver], self.plan.settings.repeats);
            self.record.results[solver].waits.merge(&waits);
        }
        for (pair, solvers) in self.record.pairs.iter_mut().zip(pairs_of(&self.timed)) {
            let both = solvers.map(|solver| &samples[solver][..]);
            blocks.iter().for_each(|origins| tallying::add_block(pair, portion, origins, both));
        }
        let tails = self.confirm_slowest(portion, &samples);
        duels::add(
            &self.workers,
            self.record.pairs.iter_mut().zip(pairs_of(&self.timed)),
            portion,
            &samples,
            &tails,
        );
        Ok(())
    }

    /// Returns each solver's puzzles that were timed again.
    fn confirm_slowest(&mut self, portion: &Portion, samples: &[Vec<Sample>]) -> Vec<Vec<Retimed>> {
        let workers = &self.workers;
        let retime =
            |&solver: &usize| tail::retime(workers, solver, &portion.puzzles, &samples[solver]);
        let tails: Vec<_> = workers
            .pipeline
            .install(|| self.timed.par_iter().with_max_len(1).map(retime).collect());
        let mut by_solver = vec![Vec::new(); samples.len()];
        for (&solver, retimed) in self.timed.iter().zip(tails) {
            let tally = &mut self.record.results[solver];
            tallying::add_tail(tally, portion, &samples[solver], &retimed);
            by_solver[solver] = retimed;
        }
        by_solver
    }

    /// Returns the origins that every solver has had. After a cancel the samples of the others are
    /// dropped, so that the comparison stays fair.
    fn keep_complete(&self, portion: &Portion, samples: &mut [Vec<Sample>]) -> Vec<usize> {
        let all: Vec<usize> = (0..samples.len()).collect();
        let needed = if self.timed.is_empty() { &all } else { &self.timed };
        let is_complete = |&origin: &usize| {
            let mut own =
                needed.iter().flat_map(|&solver| &samples[solver][portion.puzzles_of(origin)]);
            own.all(|sample| sample.outcome.is_some())
        };
        let (complete, others): (Vec<_>, Vec<_>) =
            (0..portion.origins.len()).partition(is_complete);
        for origin in others {
            samples
                .iter_mut()
                .for_each(|own| own[portion.puzzles_of(origin)].fill(Sample::default()));
        }
        complete
    }

    pub(super) fn add_rejects(&mut self, rejects: Vec<Reject>) {
        for reject in rejects {
            if reject.position < self.reached || !self.plan.runtime.cancel.is_cancelled() {
                tallying::add_reject(&mut self.record, reject);
            }
        }
    }

    /// Ends the outside solvers, and adds the dataset to the run.
    pub(super) fn finish(mut self, hash: String, run: &mut Run) {
        for workers in self.smaller.iter().chain([&self.workers]) {
            for (tally, pool) in self.record.results.iter_mut().zip(&workers.pools) {
                pool.finish().for_each(|observed| tallying::add_observed(tally, observed));
            }
        }
        for (entry, pool) in self.entries.iter().zip(&self.workers.pools) {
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

/// Warns of the solvers that cannot take a dataset's shape, and returns the others.
fn fitting_entries<'a>(source: &Source, plan: Plan<'a>) -> Result<Vec<&'a Entry>> {
    let shape = source.layout.shape;
    let (entries, unfit): (Vec<&Entry>, Vec<&Entry>) =
        plan.options.solvers.iter().partition(|entry| entry.fits(shape));
    for entry in unfit {
        let cause = format!("{} solves 9x9 only, not {shape}", entry.name);
        if entries.is_empty() || plan.options.gate.is_some() {
            return Err(Problem::Mismatch.at(&source.name, None, cause));
        }
        plan.runtime.tell(Event::Warning(&format!("{}: {cause}", source.name)));
    }
    Ok(entries)
}

fn pairs_of(solvers: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    let with_later = |(place, &a)| solvers[place + 1..].iter().map(move |&b| [a, b]);
    solvers.iter().enumerate().flat_map(with_later)
}

fn empty_record(
    source: &Source,
    entries: &[&Entry],
    workers: &Workers,
    timed: &[usize],
) -> DatasetRecord {
    let name = |solver: usize| entries[solver].name.clone();
    let tally = |solver: usize| Tally {
        solver: name(solver),
        outside: workers.pools[solver].kind.is_external().then(Outside::default),
        ..Tally::default()
    };
    let pair = |solvers: [usize; 2]| Pair {
        solvers: solvers.map(name),
        blocks: Some(Blocks::default()),
        ..Pair::default()
    };
    DatasetRecord {
        results: (0..entries.len()).map(tally).collect(),
        pairs: pairs_of(timed).map(pair).collect(),
        ..DatasetRecord::empty(source.name.clone(), source.layout.shape)
    }
}

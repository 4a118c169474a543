//! All solvers on one dataset.

use std::collections::VecDeque;
use std::time::Duration;

use rayon::prelude::*;

use super::intake::{Intake, Reject, Slab};
use super::judge::Judge;
use super::latency::{self, Round, Turn};
use super::sample::Sample;
use super::stage::Stage;
use super::{Plan, nanoseconds, tail, tallying, throughput};
use crate::corpus::{Dataset, Source};
use crate::error::{Error, Result};
use crate::record::{DatasetRecord, Outside, Pair, Run, Tally};
use crate::runtime::{Event, Runtime};
use crate::solver::{Entry, Limits, Timing, external};
use crate::stats::Blocks;
use crate::sys::atomic_file::AtomicFile;
use crate::text::Csv;

/// The cells in a slab for every two threads: 32,768 puzzles at 9x9. `sliced` needs that many to
/// keep its lanes full, and their samples take a few megabytes a solver.
const SLAB_CELLS: usize = 81 << 15;

pub(super) struct Race<'a> {
    plan: Plan<'a>,
    /// The solvers that can take the dataset's shape.
    pub(super) entries: Vec<&'a Entry>,
    /// The stage with the most threads, which also reads and judges.
    pub(super) stage: Stage,
    /// The stages with fewer, when scaling is measured.
    smaller: Vec<Stage>,
    /// The indices of the solvers that are timed puzzle by puzzle.
    pub(super) timed: Vec<usize>,
    judge: Judge,
    pub(super) record: DatasetRecord,
    per_puzzle: Option<&'a mut AtomicFile>,
    /// The position of the last row that every solver has had.
    reached: u64,
}

/// What the solvers made of a slab, before it is judged.
pub(super) struct Measured {
    /// For each solver, a sample for each puzzle.
    pub(super) samples: Vec<Vec<Sample>>,
    /// The origins in each block of rounds.
    pub(super) blocks: Vec<Vec<usize>>,
}

impl<'a> Race<'a> {
    pub(super) fn start(
        source: &Source,
        plan: Plan<'a>,
        per_puzzle: Option<&'a mut AtomicFile>,
    ) -> Result<Self> {
        let (Plan { options, settings, runtime }, shape) = (plan, source.layout.shape);
        let entries = fitting_entries(source, plan)?;
        let limits = Limits {
            max_calls: settings.max_calls,
            timeout: options.timeout,
            ..Limits::up_to(options.mode.solutions())
        };
        let warm_up = Duration::from_nanos(settings.warm_up_ns.unwrap_or(0));
        let start_stage = |threads: usize| {
            let runtime =
                Runtime { cancel: runtime.cancel.clone(), ..Runtime::with_threads(threads) };
            Stage::start(&runtime, &entries, shape, &limits, warm_up)
        };
        let powers = (0..).map(|power| 1 << power);
        let fewer = powers.take_while(|&threads| options.scaling && threads < settings.threads);
        let smaller = fewer.map(start_stage).collect::<Result<_>>()?;
        let stage = start_stage(settings.threads)?;

        let is_timed = |&index: &usize| settings.latency && !entries[index].is_batch;
        let timed: Vec<usize> = (0..entries.len()).filter(is_timed).collect();
        let judge = Judge::new(&stage.pipeline, shape, options.mode)?;
        let record = empty_record(source, &entries, &stage, &timed);
        Ok(Self { plan, entries, stage, smaller, timed, judge, record, per_puzzle, reached: 0 })
    }

    /// Races the whole dataset, and returns its hash.
    pub(super) fn run(&mut self, dataset: Dataset<'_>) -> Result<String> {
        let Plan { settings, runtime, .. } = self.plan;
        let size = SLAB_CELLS * settings.threads.div_ceil(2) / self.record.shape.cells();
        let fitting = (size / settings.shuffle.unwrap_or(1) as usize).max(1);
        let mut intake = Intake::new(dataset, settings);
        while let Some((read, rejects)) = intake.next(&self.stage.pipeline, size)? {
            // Reading overshoots a little, and even steps spare `sliced` a short last slab.
            let count = read.origins.len();
            let step = count.div_ceil((count / fitting).max(1)).max(1);
            for start in (0..count).step_by(step) {
                if runtime.cancel.is_cancelled() {
                    break;
                }
                let slab = read.expand(start..count.min(start + step), settings);
                let measured = self.measure(&slab, intake.estimate_rows())?;
                self.settle(&slab, measured)?;
            }
            self.add_rejects(rejects);
        }
        Ok(intake.hash())
    }

    /// Totals that have no sample go straight into the record. `total` is the dataset's rows.
    fn measure(&mut self, slab: &Slab, total: Option<u64>) -> Result<Measured> {
        let (solvers, repeats) = (self.entries.len(), self.plan.settings.repeats as usize);
        // A solver with throughput only can be compared with the others by theirs alone.
        let has_throughput = self.timed.len() < solvers;
        let stages: Vec<&Stage> =
            self.smaller.iter().chain([&self.stage]).filter(|_| has_throughput).collect();
        let passes = usize::from(!self.timed.is_empty()) + stages.len() * solvers * repeats;
        let (runtime, before, mut steps) = (self.plan.runtime, self.record.rows, 0);
        let mut advance = |puzzles: usize| {
            steps += puzzles;
            let done = before + (steps / passes / slab.width) as u64;
            runtime.tell(Event::Progress { done, total });
        };
        // Each slab gets its share of the dataset's blocks.
        let rows = total.unwrap_or(0).max(before + slab.origins.len() as u64);
        let blocks = self.plan.settings.blocks.map_or(self.stage.blocks, |blocks| blocks as usize);
        let wanted = (blocks * slab.origins.len()).div_ceil(rows as usize);

        let mut measured = Measured::empty(solvers, slab);
        if !self.timed.is_empty() {
            measured.blocks = slab.deal(wanted);
            let rounds = rounds_of(&self.stage, slab, &measured.blocks);
            let sink = |round: Round, turns: Vec<Turn>| {
                advance(round.puzzles.len());
                for (&solver, turn) in self.timed.iter().zip(turns) {
                    self.record.results[solver].add_repeats(&turn.repeat_ns);
                    turn.update(&round, &mut measured.samples[solver]);
                }
            };
            latency::measure(&self.stage, &self.timed, &slab.puzzles, repeats, rounds, sink)?;
        }
        for stage in stages {
            let blocks = slab.deal(wanted.min(throughput::most_blocks(stage, slab.puzzles.len())));
            let blocks: Vec<_> = blocks.iter().map(|block| slab.puzzles_of_all(block)).collect();
            let (puzzles, samples) = (&slab.puzzles, &mut measured.samples);
            let rates =
                throughput::measure(stage, puzzles, &blocks, repeats, samples, &mut advance)?;
            if !runtime.cancel.is_cancelled() {
                for (tally, rate) in self.record.results.iter_mut().zip(&rates) {
                    tally.add_throughput(rate);
                }
            }
        }
        Ok(measured)
    }

    /// Judges a slab's samples, confirms its slowest, and adds it all to the record.
    pub(super) fn settle(&mut self, slab: &Slab, measured: Measured) -> Result<()> {
        let Measured { mut samples, blocks } = measured;
        let complete = self.keep_complete(slab, &mut samples);
        self.judge.review(&self.stage.pipeline, &self.entries, &slab.puzzles, &mut samples);

        let mut csv = Csv::new();
        for &origin in &complete {
            tallying::add_origin(&mut self.record, slab, origin, &samples);
            self.reached = slab.origins[origin].position;
            if self.per_puzzle.is_some() {
                let settings = self.plan.settings;
                tallying::list_origin(&mut csv, &self.record, settings, slab, origin, &samples);
            }
        }
        for (pair, solvers) in self.record.pairs.iter_mut().zip(pairs_of(&self.timed)) {
            let both = solvers.map(|solver| &samples[solver][..]);
            blocks.iter().for_each(|origins| tallying::add_block(pair, slab, origins, both));
        }

        let stage = &self.stage;
        let retime = |&solver: &usize| {
            (solver, tail::retime(stage, &stage.crews[solver], &slab.puzzles, &samples[solver]))
        };
        let tails: Vec<_> =
            stage.pipeline.install(|| self.timed.par_iter().with_max_len(1).map(retime).collect());
        for (solver, retimed) in tails {
            tallying::add_tail(&mut self.record.results[solver], slab, &samples[solver], &retimed);
        }
        self.per_puzzle.as_mut().map_or(Ok(()), |file| file.append(&csv.into_bytes()))
    }

    /// Returns the origins that every solver has had. After a cancel the samples of the others are
    /// dropped, so that the comparison stays fair.
    fn keep_complete(&self, slab: &Slab, samples: &mut [Vec<Sample>]) -> Vec<usize> {
        let all: Vec<usize> = (0..samples.len()).collect();
        let needed = if self.timed.is_empty() { &all } else { &self.timed };
        let is_complete = |&origin: &usize| {
            let mut own =
                needed.iter().flat_map(|&solver| &samples[solver][slab.puzzles_of(origin)]);
            own.all(|sample| sample.outcome.is_some())
        };
        let (complete, others): (Vec<_>, Vec<_>) = (0..slab.origins.len()).partition(is_complete);
        for origin in others {
            samples.iter_mut().for_each(|own| own[slab.puzzles_of(origin)].fill(Sample::default()));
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
        for stage in self.smaller.iter().chain([&self.stage]) {
            for (tally, crew) in self.record.results.iter_mut().zip(&stage.crews) {
                crew.finish().for_each(|observed| tallying::add_observed(tally, observed));
            }
        }
        for (entry, crew) in self.entries.iter().zip(&self.stage.crews) {
            if let Some(solver) = run.solvers.iter_mut().find(|solver| solver.name == entry.name) {
                solver.timing = Some(crew.timing);
            }
            if crew.timing == Timing::RoundTrip {
                run.pipe_ns = external::pipe_cost().map(nanoseconds);
            }
        }
        run.datasets.push(DatasetRecord { hash, ..self.record });
    }
}

impl Measured {
    pub(super) fn empty(solvers: usize, slab: &Slab) -> Self {
        let samples = vec![vec![Sample::default(); slab.puzzles.len()]; solvers];
        Self { samples, blocks: Vec::new() }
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
            return Err(Error::content(&source.name, None, cause));
        }
        plan.runtime.tell(Event::Warning(&format!("{}: {cause}", source.name)));
    }
    Ok(entries)
}

fn pairs_of(solvers: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    let with_later = |(place, &a)| solvers[place + 1..].iter().map(move |&b| [a, b]);
    solvers.iter().enumerate().flat_map(with_later)
}

/// Cuts each block in turn into rounds of the size that is asked for.
fn rounds_of(
    stage: &Stage,
    slab: &Slab,
    blocks: &[Vec<usize>],
) -> impl FnMut(usize) -> Option<Round> + Send + use<> {
    let number =
        |origins: &Vec<usize>| (stage.next_block(), slab.puzzles_of_all(origins).into_iter());
    let mut blocks: VecDeque<_> = blocks.iter().map(number).collect();
    move |size| {
        let (block, left) = blocks.front_mut()?;
        let round = Round { block: *block, puzzles: left.take(size).collect() };
        if left.len() == 0 {
            blocks.pop_front();
        }
        Some(round)
    }
}

fn empty_record(
    source: &Source,
    entries: &[&Entry],
    stage: &Stage,
    timed: &[usize],
) -> DatasetRecord {
    let name = |solver: usize| entries[solver].name.clone();
    let tally = |solver: usize| Tally {
        solver: name(solver),
        outside: stage.crews[solver].is_external.then(Outside::default),
        ..Tally::default()
    };
    let pair = |solvers: [usize; 2]| Pair {
        solvers: solvers.map(name),
        blocks: Some(Blocks::default()),
        ..Pair::default()
    };
    DatasetRecord {
        name: source.name.clone(),
        shape: source.layout.shape,
        hash: String::new(),
        rows: 0,
        malformed: 0,
        conflict: 0,
        rejected: Vec::new(),
        results: (0..entries.len()).map(tally).collect(),
        pairs: pairs_of(timed).map(pair).collect(),
    }
}

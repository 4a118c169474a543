//! Timing one workload: first puzzle by puzzle, and then by throughput at each number of threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::time::Duration;

use super::latency::{self, Round, RoundResult};
use super::sample::Sample;
use super::workers::Workers;
use super::workload::Workload;
use super::{Setup, throughput};
use crate::base::error::Result;
use crate::exec::Event;
use crate::grid::Shape;
use crate::run::DatasetRecord;
use crate::solver::{Entry, Limits};

/// What the solvers made of a workload, before their answers are checked against each other.
pub(super) struct Samples {
    /// For each solver, a sample for each puzzle.
    pub(super) by_solver: Vec<Vec<Sample>>,
    /// The rows that were timed in each block.
    pub(super) blocks: Vec<Vec<usize>>,
}

impl Samples {
    pub(super) fn empty(solvers: usize, workload: &Workload) -> Self {
        let by_solver = vec![vec![Sample::default(); workload.puzzles.len()]; solvers];
        Self { by_solver, blocks: Vec::new() }
    }
}

/// The running solvers of one dataset.
pub(super) struct Testbed<'a> {
    setup: Setup<'a>,
    /// The solvers on all of the run's threads. Those threads also read puzzles and check answers.
    pub(super) workers: Workers,
    /// The solvers on 1, 2, 4 and so on threads, when scaling is measured.
    fewer_threads: Vec<Workers>,
    /// The indices of the solvers that are timed puzzle by puzzle.
    pub(super) timed_singly: Vec<usize>,
}

impl<'a> Testbed<'a> {
    pub(super) fn start(setup: Setup<'a>, entries: &[&Entry], shape: Shape) -> Result<Self> {
        let Setup { options, settings, runtime, .. } = setup;
        let (max_calls, timeout) = (settings.max_calls, options.timeout);
        let limits = Limits { max_calls, timeout, ..Limits::up_to(options.mode.solutions()) };
        let warm_up = Duration::from_nanos(settings.warm_up_ns.unwrap_or(0));
        let start_workers = |threads: usize| {
            let mut runtime = runtime.clone();
            runtime.threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
            Workers::start(&runtime, entries, shape, &limits, warm_up)
        };
        let powers = (0..).map(|power| 1 << power);
        let fewer = powers.take_while(|&threads| options.scaling && threads < settings.threads);
        let fewer_threads = fewer.map(start_workers).collect::<Result<_>>()?;
        let is_timed = |&solver: &usize| settings.latency && !entries[solver].kind.is_batch();
        let timed_singly = (0..entries.len()).filter(is_timed).collect();
        Ok(Self { setup, workers: start_workers(settings.threads)?, fewer_threads, timed_singly })
    }

    /// The solvers at each number of threads, from the fewest.
    pub(super) fn all_workers(&self) -> impl Iterator<Item = &Workers> {
        self.fewer_threads.iter().chain([&self.workers])
    }

    /// Times every solver on a workload. Each repeat's total time, and any throughputs, go straight
    /// into the `record`. `total` is an estimate of the number of rows in the whole dataset.
    pub(super) fn measure(
        &self,
        workload: &Workload,
        record: &mut DatasetRecord,
        total: Option<u64>,
    ) -> Result<Samples> {
        let (Setup { settings, runtime, .. }, puzzles) = (self.setup, &workload.puzzles);
        let (solvers, repeats) = (record.results.len(), settings.repeats as usize);
        // If one solver has only a throughput, the others need one too, to be compared with it.
        let by_throughput = || self.all_workers().filter(|_| self.timed_singly.len() < solvers);
        let passes = usize::from(!self.timed_singly.is_empty())
            + by_throughput().count() * solvers * repeats;
        let (rows_before, mut puzzles_done) = (record.rows, 0);
        let mut advance = |puzzles: usize| {
            puzzles_done += puzzles;
            let done = rows_before + (puzzles_done / passes / workload.isomorphs_per_row) as u64;
            runtime.tell(Event::Progress { done, total });
        };
        // The workload gets the same share of the dataset's blocks as it has of its rows.
        let rows = workload.rows.len();
        let all_blocks = settings.blocks.map_or(self.workers.blocks, |blocks| blocks as usize);
        let all_rows = total.unwrap_or(0).max(rows_before + rows as u64) as usize;
        let blocks = (all_blocks * rows).div_ceil(all_rows);

        let mut samples = Samples::empty(solvers, workload);
        if !self.timed_singly.is_empty() {
            samples.blocks = workload.split_into_blocks(blocks);
            let rounds = rounds_of(&self.workers, workload, &samples.blocks);
            let store = |round: Round, turns: Vec<RoundResult>| {
                advance(round.puzzles.len());
                for (&solver, turn) in self.timed_singly.iter().zip(turns) {
                    record.results[solver].add_repeats(&turn.repeat_ns);
                    for (&index, sample) in round.puzzles.iter().zip(turn.samples) {
                        samples.by_solver[solver][index].update(sample);
                    }
                }
            };
            latency::measure(&self.workers, &self.timed_singly, puzzles, repeats, rounds, store)?;
        }
        for workers in by_throughput() {
            let blocks = blocks.min(throughput::most_blocks(workers, puzzles.len()));
            let rows = workload.split_into_blocks(blocks);
            let blocks: Vec<_> = rows.iter().map(|rows| workload.puzzles_of_all(rows)).collect();
            let all = &mut samples.by_solver;
            let rates = throughput::measure(workers, puzzles, &blocks, repeats, all, &mut advance)?;
            if runtime.cancel.is_cancelled() {
                break;
            }
            record.add_throughputs(&rates);
        }
        Ok(samples)
    }
}

/// Returns a function that cuts the next round from the blocks, with at most a given size.
fn rounds_of(
    workers: &Workers,
    workload: &Workload,
    blocks: &[Vec<usize>],
) -> impl FnMut(usize) -> Option<Round> + Send + use<> {
    let number = |rows: &Vec<_>| (workers.next_block(), workload.puzzles_of_all(rows).into_iter());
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

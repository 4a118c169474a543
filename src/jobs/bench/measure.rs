//! The passes over one portion: puzzle by puzzle, and then by throughput at each thread count.

use std::collections::VecDeque;

use super::latency::{self, Round, Turn};
use super::portion::Portion;
use super::race::Race;
use super::sample::Sample;
use super::throughput;
use super::workers::Workers;
use crate::base::error::Result;
use crate::exec::Event;

/// What the solvers made of a portion, before it is judged.
pub(super) struct Measured {
    /// For each solver, a sample for each puzzle.
    pub(super) samples: Vec<Vec<Sample>>,
    /// The origins in each block of rounds.
    pub(super) blocks: Vec<Vec<usize>>,
}

impl Measured {
    pub(super) fn empty(solvers: usize, portion: &Portion) -> Self {
        let samples = vec![vec![Sample::default(); portion.puzzles.len()]; solvers];
        Self { samples, blocks: Vec::new() }
    }
}

/// Hears how many puzzles each step of a pass covered.
type Advance<'a> = &'a mut (dyn FnMut(usize) + Send);

impl Race<'_> {
    /// Totals that have no sample go straight into the record. `total` is the dataset's rows.
    pub(super) fn measure(&mut self, portion: &Portion, total: Option<u64>) -> Result<Measured> {
        let (runtime, before, passes) = (self.plan.runtime, self.record.rows, self.passes());
        let mut steps = 0;
        let mut advance = |puzzles: usize| {
            steps += puzzles;
            let done = before + (steps / passes / portion.width) as u64;
            runtime.tell(Event::Progress { done, total });
        };
        let blocks = self.share_of_blocks(portion.origins.len(), total);
        let mut measured = Measured::empty(self.entries.len(), portion);
        if !self.timed.is_empty() {
            measured.blocks = portion.deal(blocks);
            self.time_puzzles(portion, &mut measured, &mut advance)?;
        }
        if self.has_throughput() {
            self.time_batches(portion, blocks, &mut measured.samples, &mut advance)?;
        }
        Ok(measured)
    }

    fn repeats(&self) -> usize {
        self.plan.settings.repeats as usize
    }

    /// A solver with throughput only can be compared with the others by theirs alone.
    fn has_throughput(&self) -> bool {
        self.timed.len() < self.entries.len()
    }

    /// How many times progress hears of each puzzle.
    fn passes(&self) -> usize {
        let thread_counts = if self.has_throughput() { self.smaller.len() + 1 } else { 0 };
        usize::from(!self.timed.is_empty()) + thread_counts * self.entries.len() * self.repeats()
    }

    /// The blocks for so many more rows of a dataset.
    fn share_of_blocks(&self, rows: usize, total: Option<u64>) -> usize {
        let total = total.unwrap_or(0).max(self.record.rows + rows as u64);
        let blocks =
            self.plan.settings.blocks.map_or(self.workers.blocks, |blocks| blocks as usize);
        (blocks * rows).div_ceil(total as usize)
    }

    fn time_puzzles(
        &mut self,
        portion: &Portion,
        measured: &mut Measured,
        advance: Advance<'_>,
    ) -> Result<()> {
        let (rounds, repeats) =
            (rounds_of(&self.workers, portion, &measured.blocks), self.repeats());
        let sink = |round: Round, turns: Vec<Turn>| {
            advance(round.puzzles.len());
            for (&solver, turn) in self.timed.iter().zip(turns) {
                self.record.results[solver].add_repeats(&turn.repeat_ns);
                turn.update(&round, &mut measured.samples[solver]);
            }
        };
        latency::measure(&self.workers, &self.timed, &portion.puzzles, repeats, rounds, sink)
    }

    fn time_batches(
        &mut self,
        portion: &Portion,
        blocks: usize,
        samples: &mut [Vec<Sample>],
        advance: Advance<'_>,
    ) -> Result<()> {
        let (puzzles, repeats) = (&portion.puzzles, self.repeats());
        for workers in self.smaller.iter().chain([&self.workers]) {
            let dealt = portion.deal(blocks.min(throughput::most_blocks(workers, puzzles.len())));
            let places: Vec<_> =
                dealt.iter().map(|origins| portion.puzzles_of_all(origins)).collect();
            let rates = throughput::measure(workers, puzzles, &places, repeats, samples, advance)?;
            if self.plan.runtime.cancel.is_cancelled() {
                break;
            }
            for (tally, rate) in self.record.results.iter_mut().zip(&rates) {
                tally.add_throughput(rate);
            }
        }
        Ok(())
    }
}

/// Cuts each block in turn into rounds of the size that is asked for.
fn rounds_of(
    workers: &Workers,
    portion: &Portion,
    blocks: &[Vec<usize>],
) -> impl FnMut(usize) -> Option<Round> + Send + use<> {
    let number =
        |origins: &Vec<usize>| (workers.next_block(), portion.puzzles_of_all(origins).into_iter());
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

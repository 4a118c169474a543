//! The batches that the engine has in hand, as one stream of puzzles.

use std::collections::VecDeque;

use crate::solver::{Batch, BatchSource, SolutionCount};

/// Names a puzzle: its batch, counted from the first taken, and its place there.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    batch: u32,
    index: u32,
}

struct HeldBatch {
    batch: Batch,
    undecided: usize,
}

pub(super) struct HeldBatches<'a> {
    source: &'a mut dyn BatchSource,
    batches: VecDeque<HeldBatch>,
    /// The number of the batch at the front of `batches`.
    first: u32,
    /// The puzzles of the newest batch that no lane has had yet.
    waiting: std::ops::Range<u32>,
}

impl<'a> HeldBatches<'a> {
    pub(super) fn new(source: &'a mut dyn BatchSource) -> Self {
        Self { source, batches: VecDeque::new(), first: 0, waiting: 0..0 }
    }

    /// Takes the waiting puzzles of the newest batch, one by one.
    #[inline(always)]
    pub(super) fn waiting(&mut self) -> impl Iterator<Item = (Ticket, &[u8; 81])> {
        let batch = self.first.wrapping_add(self.batches.len() as u32).wrapping_sub(1);
        let grids = self.batches.back().map_or(&[][..], |held| held.batch.grids.nines());
        self.waiting.by_ref().map(move |index| (Ticket { batch, index }, &grids[index as usize]))
    }

    /// Whether a puzzle is waiting, after taking another batch if need be. A `false` is final only
    /// if no puzzle is undecided.
    pub(super) fn has_more(&mut self) -> bool {
        while self.waiting.is_empty() {
            self.return_finished();
            let Some(batch) = self.source.take() else { return false };
            self.waiting = 0..batch.counts.len() as u32;
            self.batches.push_back(HeldBatch { undecided: batch.counts.len(), batch });
        }
        true
    }

    #[inline]
    fn holder(&mut self, ticket: Ticket) -> &mut HeldBatch {
        &mut self.batches[ticket.batch.wrapping_sub(self.first) as usize]
    }

    #[inline]
    pub(super) fn grid(&mut self, ticket: Ticket) -> crate::grid::GridMut<'_> {
        self.holder(ticket).batch.grids.get_mut(ticket.index as usize)
    }

    #[inline]
    pub(super) fn decide(&mut self, ticket: Ticket, count: SolutionCount) {
        let holder = self.holder(ticket);
        holder.batch.counts[ticket.index as usize] = count;
        holder.undecided -= 1;
    }

    pub(super) fn return_finished(&mut self) {
        while self.batches.front().is_some_and(|held| held.undecided == 0) {
            self.return_first();
        }
    }

    /// Returns every batch as it stands, which leaves the undecided puzzles marked as cancelled.
    pub(super) fn abandon(mut self) {
        while !self.batches.is_empty() {
            self.return_first();
        }
    }

    fn return_first(&mut self) {
        if let Some(held) = self.batches.pop_front() {
            self.first = self.first.wrapping_add(1);
            self.source.give_back(held.batch);
        }
    }
}

//! The batches that the engine has in hand, as one stream of puzzles.

use std::collections::VecDeque;

use crate::solver::{Batch, Feed, Verdict};

/// Names a puzzle: its batch, counted from the first taken, and its place there.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    batch: u32,
    index: u32,
}

struct Held {
    batch: Batch,
    undecided: usize,
}

pub(super) struct Supply<'a> {
    feed: &'a mut dyn Feed,
    held: VecDeque<Held>,
    /// The number of the batch at the front of `held`.
    first: u32,
    /// The puzzles of the newest batch that no lane has had yet.
    waiting: std::ops::Range<u32>,
}

impl<'a> Supply<'a> {
    pub(super) fn new(feed: &'a mut dyn Feed) -> Self {
        Self { feed, held: VecDeque::new(), first: 0, waiting: 0..0 }
    }

    /// The next puzzle. `None` is final only if no puzzle is undecided.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Ticket> {
        if self.waiting.is_empty() && !self.has_more() {
            return None;
        }
        let batch = self.first.wrapping_add(self.held.len() as u32 - 1);
        Some(Ticket { batch, index: self.waiting.next()? })
    }

    /// Whether a puzzle is waiting, after taking another batch if need be.
    #[cold]
    pub(super) fn has_more(&mut self) -> bool {
        while self.waiting.is_empty() {
            self.return_finished();
            let Some(batch) = self.feed.take() else { return false };
            self.waiting = 0..batch.verdicts.len() as u32;
            self.held.push_back(Held { undecided: batch.verdicts.len(), batch });
        }
        true
    }

    #[inline]
    fn holder(&mut self, ticket: Ticket) -> &mut Held {
        &mut self.held[ticket.batch.wrapping_sub(self.first) as usize]
    }

    #[inline]
    pub(super) fn grid(&mut self, ticket: Ticket) -> crate::grid::GridMut<'_> {
        self.holder(ticket).batch.grids.get_mut(ticket.index as usize)
    }

    #[inline]
    pub(super) fn decide(&mut self, ticket: Ticket, verdict: Verdict) {
        let holder = self.holder(ticket);
        holder.batch.verdicts[ticket.index as usize] = verdict;
        holder.undecided -= 1;
    }

    pub(super) fn return_finished(&mut self) {
        while self.held.front().is_some_and(|held| held.undecided == 0) {
            self.return_first();
        }
    }

    /// Returns every batch as it stands, which leaves the undecided puzzles marked as cancelled.
    pub(super) fn abandon(mut self) {
        while !self.held.is_empty() {
            self.return_first();
        }
    }

    fn return_first(&mut self) {
        if let Some(held) = self.held.pop_front() {
            self.first = self.first.wrapping_add(1);
            self.feed.give_back(held.batch);
        }
    }
}

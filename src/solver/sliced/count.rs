//! Counting many solutions, with all the lanes on the same few puzzles.
//!
//! The lanes share one stack. Any lane takes the second half of any guess, so a single puzzle soon
//! fills them all. That would waste work in a search for one or two solutions, but a count has to
//! visit every half anyway. Threads share a long count likewise: each offers half of its stack.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::Scope;

use super::lanes::Lanes;
use super::serve::{LaneStates, MAX_LANES, Served, Server};
use super::transpose::{RowBits, RowVectors};
use crate::base::cancel::Cancel;
use crate::base::sync::lock;
use crate::solver::Want;
use crate::solver::vector::{ForVectors, Vector};

/// A count is given up after this many guesses, which is enough for every lane to go from an empty
/// grid to a full one, and `GUESSES_A_SOLUTION` more for each solution found. It has then met a
/// huge dead subtree, which `propagate` can escape.
const GUESS_ALLOWANCE: u64 = 128 * MAX_LANES as u64;
const GUESSES_A_SOLUTION: u64 = 64;
/// A thread reports to the others, and offers them work, each time that it has served this many
/// eighths. That is about every millisecond.
const REPORT_AFTER: u32 = 512;

/// Counts each puzzle's solutions up to a limit. A count is `None` if it was given up or cancelled.
pub(super) struct Count<'a> {
    pub(super) puzzles: &'a [[u8; 81]],
    pub(super) limit: u64,
    pub(super) cancel: &'a Cancel,
}

impl ForVectors for Count<'_> {
    type Output = Vec<Option<u64>>;

    fn run<V: Vector>(self) -> Self::Output {
        let tallies = Mutex::new(vec![Tally::default(); self.puzzles.len()]);
        // Outside a pool there are no threads to share with, and none should be started.
        let is_alone = rayon::current_thread_index().is_none() || rayon::current_num_threads() == 1;
        let team = Team { count: &self, tallies, has_offer: AtomicBool::new(false) };
        match is_alone {
            true => team.work::<V>(None, 0, Vec::new()),
            false => rayon::in_place_scope(|scope| team.work::<V>(Some(scope), 0, Vec::new())),
        }
        let count = |tally: &Tally| {
            let is_known = tally.solutions >= self.limit || !tally.is_dropped;
            (is_known && !self.cancel.is_cancelled()).then_some(tally.solutions.min(self.limit))
        };
        lock(&team.tallies).iter().map(count).collect()
    }
}

/// How far the count of one puzzle has come.
#[derive(Clone, Copy, Default)]
struct Tally {
    solutions: u64,
    guesses: u64,
    /// The rest of its search is thrown away: it has reached the limit, or used up its allowance.
    is_dropped: bool,
}

/// A row whose second half is still to be searched, and the index of its puzzle.
type Saved = (RowBits, usize);

/// What the threads of one count share.
struct Team<'a> {
    count: &'a Count<'a>,
    tallies: Mutex<Vec<Tally>>,
    /// Some rows are on offer that no thread has taken yet.
    has_offer: AtomicBool,
}

impl Team<'_> {
    /// Searches the rows of `stack`, and then the puzzles from `next_puzzle` on.
    fn work<'s, V: Vector>(
        &'s self,
        scope: Option<&Scope<'s>>,
        next_puzzle: usize,
        stack: Vec<Saved>,
    ) {
        let tallies = lock(&self.tallies).clone();
        let (reported, owners) = (tallies.clone(), [0; _]);
        let mut counter =
            Counter { team: self, scope, tallies, reported, next_puzzle, owners, stack, served: 0 };
        let mut lanes = Lanes::<V>::new();
        kernel!(lanes.run(&mut counter, Want::Counts, 0, self.count.cancel));
        counter.report();
    }
}

/// One thread's part of a count.
struct Counter<'a, 's> {
    team: &'s Team<'s>,
    scope: Option<&'a Scope<'s>>,
    /// The team's tallies at this thread's last report, plus its own work since.
    tallies: Vec<Tally>,
    reported: Vec<Tally>,
    next_puzzle: usize,
    /// The puzzle that each lane is working on.
    owners: [usize; MAX_LANES],
    stack: Vec<Saved>,
    /// The eighths served since the last report.
    served: u32,
}

impl<V: Vector> Server<V> for Counter<'_, '_> {
    #[inline(always)]
    fn serve(
        &mut self,
        eighth: usize,
        rows: &mut RowVectors<V>,
        waiting: LaneStates<u64>,
    ) -> Served<u64> {
        let Count { puzzles, limit, .. } = *self.team.count;
        let mut served = Served { idle: 0, pushed: 0, popped: 0 };
        self.served += 1;
        if self.served == REPORT_AFTER {
            self.report();
            self.offer::<V>();
        }
        for_each_lane!(eighth, waiting.solved, |_, _, lane| {
            self.tallies[self.owners[lane]].solutions += 1;
        });
        for_each_lane!(eighth, waiting.stalled, |bit, slot, lane| {
            let tally = &mut self.tallies[self.owners[lane]];
            let allowance = GUESS_ALLOWANCE + GUESSES_A_SOLUTION * tally.solutions;
            tally.guesses += 1;
            tally.is_dropped |= tally.solutions >= limit || tally.guesses > allowance;
            if !tally.is_dropped {
                let top = self.stack.len();
                self.stack.push((RowBits::default(), self.owners[lane]));
                rows.save(slot, &mut self.stack[top].0);
                served.pushed |= bit;
            }
        });
        let free = waiting.idle | waiting.dead | waiting.solved | waiting.stalled & !served.pushed;
        for_each_lane!(eighth, free, |bit, slot, lane| {
            while self.stack.pop_if(|(_, owner)| self.tallies[*owner].is_dropped).is_some() {}
            if let Some((row, owner)) = self.stack.last() {
                rows.restore(slot, row);
                self.owners[lane] = *owner;
                self.stack.pop();
                served.popped |= bit;
            } else if let Some(puzzle) = puzzles.get(self.next_puzzle) {
                rows.load(slot, puzzle);
                self.owners[lane] = self.next_puzzle;
                self.next_puzzle += 1;
            } else {
                served.idle |= bit;
            }
        });
        served
    }
}

impl Counter<'_, '_> {
    /// Adds this thread's work to the team's, and learns of the others' work.
    #[cold]
    fn report(&mut self) {
        let mut shared = lock(&self.team.tallies);
        for ((shared, own), reported) in shared.iter_mut().zip(&self.tallies).zip(&self.reported) {
            shared.solutions += own.solutions - reported.solutions;
            shared.guesses += own.guesses - reported.guesses;
            shared.is_dropped |= own.is_dropped;
        }
        self.tallies.clone_from(&shared);
        self.reported.clone_from(&shared);
        self.served = 0;
    }

    /// Offers the older half of the stack, which has the larger searches, to any idle thread.
    #[cold]
    fn offer<V: Vector>(&mut self) {
        let (team, half) = (self.team, self.stack.len() / 2);
        if let Some(scope) = self.scope
            && half >= V::LANES / 2
            && !team.has_offer.swap(true, Ordering::Relaxed)
        {
            let rows = self.stack.drain(..half).collect();
            scope.spawn(move |scope| {
                team.has_offer.store(false, Ordering::Relaxed);
                team.work::<V>(Some(scope), team.count.puzzles.len(), rows);
            });
        }
    }
}

//! Solving a stream of puzzles, each in a lane of its own with a stack of its own.

use super::held::{HeldBatches, Ticket};
use super::lanes::Lanes;
use super::serve::{LaneStates, MAX_LANES, Served, Server};
use super::transpose::{ByEighth, RowBits, RowVectors};
use crate::solver::vector::Vector;
use crate::solver::{BatchSolver, BatchSource, Limits, SolutionCount, Solver, Want};

/// A puzzle that needs more guesses goes to `propagate`, which can escape a huge dead subtree.
const GUESS_ALLOWANCE: u16 = 1024;
/// A lone busy lane costs as much as all of them. So with no puzzle waiting, the last lanes go to
/// `propagate` once no more than one in this many is busy.
const STRAGGLERS: usize = 32;
/// Room for this many levels is set aside at the start, so that the stacks seldom have to move.
const USUAL_DEPTH: usize = 16;

pub(super) struct Sliced<V> {
    lanes: Lanes<V>,
    searches: Box<Searches>,
    fallback: Box<dyn Solver>,
}

impl<V: Vector> Sliced<V> {
    pub(super) fn new(fallback: Box<dyn Solver>) -> Self {
        let stacks = std::array::from_fn(|_| Vec::with_capacity(USUAL_DEPTH * V::LANES / 8));
        let searches = Searches { lanes: [Lane::default(); _], stacks, solutions: Vec::new() };
        Self { lanes: Lanes::new(), searches: Box::new(searches), fallback }
    }
}

impl<V: Vector> BatchSolver for Sliced<V> {
    fn solve_all(&mut self, source: &mut dyn BatchSource, limits: &Limits, want: Want) {
        // Which puzzles reach `propagate` depends on their neighbours, and no count may.
        let limits = &Limits { max_calls: None, ..limits.clone() };
        if want == Want::Solutions {
            self.searches.solutions.resize(V::LANES, RowBits::default());
        }
        let (held, searches) = (HeldBatches::new(source), &mut *self.searches);
        let fallback = &mut *self.fallback;
        let mut job = Job { held, searches, fallback, limits, want, has_puzzles: true };
        let few = V::LANES / STRAGGLERS;
        while let Some(busy) = kernel!(self.lanes.run(&mut job, want, few, &limits.cancel)) {
            for (eighth, word) in ByEighth::of(busy).0.into_iter().enumerate() {
                for_each_lane!(eighth, word, |_, _, lane| { job.hand_over(lane) });
            }
            // With every batch returned, the source waits for more or says that there are none.
            if !job.held.has_more() {
                break;
            }
        }
        job.held.abandon();
    }
}

#[derive(Clone, Copy, Default)]
struct Lane {
    ticket: Ticket,
    solutions: u32,
    guesses: u16,
    /// The guesses whose other half is still to be searched.
    depth: u16,
}

struct Searches {
    /// Eighth by eighth, in the order of their slots.
    lanes: [Lane; MAX_LANES],
    /// The stacks of saved rows. Those of an eighth are interleaved, level by level, so that the
    /// shallow ones stay cached and a few puzzles touch little memory.
    stacks: [Vec<RowBits>; 8],
    /// Each lane's first solution. The puzzle itself must stay intact until it is decided.
    solutions: Vec<RowBits>,
}

/// Adds a level to the stacks of an eighth. Each guess in force has closed a different cell, or left
/// a different box with one row or one column for some digit, so there are at most 243 levels.
#[cold]
fn deepen(stacks: &mut Vec<RowBits>, lanes: usize) {
    stacks.resize(stacks.len() + lanes, RowBits::default());
}

struct Job<'a, 's> {
    held: HeldBatches<'s>,
    searches: &'a mut Searches,
    fallback: &'a mut dyn Solver,
    limits: &'a Limits,
    want: Want,
    /// Whether the source had a puzzle for every free lane so far in this service.
    has_puzzles: bool,
}

impl<V: Vector> Server<V> for Job<'_, '_> {
    #[inline(always)]
    fn serve(
        &mut self,
        eighth: usize,
        rows: &mut RowVectors<V>,
        waiting: LaneStates<u64>,
    ) -> Served<u64> {
        let given_up = self.push(eighth, rows, waiting.stalled);
        self.count_solutions(eighth, rows, waiting.solved);
        let ended = waiting.dead | waiting.solved;
        let decided = self.pop(eighth, rows, ended);
        let mut idle = waiting.idle | given_up | decided;
        if eighth == 0 || self.has_puzzles {
            idle = self.load(eighth, rows, idle);
            self.has_puzzles = idle == 0;
        }
        if eighth == 7 {
            self.held.return_finished();
        }
        Served { idle, pushed: waiting.stalled & !given_up, popped: ended & !decided }
    }
}

impl Job<'_, '_> {
    /// Returns the lanes that have had all their guesses.
    #[inline(always)]
    fn push<V: Vector>(&mut self, eighth: usize, rows: &mut RowVectors<V>, stalled: u64) -> u64 {
        let mut given_up = 0;
        for_each_lane!(eighth, stalled, |bit, slot, lane| {
            let Lane { depth, guesses, .. } = self.searches.lanes[lane];
            if guesses == GUESS_ALLOWANCE {
                self.hand_over(lane);
                given_up |= bit;
            } else {
                let stacks = &mut self.searches.stacks[eighth];
                let top = usize::from(depth) * (V::LANES / 8) + slot;
                if top >= stacks.len() {
                    deepen(stacks, V::LANES / 8);
                }
                rows.save(slot, &mut stacks[top]);
                self.searches.lanes[lane].depth = depth + 1;
                self.searches.lanes[lane].guesses = guesses + 1;
            }
        });
        given_up
    }

    #[inline(always)]
    fn count_solutions<V: Vector>(&mut self, eighth: usize, rows: &mut RowVectors<V>, solved: u64) {
        for_each_lane!(eighth, solved, |_, slot, lane| {
            let Lane { solutions, depth, .. } = &mut self.searches.lanes[lane];
            if self.want == Want::Solutions && *solutions == 0 {
                rows.save(slot, &mut self.searches.solutions[lane]);
            }
            *solutions += 1;
            // At the limit this empties the stack, with no branch to mispredict.
            *depth *= u16::from(u64::from(*solutions) < self.limits.solutions);
        });
    }

    /// Returns the lanes that had nothing to pop, and so are decided.
    #[inline(always)]
    fn pop<V: Vector>(&mut self, eighth: usize, rows: &mut RowVectors<V>, ended: u64) -> u64 {
        // Sorting them out first spares each lane a branch that is hard to predict.
        let mut decided = 0;
        for_each_lane!(eighth, ended, |bit, _, lane| {
            decided |= bit * u64::from(self.searches.lanes[lane].depth == 0);
        });
        for_each_lane!(eighth, ended & !decided, |_, slot, lane| {
            self.searches.lanes[lane].depth -= 1;
            let depth = usize::from(self.searches.lanes[lane].depth);
            rows.restore(slot, &self.searches.stacks[eighth][depth * (V::LANES / 8) + slot]);
        });
        for_each_lane!(eighth, decided, |_, _, lane| {
            let Lane { ticket, solutions, .. } = self.searches.lanes[lane];
            if self.want == Want::Solutions && solutions > 0 {
                let solution = &self.searches.solutions[lane].0.as_flattened()[..81];
                self.held.grid(ticket).cells_mut().copy_from_slice(solution);
            }
            self.held.decide(ticket, SolutionCount { solutions, stopped: None });
        });
        decided
    }

    /// Returns the lanes for which there was no puzzle.
    #[inline(always)]
    fn load<V: Vector>(&mut self, eighth: usize, rows: &mut RowVectors<V>, mut free: u64) -> u64 {
        while free != 0 && self.held.has_more() {
            let mut puzzles = self.held.waiting();
            for_each_lane!(eighth, free, |bit, slot, lane| {
                let Some((ticket, puzzle)) = puzzles.next() else { break };
                rows.load(slot, puzzle);
                self.searches.lanes[lane] = Lane { ticket, ..Lane::default() };
                free ^= bit;
            });
        }
        free
    }

    /// Has `propagate` solve a lane's puzzle from the start.
    #[cold]
    fn hand_over(&mut self, lane: usize) {
        let ticket = self.searches.lanes[lane].ticket;
        let answer = match self.want {
            Want::Solutions => self.fallback.solve(self.held.grid(ticket), self.limits),
            Want::Counts => {
                self.fallback.solve(self.held.grid(ticket).to_grid().view_mut(), self.limits)
            }
        };
        self.held.decide(ticket, answer.into());
    }
}

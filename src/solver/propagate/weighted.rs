//! Singles and locked candidates at any size, with branching that learns from failure.
//!
//! A *constraint* must be met in exactly one way: a cell takes one digit, and a row, column or box
//! has one place for each digit. The state is a mask of the remaining ways for every constraint,
//! so naked and hidden singles are one rule, and the search can branch on either kind.
//!
//! A constraint gains weight each time that it runs out of ways. The search branches where ways
//! are fewest for their weight, and restarts with growing patience, so a small contradiction that
//! keeps recurring rises to the top of the tree and is refuted once. This is the dom/wdeg rule of
//! constraint solvers.

use super::{Halt, Patience, SearchAttempt};
use crate::base::bits::ones;
use crate::grid::{Intersection, Membership, Rules, Shape};
use crate::solver::search::Search;

const FIRST_PATIENCE: u64 = 64;

/// One way to meet a constraint: the constraint's index, and the way's bit in its mask.
#[derive(Clone, Copy)]
struct Way {
    constraint: u16,
    bit: u8,
}

/// Where a digit's places in one unit all lie within `inside`, it leaves the rest of a second unit.
#[derive(Clone)]
struct Overlap {
    inside: u32,
    /// The second unit's constraint for digit 0, and its places outside the first unit.
    other: usize,
    outside: u32,
}

pub(super) struct Weighted {
    shape: Shape,
    /// For each candidate (`cell * side + digit`), the four constraints that it would meet.
    ways: Vec<[Way; 4]>,
    /// The candidate behind bit `b` of constraint `c`, at `c * side + b`.
    candidates: Vec<u16>,
    /// For each row, column and box, in the order of their constraints.
    overlaps: Vec<Vec<Overlap>>,
    /// The ways left. The cells' constraints come first.
    masks: Vec<u32>,
    weights: Vec<u32>,
    /// The candidates removed so far, in order, for undoing.
    trail: Vec<u16>,
    /// How much of the trail has had its consequences drawn.
    examined: usize,
}

/// Some constraint has no way left.
struct Dead;

impl Weighted {
    pub(super) fn new(rules: &Rules) -> Self {
        let (shape, side, cells) = (rules.shape, rules.shape.side(), rules.shape.cells());
        // The index of the constraint that a unit has one place for digit 0.
        let first_constraint = |unit: usize| cells + unit * side;
        let (mut ways, mut candidates) = (Vec::new(), vec![0; 4 * cells * side]);
        for (cell, digit) in (0..cells).flat_map(|cell| (0..side).map(move |digit| (cell, digit))) {
            let way = |Membership { group, place }| (first_constraint(group) + digit, place);
            let [row, column, in_box] = rules.classic_memberships(cell).map(way);
            ways.push([(cell, digit), row, column, in_box].map(|(constraint, bit)| {
                candidates[constraint * side + bit] = (cell * side + digit) as u16;
                Way { constraint: constraint as u16, bit: bit as u8 }
            }));
        }
        let mut overlaps = vec![Vec::new(); rules.groups.len()];
        for Intersection { units: [a, b], shared, .. } in rules.intersections() {
            let shared_places = |unit: usize| -> u32 {
                let places = rules.groups[unit].cells.iter().enumerate();
                places.filter(|(_, cell)| shared.contains(cell)).map(|(place, _)| 1 << place).sum()
            };
            for (unit, other) in [(*a, *b), (*b, *a)] {
                let (inside, outside) = (shared_places(unit), !shared_places(other));
                overlaps[unit].push(Overlap { inside, other: first_constraint(other), outside });
            }
        }
        let (masks, weights) = (vec![0; 4 * cells], vec![0; 4 * cells]);
        Self { shape, ways, candidates, overlaps, masks, weights, trail: Vec::new(), examined: 0 }
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn solve(&mut self, cells: &mut [u8], search: &mut Search<'_>) {
        let side = self.shape.side();
        self.masks.fill((1 << side) - 1);
        self.weights.fill(1);
        self.trail.clear();
        self.examined = 0;
        let mut givens = cells.iter().enumerate().filter(|given| *given.1 != 0);
        let placed =
            givens.try_for_each(|(cell, &digit)| self.place(cell * side + usize::from(digit) - 1));
        if placed.and_then(|()| self.infer()).is_err() {
            return;
        }
        let (root, mut calls) = (self.trail.len(), FIRST_PATIENCE);
        while self.explore(search, &mut Patience::new(search, calls), cells)
            == SearchAttempt::Break(Halt::Restart)
        {
            self.undo_to(root);
            calls = calls.saturating_add(calls / 2);
        }
    }

    fn explore(
        &mut self,
        search: &mut Search<'_>,
        patience: &mut Patience,
        solution: &mut [u8],
    ) -> SearchAttempt {
        let Some(constraint) = self.best_branch() else {
            let digits = self.masks.iter().map(|mask| mask.trailing_zeros() as u8 + 1);
            let keep = || solution.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit);
            return patience.found(search, keep);
        };
        let mark = self.trail.len();
        for bit in ones(self.masks[constraint]) {
            patience.descend(search)?;
            if self.place(self.candidate(constraint, bit)).and_then(|()| self.infer()).is_ok() {
                self.explore(search, patience, solution)?;
            }
            self.undo_to(mark);
            search.ascend();
        }
        SearchAttempt::Continue(())
    }

    fn best_branch(&self) -> Option<usize> {
        let (mut best, mut best_ways, mut best_weight) = (None, 1, 0);
        for (constraint, (&mask, &weight)) in self.masks.iter().zip(&self.weights).enumerate() {
            // Two ways is the fewest possible, so most constraints fail before bits are counted.
            let weight = u64::from(weight);
            if mask & (mask - 1) != 0 && 2 * best_weight < best_ways * weight {
                let ways = u64::from(mask.count_ones());
                if ways * best_weight < best_ways * weight {
                    (best, best_ways, best_weight) = (Some(constraint), ways, weight);
                }
            }
        }
        best
    }

    fn candidate(&self, constraint: usize, bit: usize) -> usize {
        self.candidates[constraint * self.shape.side() + bit].into()
    }

    /// Removes every rival of a candidate.
    fn place(&mut self, candidate: usize) -> Result<(), Dead> {
        let ways = self.ways[candidate];
        ways.into_iter().try_for_each(|way| self.remove(way.constraint.into(), !(1 << way.bit)))
    }

    /// Removes the candidates behind some ways of a constraint.
    fn remove(&mut self, constraint: usize, ways: u32) -> Result<(), Dead> {
        for bit in ones(self.masks[constraint] & ways) {
            let (candidate, mut result) = (self.candidate(constraint, bit), Ok(()));
            self.trail.push(candidate as u16);
            for Way { constraint, bit } in self.ways[candidate] {
                let constraint = usize::from(constraint);
                self.masks[constraint] ^= 1 << bit;
                if self.masks[constraint] == 0 {
                    self.weights[constraint] = self.weights[constraint].saturating_add(1);
                    result = Err(Dead);
                }
            }
            result?;
        }
        Ok(())
    }

    /// Draws the consequences of every removal, and of those that they cause in turn.
    fn infer(&mut self) -> Result<(), Dead> {
        let (side, cells) = (self.shape.side(), self.shape.cells());
        let widest = self.shape.box_rows().max(self.shape.box_columns()) as u32;
        while let Some(&removed) = self.trail.get(self.examined) {
            self.examined += 1;
            for way in self.ways[usize::from(removed)] {
                let constraint = usize::from(way.constraint);
                let mask = self.masks[constraint];
                if mask.is_power_of_two() {
                    self.place(self.candidate(constraint, mask.trailing_zeros() as usize))?;
                } else if constraint >= cells && mask.count_ones() <= widest {
                    let (unit, digit) = ((constraint - cells) / side, constraint % side);
                    let locked =
                        self.overlaps[unit].iter().find(|overlap| mask & !overlap.inside == 0);
                    if let Some(&Overlap { other, outside, .. }) = locked {
                        self.remove(other + digit, outside)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn undo_to(&mut self, mark: usize) {
        for candidate in self.trail.drain(mark..) {
            for Way { constraint, bit } in self.ways[usize::from(candidate)] {
                self.masks[usize::from(constraint)] |= 1 << bit;
            }
        }
        self.examined = mark;
    }
}

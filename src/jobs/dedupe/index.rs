//! The rows seen so far, and how to find one that matches a new row.
//!
//! Each distinct row is stored once, packed. Three tables lead to it, by the hashes of its cells,
//! of its canonical form and of its solution's. A hash only nominates: a match is confirmed by
//! working the stored row's form out again, which keeps forms out of memory and matches exact.

use std::num::NonZeroU32;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::Likeness;
use crate::grid::{CanonicalForm, Grid, GridRef, Shape, Transform};
use crate::solver::{Limits, Propagate, Solver};

/// A row: the index of its file and its line, in eight bytes.
#[derive(Clone, Copy)]
pub(super) struct Place(u64);

impl Place {
    pub(super) fn new(file: usize, line: u64) -> Self {
        Self((file as u64) << 40 | line)
    }

    pub(super) fn file(self) -> usize {
        (self.0 >> 40) as usize
    }

    pub(super) fn line(self) -> u64 {
        self.0 % (1 << 40)
    }
}

/// What a worker computes about a row.
pub(super) struct Keys {
    /// Absent at the sizes that have no forms, and under further rules.
    pub(super) form: Option<CanonicalForm>,
    solution: Option<Box<CanonicalForm>>,
}

impl Keys {
    pub(super) fn of(puzzle: GridRef<'_>, with_solution: bool) -> Self {
        let form = CanonicalForm::of(puzzle);
        let solution = form.filter(|_| with_solution).and_then(|_| solution_form(puzzle.to_grid()));
        Self { form, solution: solution.map(Box::new) }
    }

    /// Forgets the solution, which matters only against the other corpus.
    pub(super) fn without_solution(&self) -> Self {
        Self { form: self.form, solution: None }
    }
}

fn solution_form(mut grid: Grid) -> Option<CanonicalForm> {
    let answer = Propagate::default().solve(grid.view_mut(), &Limits::up_to(2));
    (answer.solutions == 1).then(|| CanonicalForm::of(grid.view()))?
}

pub(super) struct Hit {
    pub(super) likeness: Likeness,
    pub(super) earlier: Place,
    /// That row's number, if its line does not tell it from others.
    pub(super) number: Option<NonZeroU32>,
    /// Turns the new puzzle, or its solution, into the earlier one.
    pub(super) proof: Option<Transform>,
}

/// Row numbers by 32 bits of hash. The hash is stored so that growing needs no look at the rows.
#[derive(Default)]
struct RowsByHash(HashTable<(u32, u32)>);

impl RowsByHash {
    fn spread(hash: u32) -> u64 {
        u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    fn insert(&mut self, cells: &[u8], row: u32) {
        let hash = xxh3_64(cells) as u32;
        self.0.insert_unique(Self::spread(hash), (hash, row), |entry| Self::spread(entry.0));
    }

    fn nominees(&self, cells: &[u8]) -> impl Iterator<Item = usize> {
        let hash = xxh3_64(cells) as u32;
        self.0
            .iter_hash(Self::spread(hash))
            .filter(move |entry| entry.0 == hash)
            .map(|entry| entry.1 as usize)
    }
}

/// The rows of one shape.
pub(super) struct Index {
    shape: Shape,
    packed: Vec<u8>,
    /// Each row's regions, cages and pencilmarks, as a grid stores them after its cells.
    layers: Vec<u8>,
    places: Vec<Place>,
    /// It ends at the last row that has a number, so for most files it takes no memory.
    numbers: Vec<Option<NonZeroU32>>,
    by_cells: RowsByHash,
    by_form: RowsByHash,
    by_solution: RowsByHash,
}

impl Index {
    pub(super) fn new(shape: Shape) -> Self {
        let (packed, places, numbers, by_cells, by_form, by_solution) = Default::default();
        Self { shape, layers: Vec::new(), packed, places, numbers, by_cells, by_form, by_solution }
    }

    /// Up to 12x12 a byte holds two cells.
    fn cells_in_a_byte(&self) -> usize {
        if self.shape.side() < 16 { 2 } else { 1 }
    }

    fn stored(&self, row: usize) -> Grid {
        let (mut stored, share) = (vec![0; self.shape.cells()], self.cells_in_a_byte());
        let bytes = &self.packed[row * self.shape.cells().div_ceil(share)..];
        for (cells, &byte) in stored.chunks_mut(share).zip(bytes) {
            let halves = if share == 2 { [byte % 16, byte / 16] } else { [byte, 0] };
            cells.iter_mut().zip(halves).for_each(|(cell, half)| *cell = half);
        }
        let size = self.shape.stored_bytes() - self.shape.cells();
        stored.extend(&self.layers[row * size..][..size]);
        Grid::from_stored(self.shape, stored)
    }

    fn hit(&self, row: usize, likeness: Likeness, proof: Option<Transform>) -> Hit {
        Hit {
            likeness,
            earlier: self.places[row],
            number: self.numbers.get(row).copied().flatten(),
            proof,
        }
    }

    /// The earliest row that is the same in the closest way.
    pub(super) fn find(&self, puzzle: GridRef<'_>, keys: &Keys) -> Option<Hit> {
        let exact =
            self.by_cells.nominees(puzzle.stored()).find(|&row| self.stored(row).view() == puzzle);
        let exact = exact.map(|row| self.hit(row, Likeness::Exact, None));
        exact
            .or_else(|| self.confirm(Likeness::Isomorphic, keys.form.as_ref()?))
            .or_else(|| self.confirm(Likeness::SharedSolution, keys.solution.as_ref()?))
    }

    fn confirm(&self, likeness: Likeness, ours: &CanonicalForm) -> Option<Hit> {
        let by_solution = likeness == Likeness::SharedSolution;
        let table = if by_solution { &self.by_solution } else { &self.by_form };
        table.nominees(ours.grid().cells()).find_map(|row| {
            let stored = self.stored(row);
            let theirs = if by_solution {
                solution_form(stored)?
            } else {
                CanonicalForm::of(stored.view())?
            };
            let proof = Some(ours.transform.then(&theirs.transform.inverse()));
            (theirs.grid() == ours.grid()).then(|| self.hit(row, likeness, proof))
        })
    }

    /// Finds as [`find`](Self::find) does, and remembers whatever is new about the row.
    pub(super) fn add(
        &mut self,
        puzzle: GridRef<'_>,
        keys: &Keys,
        (place, number): (Place, Option<NonZeroU32>),
    ) -> Option<Hit> {
        let found = self.find(puzzle, keys);
        let likeness = found.as_ref().map(|found| found.likeness);
        if likeness == Some(Likeness::Exact) {
            return found;
        }
        let row = u32::try_from(self.places.len()).expect("2^32 rows would need 400 GB of memory");
        if number.is_some() {
            self.numbers.resize(self.places.len(), None);
            self.numbers.push(number);
        }
        self.places.push(place);
        let pack = |cells: &[u8]| cells[0] | cells.get(1).map_or(0, |second| second << 4);
        self.packed.extend(puzzle.cells().chunks(self.cells_in_a_byte()).map(pack));
        self.layers.extend(&puzzle.stored()[self.shape.cells()..]);
        self.by_cells.insert(puzzle.stored(), row);
        if let Some(ours) = keys.form.as_ref().filter(|_| likeness != Some(Likeness::Isomorphic)) {
            self.by_form.insert(ours.grid().cells(), row);
        }
        if let Some(ours) = keys.solution.as_ref().filter(|_| likeness.is_none()) {
            self.by_solution.insert(ours.grid().cells(), row);
        }
        found
    }
}

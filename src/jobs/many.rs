//! Working on puzzles that are already in memory, however they are stored, on all threads.
//!
//! ```
//! use ninebench::many::Grids;
//! use ninebench::{Runtime, Shape};
//!
//! let rows = [[0_u8; 16], [1; 16]];
//! let grids = Grids::new(Shape::with_side(4).unwrap(), rows.len(), |row, cells| {
//!     Ok(cells.copy_from_slice(&rows[row]))
//! });
//! let counts = grids.count(1000, &Runtime::default(), |found, out| out.push(found.solutions))?;
//! assert_eq!(counts, [288, 0]);
//! # Ok::<(), ninebench::Error>(())
//! ```

use std::num::NonZeroUsize;
use std::ops::Range;

use super::explain::Explanation;
use crate::base::error::{Error, Result};
use crate::exec::{Pipeline, Runtime, SolverPool, Solving};
use crate::grid::{Alphabet, Grid, GridList, GridRef, Shape};
use crate::solver::{Batch, Entry, Grade, Limits, Propagate, Rating, Solver, Status, Want};

/// The 9x9 puzzles that a worker takes at a time. Fewer in all do not fill the lanes of `sliced`.
const CHUNK: usize = 512;

/// This many puzzles up to 9x9 are solved sooner than threads could be started for them.
const FEW: usize = 32;

/// Some grids of one shape, and the way to read each.
pub struct Grids<Read> {
    pub(super) shape: Shape,
    pub(super) count: usize,
    read: Read,
    /// If the puzzles have rules of their own, a grid for each that is under those.
    own_rules: Vec<Grid>,
}

/// What a search found about one puzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Found<'a> {
    /// Its place among the grids, counted from 0.
    pub row: usize,
    /// The puzzle.
    pub puzzle: GridRef<'a>,
    /// Above 9x9 or for a variant it may be `Undecided`, after a long search.
    pub status: Status,
    /// Its solutions, up to the limit.
    pub solutions: u64,
    /// One of those, checked against the rules and the givens, if the search was to keep one.
    pub solution: Option<GridRef<'a>>,
}

impl Found<'_> {
    fn is_unique_classic(&self) -> bool {
        self.status == Status::Unique && self.puzzle.is_classic()
    }

    /// The grade of a unique puzzle under classic rules.
    pub fn grade(&self) -> Option<Grade> {
        self.is_unique_classic().then(|| Grade::of_unique(self.puzzle))
    }

    /// The rating of such a puzzle, if that is at most 4.4.
    pub fn rating(&self) -> Option<Rating> {
        self.is_unique_classic().then(|| Rating::of_unique(self.puzzle))?
    }

    /// Its explanation, or with `next` only a hint. The search must have kept a solution, as
    /// [`Grids::solve`] does. A cancel leaves it undecided. Under further rules it has no steps.
    pub fn explanation(&self, next: bool, runtime: &Runtime) -> Explanation {
        let grids = self
            .solution
            .filter(|_| self.puzzle.is_classic())
            .map(|solution| (self.puzzle, solution));
        let alphabet = Alphabet::standard(self.puzzle.shape());
        let limits = Limits { cancel: runtime.cancel.clone(), ..Limits::default() };
        Explanation::of(self.status, grids, &alphabet, next, &limits)
    }
}

/// Each method shows a function every row, on some thread. It returns all that the function adds to
/// its list, in the order of the rows. It fails on the first row that cannot be read, or on a cancel.
impl<Read: Fn(usize, &mut [u8]) -> Result<(), String> + Sync> Grids<Read> {
    /// `read` fills in the cells of a row, counted from 0, or says what is wrong with it.
    pub fn new(shape: Shape, count: usize, read: Read) -> Self {
        Self { shape, count, read, own_rules: Vec::new() }
    }

    /// Gives each puzzle the regions, the cages and the pencilmarks of the grid at its place in `rules`.
    /// Rules that are the same for all, such as `diagonal`, need only be in the shape.
    ///
    /// # Errors
    /// If those grids are not one for each puzzle, or differ in their size or their kinds of rule.
    pub fn under(self, rules: Vec<Grid>) -> Result<Self> {
        let shape = rules.first().map_or(self.shape, Grid::shape);
        let fits = shape.with_rules(self.shape.rules()) == self.shape.with_rules(shape.rules());
        if rules.len() != self.count || !fits || rules.iter().any(|grid| grid.shape() != shape) {
            return Err(Error::request(
                "each puzzle needs one grid of rules, and all need one shape",
            ));
        }
        let shape = shape.with_rules(self.shape.rules()).map_err(Error::Request)?;
        Ok(Self { shape, own_rules: rules, ..self })
    }

    /// Whether they are so few that the calling thread maps or solves them itself, or counts up to
    /// two solutions. That takes milliseconds at the most.
    pub fn are_few(&self) -> bool {
        self.count <= FEW && self.shape.side() <= 9 && self.shape.is_classic()
    }

    /// Counts each puzzle's solutions up to `limit`, which is at most `u32::MAX`.
    pub fn count<T: Send>(
        &self,
        limit: u32,
        runtime: &Runtime,
        each: impl Fn(Found<'_>, &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>> {
        self.search(limit, Want::Counts, runtime, each)
    }

    /// Finds a solution of each puzzle. Where there are several, it may be any of them.
    pub fn solve<T: Send>(
        &self,
        runtime: &Runtime,
        each: impl Fn(Found<'_>, &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>> {
        self.search(2, Want::Solutions, runtime, each)
    }

    /// Gives each grid with its row, and searches nothing.
    pub fn map<T: Send>(
        &self,
        runtime: &Runtime,
        each: impl Fn(usize, GridRef<'_>, &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>> {
        let work = |rows: Range<usize>| {
            let (grids, mut out) = (self.load(rows.clone())?, Vec::new());
            rows.zip(grids.iter()).for_each(|(row, grid)| each(row, grid, &mut out));
            Ok(out)
        };
        let (mut chunks, mut all) = (self.chunks(), Vec::new());
        let mut collect = |out: Result<Vec<T>>| append(&mut all, out?);
        match self.are_few() {
            true => collect(work(0..self.count))?,
            false => self.pipeline(runtime)?.map(|| Ok(chunks.next()), work, collect)?,
        }
        if runtime.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(all) }
    }

    fn search<T: Send>(
        &self,
        limit: u32,
        want: Want,
        runtime: &Runtime,
        each: impl Fn(Found<'_>, &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>> {
        let before = |rows: Range<usize>| match self.load(rows.clone()) {
            Ok(puzzles) => {
                (Ok((rows, (want == Want::Solutions).then(|| puzzles.clone()))), puzzles)
            }
            Err(error) => (Err(error), GridList::with_capacity(self.shape, 0)),
        };
        let after = |kept: Result<(Range<usize>, Option<GridList>)>,
                     Batch { grids, counts, .. }| {
            let ((rows, kept), mut out) = (kept?, Vec::with_capacity(counts.len()));
            let puzzles = kept.as_ref().unwrap_or(&grids).iter();
            for (((row, puzzle), grid), count) in rows.zip(puzzles).zip(grids.iter()).zip(counts) {
                let status = Status::of(count, || puzzle)
                    .filter(|_| !runtime.cancel.is_cancelled())
                    .ok_or(Error::Interrupted)?;
                let solution =
                    (kept.is_some() && grid.check_solves(&puzzle).is_ok()).then_some(grid);
                let solutions = count.solutions.min(limit).into();
                each(Found { row, puzzle, status, solutions, solution }, &mut out);
            }
            Ok(out)
        };
        let (mut chunks, mut all) = (self.chunks(), Vec::new());
        let mut collect = |out: Result<Vec<T>>| append(&mut all, out?);
        if self.are_few() && limit <= 2 {
            let (kept, puzzles) = before(0..self.count);
            collect(after(kept, solve_here(puzzles, want)))?;
        } else {
            let pipeline = self.pipeline(runtime)?;
            let entry = match self.count < CHUNK {
                true => Entry::named("propagate")?,
                false => Entry::best_for(self.shape, None)?,
            };
            // A status takes a second solution.
            let limits = entry.limits(self.shape, None, None, limit.max(2).into());
            let pool = SolverPool::start(&pipeline, &entry, self.shape, &limits)?;
            let solving = Solving { pool: &pool, want, may_conflict: true, before, after };
            pipeline.solve(|| Ok(chunks.next()), solving, collect)?;
        }
        if runtime.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(all) }
    }

    fn pipeline(&self, runtime: &Runtime) -> Result<Pipeline> {
        let mut runtime = runtime.clone();
        runtime.threads =
            runtime.threads.min(NonZeroUsize::new(self.count).unwrap_or(NonZeroUsize::MIN));
        Pipeline::new(&runtime)
    }

    fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<Read> {
        let (count, most) =
            (self.count, if self.shape.side() > 9 || !self.shape.is_classic() { 4 } else { CHUNK });
        let size = most.min(count.div_ceil(16)).max(1);
        (0..count).step_by(size).map(move |start| start..count.min(start + size))
    }

    fn load(&self, rows: Range<usize>) -> Result<GridList> {
        let mut grids = GridList::with_capacity(self.shape, rows.len());
        for row in rows {
            let read = |cells: &mut [u8]| {
                (self.read)(row, cells)?;
                match cells.iter().fold(0, |most, &value| value.max(most)) {
                    most if usize::from(most) > self.shape.side() => {
                        Err(format!("{most} is no digit of {}", self.shape))
                    }
                    _ => Ok(()),
                }
            };
            let pushed = match self.own_rules.get(row) {
                None => grids.try_push(read),
                Some(rules) => rules
                    .with_rules(self.shape.rules())
                    .and_then(|mut grid| read(grid.cells_mut()).map(|()| grids.push(grid.view()))),
            };
            pushed.map_err(|cause| Error::request(format!("row {row}: {cause}")))?;
        }
        Ok(grids)
    }
}

/// Looks for two solutions of each puzzle, on the calling thread.
fn solve_here(puzzles: GridList, want: Want) -> Batch {
    let (mut solver, limits) = (Propagate::default(), Limits::up_to(2));
    let (mut grids, mut counts) =
        (GridList::with_capacity(puzzles.shape(), puzzles.len()), Vec::new());
    for puzzle in puzzles.iter() {
        let mut grid = puzzle.to_grid();
        counts.push(solver.solve(grid.view_mut(), &limits).into());
        grids.push(if want == Want::Solutions { grid.view() } else { puzzle });
    }
    Batch { grids, counts, counters: Vec::new() }
}

/// Running out of memory is an error here, and not the end of the caller's process.
fn append<T>(all: &mut Vec<T>, more: Vec<T>) -> Result<()> {
    all.try_reserve(more.len()).map_err(|error| Error::io("the results", error.into()))?;
    all.extend(more);
    Ok(())
}

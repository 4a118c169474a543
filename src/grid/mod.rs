//! Grids of every size: their rules, text, the verifier and the symmetries.

mod alphabet;
mod canonical;
pub(crate) mod damage;
mod embedded;
mod field;
mod forum;
mod groups;
mod labels;
mod layers;
mod list;
mod parse;
mod print;
mod rule_set;
mod rules;
mod shape;
mod transform;
mod variant;
mod variant_text;
mod verify;

pub use alphabet::Alphabet;
pub(crate) use alphabet::read_decimal_nine;
pub(crate) use canonical::CanonicalForm;
pub(crate) use embedded::EmbeddedGrid;
pub(crate) use field::respell;
pub(crate) use forum::is_forum_killer;
pub(crate) use groups::CellGroup;
pub(crate) use labels::is_map;
pub(crate) use list::GridList;
pub use parse::ParseError;
pub(crate) use parse::{Notation, count_cells, is_rule};
pub(crate) use print::cell_name;
pub use rule_set::{Rule, RuleSet};
pub(crate) use rules::{Intersection, Membership, Rules};
pub use shape::Shape;
pub(crate) use shape::{MAX_CELLS, MAX_SIDE, MIN_CELLS};
pub(crate) use transform::Transform;
pub use variant::Cage;
pub(crate) use variant_text::is_pencilmarks;
pub use verify::{Conflict, Flaw};

/// A puzzle or a solution: a [`Shape`] and its cells in reading order, with 0 for a blank. A
/// puzzle of a variant, such as Killer Sudoku, also [carries its rules](Self::with_rules).
///
/// The parameter is the storage. A plain `Grid` owns cells of any shape, [`Grid9`] is a small
/// `Copy` value, and [`GridRef`] and [`GridMut`] borrow from either.
///
/// ```
/// use ninebench::Grid;
///
/// let grid: Grid = "1... ..2. .3.. ...4".parse()?;
/// assert_eq!((grid.shape().side(), grid.clues()), (4, 4));
/// assert_eq!(grid.to_string(), "1.....2..3.....4");
/// # Ok::<(), ninebench::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid<Cells = Vec<u8>> {
    shape: Shape,
    /// Holds `shape.cells()` values, none above `shape.side()`, and then any [`layers`].
    cells: Cells,
}

/// A classic 9x9 grid that needs no allocation.
pub type Grid9 = Grid<[u8; 81]>;
/// A borrowed grid.
pub type GridRef<'a> = Grid<&'a [u8]>;
/// A grid borrowed for writing.
pub type GridMut<'a> = Grid<&'a mut [u8]>;

impl Grid {
    /// A grid with no givens.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, cells: vec![0; shape.stored_bytes()] }
    }

    /// A solution that takes no search: each row is the first, shifted.
    pub(crate) fn shifted_rows(shape: Shape) -> Self {
        let (side, rows) = (shape.side(), shape.box_rows());
        let shift = |row: usize| row % rows * shape.box_columns() + row / rows;
        let digit = |cell: usize| ((shift(cell / side) + cell % side) % side + 1) as u8;
        let cells = (0..shape.cells()).map(digit).collect();
        Self { shape: shape.classic(), cells }.reshaped(shape)
    }

    /// Makes of a full grid a puzzle that any solver finishes at once, with one blank in each of the
    /// first rows.
    pub(crate) fn into_trivial(mut self) -> Self {
        (0..3).for_each(|row| self.set(row * self.shape.side() + row, 0));
        self
    }

    /// Such a puzzle under classic rules.
    pub(crate) fn trivial(shape: Shape) -> Self {
        Self::shifted_rows(shape.classic()).into_trivial()
    }
}

impl<'a> GridMut<'a> {
    /// A copy of `grid` in `buffer`, for code that serves every size and must not allocate.
    #[inline]
    pub(crate) fn copy_in(buffer: &'a mut [u8], grid: GridRef<'_>) -> Self {
        let cells = &mut buffer[..grid.cells.len()];
        match <&[u8; 81]>::try_from(grid.cells) {
            // A known length is copied inline, without a call.
            Ok(nine) => cells.copy_from_slice(nine),
            Err(_) => cells.copy_from_slice(grid.cells),
        }
        Self { shape: grid.shape, cells }
    }
}

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// Wraps cell values, or returns `None` if their number or range does not fit the shape.
    /// The shape must be classic; [`with_rules`](Self::with_rules) adds other rules.
    pub fn from_cells(shape: Shape, cells: Cells) -> Option<Self> {
        let values = cells.as_ref();
        let fits = shape.is_classic()
            && values.len() == shape.cells()
            && values.iter().all(|&value| usize::from(value) <= shape.side());
        fits.then_some(Self { shape, cells })
    }

    /// The size of the grid and of its boxes, and its rules.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order, with 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        let stored = self.cells.as_ref();
        if self.shape.rules().is_per_puzzle() { &stored[..self.shape.cells()] } else { stored }
    }

    /// The number of filled cells.
    #[inline]
    pub fn clues(&self) -> usize {
        match <&[u8; 81]>::try_from(self.cells()) {
            // A known length and a byte-wide sum make this a few vector instructions.
            Ok(cells) => cells.iter().map(|&value| u8::from(value != 0)).sum::<u8>().into(),
            Err(_) => self.cells().iter().filter(|&&value| value != 0).count(),
        }
    }

    /// Whether every cell is filled.
    pub(crate) fn is_full(&self) -> bool {
        !self.cells().contains(&0)
    }

    /// How many of a puzzle's givens stand unchanged in this grid.
    pub(crate) fn givens_kept(&self, puzzle: GridRef<'_>) -> usize {
        let cells = puzzle.cells().iter().zip(self.cells());
        cells.filter(|&(&given, &digit)| given != 0 && given == digit).count()
    }

    /// Borrows the grid.
    pub fn view(&self) -> GridRef<'_> {
        Grid { shape: self.shape, cells: self.stored() }
    }

    /// Copies the grid into storage of its own.
    pub fn to_grid(&self) -> Grid {
        Grid { shape: self.shape, cells: self.stored().to_vec() }
    }

    /// Copies a classic 9x9 grid into a `Copy` value, and returns `None` for any other.
    pub fn to_grid9(&self) -> Option<Grid9> {
        let cells = self.stored().try_into().ok().filter(|_| self.is_classic())?;
        Some(Grid { shape: self.shape, cells })
    }
}

impl<Cells: AsMut<[u8]>> Grid<Cells> {
    /// Writes `value`, or 0 for a blank, into the cell at `index` in reading order.
    ///
    /// # Panics
    /// If the cell or the value lies outside the grid's shape.
    #[inline]
    pub fn set(&mut self, index: usize, value: u8) {
        assert!(usize::from(value) <= self.shape.side(), "{value} is no digit of {}", self.shape);
        self.cells_mut()[index] = value;
    }

    /// Borrows the grid for writing.
    pub fn view_mut(&mut self) -> GridMut<'_> {
        Grid { shape: self.shape, cells: self.cells.as_mut() }
    }

    /// The caller keeps every value within the shape's side.
    #[inline]
    pub(crate) fn cells_mut(&mut self) -> &mut [u8] {
        let stored = self.cells.as_mut();
        if self.shape.rules().is_per_puzzle() { &mut stored[..self.shape.cells()] } else { stored }
    }
}

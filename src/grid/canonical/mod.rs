//! One representative for each class of isomorphic grids, at 9x9 and at the [`small`] sizes.
//!
//! At 9x9 the method is that of graph canonicalisers: refine, then individualise. Each of the 18 lines
//! gets a *colour*, a hash of how it sits among the givens that does not depend on how the grid is
//! written down. Once all colours differ, sorting by colour fixes the order of axes, bands and
//! lines, and digits are numbered as they appear. While some lines tie, each of them in turn is
//! given a colour of its own, and the least resulting grid wins.
//!
//! [`tree`] leaves out the ties that a symmetry of the grid makes equal, and [`known`] remembers the
//! few classes that still have many.
//!
//! A form is built by applying a real transform, so equal forms always prove an isomorphism.
//! Forms are published values: changing the colours changes them.

mod colours;
mod known;
mod small;
mod tree;

use self::colours::{Canonical, Colours, Painter};
use self::tree::Tree;
use super::{Grid, Grid9, GridRef, Shape, Transform};

/// The grid that stands for a class, and the transform that leads there from one of its members.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CanonicalForm {
    cells: [u8; 81],
    pub(crate) transform: Transform,
}

impl CanonicalForm {
    pub(crate) fn exists_at(shape: Shape) -> bool {
        shape == Shape::NINE || (shape.is_classic() && shape.side() <= small::MAX_SIDE)
    }

    pub(crate) fn of(grid: GridRef<'_>) -> Option<Self> {
        if let Some(Canonical { form, transform }) = grid.to_grid9().as_ref().map(canonical) {
            return Some(Self { cells: form.cells, transform });
        }
        let (shape, mut cells) = (grid.shape, [0; 81]);
        let transform = Self::exists_at(shape).then(|| small::least(grid))?;
        transform.apply_into(grid, Grid { shape, cells: &mut cells[..shape.cells()] });
        Some(Self { cells, transform })
    }

    pub(crate) fn grid(&self) -> GridRef<'_> {
        let shape = self.transform.shape;
        Grid { shape, cells: &self.cells[..shape.cells()] }
    }
}

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// As [`Grid9::canonical_form`], for 4x4, 6x6 and 9x9. Other sizes have none, and nor
    /// has a puzzle under other rules than the classic ones.
    pub fn canonical(&self) -> Option<Grid> {
        CanonicalForm::of(self.view()).map(|form| form.grid().to_grid())
    }
}

impl Grid9 {
    /// The one grid that stands for this grid and all its isomorphs: those reached by transposing,
    /// by reordering bands, stacks and the lines within them, and by relabelling digits.
    ///
    /// Two grids are isomorphic exactly when their forms are equal. This holds for any grid,
    /// however many solutions it has. The form is not the lexicographically least isomorph.
    ///
    /// ```
    /// use ninebench::Grid9;
    ///
    /// let top_left: Grid9 = format!("12{}", ".".repeat(79)).parse()?;
    /// let bottom_right: Grid9 = format!("{}75", ".".repeat(79)).parse()?;
    /// assert_eq!(top_left.canonical_form(), bottom_right.canonical_form());
    /// # Ok::<(), ninebench::ParseError>(())
    /// ```
    pub fn canonical_form(&self) -> Grid9 {
        canonical(self).form
    }
}

fn canonical(grid: &Grid9) -> Canonical {
    let (painter, mut colours) = (Painter::new(grid), Colours::default());
    let Some(tied) = painter.settle(&mut colours) else { return painter.arrange(&colours) };
    let tree = Tree::below(&painter, &colours, tied, known::look_up);
    match tree.shortcut {
        Some(found) => found,
        None if tree.is_large() => known::learn(&tree.least().form, tree.first()),
        None => tree.least(),
    }
}

#[cfg(test)]
mod tests;

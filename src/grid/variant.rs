//! Putting a puzzle under further rules, and asking it for them.

use super::labels::{self, Labels};
use super::layers::Layer;
use super::{Grid, Rule, RuleSet, cell_name};
use crate::base::text::counted;

/// Cells whose digits must differ, and must add up to a sum if the cage has one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cage {
    /// The cells' indices, in reading order.
    pub cells: Vec<usize>,
    /// What their digits add up to.
    pub sum: Option<u32>,
}

/// A grid carries its rules, so solving, counting and checking all obey them.
///
/// ```
/// use ninebench::{Grid, Shape, count_solutions};
///
/// let empty = Grid::empty(Shape::with_side(4).unwrap());
/// assert_eq!(count_solutions(&empty.with_rules("diagonal".parse()?)?, 1000), 48);
///
/// let mut killer = empty.with_cages("AABB CDDE CFFE GGHH", "3 7 5 5 6 5 7 3")?;
/// assert_eq!(killer.cages()[1].cells, [2, 3]);
/// assert!(!ninebench::solve(&mut killer)); // The sums come to 41, and the digits to 40.
/// # Ok::<(), String>(())
/// ```
impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// Whether it is under no rule beyond rows, columns and boxes.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.shape.is_classic()
    }

    /// A copy that is under those rules as well as its own.
    ///
    /// # Errors
    /// If they do not fit its size or each other.
    pub fn with_rules(&self, rules: RuleSet) -> Result<Grid, String> {
        Ok(self.reshaped(self.shape.with_rules(rules)?))
    }

    /// A jigsaw puzzle: a copy with regions in place of its boxes. The `map` has a label for each
    /// cell, and cells with the same label make a region. A label is one character, or else the
    /// labels have spaces or commas between them.
    ///
    /// # Errors
    /// If the map has too few or too many labels, or a region is not as large as a row.
    pub fn with_regions(&self, map: &str) -> Result<Grid, String> {
        let Labels { numbers, names } = Labels::read(map, "regions", None, self.shape.cells())?;
        let side = self.shape.side();
        for (name, cells) in names.iter().zip(cells_by_number(numbers.iter().copied())) {
            if cells.len() != side {
                let size = counted(cells.len() as u64, "cell");
                return Err(format!("region {name:?} has {size}, and each region needs {side}"));
            }
        }
        let mut grid = self.with_rules(RuleSet::CLASSIC.with(Rule::Jigsaw))?;
        grid.set_layer(Layer::Regions, numbers);
        Ok(grid)
    }

    /// A Killer puzzle: a copy with cages. The `map` is as that of
    /// [`with_regions`](Self::with_regions), except that `.` marks a cell in no cage. `sums` has a
    /// number for each cage, in the order in which their labels first appear. A sum of 0 means that
    /// the cage has none.
    ///
    /// # Errors
    /// If the labels or the sums are too few or too many, or a cage has more cells than a row.
    pub fn with_cages(&self, map: &str, sums: &str) -> Result<Grid, String> {
        let Labels { numbers, names } = Labels::read(map, "cages", Some("."), self.shape.cells())?;
        let sums = labels::read_sums(sums)?;
        if sums.len() != names.len() {
            let (cages, sums) =
                (counted(names.len() as u64, "cage"), counted(sums.len() as u64, "sum"));
            return Err(format!("the puzzle has {cages} but {sums}"));
        }
        self.with_numbered_cages(numbers, sums)
    }

    /// `numbers` are those of the layer of cages.
    pub(super) fn with_numbered_cages(
        &self,
        numbers: Vec<u16>,
        sums: Vec<u16>,
    ) -> Result<Grid, String> {
        let cages = cells_by_number(numbers.iter().copied());
        if let Some(cells) = cages.iter().find(|cells| cells.len() > self.shape.side()) {
            return Err(format!(
                "the cage at {} has {} cells, but there are only {} different digits",
                cell_name(self.shape, cells[0]),
                cells.len(),
                self.shape.side()
            ));
        }
        let mut grid = self.with_rules(RuleSet::CLASSIC.with(Rule::Killer))?;
        grid.set_layer(Layer::Cages, numbers);
        grid.set_layer(Layer::Sums, sums);
        Ok(grid)
    }

    /// The region of each cell, counted from 0. Unless it is a jigsaw puzzle, those are the boxes.
    pub fn regions(&self) -> Vec<usize> {
        let region = |(cell, number): (usize, u16)| {
            usize::from(number).checked_sub(1).unwrap_or_else(|| self.shape.units(cell)[2])
        };
        self.layer(Layer::Regions).enumerate().map(region).collect()
    }

    /// The cages of a Killer puzzle. Any other has none.
    pub fn cages(&self) -> Vec<Cage> {
        let cage = |(cells, sum)| Cage { cells, sum: (sum > 0).then_some(u32::from(sum)) };
        let cages = cells_by_number(self.layer(Layer::Cages)).into_iter();
        cages.zip(self.layer(Layer::Sums)).map(cage).collect()
    }

    /// For each cell, the digits that the puzzle lets it hold, with bit `d` for digit `d`. That is
    /// its given if it has one, and otherwise every digit that the pencilmarks leave.
    pub fn pencilmarks(&self) -> impl Iterator<Item = u32> {
        let all_digits = (2 << self.shape.side()) - 2;
        let allowed = move |(&given, struck): (&u8, u16)| {
            (if given == 0 { all_digits } else { 1 << given }) & !(u32::from(struck) << 1)
        };
        self.cells().iter().zip(self.layer(Layer::Struck)).map(allowed)
    }

    /// A copy whose cells may hold only those digits. A cell with just one becomes a given.
    pub(crate) fn with_pencilmarks(&self, allowed: &[u32]) -> Result<Grid, String> {
        let mut grid = self.with_rules(RuleSet::CLASSIC.with(Rule::Pencilmarks))?;
        let all_digits = (2 << self.shape.side()) - 2;
        grid.set_layer(Layer::Struck, allowed.iter().map(|set| ((all_digits & !set) >> 1) as u16));
        for (cell, set) in allowed.iter().enumerate() {
            grid.set(cell, if set.is_power_of_two() { set.trailing_zeros() as u8 } else { 0 });
        }
        Ok(grid)
    }
}

/// The cells that have the number 1, then those that have 2, and so on.
fn cells_by_number(numbers: impl Iterator<Item = u16>) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (cell, number) in numbers.map(usize::from).enumerate().filter(|&(_, number)| number > 0) {
        groups.resize(groups.len().max(number), Vec::new());
        groups[number - 1].push(cell);
    }
    groups
}

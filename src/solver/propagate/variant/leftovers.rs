//! The sums that a row, a box or several of them leave over.
//!
//! At 9x9 the digits of a unit add up to 45. Take away the cages that lie inside it, and the cells
//! that are left have a known sum too. Players call those *innies*. Or take away every cage that
//! touches it, and the cells that stick out have a known sum: the *outies*. The same goes for several
//! units that do not overlap.

use super::cell_set::CellSet;

/// Up to this many boxes, every set of them is tried. Above, only those that follow each other.
const MOST_BOXES_TO_COMBINE: usize = 9;

/// The digits in `added`, less those in `subtracted`, come to `total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation<const WORDS: usize> {
    pub(super) added: CellSet<WORDS>,
    pub(super) subtracted: CellSet<WORDS>,
    pub(super) total: i32,
}

/// A cage's cells, and their sum.
type Cage<const WORDS: usize> = (CellSet<WORDS>, i32);

/// The equation of each cage, and those of the leftovers, each once and the shortest first. `units`
/// starts with the rows, the columns and the boxes.
pub(super) fn equations<const WORDS: usize>(
    side: usize,
    units: &[CellSet<WORDS>],
    cages: &[Cage<WORDS>],
) -> Vec<Equation<WORDS>> {
    if cages.is_empty() {
        return Vec::new();
    }
    let of_cage =
        |&(added, total): &Cage<WORDS>| Equation { added, subtracted: CellSet::EMPTY, total };
    let mut all: Vec<Equation<WORDS>> = cages.iter().map(of_cage).collect();
    for area in areas(side, units) {
        let whole = of_cage(&(area, area.size() as i32 * (side as i32 + 1) / 2));
        all.extend([
            whole.without(cages, |_, outside| outside == 0),
            whole.without(cages, |inside, _| inside > 0),
            whole.without(cages, |inside, outside| outside < inside),
        ]);
    }
    all.retain(|one| one.size() as usize <= side);
    all.sort_by_cached_key(|&one| (one.size(), one));
    all.dedup();
    all
}

/// The sets of cells that are made of whole units with no overlap.
fn areas<const WORDS: usize>(side: usize, units: &[CellSet<WORDS>]) -> Vec<CellSet<WORDS>> {
    let mut areas = units.to_vec();
    let (lines, boxes) = units[..3 * side].split_at(2 * side);
    let combines_boxes = side <= MOST_BOXES_TO_COMBINE;
    for alike in lines.chunks(side).chain((!combines_boxes).then_some(boxes)) {
        let runs = (2..=side).flat_map(|length| alike.windows(length));
        areas.extend(runs.map(|run| run.iter().fold(CellSet::EMPTY, |area, &unit| area | unit)));
    }
    if combines_boxes {
        let mut sets = vec![CellSet::EMPTY];
        for &one in boxes {
            sets.extend(Vec::from_iter(sets.iter().map(|&set| set | one)));
        }
        areas.extend(sets);
    }
    areas
}

impl<const WORDS: usize> Equation<WORDS> {
    pub(super) fn size(self) -> u32 {
        (self.added | self.subtracted).size()
    }

    /// Subtracts the equations of some cages from that of an area. `is_taken` chooses them by how
    /// many cells they have inside the area and outside it.
    fn without(mut self, cages: &[Cage<WORDS>], is_taken: impl Fn(u32, u32) -> bool) -> Self {
        let area = self.added;
        for &(cage, sum) in cages {
            if is_taken((cage & area).size(), (cage - area).size()) {
                self.added -= cage;
                self.subtracted |= cage - area;
                self.total -= sum;
            }
        }
        // An equation is the same with its sides swapped, so one of the two forms is chosen.
        match self.added < self.subtracted {
            true => Self { added: self.subtracted, subtracted: self.added, total: -self.total },
            false => self,
        }
    }
}

//! Which cells must differ. Solvers get their tables of units and peers from here.

use std::sync::OnceLock;

use super::{MAX_SIDE, Shape};

/// The rules of a puzzle, as a list of groups of cells that must all differ.
///
/// That one form describes rows, columns and boxes, and also diagonals, irregular regions and the
/// cages of Killer Sudoku. The other fields are worked out from the groups.
pub(crate) struct Rules {
    pub(crate) shape: Shape,
    pub(crate) groups: Vec<CellGroup>,
    /// For each cell, the groups that it is in, in their order.
    pub(crate) memberships: Vec<Vec<Membership>>,
    /// For each cell, its *peers*: the other cells that share a group with it, in rising order.
    pub(crate) peers: Vec<Vec<usize>>,
    pub(crate) intersections: Vec<Intersection>,
}

/// Cells that must all hold different digits.
pub(crate) struct CellGroup {
    pub(crate) cells: Vec<usize>,
    /// What those digits must add up to, if anything.
    pub(crate) sum: Option<u32>,
}

/// A cell's place in a group: it is `groups[group].cells[place]`.
#[derive(Clone, Copy)]
pub(crate) struct Membership {
    pub(crate) group: usize,
    pub(crate) place: usize,
}

/// Two units that share more than one cell, as a row and a box do.
pub(crate) struct Intersection {
    /// The indices of the two among the groups, in rising order.
    pub(crate) units: [usize; 2],
    pub(crate) shared: Vec<usize>,
    /// The other cells of each.
    pub(crate) rests: [Vec<usize>; 2],
}

impl Rules {
    /// The usual rules. The groups are the rows, then the columns, then the boxes.
    pub(crate) fn classic(shape: Shape) -> &'static Self {
        const BOX_SIZES: usize = MAX_SIDE / 2 + 1;
        static KNOWN: [[OnceLock<Rules>; BOX_SIZES]; BOX_SIZES] =
            [const { [const { OnceLock::new() }; BOX_SIZES] }; BOX_SIZES];
        KNOWN[shape.box_rows()][shape.box_columns()].get_or_init(|| {
            let side = shape.side();
            let group = |index: usize| {
                let is_member = |&cell: &usize| shape.units(cell)[index / side] == index % side;
                CellGroup { cells: (0..shape.cells()).filter(is_member).collect(), sum: None }
            };
            Self::new(shape, (0..3 * side).map(group).collect())
        })
    }

    fn new(shape: Shape, groups: Vec<CellGroup>) -> Self {
        let mut memberships = vec![Vec::new(); shape.cells()];
        let mut peers = vec![Vec::new(); shape.cells()];
        for (group, CellGroup { cells, .. }) in groups.iter().enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                memberships[cell].push(Membership { group, place });
                peers[cell].extend(cells.iter().filter(|&&other| other != cell));
            }
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        let mut rules = Self { shape, groups, memberships, peers, intersections: Vec::new() };
        let pairs = rules.units().flat_map(|a| rules.units().map(move |b| [a, b]));
        let pairs = pairs.filter(|[a, b]| a.0 < b.0);
        rules.intersections = pairs.filter_map(Intersection::of).collect();
        rules
    }

    /// The *units*, each with its index among the groups. A unit is a group with as many cells as
    /// there are digits, so it holds every digit once.
    pub(crate) fn units(&self) -> impl Iterator<Item = (usize, &[usize])> {
        let cells = self.groups.iter().map(|group| &group.cells[..]).enumerate();
        cells.filter(|(_, cells)| cells.len() == self.shape.side())
    }

    pub(crate) fn are_peers(&self, a: usize, b: usize) -> bool {
        self.peers[a].binary_search(&b).is_ok()
    }

    /// A cell's row, column and box, for a solver whose tables have room for just those.
    ///
    /// # Panics
    /// If the cell is under any other rule.
    #[inline]
    pub(crate) fn classic_memberships(&self, cell: usize) -> [Membership; 3] {
        debug_assert!(
            self.memberships[cell].iter().all(|own| self.groups[own.group].sum.is_none())
        );
        self.memberships[cell][..].try_into().expect("classic rules put a cell in three groups")
    }
}

impl Intersection {
    fn of([(first, a), (second, b)]: [(usize, &[usize]); 2]) -> Option<Self> {
        let (shared, rest_of_a): (Vec<usize>, _) = a.iter().partition(|cell| b.contains(cell));
        let rest_of_b = b.iter().copied().filter(|cell| !a.contains(cell)).collect();
        let rests = [rest_of_a, rest_of_b];
        (shared.len() > 1).then_some(Self { units: [first, second], shared, rests })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_classic_cell_has_20_peers_and_each_box_meets_6_lines() {
        let rules = Rules::classic(Shape::NINE);
        assert!(rules.peers.iter().all(|peers| peers.len() == 20));
        assert_eq!((rules.units().count(), rules.intersections.len()), (27, 54));
        let places = rules.classic_memberships(41).map(|own| (own.group, own.place));
        assert_eq!(places, [(4, 5), (9 + 5, 4), (18 + 4, 5)]);
    }

    #[test]
    fn a_cage_makes_peers_but_only_a_group_of_full_size_is_a_unit() {
        let groups = [(vec![0, 1, 4, 5], None), (vec![0, 5, 10, 15], None), (vec![5, 6], Some(3))];
        let groups = groups.map(|(cells, sum)| CellGroup { cells, sum });
        let rules = Rules::new(Shape::with_side(4).unwrap(), groups.into());
        assert_eq!(rules.peers[5], [0, 1, 4, 6, 10, 15]);
        assert!(rules.units().map(|unit| unit.0).eq([0, 1]));
        let [only] = &rules.intersections[..] else { panic!("the box meets the diagonal alone") };
        assert_eq!((&only.shared, &only.rests), (&vec![0, 5], &[vec![1, 4], vec![10, 15]]));
    }
}

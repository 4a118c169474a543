//! Which cells must differ. Solvers get their tables of units and peers from here.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::groups::{self, CellGroup};
use super::{GridRef, MAX_SIDE, Rule, RuleSet, Shape};

/// The rules of a puzzle, as a list of groups of cells that must all differ.
///
/// That one form describes rows, columns and boxes, and also diagonals, irregular regions and the
/// cages of Killer Sudoku. The other fields are worked out from the groups.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) shape: Shape,
    /// The rows, then the columns, then the boxes or regions, and then any others.
    pub(crate) groups: Vec<CellGroup>,
    /// For each cell, the groups that it is in, in their order.
    pub(crate) memberships: Vec<Vec<Membership>>,
    /// For each cell, its *peers*: the other cells that share a group with it, in rising order.
    pub(crate) peers: Vec<Vec<usize>>,
    intersections: OnceLock<Vec<Intersection>>,
}

/// A cell's place in a group: it is `groups[group].cells[place]`.
#[derive(Clone, Copy)]
pub(crate) struct Membership {
    pub(crate) group: usize,
    pub(crate) place: usize,
}

/// Two units that share more than one cell, as a row and a box do.
#[derive(Clone)]
pub(crate) struct Intersection {
    /// The indices of the two among the groups, in rising order.
    pub(crate) units: [usize; 2],
    pub(crate) shared: Vec<usize>,
    /// The other cells of each.
    pub(crate) rests: [Vec<usize>; 2],
}

impl Rules {
    /// The rules of a puzzle. They are worked out only once, unless it has regions or cages.
    pub(crate) fn of(puzzle: GridRef<'_>) -> Cow<'static, Self> {
        match Self::groups_of(puzzle) {
            Cow::Borrowed(_) => Cow::Borrowed(Self::fixed(puzzle.shape())),
            Cow::Owned(groups) => Cow::Owned(Self::new(puzzle.shape(), groups)),
        }
    }

    /// Only the groups of those rules, which are quicker to list.
    pub(crate) fn groups_of(puzzle: GridRef<'_>) -> Cow<'static, [CellGroup]> {
        let mut all = Cow::from(&Self::fixed(puzzle.shape()).groups[..]);
        if Self::differ_by_puzzle(puzzle.shape()) {
            groups::add_own(all.to_mut(), puzzle);
        }
        all
    }

    /// Whether two puzzles of that shape can have different groups.
    pub(crate) fn differ_by_puzzle(shape: Shape) -> bool {
        shape.rules().has(Rule::Jigsaw) || shape.rules().has(Rule::Killer)
    }

    /// The rules, for code that knows only rows, columns and boxes.
    ///
    /// # Panics
    /// If the shape has any other rule.
    pub(crate) fn classic(shape: Shape) -> &'static Self {
        assert!(shape.is_classic(), "this assumes classic rules, and got {}", shape.rules());
        Self::fixed(shape)
    }

    /// The rules of a shape, apart from any regions and cages.
    pub(crate) fn fixed(shape: Shape) -> &'static Self {
        const BOX_SIZES: usize = MAX_SIDE / 2 + 1;
        type BySet = [OnceLock<Box<Rules>>; RuleSet::FIXED_SETS];
        static KNOWN: [[BySet; BOX_SIZES]; BOX_SIZES] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        KNOWN[shape.box_rows()][shape.box_columns()][shape.rules().fixed_index()]
            .get_or_init(|| Box::new(Self::new(shape.with_fixed_rules(), groups::fixed(shape))))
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
        Self { shape, groups, memberships, peers, intersections: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn intersections(&self) -> &[Intersection] {
        self.intersections.get_or_init(|| {
            let pairs = self.units().flat_map(|a| self.units().map(move |b| [a, b]));
            pairs.filter(|[a, b]| a.0 < b.0).filter_map(Intersection::of).collect()
        })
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
        assert_eq!((rules.units().count(), rules.intersections().len()), (27, 54));
        let places = rules.classic_memberships(41).map(|own| (own.group, own.place));
        assert_eq!(places, [(4, 5), (9 + 5, 4), (18 + 4, 5)]);
    }

    #[test]
    fn a_cage_makes_peers_but_only_a_group_of_full_size_is_a_unit() {
        let groups = [(vec![0, 1, 4, 5], None), (vec![0, 5, 10, 15], None), (vec![5, 6], Some(3))];
        let groups = groups.map(|(cells, sum)| CellGroup { cells, sum, rule: None });
        let rules = Rules::new(Shape::with_side(4).unwrap(), groups.into());
        assert_eq!(rules.peers[5], [0, 1, 4, 6, 10, 15]);
        assert!(rules.units().map(|unit| unit.0).eq([0, 1]));
        let [only] = rules.intersections() else { panic!("the box meets the diagonal alone") };
        assert_eq!((&only.shared, &only.rests), (&vec![0, 5], &[vec![1, 4], vec![10, 15]]));
    }
}

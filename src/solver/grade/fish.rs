//! Some rows that have a digit in only as many columns keep it from the rest of those columns, and
//! the other way round. Two make an X-wing, three a swordfish and four a jellyfish.

use super::pencil::{Pencil, Reason};
use super::sets::{Set, Sizes, for_each_tight_choice};
use crate::base::bits::ones;
use crate::grid::MAX_SIDE;

pub(super) fn apply(pencil: &mut impl Pencil, sizes: Sizes) {
    let rules = pencil.marks().rules;
    let side = rules.shape.side();
    // The first groups are the rows, and the next are the columns.
    for first in [0, side] {
        let lines = &rules.groups[first..first + side];
        let places: Vec<_> = lines
            .iter()
            .map(|line| pencil.marks().places_by_digit(&line.cells, Set::MAX))
            .collect();
        for digit in 0..side {
            let by_line = &mut [0; MAX_SIDE][..side];
            by_line.iter_mut().zip(&places).for_each(|(own, all)| *own = all[digit]);
            let open = by_line.iter().filter(|&&places| places != 0).count() as u32;
            for_each_tight_choice(by_line, sizes.within_half_of(open), |base, cover| {
                let covered =
                    |other: usize| ones(cover).map(move |place| lines[other].cells[place]);
                let others = ones(((1 << side) - 1) & !base).flat_map(covered);
                pencil.strike(others, 1 << digit, Reason::Fish { first, base, cover });
            });
        }
    }
}

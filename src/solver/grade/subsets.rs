//! Some cells of a unit with only as many candidates keep those digits from its other cells (naked).
//! Some digits with only as many places keep those cells from the other digits (hidden).

use super::pencil::{Pencil, Reason};
use super::sets::{Set, Sizes, for_each_tight_choice};
use crate::base::bits::ones;
use crate::grid::MAX_SIDE;

pub(super) fn apply_naked(pencil: &mut impl Pencil, sizes: Sizes) {
    for (unit, cells) in pencil.marks().rules.units() {
        let by_place = &mut [0; MAX_SIDE][..cells.len()];
        for (digits, &cell) in by_place.iter_mut().zip(cells) {
            *digits = pencil.marks().candidates[cell];
        }
        let open = by_place.iter().filter(|&&digits| digits != 0).count() as u32;
        for_each_tight_choice(by_place, sizes.within_half_of(open), |places, digits| {
            let others = ones(((1 << cells.len()) - 1) & !places).map(|place| cells[place]);
            pencil.strike(others, digits, Reason::NakedSubset { unit, places, digits });
        });
    }
}

pub(super) fn apply_hidden(pencil: &mut impl Pencil, sizes: Sizes) {
    for (unit, cells) in pencil.marks().rules.units() {
        let open = pencil.marks().candidates_in(cells).count_ones();
        for_each_hidden(pencil, cells, sizes.within_half_of(open), |pencil, digits, places| {
            let own = ones(places).map(|place| cells[place]);
            pencil.strike(own, !digits, Reason::HiddenSubset { unit, places, digits });
        });
    }
}

/// Strikes nothing, but places another digit where that would leave it one place in the unit.
pub(super) fn apply_hidden_directly(pencil: &mut impl Pencil, sizes: Sizes) {
    for (unit, cells) in pencil.marks().rules.units() {
        for_each_hidden(pencil, cells, sizes, |pencil, digits, places| {
            let others = ones(((1 << cells.len()) - 1) & !places).map(|place| cells[place]);
            for digit in ones(pencil.marks().once_in(others.clone())).map(|digit| 1 << digit) {
                if let Some(cell) =
                    others.clone().find(|&cell| pencil.marks().candidates[cell] & digit != 0)
                {
                    pencil.place(cell, digit, Reason::HiddenSubset { unit, places, digits });
                }
            }
        });
    }
}

/// Gives `each` the digits and the places of every hidden subset of a unit.
fn for_each_hidden<P: Pencil>(
    pencil: &mut P,
    cells: &[usize],
    sizes: Sizes,
    mut each: impl FnMut(&mut P, Set, Set),
) {
    // Most units have too few digits with few places, which is far quicker to see than the places.
    let mut more_than = [0; 5];
    for &cell in cells {
        let digits = pencil.marks().candidates[cell];
        let [a, b, c, d, _] = more_than.map(|seen| seen & digits);
        more_than.iter_mut().zip([digits, a, b, c, d]).for_each(|(seen, new)| *seen |= new);
    }
    let scarce = more_than[0] & !more_than[sizes.1 as usize];
    if scarce.count_ones() >= sizes.0 {
        let by_digit = &pencil.marks().places_by_digit(cells, scarce)[..cells.len()];
        for_each_tight_choice(by_digit, sizes, |digits, places| each(pencil, digits, places));
    }
}

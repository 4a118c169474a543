//! Some cells of a unit with only as many candidates keep those digits from its other cells (naked).
//! Some digits with only as many places keep those cells from the other digits (hidden).

use super::marks::Marks;
use super::sets::for_each_tight_choice;
use crate::base::bits::ones;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let mut has_changed = false;
    for (_, unit) in marks.rules.units() {
        let everywhere = (1 << unit.len()) - 1;
        let cells = |places| ones(places).map(|place| unit[place]);

        let digits_by_place: Vec<_> = unit.iter().map(|&cell| marks.candidates[cell]).collect();
        for_each_tight_choice(&digits_by_place, |places, digits| {
            has_changed |= marks.remove(cells(everywhere & !places), digits);
        });

        for_each_tight_choice(&marks.places_by_digit(unit)[..unit.len()], |digits, places| {
            has_changed |= marks.remove(cells(places), !digits);
        });
    }
    has_changed
}

//! Two passes that do not run in every round: a further rule, and the check of a full grid.

use super::planes::{Planes, box_of, cell_in, triads_of, turned};
use crate::solver::vector::Vector;

impl<V: Vector> Planes<V> {
    /// A triad has three cells. So if three digits have no place in its box outside it, it is
    /// *full*, and every digit that has another place in the box leaves it.
    #[inline(always)]
    pub(super) fn triad_pass(&mut self) {
        let none = V::zeroed();
        // For each digit, whether it has a place in several rows of the box, and in several columns.
        let mut is_split = [[none; 2]; 9];
        for in_box in 0..9 {
            // For the rows and then the columns, whether the digits that are confined to the triad
            // are odd in number, and whether they are at least two.
            let (mut odd, mut several) = ([none; 6], [none; 6]);
            for digit in 0..9 {
                let places = box_of(&self.digits[digit], in_box);
                let (rows, columns) = (triads_of(&places), triads_of(&turned(&places)));
                is_split[digit] = [
                    V::two_of(rows[0], rows[1], rows[2]),
                    V::two_of(columns[0], columns[1], columns[2]),
                ];
                unroll!(for triad in 0..6 {
                    let confined =
                        [rows, columns][triad / 3][triad % 3] & !is_split[digit][triad / 3];
                    several[triad] = several[triad] | odd[triad] & confined;
                    odd[triad] = odd[triad] ^ confined;
                });
            }
            for digit in 0..9 {
                let mut barred = [none; 6];
                unroll!(for triad in 0..6 {
                    barred[triad] = odd[triad] & several[triad] & is_split[digit][triad / 3];
                });
                unroll!(for place in 0..9 {
                    let plane = &mut self.digits[digit][cell_in(in_box, place)];
                    *plane = *plane & !(barred[place / 3] | barred[3 + place % 3]);
                });
            }
        }
    }

    /// The lanes where some row, column or box has no place for some digit. In any other lane, a
    /// grid with one candidate in each cell is a solution.
    #[inline(always)]
    pub(super) fn lacks_a_digit(&self) -> V {
        let mut has_all = !V::zeroed();
        for places in &self.digits[..9] {
            let mut columns = [V::zeroed(); 9];
            for band in places.as_chunks::<27>().0 {
                let (rows, _) = band.as_chunks::<9>();
                let triads = [triads_of(&rows[0]), triads_of(&rows[1]), triads_of(&rows[2])];
                unroll!(for index in 0..3 {
                    let [left, middle, right] = triads[index];
                    let in_box = V::any_of(triads[0][index], triads[1][index], triads[2][index]);
                    has_all = has_all & V::any_of(left, middle, right) & in_box;
                });
                unroll!(for column in 0..9 {
                    let in_band = V::any_of(rows[0][column], rows[1][column], rows[2][column]);
                    columns[column] = columns[column] | in_band;
                });
            }
            unroll!(for column in 0..9 {
                has_all = has_all & columns[column];
            });
        }
        !has_all
    }
}

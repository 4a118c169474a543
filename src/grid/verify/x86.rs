//! A quick way to accept the solution of a 9x9 puzzle, which is what nearly every check comes to.
//!
//! Each of the digits 1 to 8 becomes one bit of a byte, and 9 becomes none. Nine such bytes have an
//! odd count of every bit only if they hold each digit once.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

/// Whether a grid is known to solve a puzzle.
#[inline]
pub(super) fn accepts(solution: &[u8; 81], puzzle: &[u8; 81]) -> bool {
    // SAFETY: the function needs only SSSE3, which has just been found on this processor.
    is_x86_feature_detected!("ssse3") && unsafe { solves(solution, puzzle) }
}

#[target_feature(enable = "ssse3")]
fn solves(solution: &[u8; 81], puzzle: &[u8; 81]) -> bool {
    let none = _mm_setzero_si128();
    let (mut changed, mut least) = (none, _mm_set1_epi8(9));
    // The last block overlaps the one before it.
    for start in [0, 16, 32, 48, 64, 65] {
        let (values, givens) = (load(solution, start), load(puzzle, start));
        changed = _mm_or_si128(changed, _mm_min_epu8(givens, _mm_xor_si128(givens, values)));
        least = _mm_min_epu8(least, values);
    }
    let flaws = _mm_or_si128(changed, _mm_cmpeq_epi8(least, none));
    (_mm_movemask_epi8(_mm_cmpeq_epi8(flaws, none)) == 0xFFFF) & has_every_digit(solution)
}

#[inline]
fn load(cells: &[u8; 81], start: usize) -> __m128i {
    bytemuck::pod_read_unaligned(&cells[start..start + 16])
}

/// The grid must have no blank.
#[inline]
#[target_feature(enable = "ssse3")]
fn has_every_digit(cells: &[u8; 81]) -> bool {
    let bits = _mm_setr_epi8(0, 1, 2, 4, 8, 16, 32, 64, i8::MIN, 0, 0, 0, 0, 0, 0, 0);
    let (none, all) = (_mm_setzero_si128(), _mm_set1_epi8(-1));
    let mut rows = [none; 9];
    for (index, row) in rows.iter_mut().enumerate() {
        // Nine bytes at the top, and none below. The first row has no cells before it to load.
        let loaded = load(cells, (9 * index).saturating_sub(7));
        let own = if index == 0 { _mm_slli_si128::<7>(loaded) } else { loaded };
        *row = _mm_srli_si128::<7>(_mm_shuffle_epi8(bits, own));
    }
    let odd = |a, b, c| _mm_xor_si128(_mm_xor_si128(a, b), c);
    let is_whole = |bytes, wanted| _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, all)) & wanted == wanted;
    let bands = [0, 3, 6].map(|first| odd(rows[first], rows[first + 1], rows[first + 2]));
    let boxes = |band| odd(band, _mm_srli_si128::<1>(band), _mm_srli_si128::<2>(band));

    // Once the columns are right, 72 cells have a bit. A row needs eight to add up to 255, so each
    // has just eight, all different. The last row and the last band have what the others leave.
    let pack = |first: usize| {
        let sum = |row: usize| _mm_sad_epu8(rows[first + row], none);
        _mm_packs_epi32(_mm_packs_epi32(sum(0), sum(1)), _mm_packs_epi32(sum(2), sum(3)))
    };
    let sums = _mm_hadd_epi16(pack(0), pack(4));
    is_whole(odd(bands[0], bands[1], bands[2]), 0o777)
        & is_whole(_mm_and_si128(boxes(bands[0]), boxes(bands[1])), 0o111)
        & (_mm_movemask_epi8(_mm_cmpeq_epi16(sums, _mm_set1_epi16(255))) == 0xFFFF)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::grid::verify::first_conflict;
    use crate::grid::{Grid, Shape, Transform};

    #[test]
    fn it_accepts_just_the_full_grids_that_keep_the_givens_and_the_rules() {
        let (mut random, mut accepted) = (Random::new(1, 0), 0);
        for round in 0..20_000 {
            let transform = Transform::random(Shape::NINE, &mut random);
            let mut cells =
                transform.apply(Grid::shifted_rows(Shape::NINE).view()).to_grid9().unwrap().cells;
            let (a, b, line) = (random.below(9), random.below(9), random.below(9));
            // Each of these leaves some kinds of unit whole.
            match round % 5 {
                0 => cells.swap(9 * line + a, 9 * line + b),
                1 => cells.swap(9 * a + line, 9 * b + line),
                2 => (0..9).for_each(|row| cells.swap(9 * row + a, 9 * row + b)),
                3 => (0..9).for_each(|column| cells.swap(9 * a + column, 9 * b + column)),
                _ => cells[9 * line + a] = b as u8 + 1,
            }
            let is_valid = first_conflict(Shape::NINE, &cells).is_none();
            assert_eq!(accepts(&cells, &[0; 81]), is_valid, "{cells:?}");
            accepted += usize::from(is_valid);

            let (mut other, cell) = (cells, random.below(81));
            other[cell] = 0;
            assert!(!accepts(&other, &[0; 81]) && accepts(&cells, &other) == is_valid);
            other[cell] = cells[cell] % 9 + 1;
            assert!(!accepts(&cells, &other));
        }
        assert!((2000..8000).contains(&accepted));
    }
}

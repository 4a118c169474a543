//! When a randomised search starts again.
//!
//! An early mistake can cost a search millions of calls, and another random order may avoid it. Luby,
//! Sinclair and Zuckerman (1993) showed that tries of the lengths 1, 1, 2, 1, 1, 2, 4, … do nearly as
//! well as the best fixed length, which is not known beforehand. The tries grow without bound, so
//! one of them is long enough to prove that a puzzle has no solution.

/// The calls that each try may make. The unit is the number of cells, so that even the shortest try
/// could fill the board.
pub(super) fn schedule(cells: usize) -> impl Iterator<Item = u64> {
    (1..).map(move |number| luby(number).saturating_mul(cells as u64))
}

/// The sequence is two copies of its start, and then the next power of two.
fn luby(number: u64) -> u64 {
    let power = 1 << number.ilog2();
    if number == 2 * power - 1 { power } else { luby(number - (power - 1)) }
}

//! Forms at 4x4 and 6x6, which have few enough arrangements to try them all: 128 and 3,456.

use std::sync::OnceLock;

use crate::grid::transform::{IN_ORDER, Order};
use crate::grid::{GridRef, Shape, Transform};

pub(super) const MAX_SIDE: usize = 6;

type SmallCells = [u8; MAX_SIDE * MAX_SIDE];

/// The transform to the lexicographically least isomorph, with blanks before digits.
pub(super) fn least(grid: GridRef<'_>) -> Transform {
    let shape = grid.shape();
    let (mut best, mut least) = (None, [u8::MAX; MAX_SIDE * MAX_SIDE]);
    for transpose in [false, true] {
        if transpose && shape.box_rows() != shape.box_columns() {
            break;
        }
        for rows in orders(shape, shape.box_rows()) {
            for columns in orders(shape, shape.box_columns()) {
                if let Some(digits) = improve(&mut least, grid, transpose, [rows, columns]) {
                    let (rows, columns) = (*rows, *columns);
                    best = Some(Transform { shape, transpose, rows, columns, digits });
                }
            }
        }
    }
    best.expect("any grid is less than the first `least`")
}

/// Numbers the digits of an arrangement as they appear. If the result is less than `least` it takes
/// its place, and the numbering is returned.
fn improve(
    least: &mut SmallCells,
    grid: GridRef<'_>,
    transpose: bool,
    [rows, columns]: [&Order; 2],
) -> Option<Order> {
    let side = grid.shape().side();
    let (row_step, column_step) = if transpose { (1, side) } else { (side, 1) };
    let (mut labels, mut used, mut is_less) = ([0; MAX_SIDE + 1], 0, false);
    let mut label = |digit: usize| {
        if digit != 0 && labels[digit] == 0 {
            used += 1;
            labels[digit] = used;
        }
        labels[digit]
    };
    for (least_row, &row) in least.chunks_mut(side).zip(&rows[..side]) {
        for (least, &column) in least_row.iter_mut().zip(columns) {
            let from = usize::from(row) * row_step + usize::from(column) * column_step;
            let value = label(grid.cells()[from].into());
            if !is_less && value > *least {
                return None;
            }
            is_less |= value < *least;
            *least = value;
        }
    }
    let mut digits = IN_ORDER;
    (1..=side).for_each(|digit| digits[digit] = label(digit));
    is_less.then_some(digits)
}

/// All orders of a shape's lines that keep each group of that size together.
fn orders(shape: Shape, size: usize) -> &'static [Order] {
    static KNOWN: [[OnceLock<Vec<Order>>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];
    let side = shape.side();
    KNOWN[side / size - 2][size - 2].get_or_init(|| {
        let mut starts: Vec<Vec<usize>> = vec![Vec::new()];
        for place in 0..side {
            let may_follow = |start: &[usize], line: usize| {
                !start.contains(&line)
                    && (place % size == 0 || start[place - 1] / size == line / size)
            };
            let longer = |start: &Vec<usize>| {
                let lines = (0..side).filter(|&line| may_follow(start, line));
                lines.map(|line| [start, &[line][..]].concat()).collect::<Vec<_>>()
            };
            starts = starts.iter().flat_map(longer).collect();
        }
        let complete = |lines: &Vec<usize>| -> Order {
            std::array::from_fn(|place| *lines.get(place).unwrap_or(&place) as u8)
        };
        starts.iter().map(complete).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::random::Random;
    use crate::grid::Grid;
    use crate::solver::{Limits, solutions};

    /// The counts are those of Russell and Jarvis.
    #[test]
    fn full_grids_fall_into_2_classes_at_4x4_and_49_at_6x6() {
        // Relabelling fixes the first box, and reordering the rest of the first row and one cell.
        let six = format!("123456456...2.....{}", ".".repeat(18));
        let forms = |start: &str| {
            let (start, limits) = (start.parse::<Grid>().unwrap(), Limits::default());
            let grids = solutions(start.view(), &limits);
            grids.map(|grid| grid.unwrap().canonical()).collect::<HashSet<_>>().len()
        };
        assert_eq!([forms(&".".repeat(16)), forms(&six)], [2, 49]);
    }

    #[test]
    fn isomorphs_share_their_form() {
        let mut random = Random::new(3, 0);
        for boxes in [[2, 2], [2, 3], [3, 2]].repeat(30) {
            let shape = Shape::try_from(boxes).unwrap();
            let mut grid = Grid::shifted_rows(shape);
            (0..random.below(60)).for_each(|_| grid.set(random.below(shape.cells()), 0));
            let isomorph = Transform::random(shape, &mut random).apply(grid.view());
            assert_eq!(grid.canonical().unwrap(), isomorph.canonical().unwrap());
        }
    }
}

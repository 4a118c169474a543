//! Each rule, spelled out as groups of cells that must all differ.

use super::{GridRef, Rule, Shape};

/// Cells that must all hold different digits.
#[derive(Clone)]
pub(crate) struct CellGroup {
    pub(crate) cells: Vec<usize>,
    /// What those digits must add up to, if anything.
    pub(crate) sum: Option<u32>,
    /// The rule that it comes from. A row, a column and a box have none.
    pub(crate) rule: Option<Rule>,
}

impl CellGroup {
    fn new(rule: Option<Rule>, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { cells: cells.into_iter().collect(), sum: None, rule }
    }
}

/// The groups that all puzzles of a shape have: the rows, the columns, the boxes, and then those of
/// each rule that is the same for every puzzle.
pub(super) fn fixed(shape: Shape) -> Vec<CellGroup> {
    let side = shape.side();
    let unit = |index: usize| {
        let is_member = |&cell: &usize| shape.units(cell)[index / side] == index % side;
        CellGroup::new(None, (0..shape.cells()).filter(is_member))
    };
    let of_rule = |rule: Rule| {
        let all = match rule {
            Rule::Diagonal => diagonals(side),
            Rule::Windoku => windows(shape),
            Rule::Disjoint => places_in_boxes(shape),
            Rule::AntiKnight => pairs(side, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
            // A king's other moves stay within a row or a column.
            Rule::AntiKing => pairs(side, &[(1, -1), (1, 1)]),
            Rule::Jigsaw | Rule::Killer | Rule::Pencilmarks => Vec::new(),
        };
        all.into_iter().map(move |cells| CellGroup::new(Some(rule), cells))
    };
    (0..3 * side).map(unit).chain(shape.rules().iter().flat_map(of_rule)).collect()
}

/// Puts a puzzle's own regions in the place of the boxes, and adds its cages.
pub(super) fn add_own(groups: &mut Vec<CellGroup>, puzzle: GridRef<'_>) {
    let side = puzzle.shape().side();
    if puzzle.shape().rules().has(Rule::Jigsaw) {
        let boxes = &mut groups[2 * side..3 * side];
        boxes.fill(CellGroup::new(Some(Rule::Jigsaw), []));
        for (cell, region) in puzzle.regions().into_iter().enumerate() {
            boxes[region].cells.push(cell);
        }
    }
    let cages = puzzle.cages().into_iter();
    groups.extend(cages.map(|cage| CellGroup {
        cells: cage.cells,
        sum: cage.sum,
        rule: Some(Rule::Killer),
    }));
}

fn diagonals(side: usize) -> Vec<Vec<usize>> {
    let falling = (0..side).map(|row| row * side + row);
    let rising = (0..side).map(|row| row * side + side - 1 - row);
    vec![falling.collect(), rising.collect()]
}

/// At 9x9 they start in the second and the sixth row and column.
fn windows(shape: Shape) -> Vec<Vec<usize>> {
    let (side, width) = (shape.side(), shape.box_rows());
    let starts = || (1..side - width).step_by(width + 1);
    let corners = starts().flat_map(|top| starts().map(move |left| top * side + left));
    let window = |corner| (0..side).map(|place| corner + shape.box_cell(0, place)).collect();
    corners.map(window).collect()
}

fn places_in_boxes(shape: Shape) -> Vec<Vec<usize>> {
    let all = || 0..shape.side();
    all().map(|place| all().map(|index| shape.box_cell(index, place)).collect()).collect()
}

/// Every two cells that are one of those moves apart. A move is so many rows down and columns across.
fn pairs(side: usize, moves: &[(usize, isize)]) -> Vec<Vec<usize>> {
    let pair = |cell: usize, (down, across): (usize, isize)| {
        let (row, column) = (cell / side + down, (cell % side).checked_add_signed(across)?);
        (row < side && column < side).then(|| vec![cell, row * side + column])
    };
    (0..side * side).flat_map(|cell| moves.iter().filter_map(move |&one| pair(cell, one))).collect()
}

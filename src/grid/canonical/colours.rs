//! Colouring the lines of a grid by how they sit among its givens, and sorting it by those colours.

use std::array::from_fn;

use crate::grid::transform::{IN_ORDER, Order};
use crate::grid::{Grid, Grid9, Shape, Transform};

/// Rows are lines 0 to 8 and columns lines 9 to 17; lines `3g..3g + 3` are a band or a stack.
const LINES: usize = 18;

/// An isomorph of a grid, and the transform that leads to it.
#[derive(Clone, Copy)]
pub(super) struct Canonical {
    pub(super) form: Grid9,
    pub(super) transform: Transform,
}

impl Canonical {
    /// The line of the form that a line of the grid becomes.
    pub(super) fn place_of(&self, line: usize) -> usize {
        let Transform { transpose, rows, columns, .. } = &self.transform;
        let axis = usize::from((line >= 9) != *transpose);
        9 * axis
            + [rows, columns][axis]
                .iter()
                .take_while(|&&from| usize::from(from) != line % 9)
                .count()
    }
}

#[derive(Clone, Copy, Default)]
struct Given {
    row: u8,
    /// The column's line: 9 to 17.
    column: u8,
    in_box: u8,
    digit: u8,
    /// Anything else about the cell that all isomorphs agree on.
    mark: u32,
}

const PLACES: [Given; 81] = {
    let (mut places, mut cell) =
        ([Given { row: 0, column: 0, in_box: 0, digit: 0, mark: 0 }; 81], 0);
    while cell < 81 {
        let [row, column, in_box] = Shape::NINE.units(cell);
        (places[cell].row, places[cell].column) = (row as u8, 9 + column as u8);
        places[cell].in_box = in_box as u8;
        cell += 1;
    }
    places
};

#[derive(Clone, Copy, Default)]
pub(super) struct Colours {
    lines: [u64; LINES],
    digits: [u64; 10],
}

impl Colours {
    /// Gives a line a colour of its own.
    pub(super) fn single_out(mut self, line: usize) -> Self {
        self.lines[line] = mix(!self.lines[line]);
        self
    }

    fn groups(&self) -> [u64; 6] {
        from_fn(|group| sum(&self.lines[3 * group..][..3]))
    }

    /// The least colour that several lines share, and the number of pairs of lines that tie.
    fn ties(&self) -> (u64, usize) {
        let (mut least, mut pairs) = (u64::MAX, 0);
        for (index, &colour) in self.lines.iter().enumerate() {
            let equal = self.lines[..index].iter().filter(|&&other| other == colour).count();
            least = if equal > 0 { least.min(colour) } else { least };
            pairs += equal;
        }
        (least, pairs)
    }
}

fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

/// Addition ignores order, which is what makes a colour the same in every isomorph.
fn sum(values: &[u64]) -> u64 {
    values.iter().fold(0, |sum, &value| sum.wrapping_add(value))
}

pub(super) struct Painter<'a> {
    grid: &'a Grid9,
    givens: [Given; 81],
    count: usize,
}

impl<'a> Painter<'a> {
    pub(super) fn new(grid: &'a Grid9) -> Self {
        let mut painter = Self { grid, givens: [Given::default(); 81], count: 0 };
        for (cell, &digit) in grid.cells.iter().enumerate() {
            // Written always and kept sometimes, because a branch here would be a coin toss.
            painter.givens[painter.count] = Given { digit, ..PLACES[cell] };
            painter.count += usize::from(digit != 0);
        }
        if painter.count == 81 && grid.conflict().is_none() {
            painter.mark_cycles();
        }
        painter
    }

    /// Refines until that tells no more lines apart. Returns the least colour that some still share.
    pub(super) fn settle(&self, colours: &mut Colours) -> Option<u64> {
        // One round alone only counts givens, and seldom tells all the lines apart.
        *colours = self.refine(colours);
        let mut before = usize::MAX;
        loop {
            *colours = self.refine(colours);
            match colours.ties() {
                (_, 0) => return None,
                (tied, pairs) if pairs >= before => return Some(tied),
                (_, pairs) => before = pairs,
            }
        }
    }

    /// The lines of one colour, without those that are the twin of an earlier one.
    pub(super) fn rivals(&self, colours: &Colours, tied: u64) -> impl Iterator<Item = usize> {
        let members = move || (0..LINES).filter(move |&line| colours.lines[line] == tied);
        let has_twin =
            move |line| members().any(|other| other < line && self.are_twins(other, line));
        members().filter(move |&line| !has_twin(line))
    }

    /// Recolours every line and digit by the colours of what it touches.
    fn refine(&self, colours: &Colours) -> Colours {
        let (mut next, mut boxes) = (*colours, [0_u64; 9]);
        for given in &self.givens[..self.count] {
            let [row, column, digit] = [given.row, given.column, given.digit].map(usize::from);
            let place = colours.lines[row].wrapping_add(colours.lines[column]);
            let colour = mix(place ^ colours.digits[digit] ^ u64::from(given.mark));
            next.lines[row] = next.lines[row].wrapping_add(colour);
            next.lines[column] = next.lines[column].wrapping_add(colour);
            next.digits[digit] = next.digits[digit].wrapping_add(colour);
            let in_box = &mut boxes[usize::from(given.in_box)];
            *in_box = in_box.wrapping_add(colour);
        }
        let (boxes, lines) = (boxes.map(mix), next.lines.map(mix));
        let groups: [u64; 6] = from_fn(|group| {
            let (first, step) = if group < 3 { (3 * group, 1) } else { (group - 3, 3) };
            let crossed = sum(&[boxes[first], boxes[first + step], boxes[first + 2 * step]]);
            mix(sum(&lines[3 * group..][..3]) ^ crossed.rotate_left(21))
        });
        let axes = [mix(sum(&groups[..3])), mix(sum(&groups[3..]))];
        Colours {
            lines: from_fn(|line| mix(lines[line] ^ groups[line / 3] ^ axes[line / 9])),
            digits: next.digits.map(|colour| mix(colour).rotate_left(43)),
        }
    }

    /// All lines of a solution grid look alike to `refine`, so each cell is marked with the lengths
    /// of the cycles that it forms with the neighbouring lines of its band and stack.
    fn mark_cycles(&mut self) {
        for line in 0..LINES {
            let other = line - line % 3 + (line + 1) % 3;
            let (digits, others) = (self.line(line), self.line(other));
            let mut partner = [0; 10];
            digits.iter().zip(others).for_each(|(&a, b)| partner[usize::from(a)] = b);
            let next = |digit: &u8| Some(partner[usize::from(*digit)]);
            for (place, start) in digits.into_iter().enumerate() {
                let cycle = std::iter::successors(next(&start), next).take_while(|&d| d != start);
                let mark = 1 << (3 * cycle.count());
                self.givens[cell_of(line, place)].mark += mark;
                self.givens[cell_of(other, place)].mark += mark;
            }
        }
    }

    fn line(&self, line: usize) -> [u8; 9] {
        from_fn(|place| self.grid.cells[cell_of(line, place)])
    }

    /// Whether exchanging two lines, with their bands if need be, leaves the grid as it is. Only
    /// one of them need then be tried, which keeps nearly empty grids quick.
    fn are_twins(&self, a: usize, b: usize) -> bool {
        let group = |line: usize| {
            let mut lines: [_; 3] = from_fn(|index| self.line(line - line % 3 + index));
            lines.sort_unstable();
            lines
        };
        a / 9 == b / 9 && self.line(a) == self.line(b) && group(a) == group(b)
    }

    /// Sorts axes, groups and lines by colour, then numbers the digits as they appear.
    pub(super) fn arrange(&self, colours: &Colours) -> Canonical {
        let groups = colours.groups();
        let rank = |three: &[u64], index: usize| {
            (0..3).filter(|&other| (three[other], other) < (three[index], index)).count()
        };
        let order = |axis: usize| -> Order {
            let mut order = IN_ORDER;
            for line in 0..9 {
                let group = rank(&groups[3 * axis..], line / 3);
                let place = rank(&colours.lines[9 * axis + line - line % 3..], line % 3);
                order[3 * group + place] = line as u8;
            }
            order
        };
        let transpose = sum(&groups[3..]) < sum(&groups[..3]);
        let (rows, columns) = (order(usize::from(transpose)), order(usize::from(!transpose)));
        let shape = Shape::NINE;
        let mut transform = Transform { shape, transpose, rows, columns, digits: IN_ORDER };
        let mut form = Grid { shape, cells: [0; 81] };
        transform.apply_into(self.grid.view(), form.view_mut());

        // Digits that never appear come last.
        let mut first_seen: [usize; 10] = from_fn(|digit| 81 + digit);
        for (cell, &digit) in form.cells.iter().enumerate().rev() {
            first_seen[usize::from(digit)] = cell;
        }
        for digit in 1..=9 {
            let earlier = first_seen[1..].iter().filter(|&&seen| seen < first_seen[digit]).count();
            transform.digits[digit] = earlier as u8 + 1;
        }
        form.cells = form.cells.map(|digit| transform.digits[usize::from(digit)]);
        Canonical { form, transform }
    }
}

fn cell_of(line: usize, place: usize) -> usize {
    if line < 9 { 9 * line + place } else { 9 * place + line - 9 }
}

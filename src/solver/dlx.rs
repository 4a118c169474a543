//! Exact cover with dancing links (Knuth's Algorithm X).
//!
//! A *column* is a constraint: a cell to fill, or a digit that a row, column or box lacks. An
//! *option* puts one digit in one cell, and so meets four constraints. The givens are applied
//! while the matrix is built, which leaves out the constraints and options that they settle.

use std::ops::ControlFlow::{Break, Continue};

use super::search::{Flow, Search};
use super::{Answer, Limits, Solver};
use crate::grid::{GridMut, GridRef, Membership, Rules};

/// The head of the list of open columns. Column `c` has the header node `c + 1`.
const ROOT: usize = 0;

#[derive(Clone, Copy)]
struct Link {
    up: u32,
    down: u32,
    header: u32,
}

#[derive(Clone, Copy)]
struct Header {
    left: u32,
    right: u32,
    size: u32,
}

/// The matrix. Its buffers are kept from one puzzle to the next.
#[derive(Default)]
pub(super) struct Dlx {
    headers: Vec<Header>,
    /// The headers' nodes, then four nodes an option, starting at a multiple of four.
    nodes: Vec<Link>,
    /// The cell and the digit of the option whose nodes start at four times the index.
    options: Vec<(usize, u8)>,
    chosen: Vec<usize>,
    settled: Vec<bool>,
}

impl Solver for Dlx {
    fn solve(&mut self, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        let mut search = Search::new(limits, 64);
        self.build(grid.view());
        let (Continue(()) | Break(())) = self.search(&mut search, &mut grid);
        search.answer(None)
    }
}

impl Dlx {
    fn search(&mut self, search: &mut Search<'_>, grid: &mut GridMut<'_>) -> Flow {
        let Some(column) = self.smallest_column() else {
            let placed = self.chosen.iter().map(|node| self.options[node / 4]);
            return search.found(|| placed.for_each(|(cell, digit)| grid.set(cell, digit)));
        };
        self.cover(column);
        let mut node = self.nodes[column].down as usize;
        while node != column {
            search.descend()?;
            self.chosen.push(node);
            siblings(node).for_each(|other| self.cover(self.nodes[other].header as usize));
            self.search(search, grid)?;
            siblings(node).rev().for_each(|other| self.uncover(self.nodes[other].header as usize));
            self.chosen.pop();
            search.ascend();
            node = self.nodes[node].down as usize;
        }
        self.uncover(column);
        Continue(())
    }

    /// The first column with the fewest options. One option is taken as soon as it is seen, since
    /// a forced move never enlarges the tree.
    fn smallest_column(&self) -> Option<usize> {
        let (mut best, mut fewest) = (None, u32::MAX);
        let mut column = self.headers[ROOT].right as usize;
        while column != ROOT && fewest > 1 {
            let Header { right, size, .. } = self.headers[column];
            if size < fewest {
                (best, fewest) = (Some(column), size);
            }
            column = right as usize;
        }
        best
    }

    fn cover(&mut self, column: usize) {
        let Header { left, right, .. } = self.headers[column];
        self.headers[left as usize].right = right;
        self.headers[right as usize].left = left;
        let mut node = self.nodes[column].down as usize;
        while node != column {
            for other in siblings(node) {
                let Link { up, down, header } = self.nodes[other];
                self.nodes[up as usize].down = down;
                self.nodes[down as usize].up = up;
                self.headers[header as usize].size -= 1;
            }
            node = self.nodes[node].down as usize;
        }
    }

    /// A removed node still points at its old neighbours, which is all that its return needs.
    fn uncover(&mut self, column: usize) {
        let mut node = self.nodes[column].up as usize;
        while node != column {
            siblings(node).for_each(|other| self.link(other));
            node = self.nodes[node].up as usize;
        }
        let Header { left, right, .. } = self.headers[column];
        self.headers[left as usize].right = column as u32;
        self.headers[right as usize].left = column as u32;
    }

    fn link(&mut self, node: usize) {
        let Link { up, down, header } = self.nodes[node];
        self.nodes[up as usize].down = node as u32;
        self.nodes[down as usize].up = node as u32;
        self.headers[header as usize].size += 1;
    }

    fn build(&mut self, grid: GridRef<'_>) {
        let rules = Rules::classic(grid.shape());
        let (side, cells) = (rules.shape.side(), rules.shape.cells());
        let columns_of = |cell: usize, units: [Membership; 3], digit: u8| {
            let lacking = |kind: usize| cells + units[kind].group * side + usize::from(digit);
            [cell + 1, lacking(0), lacking(1), lacking(2)]
        };
        // Three spare headers round the count up to a multiple of four.
        let count = 4 * cells as u32 + 4;
        self.nodes.clear();
        self.nodes.extend((0..count).map(|node| Link { up: node, down: node, header: node }));
        self.headers.clear();
        self.headers.resize(count as usize, Header { left: 0, right: 0, size: 0 });
        self.options.clear();
        self.options.resize(count as usize / 4, (0, 0));
        self.chosen.clear();
        self.settled.clear();
        self.settled.resize(count as usize, false);

        for (cell, &digit) in grid.cells().iter().enumerate().filter(|given| *given.1 != 0) {
            for column in columns_of(cell, rules.classic_memberships(cell), digit) {
                self.settled[column] = true;
            }
        }
        for column in (1..=4 * cells).filter(|&column| !self.settled[column]) {
            let last = std::mem::replace(&mut self.headers[ROOT].left, column as u32);
            self.headers[last as usize].right = column as u32;
            self.headers[column].left = last;
        }
        for cell in (0..cells).filter(|&cell| grid.cells()[cell] == 0) {
            let units = rules.classic_memberships(cell);
            for digit in 1..=side as u8 {
                let columns = columns_of(cell, units, digit);
                if !columns.iter().any(|&column| self.settled[column]) {
                    self.options.push((cell, digit));
                    for header in columns.map(|column| column as u32) {
                        self.nodes.push(Link {
                            up: self.nodes[header as usize].up,
                            down: header,
                            header,
                        });
                        self.link(self.nodes.len() - 1);
                    }
                }
            }
        }
    }
}

/// The other three nodes of an option. They are adjacent, so no sideways links are stored.
fn siblings(node: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..4).map(move |step| node ^ step)
}

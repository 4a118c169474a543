//! The structure of a JSON document, with only the first members of each container.

use crate::base::error::Error;
use crate::grid::Shape;
use crate::input::container::Reader;
use crate::input::detect::DetectOptions;
use crate::input::records::json::members::{
    has_rows_or_cells, is_container, is_entered, list_depth, unescape,
};
use crate::input::records::json::scanner::{Next, Scanner};

/// The most members of one container that the outline keeps.
const KEPT: usize = 256;
/// The most members of a container that are searched for its first grid.
const SEARCHED: u64 = 20_000;
/// Once the outline has this many nodes, only the outermost containers keep more members.
const MAX_NODES: usize = 50_000;
/// Text is kept only if it is short enough to be the name of a column.
const MAX_NAME: usize = 256;
/// A 25x25 grid with a deeply indented line for each cell is shorter than this.
const MAX_GRID_TEXT: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Node {
    /// Its key, or in a list its number from 1.
    pub(super) name: String,
    pub(super) offset: u64,
    pub(super) line: u64,
    /// Its first byte, which tells its type.
    pub(super) first: u8,
    pub(super) grid: Option<GridNode>,
    /// Its text, if it is a short string.
    pub(super) text: String,
    pub(super) members: Vec<Node>,
    /// The number of its members, including those that were not kept.
    pub(super) count: u64,
    pub(super) holds_grid: bool,
}

#[derive(Clone, Copy)]
pub(super) struct GridNode {
    pub(super) shape: Shape,
    pub(super) is_full: bool,
    pub(super) list_depth: usize,
}

impl Node {
    pub(super) fn is_list(&self) -> bool {
        self.first == b'[' && self.grid.is_none()
    }

    pub(super) fn is_object(&self) -> bool {
        self.first == b'{'
    }

    /// Whether its members may be columns: it is an object, or is `[[puzzles], [solutions]]`.
    pub(super) fn has_columns(&self) -> bool {
        let [a, b] = &self.members[..] else { return self.is_object() };
        let is_pair = a.grids(false) > 1 && a.grids(true) == 0 && b.grids(false) == 0;
        self.is_object() || (a.is_list() && b.is_list() && is_pair)
    }

    /// Its members that are full grids, or else those that are grids with blanks.
    pub(super) fn grid_members(&self, are_full: bool) -> impl Iterator<Item = &Self> {
        self.members.iter().filter(move |one| one.grid.is_some_and(|grid| grid.is_full == are_full))
    }

    pub(super) fn grids(&self, are_full: bool) -> usize {
        self.grid_members(are_full).count()
    }

    pub(super) fn member(&self, name: &str) -> Option<&Self> {
        self.members.iter().find(|member| member.name == name)
    }

    /// Calls `each` for every node from this one down, with the trail of nodes that leads to it.
    pub(super) fn walk<'a>(
        &'a self,
        trail: &mut Vec<&'a Self>,
        each: &mut impl FnMut(&[&'a Self]),
    ) {
        trail.push(self);
        each(trail);
        self.members.iter().for_each(|member| member.walk(trail, each));
        trail.pop();
    }
}

/// The document as a list of its values, and any error at which the outline ends.
pub(super) fn outline(reader: Reader<'_>, options: &DetectOptions<'_>) -> (Node, Option<Error>) {
    let mut outliner = Outliner { scanner: Scanner::new("", reader, 0, 1), options, nodes: 0 };
    let mut root = Node { first: b'[', ..Node::default() };
    let error = outliner.fill(&mut root, 0).err();
    (root, error)
}

struct Outliner<'a, 'b> {
    scanner: Scanner<'a>,
    options: &'b DetectOptions<'b>,
    nodes: usize,
}

impl Outliner<'_, '_> {
    fn fill(&mut self, container: &mut Node, depth: usize) -> Result<(), Error> {
        while let Next::Member(key) = self.scanner.step()? {
            container.count += 1;
            let has_room = container.members.len() < KEPT && (self.nodes < MAX_NODES || depth < 3);
            if !has_room && (container.holds_grid || container.count > SEARCHED) {
                self.scanner.skip()?;
                continue;
            }
            let name = key.unwrap_or_else(|| container.count.to_string());
            let Scanner { offset, line, .. } = self.scanner;
            let mut node =
                Node { name, offset, line, first: self.scanner.first_byte(), ..Node::default() };
            let (before, read) = (self.nodes, self.read(&mut node, depth));
            container.holds_grid |= node.holds_grid;
            if has_room || node.holds_grid {
                container.members.push(node);
                self.nodes += 1;
            } else {
                self.nodes = before;
            }
            read?;
        }
        Ok(())
    }

    fn read(&mut self, node: &mut Node, depth: usize) -> Result<(), Error> {
        if let Some(value) = self.scanner.value()? {
            let cages = self.options.shape_of_cages_under(&node.name, &unescape(value));
            let as_puzzle =
                |shape| GridNode { shape, is_full: false, list_depth: list_depth(value) };
            node.grid = cages.map(as_puzzle).or_else(|| leaf(value, self.options));
            node.holds_grid = node.grid.is_some();
            if node.holds_grid || !is_entered(value, depth == 0) {
                let length = value.len();
                if length < MAX_NAME {
                    node.text = String::from_utf8_lossy(&unescape(value)).into();
                }
                self.scanner.advance(length);
                return Ok(());
            }
        }
        self.scanner.enter()?;
        self.fill(node, depth + 1)
    }
}

fn leaf(value: &[u8], options: &DetectOptions<'_>) -> Option<GridNode> {
    let (text, list_depth) = (unescape(value), list_depth(value));
    if list_depth > 2
        || (is_container(value) && (value.contains(&b'{') || value.len() > MAX_GRID_TEXT))
    {
        return None;
    }
    let in_prose = || (value[0] == b'"').then(|| options.grid_in_prose(&text))?;
    let grid = options.grid_in(&text).or_else(in_prose)?;
    let (shape, is_full) = (grid.shape(), grid.is_full());
    has_rows_or_cells(value, shape).then_some(GridNode { shape, is_full, list_depth })
}

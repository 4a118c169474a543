//! The structure of a JSON document, with only the first members of each container.

use crate::base::error::Error;
use crate::grid::Shape;
use crate::input::container::Reader;
use crate::input::detect::brief::Brief;
use crate::input::detect::symbols::{read_all, sight_all};
use crate::input::records::json::members::{
    has_rows_or_cells, is_container, is_entered, opening, unescape,
};
use crate::input::records::json::scanner::{Scanner, Step};

/// The members that are kept of one container.
const KEPT: usize = 256;
/// The members of a container that are searched for a first grid.
const SEARCHED: u64 = 20_000;
/// The nodes of the whole outline, after which only the outermost containers get more.
const MAX_NODES: usize = 50_000;

#[derive(Default)]
pub(super) struct Node {
    /// Its key, or in a list its number from 1.
    pub(super) name: String,
    pub(super) offset: u64,
    pub(super) line: u64,
    /// Its first byte, which tells its type.
    pub(super) first: u8,
    pub(super) grid: Option<Leaf>,
    /// Its text, if it is a short string.
    pub(super) text: String,
    pub(super) members: Vec<Node>,
    /// All its members, kept or not.
    pub(super) count: u64,
    pub(super) holds_grid: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) shape: Shape,
    pub(super) is_full: bool,
    pub(super) opening: usize,
}

impl Node {
    pub(super) fn is_list(&self) -> bool {
        self.first == b'[' && self.grid.is_none()
    }

    pub(super) fn is_object(&self) -> bool {
        self.first == b'{'
    }

    /// Whether its members may be columns: it is an object, or a list of puzzles and one of solutions.
    pub(super) fn has_columns(&self) -> bool {
        let is_pair = |lists: &[Self]| matches!(lists, [a, b] if a.is_list() && b.is_list() && a.grids(true).max(b.grids(false)) == 0 && a.grids(false) > 1);
        self.is_object() || is_pair(&self.members)
    }

    /// How many of its members are grids that are full, or else are not.
    pub(super) fn grids(&self, are_full: bool) -> usize {
        self.members
            .iter()
            .filter(|member| member.grid.is_some_and(|leaf| leaf.is_full == are_full))
            .count()
    }

    pub(super) fn member(&self, name: &str) -> Option<&Self> {
        self.members.iter().find(|member| member.name == name)
    }

    /// Shows `each` the nodes on the way to every node, from this one on.
    pub(super) fn walk<'a>(&'a self, way: &mut Vec<&'a Self>, each: &mut impl FnMut(&[&'a Self])) {
        way.push(self);
        each(way);
        self.members.iter().for_each(|member| member.walk(way, each));
        way.pop();
    }
}

/// The document as a list of its values, and any error at which the outline ends.
pub(super) fn outline(reader: Reader<'_>, brief: &Brief<'_>) -> (Node, Option<Error>) {
    let mut outliner = Outliner { scanner: Scanner::new("", reader, 0, 1), brief, nodes: 0 };
    let mut root = Node { first: b'[', ..Node::default() };
    let error = outliner.fill(&mut root, 0).err();
    (root, error)
}

struct Outliner<'a, 'b> {
    scanner: Scanner<'a>,
    brief: &'b Brief<'b>,
    nodes: usize,
}

impl Outliner<'_, '_> {
    fn fill(&mut self, container: &mut Node, depth: usize) -> Result<(), Error> {
        while let Step::Member(key) = self.scanner.step()? {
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
            node.grid = leaf(value, self.brief);
            node.holds_grid = node.grid.is_some();
            if node.holds_grid || !is_entered(value, depth == 0) {
                let length = value.len();
                if length < 256 {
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

fn leaf(value: &[u8], brief: &Brief<'_>) -> Option<Leaf> {
    let (text, opening) = (unescape(value), opening(value));
    if opening > 2 || (is_container(value) && (value.contains(&b'{') || value.len() > 1 << 16)) {
        return None;
    }
    let sniffer = &brief.sniffer;
    let whole = sniffer.shape_of(&text);
    let shape = whole.or_else(|| (value[0] == b'"').then(|| sniffer.shape_in_prose(&text))?)?;
    let read = if whole.is_some() { read_all } else { sight_all };
    if !has_rows_or_cells(value, shape) {
        return None;
    }
    let grid = sniffer.alphabets(shape).iter().find_map(|alphabet| {
        read(std::slice::from_ref(&text), shape, alphabet).into_iter().next()
    })?;
    Some(Leaf { shape, is_full: grid.clues() == shape.cells(), opening })
}

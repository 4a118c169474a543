//! All the arrangements of a grid whose lines tie: the leaves of a tree of lines singled out.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::colours::{Canonical, Colours, Painter};
use crate::grid::Grid9;

pub(super) struct Tree {
    /// In the order found, each with the lines that were singled out for it.
    leaves: Vec<(Canonical, Vec<usize>)>,
    /// Their indices, by their form and by where those lines lie in it.
    indices: HashMap<(Grid9, Vec<usize>), usize>,
    has_repeats: bool,
    try_shortcut: Shortcut,
    /// The answer, if the first leaf gave it away. The rest of the tree is then not searched.
    pub(super) shortcut: Option<Canonical>,
}

/// Gets the first leaf, and returns the canonical form if that is enough to tell it.
type Shortcut = fn(&Canonical) -> Option<Canonical>;

impl Tree {
    fn empty(try_shortcut: Shortcut) -> Self {
        let (leaves, indices) = Default::default();
        Self { leaves, indices, has_repeats: false, try_shortcut, shortcut: None }
    }

    pub(super) fn of(grid: &Grid9) -> Self {
        let mut tree = Self::empty(|_| None);
        tree.explore(&Painter::new(grid), Colours::default(), &mut Vec::new());
        tree
    }

    /// The tree of a grid whose `colours` have settled with some lines `tied`.
    pub(super) fn below(
        painter: &Painter<'_>,
        colours: &Colours,
        tied: u64,
        cut: Shortcut,
    ) -> Self {
        let mut tree = Self::empty(cut);
        tree.branch(painter, colours, tied, &mut Vec::new());
        tree
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = &Canonical> {
        self.leaves.iter().map(|leaf| &leaf.0)
    }

    pub(super) fn first(&self) -> &Canonical {
        &self.leaves[0].0
    }

    pub(super) fn least(&self) -> Canonical {
        *self.leaves().min_by_key(|leaf| leaf.form.cells).expect("a tree has a leaf")
    }

    /// Whether its class is worth remembering. The answer is the same for all isomorphs.
    pub(super) fn is_large(&self) -> bool {
        self.leaves.len() > 16
            || (self.has_repeats && self.leaves.iter().any(|(_, path)| path.len() > 2))
    }

    /// Returns the depth at which the search is to go on.
    fn explore(
        &mut self,
        painter: &Painter<'_>,
        mut colours: Colours,
        path: &mut Vec<usize>,
    ) -> usize {
        match painter.settle(&mut colours) {
            Some(tied) => self.branch(painter, &colours, tied, path),
            None => self.add(painter.arrange(&colours), path),
        }
    }

    fn branch(
        &mut self,
        painter: &Painter<'_>,
        colours: &Colours,
        tied: u64,
        path: &mut Vec<usize>,
    ) -> usize {
        for line in painter.rivals(colours, tied) {
            path.push(line);
            let depth = self.explore(painter, colours.single_out(line), path);
            path.pop();
            if depth < path.len() || self.shortcut.is_some() {
                return depth;
            }
        }
        path.len()
    }

    /// A leaf that repeats an earlier one shows a symmetry of the grid, which maps one path onto the
    /// other. From where they part, this branch can then only repeat that one.
    fn add(&mut self, leaf: Canonical, path: &[usize]) -> usize {
        if self.leaves.is_empty() {
            self.shortcut = (self.try_shortcut)(&leaf);
        }
        if self.shortcut.is_some() {
            return 0;
        }
        let places = path.iter().map(|&line| leaf.place_of(line)).collect();
        match self.indices.entry((leaf.form, places)) {
            Entry::Occupied(earlier) => {
                self.has_repeats = true;
                let earlier = &self.leaves[*earlier.get()].1;
                earlier.iter().zip(path).take_while(|(a, b)| a == b).count()
            }
            Entry::Vacant(entry) => {
                entry.insert(self.leaves.len());
                self.leaves.push((leaf, path.into()));
                path.len()
            }
        }
    }
}

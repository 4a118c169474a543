//! The classes that took long to search, so that a further isomorph needs only its first leaf.
//!
//! All isomorphs have the same leaves. They are recorded from the tree of the form itself, so no
//! answer depends on which isomorph came first, or on whether its class was known.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use super::colours::Canonical;
use super::tree::Tree;
use crate::base::sync::lock;
use crate::grid::Grid9;

/// About 8 MB. Past it, all is forgotten.
const MAX_LEAVES: usize = 1 << 14;

/// For each leaf, the way from there to its canonical form.
static KNOWN: LazyLock<Mutex<HashMap<Grid9, Canonical>>> = LazyLock::new(Mutex::default);

pub(super) fn look_up(leaf: &Canonical) -> Option<Canonical> {
    lock(&KNOWN).get(&leaf.form).map(|rest| through(leaf, rest))
}

/// Remembers the class of `form`, and returns what [`look_up`] then gives for one of its leaves.
pub(super) fn learn(form: &Grid9, leaf: &Canonical) -> Canonical {
    let mut ways = HashMap::new();
    for leaf in Tree::of(form).leaves() {
        let way = Canonical { form: *form, transform: leaf.transform.inverse() };
        ways.entry(leaf.form).or_insert(way);
    }
    let found = through(leaf, &ways[&leaf.form]);
    let mut known = lock(&KNOWN);
    if known.len() + ways.len() > MAX_LEAVES {
        known.clear();
    }
    known.extend(ways);
    found
}

fn through(leaf: &Canonical, rest: &Canonical) -> Canonical {
    Canonical { form: rest.form, transform: leaf.transform.then(&rest.transform) }
}

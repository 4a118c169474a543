//! Telling from a document's outline what its records are.
//!
//! A *trail* is the nodes from the root to the first puzzle. It has three parts: the nodes down to
//! a collection, one step into a record of that collection, and the puzzle's path within the
//! record.

use super::outline::{GridNode, Node};
use super::tables::{MAX_COLUMNS, tables};
use crate::input::detect::names::{names_puzzles, names_solutions};
use crate::input::detect::{DetectOptions, Diagnosis};
use crate::input::records::json::plan::{Fit, Plan, Text};

type NodePath<'a> = Vec<&'a Node>;

pub(super) struct Located {
    pub(super) plan: Plan,
    /// Whether a part of the document that the outline lacks could change the plan.
    pub(super) is_provisional: bool,
}

/// `None` means that the outline has no grid.
pub(super) fn locate(
    root: &Node,
    text: &Text,
    options: &DetectOptions<'_>,
) -> Result<Option<Located>, Diagnosis> {
    let mut grids: Vec<(NodePath<'_>, GridNode)> = Vec::new();
    root.walk(&mut Vec::new(), &mut |trail| {
        grids.extend(trail[trail.len() - 1].grid.map(|leaf| (trail.into(), leaf)))
    });
    let wanted = options.puzzle_column().map(|column| column.text);
    let named = |trail: &NodePath<'_>| record_by_path(trail, wanted?);
    let is_in_named = |trail: &NodePath<'_>| {
        wanted.is_some_and(|name| trail[trail.len() - 2].name.eq_ignore_ascii_case(name))
    };
    // Take the first of the likeliest grids. One in a list is likelier than a lone example or
    // title.
    let likelihood = |(trail, leaf): &&(NodePath<'_>, GridNode)| {
        let is_solution = leaf.is_full || trail.iter().any(|node| names_solutions(&node.name));
        let is_in_collection = trail[1..trail.len() - 1].iter().any(|node| {
            node.members.iter().filter(|member| member.holds_grid).count() > 1 && node.is_list()
        });
        let (is_named, wants_full) =
            (named(trail).is_some() || is_in_named(trail), options.format.kind.has_full_grids());
        (is_named, leaf.is_full == wants_full, is_solution == wants_full, is_in_collection)
    };
    let Some((trail, leaf)) = grids.iter().rev().max_by_key(likelihood) else { return Ok(None) };

    let depth = named(trail).filter(|_| !is_in_named(trail));
    let depth = depth.unwrap_or_else(|| record_by_structure(trail, leaf.is_full));
    let (collection, record) = (trail[depth - 1], trail[depth]);
    let path =
        trail[depth + 1..].iter().map(|node| node.name.as_str()).collect::<Vec<_>>().join(".");
    let is_elsewhere = |(other, its): &&(NodePath<'_>, GridNode)| {
        its.is_full == leaf.is_full
            && other.get(depth - 1).is_none_or(|&node| !std::ptr::eq(node, collection))
    };
    let has_others = grids.iter().any(|grid| is_elsewhere(&grid));
    let owner = depth.checked_sub(2).map(|at| trail[at]).filter(|owner| owner.has_columns());
    let may_have_columns = owner.is_some() || (depth > 2 && trail[depth - 2].count == 1);
    let columns = owner.and_then(|owner| owner.member("columns")).filter(|_| record.is_list());
    let fit = match owner {
        _ if record.is_object() => Fit::Object(path),
        _ if record.is_list() => Fit::Tuple(path),
        Some(owner) => match tables(root, (owner, collection), is_in_named(trail), options)? {
            tables if tables.is_empty() => Fit::Grid,
            tables => Fit::Columns(text.clone(), tables),
        },
        None => Fit::Grid,
    };
    let is_under_key = trail[..depth].iter().any(|node| node.is_object());
    let plan = Plan {
        list_depth: leaf.list_depth,
        shape: leaf.shape,
        alphabets: options.notations(leaf.shape).map(|one| one.alphabet.clone()).collect(),
        are_full: leaf.is_full,
        // More collections may follow a sample.
        has_keys: is_under_key && (collection.is_object() || has_others || !options.is_whole),
        names: columns
            .map_or(Vec::new(), |list| list.members.iter().map(|name| name.text.clone()).collect()),
        record: fit,
    };
    Ok(Some(Located { is_provisional: may_have_columns && record.grid.is_some(), plan }))
}

/// The depth of the record, if the end of the trail matches the `path` that the user gave.
fn record_by_path(trail: &[&Node], path: &str) -> Option<usize> {
    let spells = |&depth: &usize| {
        let names: Vec<&str> = trail[depth + 1..].iter().map(|node| node.name.as_str()).collect();
        let is_root_list = depth == 1 && trail[0].count == 1 && trail[1].is_list();
        !is_root_list && names.join(".").eq_ignore_ascii_case(path)
    };
    (1..trail.len() - 1).find(spells)
}

fn record_by_structure(trail: &[&Node], is_full: bool) -> usize {
    let grid = trail.len() - 1;
    if grid == 1 {
        return grid;
    }
    let (outer, parent) = (trail[grid - 2], trail[grid - 1]);
    if parent.is_list() {
        return if is_tuple(parent, outer, grid == 2, is_full) { grid - 1 } else { grid };
    }
    if is_keyed_collection(parent, outer, grid == 2, is_full) {
        return grid;
    }
    // A nested object is part of its parent's record, unless it has siblings that look like it.
    let is_part = |&depth: &usize| {
        let (owner, own, key) = (trail[depth - 1], trail[depth], &trail[depth + 1].name);
        let is_alike = |member: &&Node| member.is_object() && member.member(key).is_some();
        owner.is_object() && owner.members.iter().filter(is_alike).count() == 1 && !is_id(&own.name)
    };
    (2..grid).rev().take_while(is_part).last().map_or(grid - 1, |depth| depth - 1)
}

fn is_id(key: &str) -> bool {
    key.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether a list that holds a grid is the fields of one row, and not a list of rows.
fn is_tuple(list: &Node, outer: &Node, is_top: bool, is_full: bool) -> bool {
    let has_one = |list: &&Node| {
        list.is_list() && list.grids(is_full) == 1 && list.count <= MAX_COLUMNS as u64
    };
    if is_top && outer.count == 1 {
        return has_one(&list) && list.members.iter().any(|member| member.first.is_ascii_digit());
    }
    let siblings = || outer.members.iter().filter(|member| member.holds_grid);
    let has_at_most_one =
        |list: &&Node| has_one(list) || (list.is_list() && list.grids(is_full) == 0);
    has_one(&list)
        && 2 * siblings().filter(has_at_most_one).count() > siblings().count()
        && (outer.is_list() || list.grids(!is_full) > 0)
}

/// Whether the keys of an object that holds a grid are ids, and not the names of columns.
fn is_keyed_collection(object: &Node, outer: &Node, is_top: bool, is_full: bool) -> bool {
    let keys = || object.grid_members(is_full).map(|member| &member.name);
    let is_in_list = outer.is_list() && !(is_top && outer.count == 1);
    let is_column = |key: &&String| names_puzzles(key) && !is_id(key);
    !is_in_list
        && keys().filter(is_column).count() != 1
        && (keys().count() > 1
            || keys().all(|key| key.parse::<u64>().is_ok())
            || object.count > 1 && object.members.iter().all(|member| is_id(&member.name)))
}

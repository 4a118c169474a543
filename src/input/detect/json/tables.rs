//! Tables that are stored column by column: as parallel lists, or as pandas writes them by default.

use super::outline::Node;
use crate::base::error::Problem;
use crate::input::detect::names::names_solutions;
use crate::input::detect::{DetectOptions, Diagnosis};
use crate::input::records::json::plan::{Collection, ColumnSet};

/// Each column needs a reader of its own, so their number is limited.
pub(super) const MAX_COLUMNS: usize = 64;

/// Finds the columns that go with `puzzles`, which is a collection of bare grids inside `owner`.
/// There are none if the collections beside it are only more puzzles, or have nothing to do with
/// it.
pub(super) fn tables(
    root: &Node,
    (owner, puzzles): (&Node, &Node),
    is_named: bool,
    options: &DetectOptions<'_>,
) -> Result<Vec<ColumnSet>, Diagnosis> {
    let holds_solutions = |node: &Node| {
        let is_flagged =
            options.solution_column().is_some_and(|name| node.name.eq_ignore_ascii_case(name.text));
        is_flagged
            || node.grids(true) > node.grids(false)
            || (names_solutions(&node.name) && node.count == puzzles.count)
    };
    let has_solutions = beside(owner, puzzles).any(holds_solutions)
        && (puzzles.grids(false) > 0 || options.format.kind.has_full_grids());
    let has_more_puzzles = beside(owner, puzzles).any(|node| node.holds_grid);
    let has_columns = beside(owner, puzzles).any(|node| is_in_step(node, puzzles));
    if !(is_named || has_solutions || (has_columns && !has_more_puzzles)) {
        return Ok(Vec::new());
    }

    let mut owners = Vec::new();
    root.walk(&mut Vec::new(), &mut |trail| {
        owners.extend(trail.last().filter(|node| node.has_columns()))
    });
    let table = |owner: &Node| {
        let lead = owner.member(&puzzles.name)?;
        (lead.first == puzzles.first && lead.grid.is_none()).then_some(())?;
        let (mut columns, others): (Vec<_>, Vec<_>) =
            beside(owner, lead).partition(|node| is_in_step(node, lead));
        let is_wanted = |node: &&Node| {
            holds_solutions(node)
                && (options.format.solution_column.is_none()
                    || options.solution_column().is_some_and(|name| name.text == node.name))
        };
        if let Some(odd) = others.into_iter().find(is_wanted) {
            return Some(Err(Diagnosis::new(Problem::Mismatch, out_of_step(odd, lead))));
        }
        columns.sort_by_key(|node| !node.holds_grid);
        let collection =
            |&Node { ref name, offset, line, .. }| Collection { name: name.clone(), offset, line };
        Some(Ok([lead].into_iter().chain(columns).take(MAX_COLUMNS).map(collection).collect()))
    };
    owners.into_iter().filter_map(table).collect()
}

/// The other collections of the same JSON type.
fn beside<'a>(owner: &'a Node, lead: &'a Node) -> impl Iterator<Item = &'a Node> {
    owner.members.iter().filter(move |node| {
        node.first == lead.first && node.grid.is_none() && node.offset != lead.offset
    })
}

fn is_in_step(node: &Node, lead: &Node) -> bool {
    let first_key = |node: &'_ Node| node.members.first().map(|member| member.name.clone());
    node.count == lead.count && first_key(node) == first_key(lead)
}

fn out_of_step(solutions: &Node, puzzles: &Node) -> String {
    let (ours, theirs) = (&puzzles.name, &solutions.name);
    if solutions.count == puzzles.count {
        return format!("{theirs:?} does not have the keys of {ours:?} in their order");
    }
    let (count, other) = (puzzles.count, solutions.count);
    format!("{ours:?} has {count} members and {theirs:?} has {other}, so they cannot be paired")
}

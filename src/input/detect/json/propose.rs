//! The guess at JSON or XML.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::locate::locate;
use super::look::{is_json_lines, is_xml, leads, text_lines};
use super::outline::{Node, outline};
use super::paths::sheet_of;
use crate::base::error::Error;
use crate::grid::{Alphabet, Shape};
use crate::input::detect::brief::Brief;
use crate::input::detect::diagnose::Diagnosis;
use crate::input::detect::guess::{Guess, Proposal, first_records};
use crate::input::records::json::members::{lookup, unescape};
use crate::input::records::json::plan::{Fit, Plan, Text};
use crate::input::records::json::row::{Framing, Json};
use crate::input::records::json::{Document, Elements};
use crate::input::records::{Chunk, Cursor, Form, Kind, Layout};

pub(crate) fn propose(sample: Cursor<'_>, whole: Option<&Text>, brief: &Brief<'_>) -> Proposal {
    if is_xml(sample) {
        return elements(sample, brief);
    }
    let lines = || guess(text_lines(sample), Framing::Lines, false, brief);
    if has_object_lines(sample)
        && let Some(guess) = lines()?
    {
        return Ok(Some(guess));
    }
    let text = whole.cloned().unwrap_or_else(|| Text::Memory(sample.text.into()));
    let (root, error) = outline(text.at(0), brief);
    let located = locate(&root, &text, brief);
    let found = match located {
        Ok(None) if has_a_key_a_cell(&root) => Err(BY_COLUMNS.to_owned().into()),
        Ok(located) => {
            document(located.map_or_else(any_objects, |located| located.plan), &text, brief)
        }
        Err(question) => Err(question.into()),
    };
    // Where a document is broken, that is the likely cause of any other trouble.
    match (found, error) {
        (Ok(Some(guess)), _) => Ok(Some(guess)),
        (_, Some(Error::Content { line, cause, .. }))
            if brief.is_whole || cause.contains("limit") =>
        {
            Err(Diagnosis::damage(line, cause))
        }
        (found, _) => found,
    }
}

/// Whether the start of a document leaves it open what its records are: a list of solutions, or the
/// puzzles themselves, may lie a gigabyte on.
pub(crate) fn needs_whole(sample: Cursor<'_>, brief: &Brief<'_>) -> bool {
    if sample.is_last || !leads(sample) || has_object_lines(sample) {
        return false;
    }
    let text = Text::Memory(sample.text.into());
    let (root, _) = outline(text.at(0), brief);
    match locate(&root, &text, brief) {
        Ok(Some(located)) => located.is_provisional,
        Ok(None) => root.count == 1 && root.members.iter().all(|value| value.is_object()),
        Err(_) => true,
    }
}

/// A single line could as well be a document.
fn has_object_lines(sample: Cursor<'_>) -> bool {
    is_json_lines(sample) && text_lines(sample).nth(1).is_some()
}

const BY_COLUMNS: &str = "this frame has one column a cell, and is saved column by column; save it with orient=\"records\"";

/// Whether the document is one object whose members are the cells, and not the rows.
fn has_a_key_a_cell(root: &Node) -> bool {
    let is_cells = |node: &Node| node.is_object() && node.count >= 81 && node.count % 81 <= 4;
    let is_column = |node: &Node| node.is_object() && !is_cells(node);
    matches!(&root.members[..], [frame] if is_cells(frame) && frame.members.iter().all(is_column))
}

/// For records in which no one value is a grid, such as those of one key a cell.
fn any_objects() -> Plan {
    let (alphabets, names) = (Vec::new(), Vec::new());
    Plan {
        record: Fit::AnyObject,
        opening: 0,
        shape: Shape::NINE,
        alphabets,
        are_full: false,
        has_keys: false,
        names,
    }
}

fn document(plan: Plan, text: &Text, brief: &Brief<'_>) -> Proposal {
    let (are_bare, plan) = (matches!(plan.record, Fit::Grid) && !plan.has_keys, Arc::new(plan));
    let chunk = first_records(&mut Document::new("", text.at(0), plan.clone()), &unknown_layout());
    guess(rows_of(&chunk), Framing::Document(plan), are_bare, brief)
}

fn elements(sample: Cursor<'_>, brief: &Brief<'_>) -> Proposal {
    let chunk =
        first_records(&mut Elements::new("", Box::new(sample.text), None), &unknown_layout());
    let mut by_name: BTreeMap<Vec<u8>, Vec<&[u8]>> = BTreeMap::new();
    for record in rows_of(&chunk) {
        by_name
            .entry(unescape(lookup(record, "").unwrap_or_default()).into())
            .or_default()
            .push(record);
    }
    let mut kinds: Vec<_> = by_name.into_iter().collect();
    kinds.sort_by_key(|(_, records)| std::cmp::Reverse(records.len()));
    let mut first_question = None;
    for (name, records) in kinds.into_iter().take(16) {
        let framing = Framing::Xml(String::from_utf8_lossy(&name).into());
        match guess(records.into_iter(), framing, false, brief) {
            Ok(None) => {}
            Err(question) => first_question = first_question.or(Some(question)),
            found => return found,
        }
    }
    first_question.map_or(Ok(None), Err)
}

fn rows_of(chunk: &Chunk) -> impl Iterator<Item = &[u8]> {
    let rows = chunk.records.iter().filter(|record| record.kind == Kind::Row);
    rows.map(|record| &chunk.text[record.span.clone()])
}

/// Enough of a layout to find records by.
fn unknown_layout() -> Layout {
    let (puzzle, solution) = Default::default();
    let json = Json { framing: Framing::Lines, puzzle, solution, expects_solutions: false };
    Layout::new(Shape::NINE, Alphabet::standard(Shape::NINE), Form::Json(json))
}

fn guess<'a>(
    records: impl Iterator<Item = &'a [u8]>,
    framing: Framing,
    are_bare: bool,
    brief: &Brief<'_>,
) -> Proposal {
    let sheet = sheet_of(records, are_bare, brief);
    let Some(roles) = sheet.roles(brief)? else { return Ok(None) };
    let (puzzle, solution) = if are_bare { Default::default() } else { sheet.names_for(&roles) };
    let expects_solutions = solution.is_empty() && !brief.format.ignores_solutions();
    let json = Json { framing, puzzle, solution, expects_solutions };
    Ok(Some(Guess::whole(roles.layout(Form::Json(json)))))
}

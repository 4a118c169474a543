//! Proposing a layout for JSON or XML.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::locate::locate;
use super::outline::{Node, outline};
use super::sniff::{is_json, is_json_lines, is_xml, text_lines};
use crate::base::error::{Error, Problem};
use crate::grid::{Alphabet, Shape};
use crate::input::detect::cells::MAX_SPARE_COLUMNS;
use crate::input::detect::guess::first_records;
use crate::input::detect::named::NamedSample;
use crate::input::detect::{DetectOptions, Diagnosis, Guess, Proposal};
use crate::input::records::json::members::{lookup, unescape};
use crate::input::records::json::plan::{Fit, Plan, Text};
use crate::input::records::json::row::{Framing, Json};
use crate::input::records::json::{JsonRecords, XmlRecords};
use crate::input::records::{Chunk, Form, Kind, Layout, TextCursor};

/// Only the most common elements of an XML file are tried as its records.
const MAX_ELEMENT_NAMES: usize = 16;

pub(crate) fn propose(
    sample: TextCursor<'_>,
    whole: Option<&Text>,
    options: &DetectOptions<'_>,
) -> Proposal {
    if is_xml(sample) {
        return elements(sample, options);
    }
    let lines = || guess(text_lines(sample), Framing::Lines, false, options);
    if let Some(guess) = if has_object_lines(sample) { lines()? } else { None } {
        return Ok(Some(guess));
    }
    let text = whole.cloned().unwrap_or_else(|| Text::Memory(sample.text.into()));
    let (root, error) = outline(text.at(0), options);
    let found = locate(&root, &text, options).and_then(|located| match located {
        Some(located) => document(located.plan, &text, options),
        None if has_a_key_a_cell(&root) => Err(Diagnosis::new(Problem::Unsupported, BY_COLUMNS)),
        None => document(any_objects(), &text, options),
    });
    // Where a document is broken, that is the likely cause of any other trouble.
    match (found, error) {
        (Ok(Some(guess)), _) => Ok(Some(guess)),
        (_, Some(Error::Content { problem, line, cause, .. }))
            if options.is_whole || problem == Problem::OverLimit =>
        {
            Err(Diagnosis { problem, line, cause })
        }
        (found, _) => found,
    }
}

/// Whether the whole document must be seen to find its records. For example, a list of solutions
/// may start a gigabyte after the list of puzzles.
pub(crate) fn needs_whole(sample: TextCursor<'_>, options: &DetectOptions<'_>) -> bool {
    if sample.is_last || !is_json(sample) || has_object_lines(sample) {
        return false;
    }
    let text = Text::Memory(sample.text.into());
    let (root, _) = outline(text.at(0), options);
    match locate(&root, &text, options) {
        Ok(Some(located)) => located.is_provisional,
        Ok(None) => root.count == 1 && root.members.iter().all(|value| value.is_object()),
        Err(_) => true,
    }
}

/// Whether it is JSON Lines. One line alone is not enough, since that could be a whole document.
fn has_object_lines(sample: TextCursor<'_>) -> bool {
    is_json_lines(sample) && text_lines(sample).nth(1).is_some()
}

const BY_COLUMNS: &str = "this frame has one column a cell, and is saved column by column; save it with orient=\"records\"";

/// Whether the document is one object whose members are the cells, and not the rows.
fn has_a_key_a_cell(root: &Node) -> bool {
    let is_cells = |node: &Node| {
        node.is_object() && node.count >= 81 && node.count as usize % 81 <= MAX_SPARE_COLUMNS
    };
    let is_column = |node: &Node| node.is_object() && !is_cells(node);
    matches!(&root.members[..], [frame] if is_cells(frame) && frame.members.iter().all(is_column))
}

/// A plan for records in which no single value is a grid, such as those with a key for each cell.
fn any_objects() -> Plan {
    let (record, shape) = (Fit::AnyObject, Shape::NINE);
    let (list_depth, alphabets, are_full, has_keys, names) = Default::default();
    Plan { record, shape, list_depth, alphabets, are_full, has_keys, names }
}

fn document(plan: Plan, text: &Text, options: &DetectOptions<'_>) -> Proposal {
    let (are_bare, plan) = (matches!(plan.record, Fit::Grid) && !plan.has_keys, Arc::new(plan));
    let chunk =
        first_records(&mut JsonRecords::new("", text.at(0), plan.clone()), &unknown_layout());
    guess(rows_of(&chunk), Framing::Document(plan), are_bare, options)
}

fn elements(sample: TextCursor<'_>, options: &DetectOptions<'_>) -> Proposal {
    let chunk =
        first_records(&mut XmlRecords::new("", Box::new(sample.text), None), &unknown_layout());
    let mut by_name: BTreeMap<Vec<u8>, Vec<&[u8]>> = BTreeMap::new();
    for record in rows_of(&chunk) {
        let name = unescape(lookup(record, "").unwrap_or_default());
        by_name.entry(name.into()).or_default().push(record);
    }
    let mut kinds: Vec<_> = by_name.into_iter().collect();
    kinds.sort_by_key(|(_, records)| std::cmp::Reverse(records.len()));
    let mut first_question = None;
    for (name, records) in kinds.into_iter().take(MAX_ELEMENT_NAMES) {
        let framing = Framing::Xml(String::from_utf8_lossy(&name).into());
        match guess(records.into_iter(), framing, false, options) {
            Ok(None) => {}
            Err(question) => first_question = first_question.or(Some(question)),
            found => return found,
        }
    }
    first_question.map_or(Ok(None), Err)
}

fn rows_of(chunk: &Chunk) -> impl Iterator<Item = &[u8]> {
    let rows = chunk.records.iter().filter(|record| record.kind == Kind::Row);
    rows.map(|record| chunk.text_of(record))
}

/// A placeholder layout, which is enough for listing records before their columns are known.
fn unknown_layout() -> Layout {
    let (puzzle, solution) = Default::default();
    let json = Json { framing: Framing::Lines, puzzle, solution, expects_solutions: false };
    Layout::new(Shape::NINE, Alphabet::standard(Shape::NINE), Form::Json(json))
}

fn guess<'a>(
    records: impl Iterator<Item = &'a [u8]>,
    framing: Framing,
    are_bare: bool,
    options: &DetectOptions<'_>,
) -> Proposal {
    let table = NamedSample::of_json(records, are_bare, options);
    let Some(roles) = table.roles(options)? else { return Ok(None) };
    let (puzzle, solution) = if are_bare { Default::default() } else { table.names_for(&roles) };
    let expects_solutions = solution.is_empty() && !options.format.ignores_solutions();
    let json = Json { framing, puzzle, solution, expects_solutions };
    let layout = Layout { sample_columns: table.names, ..roles.layout(Form::Json(json)) };
    Ok(Some(Guess::from_start(layout)))
}

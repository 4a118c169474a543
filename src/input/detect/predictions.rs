//! Detecting a file of predictions, in which a line with no grid is a row like any other.

use super::answers::which_column;
use super::names::{PREDICTION_NAMES, names_predictions, names_solutions};
use super::text::detect_puzzles;
use super::{DetectOptions, Diagnosis, Guess};
use crate::base::error::Problem;
use crate::grid::{Alphabet, Shape};
use crate::input::options::LayoutKind;
use crate::input::records::json::plan::Text;
use crate::input::records::{Delimited, Form, Layout, TextCursor, fields};
use crate::input::{FileKind, Format};

pub(super) fn detect(
    sample: TextCursor<'_>,
    whole: Option<&Text>,
    options: &DetectOptions<'_>,
) -> Result<Guess, Diagnosis> {
    let mut rows = sample;
    let first = rows.next_line().map_or(&[][..], |line| sample.text_of(&line).trim_ascii());
    let name = String::from_utf8_lossy(first).trim_matches('"').to_lowercase();
    let is_header = match options.puzzle_column() {
        Some(wanted) => name.eq_ignore_ascii_case(wanted.text),
        None => {
            // pandas calls a column with no name 0.
            (names_predictions(&name) || name == "0")
                || (names_solutions(&name) && name.chars().all(|c| c.is_alphabetic() || c == '_'))
        }
    };
    if is_header {
        let layout = lines(options, Some(first.into()));
        return Ok(Guess { offset: rows.offset, line: rows.line, ..Guess::from_start(layout) });
    }
    let detect =
        |options: &DetectOptions<'_>| detect_puzzles(sample, whole, options).map(|found| found.0);
    if options.puzzle_column().is_some() {
        return detect(options);
    }
    if let Some(boards) = as_boards(sample, whole, options) {
        return Ok(boards);
    }
    let second = rows.lines().find(|line| !line.trim_ascii().is_empty());
    let is_table = is_table(first, second, options);
    if !is_table
        && !matches!(first, [b'{' | b'[', ..])
        && first.iter().any(u8::is_ascii_lowercase)
        && delimiter_of(first).is_some()
    {
        return Ok(Guess::from_start(lines(options, None)));
    }
    // Naming the column finds it in any layout, whatever its first values hold.
    let by_name = |name: &&str| {
        memchr::memmem::find(sample.text, name.as_bytes())?;
        let format = Format { puzzle_column: Some((*name).into()), ..options.format.clone() };
        detect(&DetectOptions { format: &format, ..options.clone() }).ok()
    };
    let mut named = PREDICTION_NAMES.iter().filter_map(by_name);
    match (named.next(), named.next()) {
        (Some(only), None) => return Ok(only),
        (Some(_), Some(_)) => return Err(Diagnosis::question(which_column())),
        _ => {}
    }
    let is_lines = |guess: &Guess| match &guess.layout.form {
        Form::Delimited(table) => table.header.is_none() || !table.has_columns(),
        form => {
            matches!(form, Form::Json(json) if json.puzzle.is_empty() && guess.layout.has_lines())
        }
    };
    match detect(options) {
        Ok(guess) if !is_lines(&guess) => Ok(guess),
        Err(question)
            if question.problem == Problem::Ambiguous && (is_table || first.starts_with(b"{")) =>
        {
            Err(question)
        }
        Err(_) if first.starts_with(b"{") || first == b"[" || first.starts_with(b"[{") => {
            Err(Diagnosis::no_puzzles(&which_column()))
        }
        _ => Ok(Guess::from_start(lines(options, None))),
    }
}

/// Boards of several lines each, unless some line is a whole answer, or is quoted CSV or JSON.
fn as_boards(
    sample: TextCursor<'_>,
    whole: Option<&Text>,
    options: &DetectOptions<'_>,
) -> Option<Guess> {
    let is_answer = |line: &[u8]| {
        line.contains(&b'"') || line.starts_with(b"[") || options.grid_in_prose(line).is_some()
    };
    if options.format.layout.is_some() || sample.lines().any(is_answer) {
        return None;
    }
    let format = Format { layout: Some(LayoutKind::Grid), ..options.format.clone() };
    Some(
        detect_puzzles(sample, whole, &DetectOptions { format: &format, ..options.clone() })
            .ok()?
            .0,
    )
}

fn delimiter_of(line: &[u8]) -> Option<u8> {
    line.iter().copied().find(|byte| b",;\t".contains(byte))
}

/// Whether the first line belongs to a table. Prose has commas too, but it puts a space after them,
/// has several words between them, and is not followed by lines with as many.
fn is_table(first: &[u8], second: Option<&[u8]>, options: &DetectOptions<'_>) -> bool {
    let Some(delimiter) = delimiter_of(first) else { return false };
    let values: Vec<_> = fields(first, Some(delimiter)).map(|field| field.1).collect();
    let has_grid = |value: &[u8]| options.grid_in_prose(value).is_some();
    let is_spaced = first.windows(2).any(|pair| pair == [delimiter, b' ']);
    let is_sentence =
        is_spaced && (values[0].contains(&b' ') || first.ends_with(b".") || first.ends_with(b"!"));
    // A header holds no grid. Without one, a table has a field that is a grid and no more.
    let is_header_or_row =
        !has_grid(first) || values.iter().any(|value| options.grid_in(value).is_some());
    is_header_or_row && !is_sentence && second.is_none_or(|line| line.contains(&delimiter))
}

fn lines(options: &DetectOptions<'_>, header: Option<Vec<u8>>) -> Layout {
    let shape = options.format.shape.unwrap_or(Shape::NINE);
    let alphabet = options.format.alphabet.clone().unwrap_or_else(|| Alphabet::standard(shape));
    let (puzzle, is_multiline) = (0..1, header.is_some());
    let table =
        Delimited { puzzle, header, is_multiline, has_only_rows: true, ..Delimited::default() };
    Layout { kind: FileKind::Predictions, ..Layout::new(shape, alphabet, Form::Delimited(table)) }
}

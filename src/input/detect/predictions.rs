//! Detecting a file of predictions, in which a line with no grid is a row like any other.

use super::names::{PREDICTION_NAMES, names_solutions};
use super::survey::which_predictions;
use super::text::detect_puzzles;
use super::{DetectOptions, Diagnosis, Guess};
use crate::grid::{Alphabet, Shape};
use crate::input::records::json::plan::Text;
use crate::input::records::{Delimited, Form, Layout, TextCursor};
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
            (PREDICTION_NAMES.contains(&&*name) || name == "0")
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
    // A column with a name such as `prediction` is preferred to one that holds true solutions.
    let by_name = |name: &&str| {
        memchr::memmem::find(sample.text, name.as_bytes())?;
        let format = Format { puzzle_column: Some((*name).into()), ..options.format.clone() };
        detect(&DetectOptions { format: &format, ..options.clone() }).ok()
    };
    if let Some(guess) = PREDICTION_NAMES.iter().find_map(by_name) {
        return Ok(guess);
    }
    let is_lines = |guess: &Guess| match &guess.layout.form {
        Form::Delimited(table) => table.header.is_none() || !table.has_columns(),
        form => {
            matches!(form, Form::Json(json) if json.puzzle.is_empty() && guess.layout.has_lines())
        }
    };
    match detect(options) {
        Ok(guess) if !is_lines(&guess) => Ok(guess),
        Err(question) if question.cause == which_predictions() && is_table(first) => Err(question),
        Err(_) if first.starts_with(b"{") || first == b"[" => {
            Err(Diagnosis::no_puzzles(&which_predictions()))
        }
        _ => Ok(Guess::from_start(lines(options, None))),
    }
}

/// Prose also splits at commas, but unlike a header it has a space before the first.
fn is_table(first_line: &[u8]) -> bool {
    let end = first_line.iter().position(|byte| b",;\t".contains(byte));
    end.is_some_and(|end| !first_line[..end].contains(&b' '))
}

fn lines(options: &DetectOptions<'_>, header: Option<Vec<u8>>) -> Layout {
    let shape = options.format.shape.unwrap_or(Shape::NINE);
    let alphabet = options.format.alphabet.clone().unwrap_or_else(|| Alphabet::standard(shape));
    let (puzzle, is_multiline) = (0..1, header.is_some());
    let table =
        Delimited { puzzle, header, is_multiline, has_only_rows: true, ..Delimited::default() };
    Layout { kind: FileKind::Predictions, ..Layout::new(shape, alphabet, Form::Delimited(table)) }
}

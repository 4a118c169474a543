//! Following a textbook solver step by step.

use serde_json::json;

use super::{Options, Solved, outcome};
use crate::corpus::{Corpus, Dataset, Row, Source};
use crate::error::{Error, Result};
use crate::grid::{Alphabet, GridList, cell_name};
use crate::listing::{Output, Style};
use crate::runtime::Runtime;
use crate::solver::{Answer, Entry, Limits, Step};
use crate::status::Status;

/// Writes each choose and undo of a textbook solver, up to `limit` for each row, and then the row's
/// result and counters. Returns how many rows got no solution.
pub(crate) fn trace(
    corpus: &Corpus,
    options: &Options,
    limit: u64,
    runtime: &Runtime,
    out: Output<'_>,
) -> Result<u64> {
    let entry = options.solver.clone().map_or_else(|| Entry::named("naive"), Ok)?;
    let Some(trace) = entry.trace else {
        let textbook = Entry::built_in().into_iter().filter(|entry| entry.trace.is_some());
        let names: Vec<String> = textbook.map(|entry| entry.name).collect();
        return Err(Error::request(format!(
            "{} cannot be traced; these can: {}",
            entry.name,
            names.join(", ")
        )));
    };
    let (is_json, mut unsolved) = (options.style == Style::JsonLines, 0);
    let mut trace_row = |source: &Source, row: Row<'_>, puzzles: &GridList| {
        let (alphabet, limits) = (
            &source.layout.alphabet,
            Limits { cancel: runtime.cancel.child(), ..options.limits(&entry, source) },
        );
        let puzzle = row.puzzle().ok().map(|index| puzzles.get(index));
        let (mut steps, mut depth, mut written) = (0, 0, Ok(()));
        let mut watch = |step: Step| {
            steps += 1;
            depth += usize::from(matches!(step, Step::Choose { .. }));
            if steps <= limit && written.is_ok() {
                written = out(step_line(step, depth, source, is_json).as_bytes())
                    .inspect_err(|_| limits.cancel.cancel());
            }
            depth -= usize::from(matches!(step, Step::Undo { .. }));
        };
        let mut grid = puzzle.map(|puzzle| puzzle.to_grid());
        let sound = grid.as_mut().filter(|grid| grid.conflict().is_none());
        let answer =
            sound.map_or(Answer::found(0), |grid| trace(grid.view_mut(), &limits, &mut watch));
        written?;
        let solved = match puzzle.zip(grid.as_ref()) {
            Some((puzzle, grid)) => {
                outcome(answer, puzzle, grid.view()).ok_or(Error::Interrupted)?
            }
            None => Err(Status::Malformed.name()),
        };
        unsolved += u64::from(solved.is_err());
        out(result_line(row, solved, answer, steps.saturating_sub(limit), alphabet, is_json)
            .as_bytes())
    };
    corpus.for_each_dataset(runtime, |mut dataset: Dataset<'_>| {
        let (source, mut chunks) = dataset.parts();
        while let Some(chunk) = chunks()? {
            let (rows, puzzles) = chunk.parse(&source.layout);
            rows.iter().try_for_each(|row| trace_row(source, row, &puzzles))?;
        }
        Ok(())
    })?;
    Ok(unsolved)
}

fn step_line(step: Step, depth: usize, source: &Source, is_json: bool) -> String {
    let (event, cell, digit) = match step {
        Step::Choose { cell, digit } => ("choose", cell, digit),
        Step::Undo { cell, digit } => ("undo", cell, digit),
    };
    let shape = source.layout.shape;
    if is_json {
        let [row, column, _] = shape.units(cell);
        format!(
            "{}\n",
            json!({"event": event, "depth": depth, "row": row + 1, "column": column + 1, "digit": digit})
        )
    } else {
        format!(
            "{depth:>3} {event:<6} {} = {}\n",
            cell_name(shape, cell),
            source.layout.alphabet.word(digit)
        )
    }
}

fn result_line(
    row: Row<'_>,
    solved: Solved<'_>,
    answer: Answer,
    omitted: u64,
    alphabet: &Alphabet,
    is_json: bool,
) -> String {
    let (solution, status) =
        (solved.ok().map(|grid| grid.line_in(alphabet)), solved.err().unwrap_or("solved"));
    let counters = answer.counters;
    let counters = [
        ("calls", counters.calls),
        ("backtracks", counters.backtracks),
        ("max_depth", counters.max_depth),
        ("checks", counters.checks),
    ];
    if is_json {
        let mut object = json!({"event": "end", "line": row.line(), "status": status, "solution": solution, "omitted": omitted});
        counters.into_iter().for_each(|(name, count)| object[name] = json!(count));
        return format!("{object}\n");
    }
    let counted =
        counters.into_iter().filter_map(|(name, count)| Some(format!(" {name}={}", count?)));
    let omitted = if omitted > 0 {
        format!("... {omitted} more steps; raise --trace-limit to see them\n")
    } else {
        String::new()
    };
    format!("{omitted}{}{}\n", solution.as_deref().unwrap_or(status), counted.collect::<String>())
}

//! Printing the solution of every row, in input order.

mod trace;

use std::time::Duration;

use serde_json::json;
pub(crate) use trace::trace;

use crate::corpus::{Chunk, Corpus, Row, Rows, Source};
use crate::error::Result;
use crate::grid::{GridList, GridRef};
use crate::listing::{Output, Style};
use crate::pipeline::{Crew, Pipeline, Solving};
use crate::record::Mode;
use crate::runtime::{Complaints, Runtime};
use crate::solver::{Answer, Batch, Entry, Limits, Want};
use crate::status::Status;

pub(crate) struct Options {
    /// By default, the fastest that fits each dataset.
    pub(crate) solver: Option<Entry>,
    pub(crate) mode: Mode,
    pub(crate) max_calls: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) style: Style,
}

impl Options {
    fn limits(&self, entry: &Entry, source: &Source) -> Limits {
        entry.limits(source.layout.shape, self.max_calls, self.timeout, self.mode.solutions())
    }
}

/// What became of a row: its solution, or the word that stands in for one.
type Solved<'a> = std::result::Result<GridRef<'a>, &'static str>;

/// Judges an answer, or returns `None` if the search was cancelled. A grid is verified before it is
/// ever shown.
fn outcome<'a>(answer: Answer, puzzle: GridRef<'_>, grid: GridRef<'a>) -> Option<Solved<'a>> {
    Some(match Status::of(answer.into(), || puzzle)? {
        Status::Unique => grid.check_solves(&puzzle).map(|()| grid).map_err(|_| "wrong"),
        status => Err(status.name()),
    })
}

#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    rows: u64,
    unsolved: u64,
    malformed: Vec<(u64, String)>,
    is_cut_short: bool,
}

/// Writes one entry for each row, and returns how many rows got no solution.
pub(crate) fn run(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    out: Output<'_>,
) -> Result<u64> {
    let (pipeline, mut unsolved, mut complaints) =
        (Pipeline::new(runtime)?, 0, Complaints::new(runtime));
    let mut header = (options.style == Style::Csv).then_some(b"puzzle,solution,status\n");
    corpus.for_each_dataset(runtime, |mut dataset| {
        let (source, chunks) = dataset.parts();
        let layout = &source.layout;
        let entry = options
            .solver
            .clone()
            .map_or_else(|| Entry::best_for(layout.shape, options.max_calls), Ok)?;
        let crew = Crew::start(&pipeline, &entry, layout.shape, &options.limits(&entry, source))?;
        header.take().map_or(Ok(()), |header| out(header))?;
        let prepare = |chunk: Chunk| {
            let (rows, puzzles) = chunk.parse(layout);
            ((rows, puzzles.clone()), puzzles)
        };
        let finish = |(rows, puzzles), batch| print(source, options.style, &rows, &puzzles, &batch);
        let job =
            Solving { crew: &crew, want: Want::Solutions, may_conflict: true, prepare, finish };
        let (mut rows, mut is_cut_short) = (0, false);
        pipeline.solve(chunks, job, |printed: Printed| {
            if is_cut_short {
                return Ok(());
            }
            (rows, unsolved, is_cut_short) =
                (rows + printed.rows, unsolved + printed.unsolved, printed.is_cut_short);
            for (line, cause) in &printed.malformed {
                complaints.make(&source.name, *line, cause);
            }
            source.report_progress(runtime, rows);
            out(&printed.text)
        })
    })?;
    Ok(unsolved)
}

fn print(source: &Source, style: Style, rows: &Rows, puzzles: &GridList, batch: &Batch) -> Printed {
    let mut printed = Printed::default();
    printed.text.reserve(rows.len() * (puzzles.shape().cells() + 1));
    for row in rows.iter() {
        let puzzle = row.puzzle().map(|index| (index, puzzles.get(index)));
        let solved = match puzzle {
            Ok((index, puzzle)) => outcome(batch.answer(index), puzzle, batch.grids.get(index)),
            Err(cause) => {
                if printed.malformed.len() <= Complaints::MOST {
                    printed.malformed.push((row.line(), cause.into()));
                }
                Some(Err(Status::Malformed.name()))
            }
        };
        let Some(solved) = solved else {
            printed.is_cut_short = true;
            break;
        };
        printed.rows += 1;
        printed.unsolved += u64::from(solved.is_err());
        write_row(
            &mut printed.text,
            source,
            style,
            row,
            puzzle.ok().map(|puzzle| puzzle.1),
            solved,
        );
    }
    printed
}

fn write_row(
    out: &mut Vec<u8>,
    source: &Source,
    style: Style,
    row: Row<'_>,
    puzzle: Option<GridRef<'_>>,
    solved: Solved<'_>,
) {
    let alphabet = &source.layout.alphabet;
    let status = solved.err().unwrap_or("solved");
    match (style, solved) {
        (Style::Line, Ok(solution)) => alphabet.write(solution.cells(), out),
        (Style::Line, Err(_)) => out.extend_from_slice(status.as_bytes()),
        (Style::Board, Ok(solution)) => {
            out.extend_from_slice(solution.board_in(alphabet).as_bytes())
        }
        (Style::Board, Err(_)) => out.extend_from_slice(format!("{status}\n").as_bytes()),
        // Grids hold only letters, digits, dots and spaces, so nothing here needs quoting.
        (Style::Csv, _) => {
            for grid in [puzzle, solved.ok()] {
                grid.inspect(|grid| alphabet.write(grid.cells(), out));
                out.push(b',');
            }
            out.extend_from_slice(status.as_bytes());
        }
        (Style::JsonLines, _) => {
            let [puzzle, solution] =
                [puzzle, solved.ok()].map(|grid| grid.map(|grid| grid.line_in(alphabet)));
            let object = json!({"file": source.name, "line": row.line(), "puzzle": puzzle, "solution": solution, "status": status});
            out.extend_from_slice(object.to_string().as_bytes());
        }
    }
    out.push(b'\n');
}

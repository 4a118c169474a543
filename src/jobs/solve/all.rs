//! Listing every solution of each puzzle.

use std::num::NonZeroUsize;

use super::{Options, Resolution, Summary};
use crate::base::error::{Error, Result};
use crate::base::options::MAX_SOLUTIONS;
use crate::base::text::grouped;
use crate::exec::{self, Complaints, Event, Page, Row, Runtime, Task};
use crate::grid::GridRef;
use crate::input::Corpus;
use crate::output::{Field, Fields, RowWriter, Value, WithRules};
use crate::solver::{Limits, Status, Stop, solutions};

pub(crate) const COLUMNS: &[&str] = &["puzzle", "solution", "status", "line", "number"];

/// One of a row's solutions with its number from 1, or why there is none, or no further one.
struct Listed<'a> {
    row: Row<'a, ()>,
    resolution: Resolution,
    solution: Option<(u64, GridRef<'a>)>,
}

/// Writes up to `most` solutions for each row. They may be many, so they go out as they are found.
pub(crate) fn run(
    corpus: &Corpus,
    options: &Options,
    most: u64,
    runtime: &Runtime,
    writer: &RowWriter<'_>,
) -> Result<Summary> {
    let mut one_thread = runtime.clone();
    one_thread.threads = NonZeroUsize::MIN;
    let (mut summary, mut capped, complaints) = (Summary::default(), 0, Complaints::new(runtime));
    let listing = exec::in_order(|page: &Page<()>| {
        let budget = Limits::for_propagate(page.layout().shape, options.max_calls, options.timeout);
        let limits = Limits { cancel: runtime.cancel.clone(), ..budget };
        for row in page.rows() {
            if summary.rows > 0 {
                writer.write_gap()?;
            }
            let (resolution, has_more) = list(row, &limits, most, writer)?;
            summary.rows += 1;
            summary.unsolved += u64::from(resolution != Resolution::Solved);
            capped += u64::from(has_more);
        }
        Ok(())
    });
    exec::for_each_row(corpus, &one_thread, &|_: Task<'_>| (), &[&complaints, &listing])?;
    drop(listing);
    if capped > 0 {
        let [capped, rows, most] = [capped, summary.rows, most].map(grouped);
        let text = format!(
            "{capped} of {rows} lists stop at {most} solutions; raise {MAX_SOLUTIONS} for more"
        );
        runtime.tell(Event::Warning(&text));
    }
    Ok(Summary { partial: runtime.cancel.is_cancelled(), ..summary })
}

/// Also returns whether there are more than `most`.
fn list(
    row: Row<'_, ()>,
    limits: &Limits,
    most: u64,
    writer: &RowWriter<'_>,
) -> Result<(Resolution, bool)> {
    let write = |resolution, solution: Option<(u64, GridRef<'_>)>| {
        let (rules, puzzle) = (row.layout().rules.set, row.puzzle().ok());
        writer.write_row(&WithRules { row: &Listed { row, resolution, solution }, rules, puzzle })
    };
    let end = |resolution| write(resolution, None).map(|()| (resolution, false));
    let Ok(puzzle) = row.puzzle() else { return end(Resolution::Unsolved(Status::Malformed)) };
    let mut number = 0;
    for found in solutions(puzzle, limits) {
        match found {
            _ if limits.cancel.is_cancelled() => return Err(Error::Interrupted),
            Err(Stop::Cancelled) => return Err(Error::Interrupted),
            _ if number == most => return Ok((Resolution::Solved, true)),
            Err(_) => return end(Resolution::Unsolved(Status::Undecided)),
            Ok(grid) if grid.check_solves(&puzzle).is_err() => return end(Resolution::Wrong),
            Ok(grid) => {
                number += 1;
                write(Resolution::Solved, Some((number, grid.view())))?;
            }
        }
    }
    match number {
        0 if puzzle.conflict().is_some() => end(Resolution::Unsolved(Status::Conflict)),
        0 => end(Resolution::Unsolved(Status::Unsolvable)),
        _ => Ok((Resolution::Solved, false)),
    }
}

impl Fields for Listed<'_> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        let (row, (number, solution)) = (self.row, self.solution.unzip());
        [
            ("file", Value::text(row.file())),
            ("line", Value::Count(row.line())),
            ("number", Value::count(number)),
            ("puzzle", Value::puzzle(row.puzzle().ok(), row.alphabet())),
            ("solution", Value::grid(solution, row.alphabet())),
            ("status", Value::verbatim(self.resolution.name())),
        ]
    }

    fn headline(&self) -> Value<'_> {
        match self.solution {
            Some((_, solution)) => Value::Grid(solution, self.row.alphabet()),
            None => Value::verbatim(self.resolution.name()),
        }
    }
}

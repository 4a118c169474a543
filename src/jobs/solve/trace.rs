//! Following a textbook solver step by step.

use std::num::NonZeroUsize;

use super::{Options, Resolution, Summary};
use crate::base::error::{Error, Result};
use crate::base::options::TRACE_LIMIT;
use crate::exec::{self, Page, Row, Runtime, Task};
use crate::grid::{Alphabet, Grid, GridRef, Shape, cell_name};
use crate::input::Corpus;
use crate::output::{Field, Fields, Value};
use crate::solver::{Answer, Counters, Entry, Limits, SearchStep, Status, Trace};

/// One line of a trace.
pub(crate) struct Traced<'a> {
    alphabet: &'a Alphabet,
    moment: Moment<'a>,
}

enum Moment<'a> {
    Step {
        event: &'static str,
        cell: usize,
        digit: u8,
        depth: u64,
        shape: Shape,
    },
    End {
        line: u64,
        resolution: Resolution,
        solution: Option<GridRef<'a>>,
        counters: Counters,
        omitted: u64,
    },
}

/// Gives `sink` each choose and undo of a textbook solver, up to `limit` for each row, and then the
/// row's result and counters.
pub(crate) fn run(
    corpus: &Corpus,
    options: &Options,
    limit: u64,
    runtime: &Runtime,
    sink: &(dyn Fn(&Traced<'_>) -> Result<()> + Sync),
) -> Result<Summary> {
    let entry = options.seeded_by(corpus).solver.map_or_else(|| Entry::named("naive"), Ok)?;
    let trace = &tracer_of(&entry)?;
    let mut one_thread = runtime.clone();
    one_thread.threads = NonZeroUsize::MIN;
    let mut summary = Summary::default();
    // The searches run in the sink, one after another, so that their steps come out as they are made.
    let searches = exec::in_order(|page: &Page<()>| {
        let limits = options.limits(&entry, page.source().layout.shape);
        let limits = Limits { cancel: runtime.cancel.child(), ..limits };
        for row in page.rows() {
            let resolution = Tracer { trace, limits: &limits, limit, sink }.follow(row)?;
            summary.rows += 1;
            summary.unsolved += u64::from(resolution != Resolution::Solved);
        }
        Ok(())
    });
    exec::for_each_row(corpus, &one_thread, &|_: Task<'_>| (), &[&searches])?;
    drop(searches);
    Ok(Summary { partial: runtime.cancel.is_cancelled(), ..summary })
}

pub(in crate::jobs) fn tracer_of(entry: &Entry) -> Result<Trace> {
    entry.kind.trace().ok_or_else(|| untraceable(entry))
}

fn untraceable(entry: &Entry) -> Error {
    let textbook = Entry::built_in().into_iter().filter(|entry| entry.kind.trace().is_some());
    let names: Vec<String> = textbook.map(|entry| entry.name).collect();
    Error::request(format!(
        "{} cannot be traced; these can: {}, and any solver made of parts",
        entry.name,
        names.join(", ")
    ))
}

struct Tracer<'a> {
    trace: &'a Trace,
    limits: &'a Limits,
    /// The most steps to show.
    limit: u64,
    sink: &'a (dyn Fn(&Traced<'_>) -> Result<()> + Sync),
}

impl Tracer<'_> {
    fn follow(&self, row: Row<'_, ()>) -> Result<Resolution> {
        let (line, alphabet) = (row.line(), row.alphabet());
        let end = |resolution, solution, counters, omitted| {
            let moment = Moment::End { line, resolution, solution, counters, omitted };
            (self.sink)(&Traced { alphabet, moment }).map(|()| resolution)
        };
        let Ok(puzzle) = row.puzzle() else {
            return end(Resolution::Unsolved(Status::Malformed), None, Counters::default(), 0);
        };
        let mut grid = puzzle.to_grid();
        let (answer, steps) = self.search(&mut grid, alphabet)?;
        let status = Status::of(answer.into(), || puzzle).ok_or(Error::Interrupted)?;
        let resolution = Resolution::of(status, Some((puzzle, grid.view())));
        let solution = (resolution == Resolution::Solved).then(|| grid.view());
        end(resolution, solution, answer.counters, steps.saturating_sub(self.limit))
    }

    /// Returns the answer, and the number of steps that it took.
    fn search(&self, grid: &mut Grid, alphabet: &Alphabet) -> Result<(Answer, u64)> {
        if grid.conflict().is_some() {
            return Ok((Answer::found(0), 0));
        }
        let (shape, mut steps, mut depth, mut shown) = (grid.shape(), 0, 0, Ok(()));
        let mut watch = |step: SearchStep| {
            let (event, cell, digit) = match step {
                SearchStep::Choose { cell, digit } => ("choose", cell, digit),
                SearchStep::Undo { cell, digit } => ("undo", cell, digit),
                _ => return,
            };
            steps += 1;
            depth += u64::from(matches!(step, SearchStep::Choose { .. }));
            if steps <= self.limit && shown.is_ok() {
                shown = (self.sink)(&Traced {
                    alphabet,
                    moment: Moment::Step { event, cell, digit, depth, shape },
                });
                if shown.is_err() {
                    self.limits.cancel.cancel();
                }
            }
            depth -= u64::from(matches!(step, SearchStep::Undo { .. }));
        };
        let answer = (self.trace)(grid.view_mut(), self.limits, &mut watch);
        shown.map(|()| (answer, steps))
    }
}

impl Fields for Traced<'_> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        match self.moment {
            Moment::Step { event, cell, digit, depth, shape } => {
                let [row, column, _] = shape.units(cell).map(|index| index as u64 + 1);
                let counts =
                    [("depth", depth), ("row", row), ("column", column), ("digit", digit.into())];
                let mut fields = vec![("event", Value::verbatim(event))];
                fields.extend(counts.map(|(name, count)| (name, Value::Count(count))));
                fields
            }
            Moment::End { line, resolution, solution, counters, omitted } => {
                let mut fields = vec![
                    ("event", Value::verbatim("end")),
                    ("line", Value::Count(line)),
                    ("status", Value::verbatim(resolution.name())),
                    ("solution", Value::grid(solution, self.alphabet)),
                    ("omitted", Value::Count(omitted)),
                ];
                fields.extend(counters.named().map(|(name, count)| (name, Value::count(count))));
                fields
            }
        }
    }

    fn headline(&self) -> Value<'_> {
        match self.moment {
            Moment::Step { event, cell, digit, depth, shape } => {
                let (cell, digit) = (cell_name(shape, cell), self.alphabet.word(digit));
                Value::verbatim(format!("{depth:>3} {event:<6} {cell} = {digit}"))
            }
            Moment::End { resolution, solution, counters, omitted, .. } => {
                let mut text = String::new();
                if omitted > 0 {
                    text += &format!("... {omitted} more steps; raise {TRACE_LIMIT} to see them\n");
                }
                text +=
                    &solution.map_or(resolution.name().into(), |grid| grid.line_in(self.alphabet));
                for (name, count) in counters.named() {
                    text += &count.map_or(String::new(), |count| format!(" {name}={count}"));
                }
                Value::verbatim(text)
            }
        }
    }
}

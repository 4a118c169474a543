//! Seeded isomorphs of the puzzles in a corpus.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Generated, Sheet, Summary};
use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::base::text::counted;
use crate::exec::{self, Complaints, Event, Pipeline, Row, Runtime, Sink, Task};
use crate::grid::{Grid, Transform};
use crate::input::{Column, ColumnValue, Corpus, Role};

/// The rows that are read at a time.
const ORIGINALS: u64 = 4096;
/// The isomorphs that a worker makes at a time.
const SHEET: usize = 512;

/// Isomorph `number` of a seed, counted from 0, as [`for_each_isomorph`] makes it. The same two
/// numbers transform a puzzle and its solution alike. Shuffling would break any further rules, so a
/// grid that is under some comes back unchanged.
pub fn isomorph(grid: &Grid<impl AsRef<[u8]>>, seed: u64, number: u64) -> Grid {
    match grid.is_classic() {
        true => Transform::random(grid.shape(), &mut Random::new(seed, number)).apply(grid.view()),
        false => grid.to_grid(),
    }
}

/// Shows `each` so many isomorphs of each puzzle in turn, drawn by the corpus's seed. A supplied
/// solution is transformed with its puzzle.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle.
pub fn for_each_isomorph(
    corpus: &Corpus,
    copies: u64,
    runtime: &Runtime,
    mut each: impl FnMut(Generated<'_>) + Send,
) -> Result<Summary> {
    try_for_each_isomorph(corpus, copies, runtime, |made| {
        each(made);
        Ok(())
    })
}

/// As [`for_each_isomorph`], but the first error from `each` stops the job, and is returned.
///
/// # Errors
/// That error, or else as [`for_each_isomorph`].
pub fn try_for_each_isomorph<E: From<Error> + Send>(
    corpus: &Corpus,
    copies: u64,
    runtime: &Runtime,
    each: impl FnMut(Generated<'_>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    Sheet::try_each(each, |sink| isomorphs(corpus, copies, runtime, sink))
}

/// The sheets keep the rows' columns if the corpus is one whose rows are copied.
pub(crate) fn isomorphs(
    corpus: &Corpus,
    copies: u64,
    runtime: &Runtime,
    sink: &dyn Sink<Sheet>,
) -> Result<Summary> {
    // A pipeline that has failed takes no more work, so reading has one of its own.
    let (reader, pipeline) = (Pipeline::new(runtime)?, Pipeline::new(runtime)?);
    let complaints = Complaints::new(runtime);
    let (mut summary, mut unreadable) = (Summary::default(), 0);
    exec::for_each_dataset(corpus, runtime, |mut dataset| {
        let source = dataset.source().clone();
        let (shape, alphabet) = (source.layout.shape, &source.layout.alphabet);
        source.require_classic("shuffling a puzzle keeps only the classic rules")?;
        sink.begin(&source)?;
        let made_before = summary.made;
        while dataset.has_more(&reader) {
            let (mut originals, mut listed) = (Sheet::new(shape, alphabet, 0), HashMap::new());
            let keep = exec::each_row(|row: Row<'_, ()>| match row.puzzle() {
                Ok(puzzle) => {
                    if let Some(all) = corpus.keep_columns.then(|| listed_solutions(row)).flatten()
                    {
                        listed.insert(originals.len(), all);
                    }
                    unreadable += u64::from(row.supplied_solutions().is_err());
                    originals.push(Generated { puzzle, solution: row.supplied_solution() });
                    originals.columns.extend(corpus.keep_columns.then(|| columns_to_keep(row)));
                }
                Err(_) => summary.malformed += 1,
            });
            let reading =
                dataset.read(&reader, &|_: Task<'_>| (), &[&complaints, &keep], ORIGINALS);
            drop(keep);
            let (seed, numbered) = (corpus.selection.seed, summary.made);
            let total = copies.saturating_mul(originals.len() as u64);
            let expected = dataset.estimate_rows().map(|rows| rows.saturating_mul(copies));
            let draw = |start: u64| {
                let mut sheet = Sheet::new(shape, alphabet, SHEET);
                let mut scratch = [Grid::empty(shape), Grid::empty(shape)];
                for index in (start..total).take(SHEET) {
                    // Every isomorph is numbered, and the number picks its stream of the seed.
                    let transform =
                        Transform::random(shape, &mut Random::new(seed, numbered + index));
                    let original = (index / copies) as usize;
                    sheet.push(transformed(originals.get(original), &transform, &mut scratch));
                    sheet.columns.extend(originals.columns.get(original).map(|columns| {
                        let spell = |grid: &Grid| transform.apply(grid.view()).line_in(alphabet);
                        match listed.get(&original) {
                            Some(all) => with_solutions(columns, all.iter().map(spell).collect()),
                            None => columns.clone(),
                        }
                    }));
                }
                (sheet.len() as u64, exec::prepare(&[sink], sheet))
            };
            let mut starts = (0..total).step_by(SHEET);
            pipeline.map(
                || Ok(starts.next()),
                draw,
                |(count, deliveries)| {
                    summary.made += count;
                    runtime.tell(Event::Progress {
                        done: summary.made - made_before,
                        total: expected,
                    });
                    exec::deliver(deliveries)
                },
            )?;
            // The rows before any damage have had their isomorphs.
            reading?;
        }
        Ok(())
    })?;
    if unreadable > 0 {
        let rows = counted(unreadable, "row");
        let text = format!(
            "the solution in {rows} cannot be read, and was not transformed; `validate` says why"
        );
        runtime.tell(Event::Warning(&text));
    }
    Ok(Summary { partial: runtime.cancel.is_cancelled(), ..summary })
}

fn transformed<'a>(
    original: Generated<'_>,
    transform: &Transform,
    [puzzle, solution]: &'a mut [Grid; 2],
) -> Generated<'a> {
    transform.apply_into(original.puzzle, puzzle.view_mut());
    if let Some(original) = original.solution {
        transform.apply_into(original, solution.view_mut());
    }
    Generated {
        puzzle: Grid::view(puzzle),
        solution: original.solution.and(Some(Grid::view(solution))),
    }
}

/// A row's solutions, if it has several, or has one in a list.
fn listed_solutions(row: Row<'_, ()>) -> Option<Vec<Grid>> {
    let all: Vec<Grid> = row.supplied_solutions().ok()?.map(|grid| grid.to_grid()).collect();
    let is_list = |one: &Column<'_>| one.role == Role::Solution && one.text().starts_with(b"[");
    (all.len() > 1 || (all.len() == 1 && row.typed_columns().iter().any(is_list))).then_some(all)
}

/// The columns of a row that lists its solutions, with `list` in place of those.
fn with_solutions(columns: &[Column<'static>], list: serde_json::Value) -> Arc<[Column<'static>]> {
    let mut columns = columns.to_vec();
    for column in columns.iter_mut().filter(|column| column.role == Role::Solution) {
        column.value = ColumnValue::Json(list.to_string().into_bytes().into());
    }
    columns.into()
}

/// Any text around a grid would show the original, so only the grid stays.
fn columns_to_keep(row: Row<'_, ()>) -> Arc<[Column<'static>]> {
    let keep = |mut column: Column<'_>| {
        let is_read = column.role == Role::Puzzle
            || (column.role == Role::Solution && row.supplied_solution().is_some());
        if is_read && !matches!(column.value, ColumnValue::Grid(_)) {
            column.value = ColumnValue::Grid(None);
        }
        column.into_owned()
    };
    row.typed_columns().into_iter().map(keep).collect()
}

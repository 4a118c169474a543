//! Seeded isomorphs of the puzzles in a corpus.

use super::{Generated, Sheet};
use crate::base::error::Result;
use crate::base::random::Random;
use crate::exec::{self, Complaints, OpenDataset, Pipeline, Row, Runtime, Sink, Task};
use crate::grid::Transform;
use crate::input::Corpus;

/// The rows that are read at a time.
const ORIGINALS: u64 = 4096;
/// The isomorphs that a worker makes at a time.
const SHEET: usize = 512;

/// Shows `each` so many isomorphs of each puzzle in turn, drawn by the corpus's seed. A supplied
/// solution is transformed with its puzzle. Returns how many rows were malformed, and so have none.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle.
pub fn for_each_isomorph(
    corpus: &Corpus,
    copies: u64,
    runtime: &Runtime,
    each: impl FnMut(&Generated) + Send,
) -> Result<u64> {
    isomorphs(corpus, copies, runtime, &Sheet::each(each))
}

pub(crate) fn isomorphs(
    corpus: &Corpus,
    copies: u64,
    runtime: &Runtime,
    sink: &dyn Sink<Sheet>,
) -> Result<u64> {
    let (pipeline, complaints) = (Pipeline::new(runtime)?, Complaints::new(runtime));
    // Every isomorph is numbered, and the number picks its stream of the seed.
    let (mut numbered, mut malformed) = (0_u64, 0);
    exec::for_each_dataset(corpus, runtime, |mut dataset| {
        let source = dataset.source().clone();
        sink.begin(&source)?;
        while dataset.has_more(&pipeline) {
            let originals = read(&mut dataset, &pipeline, &complaints, &mut malformed)?;
            let total = copies.saturating_mul(originals.len() as u64);
            let isomorph = |index: u64| {
                let mut random = Random::new(corpus.selection.seed, numbered + index);
                let transform = Transform::random(source.layout.shape, &mut random);
                let Generated { puzzle, solution } = &originals[(index / copies) as usize];
                let solution = solution.as_ref().map(|solution| transform.apply(solution.view()));
                Generated { puzzle: transform.apply(puzzle.view()), solution }
            };
            let draw = |start: u64| {
                let puzzles = (start..total).take(SHEET).map(isomorph).collect();
                exec::prepare(&[sink], Sheet { puzzles, alphabet: source.layout.alphabet.clone() })
            };
            let mut starts = (0..total).step_by(SHEET);
            pipeline.map(|| Ok(starts.next()), draw, exec::deliver)?;
            numbered = numbered.saturating_add(total);
        }
        Ok(())
    })?;
    Ok(malformed)
}

/// The next puzzles, each with any solution that its row supplies.
fn read(
    dataset: &mut OpenDataset<'_>,
    pipeline: &Pipeline,
    complaints: &Complaints<'_>,
    malformed: &mut u64,
) -> Result<Vec<Generated>> {
    let copy = |task: Task<'_>| {
        let puzzle = task.row.puzzle().ok()?.to_grid();
        let solution = task.supplied_solution().and_then(|read| Some(read.ok()?.to_grid()));
        Some(Generated { puzzle, solution })
    };
    let mut originals = Vec::new();
    let keep = |row: Row<'_, Option<Generated>>| match row.value() {
        Some(original) => originals.push(original.clone()),
        None => *malformed += 1,
    };
    dataset.read(pipeline, &copy, &[complaints, &exec::each_row(keep)], ORIGINALS)?;
    Ok(originals)
}

//! Seeded isomorphs of the puzzles in a corpus.

use std::ops::Range;
use std::sync::Arc;

use super::{CSV_HEADER, write};
use crate::corpus::{Corpus, Layout};
use crate::error::Result;
use crate::grid::{Grid, Transform};
use crate::listing::{Output, Style};
use crate::pipeline::Pipeline;
use crate::random::Random;
use crate::runtime::{Complaints, Runtime};

/// The isomorphs that a worker makes at a time.
const PIECE: u64 = 512;

/// The puzzles of one chunk, each with its supplied solution.
type Originals = Arc<Vec<(Grid, Option<Grid>)>>;

/// Writes `copies` isomorphs of each puzzle in turn, and returns how many rows were malformed.
/// A supplied solution is transformed with its puzzle.
pub(crate) fn isomorphs(
    corpus: &Corpus,
    copies: u64,
    style: Style,
    runtime: &Runtime,
    out: Output<'_>,
) -> Result<u64> {
    let pipeline = Pipeline::new(runtime)?;
    let mut complaints = Complaints::new(runtime);
    let mut header = (style == Style::Csv).then_some(CSV_HEADER);
    // Every isomorph is numbered, and the number picks its stream of the seed.
    let (mut numbered, mut malformed) = (0_u64, 0);
    corpus.for_each_dataset(runtime, |mut dataset| {
        let (source, mut chunks) = dataset.parts();
        let (mut originals, mut left) = (Originals::default(), 0..0);
        let next_piece = || {
            while left.is_empty() {
                let Some(chunk) = chunks()? else { return Ok(None) };
                let (rows, puzzles) = chunk.parse(&source.layout);
                let read = rows.iter().filter_map(|row| {
                    let index = row.puzzle().inspect_err(|cause| {
                        malformed += 1;
                        complaints.make(&source.name, row.line(), cause);
                    });
                    let mut solution = Grid::empty(source.layout.shape);
                    let is_supplied =
                        row.read_solution(&source.layout, solution.view_mut()) == Some(Ok(()));
                    Some((puzzles.get(index.ok()?).to_grid(), is_supplied.then_some(solution)))
                });
                originals = Arc::new(read.collect());
                left = 0..copies.saturating_mul(originals.len() as u64);
            }
            let piece = left.start..left.end.min(left.start + PIECE);
            let first = numbered;
            (left.start, numbered) = (piece.end, numbered + (piece.end - piece.start));
            Ok(Some((originals.clone(), piece, first)))
        };
        let draw = |(originals, piece, first): (Originals, Range<u64>, u64)| {
            let Layout { shape, alphabet, .. } = &source.layout;
            let mut text = Vec::new();
            for (index, number) in piece.zip(first..) {
                let (puzzle, solution) = &originals[(index / copies) as usize];
                let transform =
                    Transform::random(*shape, &mut Random::new(corpus.selection.seed, number));
                let solution = solution.as_ref().map(|solution| transform.apply(solution.view()));
                write(
                    &mut text,
                    style,
                    alphabet,
                    transform.apply(puzzle.view()).view(),
                    solution.as_ref().map(Grid::view),
                );
            }
            text
        };
        header.take().map_or(Ok(()), &mut *out)?;
        pipeline.map(next_piece, draw, |text| out(&text))
    })?;
    Ok(malformed)
}

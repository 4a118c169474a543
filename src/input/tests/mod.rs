use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::base::random::Random;
use crate::exec::{self, Row, Runtime, Task};
use crate::grid::{Grid, Shape};
use crate::jobs::generate::{Maker, Symmetry};

mod columnar;
mod containers;
mod damage;
mod layouts;
mod planted;
mod styles;
mod unread;

/// A row as the reader saw it: its line, its puzzle or its fault, and its solution.
type Seen = (u64, Result<String, String>, Option<Result<String, String>>);

/// Puzzles and their solutions, in the standard alphabet.
pub(super) fn made(side: usize, count: u64) -> Vec<(String, String)> {
    let shape = Shape::with_side(side).unwrap();
    let make = |index| {
        let mut maker =
            Maker::new(shape, Symmetry::None, Random::new(1, index), crate::Cancel::new());
        let made = maker.with_clues(shape.cells() * if side > 9 { 7 } else { 5 } / 10).unwrap();
        (made.puzzle.to_string(), made.solution.to_string())
    };
    (0..count).map(make).collect()
}

fn read_with(corpus: &Corpus, threads: usize) -> Result<Vec<Seen>, String> {
    let mut seen = Vec::new();
    let supplied = |task: Task<'_>| match task.row.supplied_solutions() {
        Ok(mut grids) => grids.next().map(|grid| Ok(grid.to_string())),
        Err(cause) => Some(Err(cause.to_owned())),
    };
    let sink = exec::each_row(|row: Row<'_, Option<Result<String, String>>>| {
        let puzzle = row.puzzle().map(|grid| grid.to_string()).map_err(String::from);
        seen.push((row.line(), puzzle, row.value().clone()));
    });
    let result = exec::for_each_row(corpus, &Runtime::with_threads(threads), &supplied, &[&sink]);
    drop(sink);
    result.map(|()| seen).map_err(|error| error.to_string())
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<Seen>, String> {
    read_with(&Corpus::memory("f", bytes), 1)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A grid's rows, each with its cells joined by `between`.
fn rows(grid: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = grid.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

fn numbers(grid: &str) -> Vec<u8> {
    zeros(grid).bytes().map(|symbol| symbol.wrapping_sub(b'0')).collect()
}

fn nested(grid: &str) -> serde_json::Value {
    serde_json::json!(numbers(grid).chunks(9).collect::<Vec<_>>())
}

fn zeros(grid: &str) -> String {
    grid.replace('.', "0")
}

pub(super) fn cells(grid: &str, between: &str) -> String {
    rows(grid, between).join(between)
}

fn lists(grid: &str, quote: &str, between_rows: &str) -> String {
    let rows = rows(grid, &format!("{quote}, {quote}"));
    format!("[[{quote}{}{quote}]]", rows.join(&format!("{quote}]{between_rows}[{quote}")))
}

proptest! {
    #![proptest_config(crate::seeded_cases(60))]

    #[test]
    fn rows_and_lines_are_the_same_at_every_read_size_and_thread_count(
        family in 0..4_usize,
        pieces in prop::collection::vec((0..8_usize, 0..3_usize), 1..120),
        read_size in 1..400_usize,
        threads in 1..4_usize,
    ) {
        let (puzzle, solution) = made(9, 1).remove(0);
        let write = |puzzle: &str| match family {
            0 => format!("{puzzle},{solution}"),
            1 => format!("\"{}\",{solution}", rows(puzzle, " ").join("\n")),
            2 => format!("Grid\n{}", rows(puzzle, "").join("\n")),
            _ => format!("{{\"puzzle\":\"{puzzle}\"}}"),
        };
        let (mut text, mut line, mut expected) = (String::new(), 1, Vec::new());
        // Enough good rows come first to settle the layout.
        for (kind, ending) in [(0, 0); 20].into_iter().chain(pieces) {
            let piece = match kind {
                0..5 => write(&puzzle),
                5 => write(&puzzle.replacen('.', "!", 1)),
                6 => "# a \"comment".into(),
                _ => " ".into(),
            } + "\n";
            if kind < 6 {
                expected.push((line + u64::from(family == 2), kind < 5));
            }
            line += piece.matches('\n').count() as u64;
            text += &piece.replace('\n', ["\n", "\r\n", "\r"][ending]);
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        let cases = [(Corpus::memory("f", text), 1), (Corpus::files([&file]), 1), (Corpus::files([&file]), 9)];
        for (mut corpus, scale) in cases {
            corpus.read_size = read_size * scale;
            let seen = read_with(&corpus, threads).unwrap();
            let found: Vec<_> = seen.iter().map(|row| (row.0, row.1.as_ref() == Ok(&puzzle))).collect();
            prop_assert_eq!(&found, &expected);
        }
    }
}

#[test]
fn the_limit_the_sample_and_the_shard_apply_in_that_order() {
    let text = format!("{}\n", made(9, 1)[0].0).repeat(3000);
    let lines = |sample, shard: Option<&str>, seed, read_size| {
        let shard = shard.map(|shard| shard.parse().unwrap());
        let selection = Selection { limit: Some(2000), sample, seed, shard };
        let mut corpus = Corpus::memory("f", &*text);
        (corpus.selection, corpus.read_size) = (selection, read_size);
        read_with(&corpus, 2).unwrap().into_iter().map(|row| row.0).collect::<Vec<_>>()
    };
    assert!(lines(None, None, 0, 5000).into_iter().eq(1..=2000));
    assert!(lines(None, Some("2/3"), 0, 5000).into_iter().eq((2..=2000).step_by(3)));
    let sample = lines(Some(600), None, 0, 5000);
    assert!(sample.len() == 600 && sample.is_sorted() && sample[599] <= 2000);
    assert!((250..350).contains(&sample.iter().filter(|&&line| line <= 1000).count()));
    assert_eq!(lines(Some(600), None, 0, 333), sample);
    assert_ne!(lines(Some(600), None, 1, 5000), sample);
    assert!(lines(Some(600), Some("1/2"), 0, 5000).into_iter().eq(sample.into_iter().step_by(2)));
}

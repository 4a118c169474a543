//! Files that NumPy and pyarrow wrote, by `scripts/make_fixtures.py`.

use std::path::PathBuf;

use super::styles::{self, Entry, npy};
use super::*;

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/columns", name].iter().collect()
}

/// The rows that the fixtures were made from.
fn source(has_solutions: bool) -> Result<Vec<Seen>, String> {
    let rows = include_str!("../../../datasets/easy.csv").lines().skip(1).take(3);
    let seen = |(line, row): (u64, &str)| {
        (line, Ok(row[..81].into()), has_solutions.then(|| Ok(row[82..163].into())))
    };
    Ok((1..).zip(rows).map(seen).collect())
}

#[test]
fn every_type_shape_and_order_gives_the_same_rows_from_a_file_or_a_stream() {
    let mut count = 0;
    for path in std::fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let is_built = cfg!(feature = "parquet") || !name.ends_with(".parquet");
        if name.starts_with('p') && is_built {
            let expected = source(name.starts_with("pairs"));
            assert_eq!(read_with(&Corpus::files([&path]), 1), expected, "{name}");
            assert_eq!(read(gzip(&std::fs::read(&path).unwrap())), expected, "{name}");
            count += 1;
        }
    }
    assert_eq!(count, if cfg!(feature = "parquet") { 16 } else { 10 });
}

#[test]
fn a_long_file_of_columns_keeps_its_order_on_several_threads() {
    let made = made(9, 7);
    let entry = |n: usize| {
        let (puzzle, solution) = made[n % 7].clone();
        let puzzle = if n % 9000 == 8999 { puzzle.replacen('.', "z", 1) } else { puzzle };
        Entry::of((puzzle, solution))
    };
    let entries: Vec<Entry> = (0..60_000).map(entry).collect();
    for style in styles::all().iter().filter(|style| ["npy", "Parquet"].contains(&style.name)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, (style.write)(&entries)).unwrap();
        let seen = read_with(&Corpus::files([&file]), 3).unwrap();
        let expected =
            entries.iter().map(|entry| Some(&entry.puzzle).filter(|grid| !grid.contains('z')));
        let found = seen.iter().map(|row| (row.0, row.1.as_ref().ok()));
        assert!(found.eq((1..).zip(expected)), "{}", style.name);
    }
}

#[test]
fn solutions_may_come_from_a_second_file_of_the_same_length() {
    let paired = |mut corpus: Corpus| {
        corpus.solutions = Some(fixture("labels-shifted.npy"));
        read_with(&corpus, 1)
    };
    assert_eq!(paired(Corpus::files([fixture("puzzles-shifted.npy")])), source(true));
    let lines: Vec<String> = source(false).unwrap().into_iter().map(|row| row.1.unwrap()).collect();
    assert_eq!(paired(Corpus::memory("f", lines.join("\n"))), source(true));
    let fewer = paired(Corpus::memory("f", lines[..2].join("\n")));
    assert!(fewer.unwrap_err().starts_with("f: it has 2 rows, and "));
    let more = paired(Corpus::memory("f", [&*lines.join("\n"); 2].join("\n")));
    assert!(more.unwrap_err().contains("it has 3 rows, and f has more"));
}

#[test]
fn an_array_that_holds_no_grids_is_refused_with_the_cause() {
    let from = |name| std::fs::read(fixture(name)).unwrap();
    for (bytes, cause) in [
        (from("refused-pickle.npy"), "pickled objects, which are never loaded"),
        (from("refused-one-hot.npy"), "(3, 81, 10), which looks like pencilmarks or one-hot"),
        (from("refused-unequal.npz"), "3 puzzles and 2 solutions"),
        (from("puzzles-int8.npy").repeat(2), "more data follows"),
        (npy("<i8", "1000000000000, 81", &[0; 99]), "ends before the 1000000000000 rows"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_number_that_is_no_digit_costs_its_row_only() {
    let puzzle = zeros(&made(9, 1)[0].0);
    for wrong in [2.5, 3.000_000_01, 265.0, -3.0] {
        let mut numbers: Vec<f64> =
            puzzle.repeat(3).bytes().map(|byte| (byte - b'0').into()).collect();
        numbers[81 + 10] = wrong;
        let data: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let seen = read(npy("<f8", "3, 81", &data)).unwrap();
        assert!(seen.iter().map(|row| row.1.is_ok()).eq([true, false, true]), "{wrong}");
        assert!(seen[1].1.as_ref().unwrap_err().contains("r2c2"));
    }
}

#[cfg(feature = "parquet")]
#[test]
fn a_path_reaches_into_the_lists_and_structs_of_parquet() {
    let mut corpus = Corpus::files([fixture("chat.parquet")]);
    assert!(read_with(&corpus, 1).unwrap_err().contains("\"puzzle_column=input.2.content\""));
    corpus.format.puzzle_column = Some("input.2.content".into());
    assert_eq!(read_with(&corpus, 1), source(true));
}

#[cfg(not(feature = "parquet"))]
#[test]
fn a_build_without_parquet_says_how_to_get_it() {
    assert!(read("PAR1....").unwrap_err().contains("--features parquet"));
}

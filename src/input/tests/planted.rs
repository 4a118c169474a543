//! The principle itself: with one defect anywhere in a file, validation never finds all good.

use super::styles::{self, Entry, Family, Style, drawn};
use super::*;
use crate::jobs::validate::{self, Counts, Options};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Defect {
    WrongSolution,
    BrokenPuzzle,
    MissingPuzzle,
    OtherLayout,
    LateColumn,
    Cut,
}

/// Each good row's puzzle and solution. A bad row has neither.
type Rows = Vec<Option<(String, Option<String>)>>;

fn entries(count: usize) -> Vec<Entry> {
    static MADE: std::sync::LazyLock<Vec<(String, String)>> =
        std::sync::LazyLock::new(|| made(9, 37));
    MADE.iter().cloned().cycle().take(count).map(Entry::of).collect()
}

fn expected(style: &Style, entries: &[Entry]) -> Rows {
    let row =
        |entry: &Entry| (entry.puzzle.clone(), style.has_solutions.then(|| entry.solution.clone()));
    entries.iter().map(row).map(Some).collect()
}

fn validate(style: &Style, bytes: Vec<u8>, options: &Options) -> (Rows, Result<Counts, String>) {
    // A regular file is read in ranges, and anything else as a stream.
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    let is_stream = bytes.iter().step_by(7).map(|&byte| usize::from(byte)).sum::<usize>() % 2 == 0;
    let mut corpus = if is_stream { Corpus::memory("f", bytes) } else { Corpus::files([&file]) };
    let mut rows = Vec::new();
    if let Some((puzzle, solution)) = style.columns {
        corpus.format.puzzle_column = Some(puzzle.into());
        corpus.format.solution_column = Some(solution.into());
    }
    let summary = validate::for_each(&corpus, options, &Runtime::with_threads(2), |row| {
        let puzzle = row.puzzle().ok().filter(|_| row.value().is_good());
        let solution = row.supplied_solution().map(|grid| grid.to_string());
        rows.push(puzzle.map(|puzzle| (puzzle.to_string(), solution)));
    });
    (rows, summary.map(|summary| summary.counts).map_err(|error| error.to_string()))
}

/// Another digit in one cell.
fn altered(grid: &str, cell: usize) -> String {
    let digit = if &grid[cell..=cell] == "5" { "6" } else { "5" };
    [&grid[..cell], digit, &grid[cell + 1..]].concat()
}

/// A length that keeps the first cell of one of a row's grids, and loses its last.
fn cut_length(style: &Style, entries: &[Entry], place: usize, random: &mut Random) -> usize {
    // Some digits after the only puzzle of a file could as well be its rating.
    let (whole, is_solution) =
        ((style.write)(entries), style.has_solutions && place > 0 && random.below(2) == 0);
    if style.family == Family::Whole {
        return 8 + random.below(whole.len() - 8);
    }
    let [first, last] = [0, 80].map(|cell| {
        let mut other = entries.to_vec();
        let Entry { puzzle, solution, .. } = &mut other[place];
        let grid = if is_solution { solution } else { puzzle };
        *grid = altered(grid, cell);
        whole.iter().zip((style.write)(&other)).take_while(|(a, b)| *a == b).count()
    });
    first + 1 + random.below(last - first)
}

/// The damaged file, unless the style cannot show that defect.
fn plant(
    style: &Style,
    entries: &[Entry],
    defect: Defect,
    place: usize,
    random: &mut Random,
) -> Option<Vec<u8>> {
    let (mut damaged, cell) = (entries.to_vec(), random.below(81));
    let entry = &mut damaged[place];
    // A puzzle with many solutions, which is a finding even if the reader accepts its layout.
    let open = format!("{:.<81}", &entry.solution[..20]);
    match defect {
        Defect::WrongSolution => entry.solution = altered(&entry.solution, cell),
        Defect::BrokenPuzzle => entry.puzzle.replace_range(cell..=cell, ["", "z"][random.below(2)]),
        // A line that held a puzzle alone leaves no trace.
        Defect::MissingPuzzle
            if ["lines", "spaced grids", "stacked grids"].contains(&style.name) => {}
        Defect::MissingPuzzle => entry.puzzle.clear(),
        Defect::OtherLayout => {
            let (object, prose) = (format!("{{\"board\": {open:?}}}"), format!("Also try {open}"));
            let layouts = [drawn(&open), object, prose, cells(&open, ";"), open];
            entry.foreign = Some(layouts[random.below(layouts.len())].clone());
        }
        Defect::LateColumn => {
            entry.late = Some([altered(&entry.solution, cell), open][random.below(2)].clone())
        }
        Defect::Cut => {
            let length = cut_length(style, entries, place, random);
            return Some((style.write)(entries)[..length].into());
        }
    }
    Some((style.write)(&damaged)).filter(|bytes| *bytes != (style.write)(entries))
}

/// Plants each defect in each style, in files of about so many rows.
fn check_defects(seed: u64, counts: std::ops::Range<usize>, rounds: usize) {
    use Defect::*;
    let (mut random, mut failures, mut planted) = (Random::new(seed, 0), Vec::new(), 0);
    for style in styles::all() {
        for defect in [WrongSolution, BrokenPuzzle, MissingPuzzle, OtherLayout, LateColumn, Cut]
            .repeat(rounds)
        {
            let entries = entries(counts.start + random.below(counts.len()));
            let anywhere = random.below(entries.len());
            let place = [0, entries.len() - 1, anywhere, anywhere][random.below(4)];
            let Some(bytes) = plant(&style, &entries, defect, place, &mut random) else { continue };
            let (rows, counts) = validate(&style, bytes.clone(), &Options::default());
            let is_noticed = !counts.as_ref().is_ok_and(|counts| counts.findings() == 0);
            // Among so few rows the odd one may set the layout, and some files are refused whole.
            let is_excused =
                entries.len() < 4 || (style.family == Family::Whole && counts.is_err());
            let is_harmless = is_excused || rows.starts_with(&expected(&style, &entries[..place]));
            if !is_noticed || !is_harmless {
                let (name, count) = (style.name, entries.len());
                let counts = counts.map(|counts| (counts.rows, counts.findings()));
                failures.push(format!("{name}: {defect:?} in row {place} of {count}: {counts:?}"));
            }
            planted += 1;
        }
    }
    assert!(failures.is_empty() && planted > 140 * rounds, "{planted}\n{}", failures.join("\n"));
}

#[test]
fn a_defect_is_found_in_a_file_of_a_few_rows() {
    check_defects(1, 2..6, 6);
}

#[test]
fn a_defect_is_found_in_a_file_within_the_sample() {
    check_defects(2, 6..60, 3);
}

#[test]
fn a_defect_is_found_in_a_file_longer_than_the_sample() {
    check_defects(3, 1100..1500, 2);
}

#[test]
#[ignore = "slow"]
fn a_defect_is_found_in_a_file_longer_than_the_longest_sample() {
    check_defects(4, 14_000..16_000, 1);
}

#[test]
fn with_no_defect_the_counts_are_exact() {
    for style in styles::all() {
        for entries in [1, 2, 3, 9, 16, 81, 1300, 14_000].map(entries) {
            let (rows, counts) = validate(&style, (style.write)(&entries), &Options::default());
            let counts = counts.map(|counts| (counts.rows as usize, counts.findings()));
            assert_eq!(counts, Ok((entries.len(), 0)), "{}", style.name);
            assert!(rows == expected(&style, &entries), "{}, {} rows", style.name, entries.len());
        }
    }
}

#[test]
fn a_clean_file_reads_back_as_the_good_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clean");
    let options = Options { clean: Some(path.clone()), ..Options::default() };
    for style in styles::all() {
        for mut entries in [2, 3, 40, 1300].map(entries) {
            entries[1].puzzle = format!("{:.<81}", &entries[1].solution[..20]);
            validate(&style, (style.write)(&entries), &options).1.unwrap();
            entries.remove(1);
            let (rows, counts) =
                validate(&style, std::fs::read(&path).unwrap(), &Options::default());
            assert_eq!(counts.map(|counts| counts.findings()), Ok(0), "{}", style.name);
            assert!(rows == expected(&style, &entries), "{}, {} rows", style.name, entries.len());
        }
    }
}

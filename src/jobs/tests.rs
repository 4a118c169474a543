//! What no processor may change. The expected values are from release 2a70cc9, on x86-64.

use super::generate::{self, Goal};
use super::{bench, many};
use crate::exec::Runtime;
use crate::grid::{Grid, Shape};
use crate::input::Corpus;
use crate::solver::Entry;

fn generated(side: usize, seed: u64, goal: Goal) -> Grid {
    let options = generate::Options {
        shape: Shape::with_side(side).unwrap(),
        seed,
        goal,
        ..Default::default()
    };
    let mut made = None;
    generate::for_each(&options, &Runtime::default(), |one| made = Some(one.puzzle.to_grid()))
        .unwrap();
    made.unwrap()
}

#[test]
fn seeded_puzzles_isomorphs_and_forms_are_the_same_on_every_processor() {
    let puzzle = generated(9, 7, Goal::Minimal);
    let found = [
        generated(6, 7, Goal::Minimal),
        generated(9, 2, Goal::Hard { steps: 100 }),
        puzzle.canonical().unwrap(),
        generate::isomorph(&puzzle, 3, 0),
        puzzle,
    ];
    let expected = [
        ".341..21....1.34..4........62......3",
        "....6......9...1..81..54.........9...7..1..8...2..6..32......48..3.8.6.9..1..72..",
        "12...3.....4.5.2.6........17..5....8..3.7........2657.8..........516....21.7...6.",
        "..3..8...4.2.9.........5.2.....8.45..7...2.....85.32...3.....4..4..5..39..17..8..",
        "82......4.3...489.....7..3..4...17..2...9....9.5.2...83......8......9.4....2.3..5",
    ];
    assert_eq!(found.map(|grid| grid.to_string()), expected);
}

#[test]
fn counters_are_the_same_on_every_processor() {
    let (mut corpus, names) = (Corpus::bundled(), ["naive", "mrv", "dlx", "propagate"]);
    corpus.selection.limit = Some(60);
    let mut options = bench::Options::new(names.map(|name| Entry::named(name).unwrap()).into());
    (options.mode, options.max_calls) = (bench::Mode::Unique, Some(100_000));
    let run = bench::run(&corpus, &options, &Runtime::default()).unwrap();
    let calls = |name| {
        run.measurements()
            .filter(|one| one.solver() == name)
            .filter_map(|one| one.total_calls())
            .sum::<u64>()
    };
    assert_eq!(names.map(calls), [9_387_811, 458_372, 51_089, 6836]);
}

#[test]
fn grids_in_memory_keep_their_order_and_the_first_bad_row_is_named() {
    let rows: Vec<Vec<&str>> = include_str!("../../datasets/easy.csv")
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    let grids = |bad: usize| {
        let rows = &rows;
        many::Grids::new(Shape::NINE, rows.len(), move |row, cells| {
            cells.copy_from_slice(rows[row][0].parse::<Grid>().unwrap().cells());
            cells[0] += if row >= bad { 20 } else { 0 };
            Ok(())
        })
    };
    let solve = |bad| {
        grids(bad)
            .solve(&Runtime::default(), |found, out| out.push(found.solution.unwrap().to_string()))
    };
    assert_eq!(solve(usize::MAX).unwrap(), rows.iter().map(|row| row[1]).collect::<Vec<_>>());
    assert!(solve(700).unwrap_err().to_string().starts_with("row 700: "));
}

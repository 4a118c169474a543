use ninebench::solver::{Entry, Limits};
use ninebench::{Grid, Grid9};

use crate::support::*;

fn generate(flags: &str) -> Vec<Grid> {
    Folder::new()
        .run(0, &format!("generate {flags}"))
        .out
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

/// Counted by a solver that the generator does not use.
fn solutions(puzzle: &Grid) -> u64 {
    Entry::named("dlx").unwrap().solve(&mut puzzle.clone(), &Limits::up_to(2)).unwrap().solutions
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for puzzle in [4, 6, 8, 9].iter().flat_map(|size| generate(&format!("--size {size} --count 4")))
    {
        assert_eq!(solutions(&puzzle), 1);
        for cell in (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0) {
            let mut fewer = puzzle.clone();
            fewer.set(cell, 0);
            assert_eq!(solutions(&fewer), 2, "{puzzle}");
        }
    }
}

#[test]
fn a_number_of_clues_is_met_exactly_at_every_size() {
    for (size, clues) in [(4, 6), (9, 24), (12, 70), (16, 140), (25, 400)] {
        let puzzle = generate(&format!("--size {size} --clues {clues}")).remove(0);
        assert_eq!((puzzle.clues(), solutions(&puzzle)), (clues, 1));
    }
}

#[test]
fn clue_patterns_have_the_symmetry_asked_for() {
    type Motion = fn(usize, usize) -> usize;
    let motions: [(&str, Motion); 5] = [
        ("half-turn --hard --steps 30", |row, column| 80 - 9 * row - column),
        ("quarter-turn", |row, column| 9 * column + 8 - row),
        ("mirror --clues 33", |row, column| 9 * row + 8 - column),
        ("flip", |row, column| 72 - 9 * row + column),
        ("diagonal", |row, column| 9 * column + row),
    ];
    for (flags, image) in motions {
        for puzzle in generate(&format!("--count 3 --symmetry {flags}")) {
            let is_given = |cell: usize| puzzle.cells()[cell] != 0;
            assert!(
                (0..81).all(|cell| is_given(cell) == is_given(image(cell / 9, cell % 9))),
                "{flags}"
            );
            assert_eq!(solutions(&puzzle), 1);
        }
    }
}

#[test]
fn the_output_depends_on_the_seed_and_not_on_the_threads() {
    for flags in
        ["--count 40", "--hard --steps 20 --count 4", &format!("--from {ROOT}/datasets/easy.csv")]
    {
        let first = generate(&format!("{flags} --threads 1"));
        assert_eq!(generate(&format!("{flags} --threads 4")), first);
        assert_ne!(generate(&format!("{flags} --seed 1")), first);
    }
}

#[test]
fn a_seed_still_gives_the_bundled_puzzles() {
    let bundled: Vec<&str> = include_str!("../../datasets/minimal.csv").lines().take(21).collect();
    assert_eq!(
        Folder::new().run(0, "generate --seed 3 --count 20 --format csv").out,
        bundled.join("\n") + "\n"
    );
}

#[test]
fn impossible_and_unlikely_requests_end_with_a_message() {
    for (flags, message) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--clues 82", "only 81 cells"),
        ("--clues 30 --symmetry quarter-turn", "no 9x9 pattern"),
        ("--clues 20 --size 12", "ask for more clues"),
        ("--limit 5", "--count"),
    ] {
        assert!(
            Folder::new().run(2, &format!("generate {flags}")).err.contains(message),
            "{flags}"
        );
    }
}

#[test]
fn the_hard_set_needs_twenty_times_the_guesses_of_minimal_puzzles_on_fresh_isomorphs() {
    let mean_guesses = |flags: &str| {
        let (puzzles, solver) = (generate(flags), Entry::named("propagate").unwrap());
        let guesses = |puzzle: &Grid| {
            solver.solve(&mut puzzle.clone(), &Limits::up_to(2)).unwrap().counters.calls.unwrap()
                - 1
        };
        puzzles.iter().map(guesses).sum::<u64>() as f64 / puzzles.len() as f64
    };
    let hard = mean_guesses(&format!("--from {ROOT}/datasets/hard.csv --count 10 --seed 77"));
    let minimal = mean_guesses("--count 1500 --seed 78");
    assert!(hard >= 20.0 * minimal, "{hard} against {minimal}");
}

#[test]
fn isomorphs_share_their_original_s_canonical_form() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE]);
    let form = |line: &str| line.parse::<Grid9>().unwrap().canonical_form();
    let out = folder.run(0, "generate --from in.txt --count 30").out;
    assert_eq!(
        out.lines().filter(|line| *line != PUZZLE && form(line) == form(PUZZLE)).count(),
        30
    );
}

#[test]
fn a_grade_is_met_at_any_thread_count_and_an_impossible_one_is_refused() {
    let folder = Folder::new();
    let flags = "generate --grade subsets -n 6 --seed 4";
    let ran = folder.run(0, &format!("{flags} -j 1"));
    assert_eq!(folder.run(0, &format!("{flags} -j 3")).out, ran.out);
    assert!(ran.err.contains("seed 4"));
    let rows = folder.write("in.txt", ran.out).run(0, "analyze in.txt --add grade,minimal").csv();
    assert_eq!(rows.iter().filter(|row| fields(row, "grade minimal") == "subsets,true").count(), 6);
    assert!(
        folder.run(2, "generate --size 4 --grade fish").err.contains("no puzzle of the grade fish")
    );
}

#[test]
fn distinct_makes_up_for_repeats_until_there_are_no_more_puzzles() {
    let (folder, full) = (Folder::new(), "generate --size 4 --clues 16");
    let distinct = |text: &str| text.lines().collect::<std::collections::HashSet<_>>().len();
    assert!(distinct(&folder.run(0, &format!("{full} -n 200")).out) < 200);
    let ran = folder.run(0, &format!("{full} -n 200 --distinct"));
    assert_eq!((ran.out.lines().count(), distinct(&ran.out)), (200, 200));
    assert!(folder.run(2, &format!("{full} -n 289 --distinct")).err.contains("only 288 distinct"));
}

#[test]
fn isomorphs_keep_their_rows_columns_and_a_solution_that_fits() {
    let folder = Folder::new();
    folder.write("in.csv", format!("id,quiz,answer,note\n007,{PUZZLE},{SOLUTION},\"a, b\"\n"));
    folder.run(0, "generate --from in.csv -n 3 --keep-columns --out more.csv");
    let rows = folder.csv("more.csv");
    assert!(rows.iter().all(|row| fields(row, "id note") == "007,a, b" && row["quiz"] != PUZZLE));
    assert_eq!(folder.run(0, "validate more.csv --json").counts("good supplied_solutions"), [3, 3]);
}

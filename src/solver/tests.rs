use std::time::Duration;

use super::Vectors;
use super::*;
use crate::base::random::Random;
use crate::grid::{GridMut, GridRef, Transform};

fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

fn run(name: &str, puzzle: &Grid, limits: &Limits) -> (Answer, Grid) {
    let mut grid = puzzle.clone();
    (Entry::named(name).unwrap().solve(&mut grid, limits).unwrap(), grid)
}

/// Random parts of one solution, a third of them with a digit changed: a mix of puzzles with one
/// solution, several and none.
fn puzzles(shape: Shape, count: usize, share: (usize, usize), seed: u64) -> Vec<Grid> {
    let mut random = Random::new(seed, 0);
    let mut full = Grid::empty(shape);
    assert!(solve(&mut full));
    let mut one = |index: usize| {
        let mut grid = Transform::random(shape, &mut random).apply(full.view());
        let percent = share.0 + random.below(share.1 - share.0);
        (0..shape.cells())
            .filter(|_| random.below(100) >= percent)
            .for_each(|cell| grid.set(cell, 0));
        while index.is_multiple_of(3) {
            let mut changed = grid.clone();
            changed.set(random.below(shape.cells()), 1 + random.below(shape.side()) as u8);
            if changed.conflict().is_none() {
                return changed;
            }
        }
        grid
    };
    (0..count).map(&mut one).collect()
}

fn assert_answers(puzzle: &Grid, solutions: u64, grid: GridRef<'_>, expected: u64, who: &str) {
    assert_eq!(solutions, expected, "{who} on {puzzle}");
    if expected == 0 {
        assert_eq!(grid, puzzle.view(), "{who}");
    } else {
        assert_eq!(grid.check_solves(puzzle), Ok(()), "{who} on {puzzle}");
    }
}

/// A batch of one never reaches the lanes of `sliced`, which has tests of its own.
fn one_at_a_time() -> impl Iterator<Item = Entry> {
    Entry::built_in().into_iter().filter(|entry| !entry.kind.is_batch())
}

#[test]
fn every_combination_of_parts_counts_solutions_as_dancing_links_does() {
    let mut has_restarted = false;
    for (side, share) in [(4, (10, 60)), (6, (30, 60)), (9, (45, 60)), (16, (72, 85))] {
        for puzzle in puzzles(Shape::with_side(side).unwrap(), 9, share, 5) {
            let expected = run("dlx", &puzzle, &Limits::up_to(2)).0.solutions;
            for parts in Parts::from_iter(Part::ALL).combinations() {
                let limits = Limits { max_calls: Some(20_000), ..Limits::up_to(2) };
                let (answer, grid) = run(&parts.to_string(), &puzzle, &limits);
                if answer.stopped.is_none() {
                    assert_answers(
                        &puzzle,
                        answer.solutions,
                        grid.view(),
                        expected,
                        &parts.to_string(),
                    );
                    let is_long = answer.counters.calls > Some(10 * puzzle.cells().len() as u64);
                    has_restarted |= parts.has(Part::Restarts) && is_long;
                }
                assert!(answer.stopped.is_none() || !parts.has(Part::Mrv), "{parts} on {puzzle}");
            }
        }
    }
    assert!(has_restarted);
}

/// Stands in for `propagate` behind the lanes, so that what they did not decide shows.
struct Refuses;

impl Solver for Refuses {
    fn solve(&mut self, _: GridMut<'_>, _: &Limits) -> Answer {
        Answer::stopped(Stop::GaveUp)
    }
}

fn batch_of(puzzles: &[Grid]) -> Batch {
    let mut list = GridList::with_capacity(Shape::NINE, puzzles.len());
    puzzles.iter().for_each(|puzzle| list.push(puzzle.view()));
    Batch::new(list)
}

#[test]
fn reading_order_solvers_match_the_published_counters() {
    for row in rows(include_str!("../../tests/fixtures/search-counts.csv")) {
        let number = |column: usize| row[column].parse::<u64>().ok();
        // The scanning solvers take too long over the 69 million calls for a quick test.
        let is_quick = |name: &&str| *name == "bitmask" || number(1) < Some(2_000_000);
        for name in ["naive", "cursor", "bitmask"].into_iter().filter(is_quick) {
            let (answer, grid) = run(name, &row[0].parse().unwrap(), &Limits::default());
            let checks = number(3).filter(|_| name != "bitmask");
            let expected =
                Counters { calls: number(1), backtracks: number(2), checks, max_depth: number(4) };
            assert_eq!(answer.counters, expected, "{name} on {}", row[0]);
            assert_eq!(
                if answer.solutions == 0 { String::new() } else { grid.to_string() },
                row[5]
            );
        }
    }
}

#[test]
fn every_single_solver_gives_the_textbook_answer_at_every_size() {
    for (side, count, share) in [
        (4, 60, (10, 70)),
        (6, 60, (25, 60)),
        (8, 30, (40, 65)),
        (9, 150, (35, 60)),
        (12, 12, (55, 80)),
        (16, 9, (65, 85)),
        (25, 6, (75, 95)),
    ] {
        let shape = Shape::with_side(side).unwrap();
        let mut seen = [false; 3];
        for puzzle in puzzles(shape, count, share, 1) {
            let expected = run("naive", &puzzle, &Limits::up_to(2)).0.solutions;
            seen[expected as usize] = true;
            let blanks = shape.cells() - puzzle.clues();
            for entry in one_at_a_time() {
                if entry.name != "brute" || (side == 4 && blanks <= 8) {
                    let (answer, grid) = run(&entry.name, &puzzle, &Limits::up_to(2));
                    assert_answers(&puzzle, answer.solutions, grid.view(), expected, &entry.name);
                }
            }
        }
        assert!(side > 9 || seen == [true; 3], "{side}: {seen:?}");
    }
}

#[test]
fn the_two_mrv_solvers_search_the_same_tree() {
    for puzzle in puzzles(Shape::NINE, 40, (25, 45), 2) {
        let [scan, masks] = ["mrv-scan", "mrv"].map(|name| run(name, &puzzle, &Limits::up_to(2)));
        assert_eq!(Counters { checks: None, ..scan.0.counters }, masks.0.counters);
        assert_eq!(scan.1, masks.1);
    }
}

#[test]
fn every_vector_path_agrees_with_exact_cover_at_batch_sizes_around_the_lane_count() {
    let all = puzzles(Shape::NINE, 3000, (22, 55), 3);
    let counts: Vec<u64> =
        all.iter().map(|puzzle| run("dlx", puzzle, &Limits::up_to(3)).0.solutions).collect();
    for vectors in Vectors::available() {
        let mut engine = vectors.engine();
        for size in [0, 1, 17, 127, 128, 129, 255, 256, 257, 511, 512, 513, 3000] {
            for (limit, want) in [(1, Want::Solutions), (2, Want::Counts), (3, Want::Solutions)] {
                let batch = engine.solve_one(batch_of(&all[..size]), &Limits::up_to(limit), want);
                for (index, puzzle) in all[..size].iter().enumerate() {
                    let (answer, expected) = (batch.answer(index), counts[index].min(limit));
                    assert_eq!((answer.solutions, answer.stopped), (expected, None), "{puzzle}");
                    if want == Want::Counts {
                        assert_eq!(batch.grids.get(index), puzzle.view());
                    } else {
                        assert_answers(
                            puzzle,
                            expected,
                            batch.grids.get(index),
                            expected,
                            vectors.name,
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn propagate_searches_alike_on_every_instruction_set() {
    let hard =
        rows(include_str!("../../datasets/hard.csv")).take(40).map(|row| row[0].parse().unwrap());
    for puzzle in puzzles(Shape::NINE, 400, (17, 45), 5).into_iter().chain(hard) {
        let solve = |vectors| {
            let mut grid: Grid = puzzle.clone();
            (Propagate::on(vectors).solve(grid.view_mut(), &Limits::up_to(3)), grid)
        };
        let found: Vec<_> = Vectors::available().into_iter().map(solve).collect();
        assert!(found.iter().all(|other| *other == found[0]), "{puzzle}");
    }
}

#[test]
fn the_lanes_alone_give_the_textbook_answer() {
    let all = puzzles(Shape::NINE, 900, (35, 60), 1);
    let counts: Vec<u64> =
        all.iter().map(|puzzle| run("bitmask", puzzle, &Limits::up_to(2)).0.solutions).collect();
    for vectors in Vectors::available() {
        let mut lanes = vectors.engine_with(Box::new(Refuses));
        let batch = lanes.solve_one(batch_of(&all), &Limits::up_to(2), Want::Solutions);
        let decided: Vec<usize> =
            (0..900).filter(|&at| batch.answer(at).stopped.is_none()).collect();
        assert!(decided.len() >= 880, "{}", decided.len());
        for at in decided {
            let found = batch.answer(at).solutions;
            assert_answers(&all[at], found, batch.grids.get(at), counts[at], vectors.name);
        }
    }
}

#[test]
fn the_lanes_alone_count_alike_whichever_way_they_guess() {
    // Sparse puzzles make the lanes dive and hard ones make them refute. Each run is long enough
    // to turn them, so some stacks hold guesses of both kinds.
    let hard: Vec<Grid> =
        rows(include_str!("../../datasets/hard.csv")).map(|row| row[0].parse().unwrap()).collect();
    let sparse = puzzles(Shape::NINE, 100, (18, 32), 6);
    let counts = |puzzles: &[Grid]| -> Vec<u64> {
        puzzles.iter().map(|puzzle| run("dlx", puzzle, &Limits::up_to(20)).0.solutions).collect()
    };
    let (mut all, mut expected) = (Vec::new(), Vec::new());
    for (puzzles, copies) in [(&sparse, 15), (&hard, 10), (&sparse, 15)] {
        all.extend(puzzles.iter().cycle().take(copies * puzzles.len()).cloned());
        expected.extend(counts(puzzles).repeat(copies));
    }
    for vectors in Vectors::available() {
        let mut lanes = vectors.engine_with(Box::new(Refuses));
        let batch = lanes.solve_one(batch_of(&all), &Limits::up_to(20), Want::Solutions);
        let decided = (0..all.len()).filter(|&at| batch.answer(at).stopped.is_none());
        assert!(decided.clone().count() > all.len() * 9 / 10, "{}", vectors.name);
        for at in decided {
            let found = batch.answer(at).solutions;
            assert_answers(&all[at], found, batch.grids.get(at), expected[at], vectors.name);
        }
    }
}

#[test]
fn a_cancel_stops_searches_inside_the_lanes() {
    /// Throws the switch when the lanes ask for more, by which time they hold every empty grid.
    struct Cancelling(Option<Batch>, Vec<Batch>, crate::base::cancel::Cancel);
    impl BatchSource for Cancelling {
        fn take(&mut self) -> Option<Batch> {
            self.0.take().or_else(|| {
                self.2.cancel();
                None
            })
        }
        fn give_back(&mut self, batch: Batch) {
            self.1.push(batch);
        }
    }
    let endless = vec![Grid::empty(Shape::NINE); 100];
    for vectors in Vectors::available() {
        let limits = Limits::up_to(u64::MAX);
        let mut source = Cancelling(Some(batch_of(&endless)), Vec::new(), limits.cancel.clone());
        let mut lanes = vectors.engine_with(Box::new(Refuses));
        lanes.solve_all(&mut source, &limits, Want::Solutions);
        assert_eq!(source.1[0].counts, [Answer::stopped(Stop::Cancelled).into(); 100]);

        // Nothing of those searches is left to spoil the next batch.
        let next = vec![Grid::trivial(Shape::NINE); 100];
        let batch = lanes.solve_one(batch_of(&next), &Limits::up_to(2), Want::Counts);
        assert_eq!(batch.counts, [Answer::found(1).into(); 100]);
    }
}

#[test]
fn an_endless_search_in_the_lanes_ends_in_a_timeout() {
    let limits = Limits { timeout: Some(Duration::from_millis(1)), ..Limits::up_to(u64::MAX) };
    let endless = vec![Grid::empty(Shape::NINE); 40];
    let batch = Vectors::best().engine().solve_one(batch_of(&endless), &limits, Want::Counts);
    assert!(batch.answers().all(|answer| answer.stopped == Some(Stop::Timeout)));
}

#[test]
fn sliced_and_propagate_never_referee_each_other() {
    let can = |a, b| Entry::named(a).unwrap().can_referee(&Entry::named(b).unwrap());
    assert!(!can("sliced", "propagate") && !can("propagate", "sliced") && !can("dlx", "dlx"));
    assert!(can("dlx", "sliced") && can("sliced", "mrv"));
}

#[test]
fn isomorphs_of_the_hard_cases_are_decided_in_few_calls() {
    let mut random = Random::new(4, 0);
    let limits = Limits { max_calls: Some(20_000), ..Limits::up_to(2) };
    for row in rows(include_str!("../../tests/fixtures/hard-cases.csv")) {
        let expected =
            ["unique", "multiple"].iter().position(|status| *status == row[1]).map_or(0, |n| n + 1);
        let puzzle: Grid = row[0].parse().unwrap();
        let isomorphs: Vec<Grid> = (0..40)
            .map(|_| Transform::random(Shape::NINE, &mut random).apply(puzzle.view()))
            .collect();
        // Both engines see conflicting givens here, with no check before them.
        let batch = Vectors::best().engine().solve_one(batch_of(&isomorphs), &limits, Want::Counts);
        for (mut isomorph, count) in isomorphs.into_iter().zip(batch.counts) {
            assert_eq!(count, Answer::found(expected as u64).into(), "sliced on {isomorph}");
            assert_eq!(count, Propagate::default().solve(isomorph.view_mut(), &limits).into());
        }
    }
}

#[test]
fn propagate_finds_no_solution_for_any_two_clashing_givens() {
    for shape in [Shape::NINE, Shape::with_side(6).unwrap()] {
        for (a, b) in (0..shape.cells()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let mut grid = Grid::empty(shape);
            [a, b].into_iter().for_each(|cell| grid.set(cell, 5));
            assert_eq!(count_solutions(&grid, 1) == 0, grid.conflict().is_some(), "{grid}");
        }
    }
}

#[test]
fn the_empty_4x4_grid_has_288_solutions_for_every_solver() {
    let empty = Grid::empty(Shape::with_side(4).unwrap());
    for name in ["naive", "cursor", "bitmask", "mrv-scan", "mrv", "dlx", "propagate"] {
        assert_eq!(run(name, &empty, &Limits::up_to(u64::MAX)).0.solutions, 288, "{name}");
    }
}

#[test]
fn restarts_neither_lose_nor_repeat_solutions() {
    // Fixing the first row divides the 28,200,960 grids by the 720 ways to label digits.
    let mut grid = Grid::empty(Shape::with_side(6).unwrap());
    (0..6).for_each(|cell| grid.set(cell, cell as u8 + 1));
    assert_eq!(count_solutions(&grid, u64::MAX), 28_200_960 / 720);
}

#[test]
fn a_budget_is_met_exactly() {
    let first = rows(include_str!("../../tests/fixtures/search-counts.csv")).next().unwrap();
    let puzzle: Grid = first[0].parse().unwrap();
    let within =
        |calls| run("naive", &puzzle, &Limits { max_calls: Some(calls), ..Limits::default() });
    assert_eq!(within(4209).0.stopped, None);
    let (answer, grid) = within(4208);
    assert_eq!((answer.stopped, answer.counters.calls), (Some(Stop::GaveUp), Some(4208)));
    assert_eq!(grid, puzzle);
}

#[test]
fn an_endless_search_obeys_a_timeout_and_a_cancel() {
    let empty = Grid::empty(Shape::NINE);
    for entry in one_at_a_time() {
        let mut limits =
            Limits { timeout: Some(Duration::from_millis(5)), ..Limits::up_to(u64::MAX) };
        assert_eq!(run(&entry.name, &empty, &limits).0.stopped, Some(Stop::Timeout), "{entry:?}");
        limits.timeout = None;
        limits.cancel.cancel();
        assert_eq!(run(&entry.name, &empty, &limits).0.stopped, Some(Stop::Cancelled), "{entry:?}");
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    assert!(Entry::named("bitmsk").unwrap_err().to_string().contains("did you mean `bitmask`?"));
}

use bytemuck::Zeroable;

use super::planes::Planes;
use super::tactic::{Tactic, Tactician};
use super::*;
use crate::grid::{Grid, Shape};
use crate::solver::{Entry, Limits};

fn cells(puzzle: &str) -> [u8; 81] {
    format!("{puzzle:.<81}").parse::<Grid>().unwrap().cells().try_into().unwrap()
}

fn exact_cover_count(puzzle: &[u8; 81], limit: u64) -> u64 {
    let (mut grid, limits) = (Grid::empty(Shape::NINE), Limits::up_to(limit));
    grid.cells_mut().copy_from_slice(puzzle);
    let mut dlx = Entry::named("dlx").unwrap().start(Shape::NINE, &limits).unwrap();
    dlx.solve_checked(grid.view_mut(), &limits).solutions
}

/// The bundled minimal puzzles, each without some of its clues, and every fifth with a wrong one.
fn loosened() -> Vec<[u8; 81]> {
    let lines = include_str!("../../../datasets/minimal.csv").lines().skip(1).take(60);
    let loosen = |(index, line): (usize, &str)| {
        let mut puzzle = cells(&line[..81]);
        let mut clues = puzzle.iter_mut().filter(|cell| **cell != 0);
        clues.by_ref().take(index % 4).for_each(|cell| *cell = 0);
        clues.take(usize::from(index % 5 == 0)).for_each(|cell| *cell = *cell % 9 + 1);
        puzzle
    };
    lines.enumerate().map(loosen).collect()
}

#[test]
fn shared_lanes_count_as_exact_cover_does_at_every_limit() {
    let puzzles = loosened();
    let counts: Vec<u64> = puzzles.iter().map(|puzzle| exact_cover_count(puzzle, 3000)).collect();
    assert!([0, 1, 3000].iter().all(|count| counts.contains(count)), "{counts:?}");
    for vectors in Vectors::available() {
        for limit in [1, 2, 100, 3000] {
            let expected = Vec::from_iter(counts.iter().map(|&count| Some(count.min(limit))));
            assert_eq!(
                vectors.count(&puzzles, limit, &Cancel::new()),
                expected,
                "{}",
                vectors.name
            );
        }
        assert_eq!(vectors.count(&[], 5, &Cancel::new()), []);
    }
}

#[test]
fn threads_that_share_a_count_neither_lose_nor_repeat_a_solution() {
    // The first count is tdoku's, and is long enough for several offers.
    let many = ".....97.13..7...9.....812....62...8.....4.1...1....43..........6.....8.........14";
    let solved =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let (puzzles, expected) = ([many, solved, ""].map(cells), [133_757, 1, 400_000].map(Some));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for vectors in Vectors::available() {
        assert_eq!(pool.install(|| vectors.count(&puzzles, 400_000, &Cancel::new())), expected);
    }
}

#[test]
fn a_cancelled_count_is_unknown() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(Vectors::best().count(&[cells("")], u64::MAX, &cancel), [None]);
}

#[test]
fn three_digits_confined_to_a_triad_drive_the_others_out() {
    let (mut planes, all) = (Planes::<wide::u64x2>::new(), !wide::u64x2::zeroed());
    planes.digits = [[all; 81]; 10];
    // Digits 1 to 3 fit only the top row of the first box. In the next box, just two are confined.
    for (digit, first) in [(0, 0), (1, 0), (2, 0), (3, 3), (4, 3)] {
        for cell in [9, 10, 11, 18, 19, 20] {
            planes.digits[digit][first + cell] = !all;
        }
    }
    planes.triad_pass();
    let fitting = |cell| Vec::from_iter((0..9).filter(|&digit| planes.digits[digit][cell] == all));
    assert_eq!([0, 1, 2].map(fitting), [[0, 1, 2]; 3]);
    assert_eq!((fitting(3).len(), fitting(9)), (9, vec![3, 4, 5, 6, 7, 8]));
}

#[test]
fn the_lanes_dive_only_after_many_guesses_have_held() {
    let mut tactician = Tactician::new(100);
    let mut after = |services, guessed, died| {
        (0..services).map(|_| tactician.next(100, guessed, died)).last().unwrap()
    };
    assert_eq!(after(50, 2, 2), Tactic::Infer);
    // New hard puzzles all guess a few times before any of them meets a dead end.
    assert_eq!(after(5, 100, 0), Tactic::Refute);
    assert_eq!(after(50, 40, 40), Tactic::Refute);
    assert_eq!(after(50, 70, 10), Tactic::Dive);
    assert_eq!(after(10, 40, 40), Tactic::Refute);
}

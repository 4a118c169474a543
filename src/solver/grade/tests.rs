use proptest::prelude::*;

use super::*;
use crate::base::cancel::Cancel;
use crate::base::random::Random;
use crate::grid::{Shape, Transform};
use crate::jobs::generate::{Maker, Symmetry};

fn keeps(marks: &Marks, solution: &Grid) -> bool {
    let is_possible = |(cell, digit): (usize, &u8)| {
        (marks.candidates[cell] | marks.filled[cell]) & 1 << (digit - 1) != 0
    };
    solution.cells().iter().enumerate().all(is_possible)
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn no_rule_removes_a_digit_of_the_solution(
        seed: u64,
        boxes in prop::sample::select(vec![[2, 2], [2, 3], [3, 2], [2, 4], [3, 3], [3, 3], [3, 3]]),
        dropped in 0..4_usize,
    ) {
        let shape = Shape::try_from(boxes).unwrap();
        let mut maker = Maker::new(shape, Symmetry::None, Random::new(seed, 0), Cancel::new());
        let mut made = maker.minimal().unwrap();
        // No rule assumes that there is only one solution.
        (0..dropped).for_each(|_| made.puzzle.set(maker.random.below(shape.cells()), 0));
        let (mut marks, mut ladder) = (Marks::of(made.puzzle.view()), LADDER);
        loop {
            maker.random.shuffle(&mut ladder);
            let Some((grade, _)) = ladder.iter().find(|(_, rule)| marks.is_changed_by(rule)) else { break };
            prop_assert!(keeps(&marks, &made.solution), "{grade} on {}", made.puzzle);
        }
    }

    #[test]
    fn isomorphs_have_one_grade_and_one_rating(seed: u64, side in prop::sample::select(vec![6, 8, 9, 9, 9])) {
        let shape = Shape::with_side(side).unwrap();
        let mut maker = Maker::new(shape, Symmetry::None, Random::new(seed, 0), Cancel::new());
        let puzzle = maker.minimal().unwrap().puzzle;
        let isomorph = Transform::random(shape, &mut maker.random).apply(puzzle.view());
        let found = grade(&puzzle).unwrap();
        prop_assert_eq!(grade(&isomorph), Some(found));
        prop_assert_eq!(rating(&isomorph), rating(&puzzle));
        prop_assert_eq!(resistance(isomorph.view()), resistance(puzzle.view()));
        for other in Grade::ALL {
            prop_assert_eq!(other.compare_puzzle(puzzle.view()), found.cmp(&other));
        }
    }
}

#[test]
fn only_a_unique_puzzle_has_a_grade() {
    let grades = ["1...............", "11..............", "1243342143122134"]
        .map(|text| grade(&text.parse::<Grid>().unwrap()));
    assert_eq!(grades, [None, None, Some(Grade::NakedSingles)]);
}

#[test]
fn resistance_ends_where_beyond_begins() {
    // Arto Inkala's puzzle of 2012 is known to need a trial within a trial.
    let beyond =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let found = [beyond, "124334214312213."].map(|text| {
        let puzzle = text.parse::<Grid>().unwrap();
        (grade(&puzzle), resistance(puzzle.view()))
    });
    assert_eq!(found, [(Some(Grade::Beyond), None), (Some(Grade::NakedSingles), Some(0))]);
}

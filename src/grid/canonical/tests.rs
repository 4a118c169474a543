use std::array::from_fn;

use super::*;
use crate::base::random::Random;
use crate::grid::{Grid, Shape, Transform};

const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// The solution grid with the most automorphisms: 648.
const MOST_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

/// Keeps `clues` random cells of a solution, then overwrites `noise` cells with any digit.
fn sample(solution: &str, clues: usize, noise: usize, random: &mut Random) -> Grid9 {
    let mut grid: Grid9 = solution.parse().unwrap();
    let mut cells: Vec<usize> = (0..81).collect();
    random.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| grid.set(cell, 0));
    (0..noise).for_each(|_| grid.set(random.below(81), random.below(10) as u8));
    grid
}

fn isomorph(grid: &Grid9, random: &mut Random) -> Grid9 {
    Transform::random(Shape::NINE, random).apply(grid.view()).to_grid9().unwrap()
}

/// The least of all 3,359,232 rearrangements, each with digits numbered as they appear.
fn exhaustive(grid: &Grid9) -> [u8; 81] {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let orders: Vec<[usize; 9]> = (0..1296)
        .map(|n| from_fn(|i| 3 * threes[n / 216][i / 3] + threes[n / [1, 6, 36][i / 3] % 6][i % 3]))
        .collect();
    let mut best = [10; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'candidate: for columns in &orders {
                let (mut labels, mut used, mut better) = ([0; 10], 0, false);
                for (cell, best) in best.iter_mut().enumerate() {
                    let from = rows[cell / 9] * row_step + columns[cell % 9] * column_step;
                    let digit = usize::from(grid.cells[from]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    if !better && labels[digit] > *best {
                        continue 'candidate;
                    }
                    better |= labels[digit] < *best;
                    *best = labels[digit];
                }
            }
        }
    }
    best
}

fn assert_one_form(grid: &Grid9, random: &mut Random) {
    let Canonical { form, transform } = canonical(grid);
    assert_eq!(transform.apply(grid.view()).cells(), form.cells());
    for order in [transform.rows, transform.columns] {
        assert!(order[..9].chunks(3).all(|band| band.iter().all(|line| line / 3 == band[0] / 3)));
    }
    assert_eq!(transform.inverse().apply(form.view()).cells(), grid.cells());
    for _ in 0..4 {
        assert_eq!(isomorph(grid, random).canonical_form(), form, "{grid}");
    }
}

#[test]
fn every_isomorph_has_the_same_form_and_the_form_is_an_isomorph() {
    let mut random = Random::new(3, 0);
    for clues in 0..=81 {
        for (solution, noise) in [(SOLUTION, 0), (MOST_SYMMETRIC, 0), (SOLUTION, 3)] {
            assert_one_form(&sample(solution, clues, noise, &mut random), &mut random);
        }
    }
}

#[test]
fn highly_regular_grids_have_one_form() {
    let patterns: [fn(usize, usize) -> usize; 6] = [
        |_, _| 1,
        |row, _| row + 1,
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| usize::from(row % 3 * 3 + row / 3 == column),
        |row, column| (row + column) % 9 + 1,
        |row, column| row % 3 * 3 + column % 3 + 1,
    ];
    for pattern in patterns {
        let cells = from_fn(|cell| pattern(cell / 9, cell % 9) as u8);
        assert_one_form(&Grid { shape: Shape::NINE, cells }, &mut Random::new(5, 0));
    }
}

#[test]
fn grids_with_many_symmetries_keep_their_published_forms_and_one_proof() {
    // These forms are from a search that tried every tie.
    let published = [
        (
            Grid::shifted_rows(Shape::NINE).to_grid9().unwrap(),
            "123456789456789123789123456678912345345678912912345678891234567234567891567891234",
        ),
        (
            MOST_SYMMETRIC.parse().unwrap(),
            "123456789546798231978213465312564978654987123897132546465879312231645897789321654",
        ),
    ];
    let mut random = Random::new(6, 0);
    for (grid, form) in published {
        let isomorphs: Vec<Grid9> = (0..50).map(|_| isomorph(&grid, &mut random)).collect();
        let proofs: Vec<Transform> =
            isomorphs.iter().map(|grid| canonical(grid).transform).collect();
        for (grid, proof) in isomorphs.iter().zip(proofs) {
            assert_eq!(proof.apply(grid.view()).to_string(), form);
            assert_eq!(Tree::of(grid).least().form.to_string(), form);
            assert_eq!(canonical(grid).transform, proof);
        }
    }
}

#[test]
fn an_exhaustive_search_agrees_on_which_grids_are_equivalent() {
    let mut random = Random::new(4, 0);
    // With two givens or two blanks there are few classes, so chance supplies equivalent pairs.
    let grids: Vec<Grid9> = [2, 2, 2, 2, 2, 2, 3, 3, 25, 25, 79, 79, 79, 79, 80, 80]
        .map(|clues| sample(MOST_SYMMETRIC, clues, 0, &mut random))
        .into();
    let forms: Vec<_> =
        grids.iter().map(|grid| (grid.canonical_form(), exhaustive(grid))).collect();
    let mut equivalent = 0;
    for (index, a) in forms.iter().enumerate() {
        for b in &forms[..index] {
            assert_eq!(a.0 == b.0, a.1 == b.1);
            equivalent += usize::from(a.1 == b.1);
        }
    }
    assert!(equivalent >= 2);
    assert_eq!(exhaustive(&forms[8].0), forms[8].1);
}

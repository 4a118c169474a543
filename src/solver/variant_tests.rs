//! Sets the solvers against a brute-force count, which has its own statement of each rule.

use super::*;
use crate::base::random::Random;
use crate::grid::{Rule, RuleSet};

/// Solutions are counted up to this many.
const MOST: u64 = 40;

/// A puzzle, described without the code under test.
#[derive(Debug)]
struct Described {
    boxes: [usize; 2],
    named: Vec<Rule>,
    regions: Option<Vec<usize>>,
    /// The cells of each cage, and its sum or 0.
    cages: Vec<(Vec<usize>, usize)>,
    /// The digits that each cell may hold.
    allowed: Vec<Vec<u8>>,
    has_pencilmarks: bool,
}

impl Described {
    fn side(&self) -> usize {
        self.boxes[0] * self.boxes[1]
    }

    fn box_of(&self, cell: usize) -> usize {
        let ([height, width], side) = (self.boxes, self.side());
        cell / side / height * height + cell % side / width
    }

    fn must_differ(&self, a: usize, b: usize) -> bool {
        let ([height, width], side) = (self.boxes, self.side());
        let [(row_a, column_a), (row_b, column_b)] = [a, b].map(|cell| (cell / side, cell % side));
        let steps = [row_a.abs_diff(row_b), column_a.abs_diff(column_b)];
        let region = |cell| self.regions.as_ref().map_or(self.box_of(cell), |own| own[cell]);
        let by_rule = |rule: &Rule| match rule {
            Rule::Diagonal => {
                (row_a == column_a && row_b == column_b)
                    || (row_a + column_a == side - 1 && row_b + column_b == side - 1)
            }
            // The one window of a 4x4 grid is its middle.
            Rule::Windoku => {
                [row_a, column_a, row_b, column_b].iter().all(|at| (1..=2).contains(at))
            }
            Rule::Disjoint => steps[0] % height == 0 && steps[1] % width == 0,
            Rule::AntiKnight => steps[0] * steps[1] == 2,
            _ => steps == [1, 1],
        };
        steps.contains(&0)
            || region(a) == region(b)
            || self.named.iter().any(by_rule)
            || self.cages.iter().any(|(cells, _)| cells.contains(&a) && cells.contains(&b))
    }

    /// Adds the ways to complete `start` to `found`, until there are `most`.
    fn complete(&self, start: &mut Vec<u8>, found: &mut Vec<Vec<u8>>, most: u64) {
        let cell = start.len();
        let Some(allowed) = self.allowed.get(cell) else { return found.push(start.clone()) };
        for &digit in allowed {
            let clashes =
                (0..cell).any(|other| start[other] == digit && self.must_differ(cell, other));
            start.push(digit);
            let misses_sum = |(cells, sum): &(Vec<usize>, usize)| {
                let added = || cells.iter().map(|&cell| usize::from(start[cell])).sum::<usize>();
                *sum > 0 && cells.iter().max() == Some(&cell) && added() != *sum
            };
            if !clashes && !self.cages.iter().any(misses_sum) && (found.len() as u64) < most {
                self.complete(start, found, most);
            }
            start.pop();
        }
    }

    fn solutions(&self, most: u64) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        self.complete(&mut Vec::new(), &mut found, most);
        found
    }

    fn random(boxes: [usize; 2], random: &mut Random) -> Self {
        let side = boxes[0] * boxes[1];
        let digits = Vec::from_iter(1..=side as u8);
        let (named, cages, allowed) = (Vec::new(), Vec::new(), vec![digits.clone(); side * side]);
        let mut own = Self { boxes, named, regions: None, cages, allowed, has_pencilmarks: false };
        own.named.extend(Rule::ALL[..5].iter().filter(|_| random.below(5) == 0));
        own.named.retain(|&rule| rule != Rule::Windoku || side == 4);
        own.allowed.iter_mut().for_each(|digits| random.shuffle(digits));
        // The first row can be any, and fixing it spares the search where the rules allow no grid.
        own.allowed.iter_mut().zip(&digits).for_each(|(allowed, &digit)| *allowed = vec![digit]);
        let Some(full) = own.solutions(1).pop() else { return own };

        if !own.named.contains(&Rule::Disjoint) && random.below(3) == 0 {
            let mut regions = Vec::from_iter((0..full.len()).map(|cell| own.box_of(cell)));
            for _ in 0..3 * side {
                let [a, b] = [(); 2].map(|()| random.below(full.len()));
                if full[a] == full[b] {
                    regions.swap(a, b);
                }
            }
            own.regions = Some(regions);
        }
        if random.below(2) == 0 {
            own.add_cages(&full, random);
        }
        own.has_pencilmarks = random.below(3) == 0;
        let (given_percent, has_marks) = (random.below(45), own.has_pencilmarks);
        let allowed = |&digit: &u8| match random.below(100) {
            0 => vec![digits[random.below(side)]],
            roll if roll < given_percent => vec![digit],
            _ => digits
                .iter()
                .copied()
                .filter(|&one| one == digit || !has_marks || random.below(3) > 0)
                .collect(),
        };
        own.allowed = full.iter().map(allowed).collect();
        own
    }

    /// Mostly neighbours share a cage. Some cells have none, and some sums are absent or wrong.
    fn add_cages(&mut self, full: &[u8], random: &mut Random) {
        let (side, mut cages) = (self.side(), Vec::<Vec<usize>>::new());
        let has_gaps = random.below(2) == 0;
        for cell in 0..full.len() {
            let joined = cell.wrapping_sub([1, side, side + 1, 1][random.below(4)]);
            let takes = |cage: &&mut Vec<usize>| {
                cage.contains(&joined) && cage.iter().all(|&other| full[other] != full[cell])
            };
            match cages.iter_mut().find(takes) {
                _ if has_gaps && random.below(5) == 0 => {}
                Some(cage) => cage.push(cell),
                None => cages.push(vec![cell]),
            }
        }
        for cells in cages {
            let sum: usize = cells.iter().map(|&cell| usize::from(full[cell])).sum();
            let stated = match random.below(80) {
                0 => sum + 1,
                1..10 if has_gaps => 0,
                _ => sum,
            };
            self.cages.push((cells, stated));
        }
    }

    fn grid(&self) -> Grid {
        let words = |words: Vec<String>| words.join(" ");
        let mut grid = Grid::empty(Shape::try_from(self.boxes).unwrap());
        for (cell, allowed) in self.allowed.iter().enumerate() {
            grid.set(cell, if allowed.len() == 1 { allowed[0] } else { 0 });
        }
        if self.has_pencilmarks {
            let sets = self.allowed.iter().map(|own| own.iter().map(|digit| 1 << digit).sum());
            grid = grid.with_pencilmarks(&Vec::from_iter(sets)).unwrap();
        }
        if let Some(regions) = &self.regions {
            grid =
                grid.with_regions(&words(regions.iter().map(usize::to_string).collect())).unwrap();
        }
        if !self.cages.is_empty() {
            let cage_of = |cell| self.cages.iter().position(|(cells, _)| cells.contains(&cell));
            let label = |cell| cage_of(cell).map_or(".".into(), |index| index.to_string());
            let sums = self.cages.iter().map(|(_, sum)| sum.to_string()).collect();
            let map = words((0..self.allowed.len()).map(label).collect());
            grid = grid.with_cages(&map, &words(sums)).unwrap();
        }
        grid.with_rules(RuleSet::from_iter(self.named.clone())).unwrap()
    }
}

#[test]
fn every_solver_counts_as_brute_force_does_under_random_rules() {
    let combinations = Vec::from_iter(Parts::from_iter(Part::ALL).combinations());
    let (mut random, mut seen, mut counts) = (Random::new(7, 0), RuleSet::CLASSIC, [0; 3]);
    for boxes in [[2, 2], [2, 2], [2, 3], [2, 2], [3, 2]].repeat(120) {
        let described = Described::random(boxes, &mut random);
        let (puzzle, solutions) = (described.grid(), described.solutions(MOST));
        seen = seen.union(puzzle.shape().rules());
        counts[solutions.len().min(2)] += 1;
        let parts = [(); 6].map(|()| combinations[random.below(combinations.len())].to_string());
        let usual = ["naive", "cursor", "bitmask", "mrv", "propagate"].map(String::from);
        for name in usual.iter().chain(&parts) {
            let (mut grid, limits) =
                (puzzle.clone(), Limits { max_calls: Some(50_000), ..Limits::up_to(MOST) });
            let answer = Entry::named(name).unwrap().solve(&mut grid, &limits).unwrap();
            if answer.stopped.is_some() && name != "propagate" {
                continue;
            }
            assert_eq!(answer.solutions, solutions.len() as u64, "{name} on {described:?}");
            let is_listed = solutions.iter().any(|solution| solution == grid.cells());
            assert!(is_listed || matches!(answer.solutions, 0 | MOST), "{name} on {described:?}");
        }
    }
    assert_eq!(seen, RuleSet::from_iter(Rule::ALL));
    assert!(counts.iter().all(|&count| count > 80), "{counts:?}");
}

#[test]
fn the_verifier_accepts_just_the_grids_that_brute_force_finds() {
    let mut random = Random::new(8, 0);
    let mut plain = Described::random([2, 2], &mut random);
    (plain.named, plain.regions, plain.cages) = (Vec::new(), None, Vec::new());
    plain.allowed = vec![vec![1, 2, 3, 4]; 16];
    let classic_grids = plain.solutions(1000);
    assert_eq!(classic_grids.len(), 288);
    for _ in 0..200 {
        let described = Described::random([2, 2], &mut random);
        let (puzzle, solutions) = (described.grid(), described.solutions(1000));
        for cells in classic_grids.iter().chain(&solutions) {
            let mut grid = Grid::empty(puzzle.shape().classic());
            grid.cells_mut().copy_from_slice(cells);
            assert_eq!(
                grid.check_solves(&puzzle).is_ok(),
                solutions.contains(cells),
                "{grid} for {described:?}"
            );
        }
    }
}

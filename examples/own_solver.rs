//! Races a solver of your own against `naive` and `bitmask`, and saves the report.
//!
//! `cargo run --release --example own_solver [FOLDER]`

use ninebench::solver::{Answer, Entry, Limits, Solver, Stop};
use ninebench::{Corpus, Grid, GridMut, Runtime, bench, report};

/// Backtracking that fills the grid from its last cell.
struct Backwards;

struct Search<'a> {
    limits: &'a Limits,
    calls: u64,
    found: u64,
    first: Option<Grid>,
}

impl Search<'_> {
    fn run(&mut self, grid: &mut Grid) -> Result<(), Stop> {
        if self.limits.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        } else if Some(self.calls) == self.limits.max_calls {
            return Err(Stop::GaveUp);
        }
        self.calls += 1;
        let Some(cell) = grid.cells().iter().rposition(|&digit| digit == 0) else {
            self.found += 1;
            self.first.get_or_insert_with(|| grid.clone());
            return Ok(());
        };
        for digit in 1..=grid.shape().side() as u8 {
            if self.found < self.limits.solutions && fits(grid, cell, digit) {
                grid.set(cell, digit);
                self.run(grid)?;
                grid.set(cell, 0);
            }
        }
        Ok(())
    }
}

/// Whether no cell with that digit is in the same row, column or box.
fn fits(grid: &Grid, cell: usize, digit: u8) -> bool {
    let units = |cell| grid.shape().units(cell).into_iter();
    let mut holders = grid.cells().iter().enumerate().filter(|&(_, &held)| held == digit);
    holders.all(|(other, _)| units(cell).zip(units(other)).all(|(ours, theirs)| ours != theirs))
}

impl Solver for Backwards {
    fn solve(&mut self, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        let mut search = Search { limits, calls: 0, found: 0, first: None };
        let result = search.run(&mut grid.to_grid());
        for (cell, &digit) in search.first.iter().flat_map(Grid::cells).enumerate() {
            grid.set(cell, digit);
        }
        result
            .map_or_else(Answer::stopped, |()| Answer::found(search.found))
            .with_calls(search.calls)
    }
}

fn main() -> ninebench::Result<()> {
    let mut corpus = Corpus::bundled();
    corpus.selection.limit = Some(20);
    let solvers = vec![
        Entry::named("naive")?,
        Entry::named("bitmask")?,
        Entry::new("backwards", || Backwards),
    ];
    let mut options = bench::Options::new(solvers);
    options.max_calls = Some(100_000);
    let run = bench::run(&corpus, &options, &Runtime::default())?;

    let folder = std::env::args().nth(1).unwrap_or_else(|| "results/own-solver".into());
    report::save(&run, &folder)?;
    println!(
        "backwards solved {}; see {folder}/report.html",
        run.count("backwards", bench::Outcome::Solved)
    );
    Ok(())
}

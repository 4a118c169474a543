//! What the harness adds to a timed solve: `cargo bench --bench overhead`.
//!
//! The solvers here only copy a known answer, so nearly all that is measured is the harness. Each
//! further solver adds the cost of one more timed solve: the copy of the puzzle, two readings of the
//! clock, the check of the answer, the histograms and the paired statistics.

use std::time::Instant;

use ninebench::solver::{Answer, Entry, Limits, Solver};
use ninebench::{Corpus, Grid9, GridMut, Runtime, bench};

const ROWS: usize = 200_000;

struct Knows(Grid9);

impl Solver for Knows {
    fn solve(&mut self, mut grid: GridMut<'_>, _: &Limits) -> Answer {
        (0..3).for_each(|cell| grid.set(cell, self.0.cells()[cell]));
        Answer::found(1).with_calls(4)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solution: Grid9 = ".".repeat(81).parse()?;
    ninebench::solve(&mut solution);
    let corpus =
        Corpus::memory("rows", format!("...{}\n", &solution.to_string()[3..]).repeat(ROWS));
    // For one solver and for two: the wall time a row, and the mean time recorded for a solve.
    let mut best = [(f64::MAX, f64::MAX); 2];
    for turn in 0..20 {
        let entry = |name: &&str| Entry::new(name, move || Knows(solution));
        let options = bench::Options::new(["a", "b"][..=turn % 2].iter().map(entry).collect());
        let started = Instant::now();
        let run = bench::run(&corpus, &options, &Runtime::with_threads(1))?;
        let wall = started.elapsed().as_nanos() as f64 / ROWS as f64;
        assert_eq!(run.count("a", bench::Outcome::Solved), ROWS as u64);
        let recorded =
            serde_json::to_value(&run)?["datasets"][0]["results"][0]["time_ns"]["finished"]["sum"]
                .as_f64();
        let (least_wall, least_recorded) = best[turn % 2];
        best[turn % 2] =
            (least_wall.min(wall), least_recorded.min(recorded.ok_or("no times")? / ROWS as f64));
    }
    let [(one, inside), (two, _)] = best;
    println!("inside the clock:        {inside:4.0} ns a solve");
    println!("in all:                  {:4.0} ns a solve", two - one);
    println!("reading and bookkeeping: {:4.0} ns a row, shared by all solvers", 2.0 * one - two);
    Ok(())
}

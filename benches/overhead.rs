//! What the harness adds to a timed solve: `cargo bench --bench overhead`.
//!
//! The solvers here only copy a known answer, so nearly all that is measured is the harness. A
//! second solver adds the cost of one more timed solve, and nothing else.

use std::error::Error;
use std::time::Instant;

use ninebench::solver::{Answer, Entry, Limits, Solver};
use ninebench::{Corpus, Grid9, GridMut, Runtime, bench};

const ROWS: usize = 100_000;
const TURNS: usize = 31;

struct Knows(Grid9);

impl Solver for Knows {
    fn solve(&mut self, mut grid: GridMut<'_>, _: &Limits) -> Answer {
        (0..3).for_each(|cell| grid.set(cell, self.0.cells()[cell]));
        Answer::found(1).with_calls(4)
    }
}

/// The wall time of a run and the time that it recorded for the first solver, in ns a row.
fn measure(corpus: &Corpus, solution: Grid9, names: &[&str]) -> Result<[f64; 2], Box<dyn Error>> {
    let entry = |name: &&str| Entry::new(name, move || Knows(solution));
    let options = bench::Options::new(names.iter().map(entry).collect());
    let started = Instant::now();
    let run = bench::run(corpus, &options, &Runtime::with_threads(1))?;
    let wall = started.elapsed().as_nanos() as f64;
    assert_eq!(run.count(names[0], bench::Outcome::Solved), ROWS as u64);
    let record = serde_json::to_value(&run)?;
    let recorded = record["datasets"][0]["results"][0]["time_ns"]["finished"]["sum"].as_f64();
    Ok([wall, recorded.ok_or("the run has no times")?].map(|total| total / ROWS as f64))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut solution: Grid9 = ".".repeat(81).parse()?;
    ninebench::solve(&mut solution);
    let corpus =
        Corpus::memory("rows", format!("...{}\n", &solution.to_string()[3..]).repeat(ROWS));
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        let [one, inside] = measure(&corpus, solution, &["a"])?;
        let [two, _] = measure(&corpus, solution, &["a", "b"])?;
        turns.push([inside, two - one - inside, 2.0 * one - two]);
    }
    let parts = [
        "added to each recorded time",
        "for each solve, outside the clock: checking, pairing, confirming and recording",
        "for each row, shared by all solvers: reading",
    ];
    for (index, part) in parts.into_iter().enumerate() {
        turns.sort_by(|a, b| a[index].total_cmp(&b[index]));
        println!("{:4.0} ns {part}", turns[TURNS / 2][index]);
    }
    Ok(())
}

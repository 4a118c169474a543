//! Runs with simulated times, whose truth is known. They go through the same tallying as real ones.

use super::sample::Sample;
use super::workload::{SourceRow, Workload};
use super::{Options, tallying};
use crate::base::random::Random;
use crate::exec::Runtime;
use crate::grid::{Grid, GridList, Shape};
use crate::input::Corpus;
use crate::run::{DatasetRecord, ExternalFacts, Outcome, Pair, Run, Tally, Throughput};
use crate::solver::{Entry, Timing};

pub(crate) const NAMES: [&str; 3] = ["anna", "bert", "cleo"];

/// What is wrong with a simulated solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Defect {
    None,
    Crashes,
    AnswersWrongly,
    /// On the hardest quarter of the puzzles.
    GivesUpOnSome,
    GivesUpOnAll,
    /// A third of its time is waiting that could not be taken out.
    KeptWaiting,
    FalseClock,
}

impl Defect {
    pub(crate) const ALL: [Self; 7] = [
        Self::None,
        Self::Crashes,
        Self::AnswersWrongly,
        Self::GivesUpOnSome,
        Self::GivesUpOnAll,
        Self::KeptWaiting,
        Self::FalseClock,
    ];
}

#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    /// Each solver's defect, and its true time as a multiple of a puzzle's difficulty.
    pub(crate) solvers: Vec<(Defect, f64)>,
    pub(crate) puzzles: usize,
    /// How many of the solvers are timed puzzle by puzzle. If not all are, all have a throughput.
    pub(crate) timed: usize,
    pub(crate) seed: u64,
}

impl Scenario {
    /// Every mix of defects among two solvers and among three, with all else drawn at random.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let (kinds, mut random) = (Defect::ALL.len(), Random::new(22, 0));
        let mixes = move |solvers: u32| (0..kinds.pow(solvers)).map(move |mix| (solvers, mix));
        [2, 2, 2, 2, 3].into_iter().flat_map(mixes).map(move |(count, mix)| {
            let defects = (0..count).map(|solver| Defect::ALL[mix / kinds.pow(solver) % kinds]);
            let solvers: Vec<_> =
                defects.map(|defect| (defect, [1.0, 1.01, 3.0, 40.0][random.below(4)])).collect();
            let timed = [solvers.len(), solvers.len(), solvers.len() - 1, 0][random.below(4)];
            let puzzles = [2, 40, 40][random.below(3)];
            Self { solvers, puzzles, timed, seed: random.below(1000) as u64 }
        })
    }

    pub(crate) fn run(&self) -> Run {
        let names = &NAMES[..self.solvers.len()];
        let entries: Vec<Entry> =
            names.iter().map(|name| Entry::exec(name, "unused").unwrap()).collect();
        let options = Options { throughput: self.timed == 0, ..Options::new(entries.clone()) };
        let settings = options.settings(&Corpus::bundled(), &Runtime::with_threads(1)).unwrap();
        let mut run = Run::begin(settings, &entries);
        run.solvers.iter_mut().for_each(|solver| solver.timing = Some(Timing::SelfReported));
        run.elapsed_ns = self.seed;
        run.datasets.push(self.dataset(names));
        run.update_claims();
        run
    }

    fn dataset(&self, names: &[&str]) -> DatasetRecord {
        let tally = |name: &&str| Tally {
            solver: name.to_string(),
            outside: Some(ExternalFacts::default()),
            ..Tally::default()
        };
        let mut record = DatasetRecord::empty("puzzles".into(), Shape::NINE);
        record.results = names.iter().map(tally).collect();

        let mut puzzles = GridList::with_capacity(Shape::NINE, self.puzzles);
        (0..self.puzzles).for_each(|_| puzzles.push(Grid::trivial(Shape::NINE).view()));
        let rows =
            (0..self.puzzles as u64).map(|position| SourceRow { line: position + 1, position });
        let workload =
            Workload { puzzles, rows: rows.collect(), isomorphs_per_row: 1, keys: Vec::new() };
        let (blocks, mut samples) = (workload.split_into_blocks(8), self.samples());
        for (solver, (tally, samples)) in record.results.iter_mut().zip(&mut samples).enumerate() {
            let total = |indices: &[usize]| {
                indices.iter().filter_map(|&index| samples[index].ns).sum::<u64>()
            };
            let total_ns: u64 = blocks.iter().map(|block| total(block)).sum();
            tally.waits.remaining_ns =
                if self.solvers[solver].0 == Defect::KeptWaiting { total_ns / 3 } else { 0 };
            if self.timed < names.len() {
                let weighted = blocks.iter().map(|block| (total(block) as f64, block.len() as f64));
                tally.throughput.push(Throughput {
                    threads: 1,
                    puzzles: self.puzzles as u64,
                    repeat_ns: vec![total_ns],
                    blocks: Some(weighted.collect()),
                    overhead_ns: Some(0),
                    waits: tally.waits,
                    ..Throughput::default()
                });
            }
            if solver >= self.timed {
                tally.waits.remaining_ns = 0;
                samples.iter_mut().for_each(|sample| sample.ns = None);
            }
        }
        (0..self.puzzles).for_each(|row| tallying::add_row(&mut record, &workload, row, &samples));
        for (a, b) in (0..self.timed).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let mut pair = Pair { solvers: [names[a].into(), names[b].into()], ..Pair::default() };
            blocks.iter().for_each(|block| {
                tallying::add_block(&mut pair, &workload, block, [&samples[a], &samples[b]])
            });
            record.pairs.push(pair);
        }
        record
    }

    /// The puzzles get harder from first to last, and every time has up to 10% of noise.
    fn samples(&self) -> Vec<Vec<Sample>> {
        let mut random = Random::new(self.seed, 0);
        let mut sample = |(defect, cost): (Defect, f64), index: usize| {
            let outcome = match defect {
                Defect::Crashes if index == 1 => Outcome::Crashed,
                Defect::AnswersWrongly if index == 1 => Outcome::Wrong,
                Defect::GivesUpOnSome if index >= self.puzzles * 3 / 4 => Outcome::GaveUp,
                Defect::GivesUpOnAll => Outcome::GaveUp,
                _ => Outcome::Solved,
            };
            let noise = 1.0 + random.below(100) as f64 / 1000.0;
            let share_done = if outcome == Outcome::GaveUp { 0.2 } else { 1.0 };
            let ns = 10_000.0 * (index + 1) as f64 * cost * noise * share_done;
            let mut sample =
                Sample { outcome: Some(outcome), ns: Some(ns as u64), ..Sample::default() };
            sample.doubts.has_impossible_ns = defect == Defect::FalseClock;
            sample
        };
        let of_solver = |&solver| (0..self.puzzles).map(|index| sample(solver, index)).collect();
        self.solvers.iter().map(of_solver).collect()
    }
}

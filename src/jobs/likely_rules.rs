//! Noticing that a file's puzzles were made for a variant, and saying which.
//!
//! Under too few rules, such a puzzle has several solutions. So if most rows have, a few of them are
//! tried under each rule that needs nothing but its name.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use crate::base::error::Result;
use crate::base::options::RULES;
use crate::base::sync::lock;
use crate::exec::{Delivery, Event, Page, Runtime, Sink};
use crate::grid::{Grid, Rule, RuleSet};
use crate::input::Source;
use crate::solver::{Limits, Propagate, Solver, Status};

/// How many puzzles of a dataset are tried.
const TRIED: usize = 8;
/// The calls that the search of one puzzle may take.
const BUDGET: u64 = 1000;
/// The calls that all the searches for one dataset may take together, which is about 10 ms of work.
const WHOLE_BUDGET: u64 = 6000;

/// A sink that warns at the end of each dataset. It has to be [finished](Self::finish).
pub(super) struct LikelyRules<'a, T> {
    runtime: &'a Runtime,
    status: fn(&T) -> Status,
    dataset: Mutex<Ambiguous>,
}

/// A dataset's rows that have several solutions.
#[derive(Default)]
struct Ambiguous {
    name: String,
    all_rows: usize,
    count: usize,
    first: Vec<Grid>,
}

impl<'a, T> LikelyRules<'a, T> {
    pub(super) fn new(runtime: &'a Runtime, status: fn(&T) -> Status) -> Self {
        Self { runtime, status, dataset: Mutex::default() }
    }

    pub(super) fn finish(&self) {
        let Ambiguous { name, all_rows, count, first } = std::mem::take(&mut *lock(&self.dataset));
        if 2 * count > all_rows
            && !self.runtime.cancel.is_cancelled()
            && let Some((rules, unique)) = likeliest_rules(&first)
        {
            let (tried, option) = (first.len(), RULES.set_to(rules));
            self.runtime.tell(Event::Warning(&format!(
                "{name}: most puzzles have several solutions, but these have one solution under {option} ({unique} of the {tried} that were tried)"
            )));
        }
    }
}

/// The rules that give the most puzzles one solution, and how many puzzles that is. Of equally good
/// sets of rules, it is the smallest.
fn likeliest_rules(puzzles: &[Grid]) -> Option<(RuleSet, usize)> {
    let shape = puzzles.first()?.shape();
    let (own, mut solver) = (shape.rules().fixed(), Propagate::default());
    // A small grid often fits a rule by chance. A 9x9 one rarely does, so two are evidence enough,
    // as in a file that mixes variants.
    let is_enough = |count: usize| 2 * count > puzzles.len() || (shape.side() >= 9 && count >= 2);
    let under = |rules| puzzles.iter().filter_map(move |puzzle| puzzle.with_rules(rules).ok());
    // A rule that the givens break stays broken whatever rules are added, so
    // no set with it need be tried.
    let mut sets = vec![own];
    for rule in Rule::ALL.into_iter().filter(|&rule| !rule.is_per_puzzle() && !own.has(rule)) {
        if is_enough(under(own.with(rule)).filter(|puzzle| puzzle.conflict().is_none()).count()) {
            sets.extend(Vec::from_iter(sets.iter().map(|set| set.with(rule))));
        }
    }
    sets.sort_by_key(|set| set.iter().count());
    let mut left = WHOLE_BUDGET;
    let mut is_unique = |mut puzzle: Grid| {
        let limits = Limits { max_calls: Some(BUDGET.min(left)), ..Limits::up_to(2) };
        let answer = (left > 0).then(|| solver.solve(puzzle.view_mut(), &limits));
        answer.is_some_and(|answer| {
            left = left.saturating_sub(answer.counters.calls.unwrap_or(BUDGET));
            answer.solutions == 1 && answer.stopped.is_none()
        })
    };
    let successes = sets.into_iter().skip(1).filter_map(|rules| {
        let unique = under(rules).map(&mut is_unique).filter(|&is_so| is_so).count();
        is_enough(unique).then_some((rules, unique))
    });
    // Of equal ones this takes the first, and the sets are in order of size.
    successes.min_by_key(|&(_, unique)| Reverse(unique))
}

impl<T> Sink<Page<T>> for LikelyRules<'_, T> {
    fn begin(&self, source: &Source) -> Result<()> {
        self.finish();
        lock(&self.dataset).name.clone_from(&source.name);
        Ok(())
    }

    fn prepare(&self, page: &Arc<Page<T>>) -> Delivery<'_> {
        let is_ambiguous = |value: &T| (self.status)(value) == Status::Multiple;
        let (rows, count) =
            (page.len(), page.values().iter().filter(|value| is_ambiguous(value)).count());
        let own = page.rows().filter(|row| is_ambiguous(row.value())).take(count.min(TRIED));
        let first: Vec<Grid> = own.filter_map(|row| Some(row.puzzle().ok()?.to_grid())).collect();
        Box::new(move || {
            let mut dataset = lock(&self.dataset);
            (dataset.all_rows, dataset.count) = (dataset.all_rows + rows, dataset.count + count);
            dataset.first.extend(first);
            dataset.first.truncate(TRIED);
            Ok(())
        })
    }
}

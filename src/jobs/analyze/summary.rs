//! How the facts are distributed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::analysis::words;
use super::{Analysis, Fact, Options};
use crate::base::error::Result;
use crate::base::sync::{into_inner, lock};
use crate::base::text::listed;
use crate::exec::{Delivery, Event, Page, Row, Runtime, Sink};
use crate::input::Source;
use crate::solver::{Rating, Status};

/// What an analysis found. Its JSON form is that of `ninebench analyze --out FILE --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// All rows.
    pub rows: u64,
    /// The rows whose puzzle has one solution.
    pub unique: u64,
    /// One for each fact that was asked for, apart from solutions and keys.
    pub distributions: Vec<Distribution>,
    /// Whether the job was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
    /// The names of the files that were read.
    pub datasets: Vec<String>,
}

/// The rows that have a fact, by its value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The fact's name.
    pub name: &'static str,
    /// Each value or range of values that occurs, in rising order, with its rows.
    pub values: Vec<(String, u64)>,
}

/// A value's place in the order, and its name.
type Bin = (u64, String);

#[derive(Default)]
struct CountsByValue {
    rows: u64,
    unique: u64,
    datasets: Vec<String>,
    /// By the index of the fact.
    bins: BTreeMap<(usize, Bin), u64>,
}

pub(super) struct Summing<'a>(&'a Options, Mutex<CountsByValue>, &'a Runtime);

impl<'a> Summing<'a> {
    pub(super) fn new(options: &'a Options, runtime: &'a Runtime) -> Self {
        Self(options, Mutex::default(), runtime)
    }

    pub(super) fn finish(self, partial: bool) -> Summary {
        let CountsByValue { rows, unique, datasets, bins } = into_inner(self.1);
        let distribution = |(index, fact): (usize, &Fact)| {
            let own = bins.iter().filter(|((of, _), _)| *of == index);
            let values: Vec<_> = own.map(|((_, (_, name)), &rows)| (name.clone(), rows)).collect();
            (!values.is_empty()).then(|| Distribution { name: fact.name(), values })
        };
        let distributions = self.0.facts.iter().enumerate().filter_map(distribution).collect();
        Summary { rows, unique, distributions, partial, datasets }
    }

    fn bin(&self, row: Row<'_, Analysis>, fact: Fact) -> Option<Bin> {
        let (analysis, most) = (row.value(), self.0.max_solutions);
        if fact.is_classic_only() && !row.puzzle().ok()?.is_classic() {
            return None;
        }
        Some(match fact {
            Fact::Status => (analysis.status as u64, analysis.status.name().into()),
            Fact::Clues => exactly(row.puzzle().ok()?.clues() as u64),
            Fact::Solutions => match analysis.solutions? {
                count if count == most && analysis.status == Status::Multiple => {
                    (u64::MAX, format!("{most} or more"))
                }
                count @ ..10 => exactly(count),
                count => {
                    let least = 10_u64.pow(count.ilog10());
                    (least, format!("{least} to {}", least.saturating_mul(10).min(most) - 1))
                }
            },
            Fact::Grade => analysis.grade.map(|grade| (grade as u64, grade.name().into()))?,
            Fact::Rating => match analysis.rating {
                Some(rating) => (rating.0.into(), rating.to_string()),
                None if analysis.status == Status::Unique => (u64::MAX, Rating::ABOVE.into()),
                None => return None,
            },
            Fact::Steps => {
                let least = analysis.steps? / 10 * 10;
                (least, format!("{least} to {}", least + 9))
            }
            Fact::Minimal => {
                analysis.minimal.map(|minimal| (minimal.into(), minimal.to_string()))?
            }
            Fact::Symmetry => analysis.symmetry.as_ref().map(|all| (all[0] as u64, words(all)))?,
            Fact::Guesses => match analysis.guesses? {
                0.0 => exactly(0),
                guesses => {
                    let most = (guesses.ceil() as u64).next_power_of_two();
                    (most, format!("over {} to {most}", most / 2))
                }
            },
            Fact::Solution | Fact::Class | Fact::SolutionClass => return None,
        })
    }
}

fn exactly(count: u64) -> Bin {
    (count, count.to_string())
}

impl Sink<Page<Analysis>> for Summing<'_> {
    fn begin(&self, source: &Source) -> Result<()> {
        let (rules, facts) = (source.layout.rules.set, self.0.facts.iter());
        let empty = listed(facts.filter(|fact| fact.is_classic_only()).map(|fact| fact.name()));
        if !rules.is_classic() && !empty.is_empty() {
            let (name, rules) = (&source.name, rules.phrase());
            let text = format!(
                "{name}: {empty} can be worked out only under classic rules, and will be empty under {rules}"
            );
            self.2.tell(Event::Warning(&text));
        }
        lock(&self.1).datasets.push(source.name.clone());
        Ok(())
    }

    fn prepare(&self, page: &Arc<Page<Analysis>>) -> Delivery<'_> {
        let mut own = CountsByValue { rows: page.len() as u64, ..CountsByValue::default() };
        for row in page.rows() {
            own.unique += u64::from(row.value().status == Status::Unique);
            for (index, &fact) in self.0.facts.iter().enumerate() {
                if let Some(bin) = self.bin(row, fact) {
                    *own.bins.entry((index, bin)).or_default() += 1;
                }
            }
        }
        Box::new(move || {
            let mut all = lock(&self.1);
            (all.rows, all.unique) = (all.rows + own.rows, all.unique + own.unique);
            own.bins.into_iter().for_each(|(bin, rows)| *all.bins.entry(bin).or_default() += rows);
            Ok(())
        })
    }
}

//! Adding up marks.

use super::ledger::{Ledger, Samples};
use super::mark::{Mark, Marked};
use super::{Duel, Score, Scores, Summary};
use crate::base::error::Result;
use crate::base::text::counted;
use crate::exec::{Event, Runtime};
use crate::jobs::grouping::Grouping;
use crate::stats::{Groups, Merge};

/// The counts over all rows, and for each group.
pub(super) struct Totals<'a> {
    /// The names of the models.
    names: Vec<String>,
    grouping: Option<&'a Grouping<'a>>,
    all: ScoreCounts,
    groups: Groups<ScoreCounts>,
}

impl<'a> Totals<'a> {
    pub(super) fn new(names: Vec<String>, grouping: &'a Option<Grouping<'a>>) -> Self {
        let (all, groups) = Default::default();
        Self { names, grouping: grouping.as_ref(), all, groups }
    }

    /// `place` is the row's file and line.
    pub(super) fn add(&mut self, marked: &Marked, place: (&str, u64)) -> Result<()> {
        self.all.add(marked);
        if let Some((grouping, key)) = self.grouping.zip(marked.group.as_ref()) {
            grouping.entry(&mut self.groups, key, place)?.add(marked);
        }
        Ok(())
    }

    pub(super) fn finish(self, runtime: &Runtime) -> Result<Summary> {
        let Self { names, grouping, all, groups } = self;
        let groups = grouping.map_or(Ok(Vec::new()), |grouping| grouping.finish(groups))?;
        let groups = groups.into_iter().map(|group| group.map(|own| own.scores(&names))).collect();
        let doubts = all.models.iter().zip(&names).filter_map(|(model, name)| model.doubt(name));
        doubts.for_each(|doubt| runtime.tell(Event::Warning(&doubt)));
        let group_by = grouping.map(|grouping| grouping.column.into());
        let partial = runtime.cancel.is_cancelled();
        Ok(Summary { scores: all.scores(&names), group_by, groups, partial })
    }
}

#[derive(Default)]
struct ScoreCounts {
    rows: u64,
    scored: u64,
    /// One for each model, once a row has been scored.
    models: Vec<ModelCounts>,
}

#[derive(Default)]
struct ModelCounts {
    samples: u64,
    correct: u64,
    missing: u64,
    strays: u64,
    /// The samples that hold a grid in which some blank could have been right, and none is.
    hopeless: u64,
    ledger: Ledger,
}

impl ScoreCounts {
    fn models(&mut self, count: usize) -> &mut [ModelCounts] {
        self.models.resize_with(count.max(self.models.len()), ModelCounts::default);
        &mut self.models
    }

    fn add(&mut self, &Marked { ref models, puzzle, blanks, .. }: &Marked) {
        self.rows += 1;
        self.scored += u64::from(!models.is_empty());
        for (counts, marks) in self.models(models.len()).iter_mut().zip(models) {
            let count = |test: &dyn Fn(&&Mark) -> bool| marks.samples.iter().filter(test).count();
            let (all, correct) = (marks.samples.len(), count(&|mark| mark.correct));
            counts.samples += all as u64;
            counts.correct += correct as u64;
            counts.missing += count(&|mark| mark.predicted.is_none()) as u64;
            counts.strays += count(&|mark| mark.is_stray) as u64;
            let is_hopeless = |mark: &&Mark| mark.predicted.is_some() && mark.cell_accuracy == 0.0;
            counts.hopeless += if blanks > 0 { count(&is_hopeless) as u64 } else { 0 };
            let right: f64 = marks.samples.iter().map(|mark| mark.cell_accuracy).sum();
            let right_cells = (right * f64::from(blanks) / all as f64) as f32;
            let (count, correct) = (all as u32, correct as u32);
            counts.ledger.add(Samples { puzzle, count, correct, blanks, right_cells });
        }
    }

    fn scores(mut self, names: &[String]) -> Scores {
        self.models(names.len()).iter_mut().for_each(|model| model.ledger.settle());
        let duel = |(a, b): (usize, usize)| {
            let ([only_first, only_second], p_value) =
                self.models[a].ledger.against(&self.models[b].ledger);
            let (first, second) = (names[a].clone(), names[b].clone());
            Duel { first, second, only_first, only_second, p_value }
        };
        let pairs = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b)));
        let predictions: Vec<Score> =
            self.models.iter().zip(names).map(|(model, name)| model.score(name)).collect();
        Scores {
            rows: self.rows,
            scored: self.scored,
            defective: self.rows - self.scored,
            puzzles: self.models[0].ledger.puzzles(),
            first: predictions[0].clone(),
            predictions,
            pairs: pairs.map(duel).collect(),
        }
    }
}

impl ModelCounts {
    fn score(&self, name: &str) -> Score {
        let (accuracy, accuracy_interval) = self.ledger.accuracy().unzip();
        Score {
            name: name.into(),
            samples: self.samples,
            correct: self.correct,
            missing: self.missing,
            accuracy,
            accuracy_interval,
            pass_at_k: self.ledger.pass_at_k(),
            cell_accuracy: self.ledger.cell_accuracy(),
        }
    }

    /// A sign that the score measures a slip of the user's, and not the model.
    fn doubt(&self, name: &str) -> Option<String> {
        // Even a guess has some cells right.
        if self.hopeless > 0 && self.hopeless + self.missing == self.samples {
            return Some(format!(
                "{name} has no cell right; if it counts digits from 0, as `argmax` does, add 1"
            ));
        }
        (self.strays > 1 && 10 * self.strays > self.samples).then(|| {
            let strays = counted(self.strays, "prediction");
            format!(
                "{name} has {strays} that keep the rules but few givens; check that its rows are in the order of the puzzles"
            )
        })
    }
}

impl Merge for ScoreCounts {
    fn merge(&mut self, other: &Self) {
        self.rows += other.rows;
        self.scored += other.scored;
        for (ours, theirs) in self.models(other.models.len()).iter_mut().zip(&other.models) {
            ours.samples += theirs.samples;
            ours.correct += theirs.correct;
            ours.missing += theirs.missing;
            ours.strays += theirs.strays;
            ours.hopeless += theirs.hopeless;
            ours.ledger.append(&theirs.ledger);
        }
    }
}

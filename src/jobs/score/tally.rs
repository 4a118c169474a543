//! Adding up marks.

use super::mark::Marked;
use super::{Duel, Score, Scores, Summary};
use crate::base::error::Result;
use crate::base::text::counted;
use crate::exec::{Event, Runtime};
use crate::jobs::grouping::Grouping;
use crate::stats::{Groups, Merge, grow_and_add, mcnemar, wilson};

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
        all.doubts(&names).iter().for_each(|doubt| runtime.tell(Event::Warning(doubt)));
        let group_by = grouping.map(|grouping| grouping.column.into());
        let partial = runtime.cancel.is_cancelled();
        Ok(Summary { scores: all.scores(&names), group_by, groups, partial })
    }
}

/// Each list has a count for each model, once a row has been marked.
#[derive(Default)]
struct ScoreCounts {
    rows: u64,
    scored: u64,
    blanks: u64,
    correct: Vec<u64>,
    missing: Vec<u64>,
    strays: Vec<u64>,
    right_cells: Vec<u64>,
    /// For each model in turn and each other one, the rows that only the first had right.
    alone: Vec<u64>,
}

impl ScoreCounts {
    fn add(&mut self, Marked { marks, blanks, .. }: &Marked) {
        self.rows += 1;
        self.scored += u64::from(!marks.is_empty());
        self.blanks += blanks;
        add(&mut self.correct, marks.iter().map(|mark| mark.is_correct.into()));
        add(&mut self.missing, marks.iter().map(|mark| mark.is_missing.into()));
        add(&mut self.strays, marks.iter().map(|mark| mark.is_stray.into()));
        add(&mut self.right_cells, marks.iter().map(|mark| mark.right_cells));
        let pairs = marks.iter().flat_map(|a| marks.iter().map(move |b| (a, b)));
        add(&mut self.alone, pairs.map(|(a, b)| (a.is_correct && !b.is_correct).into()));
    }

    /// The signs that some scores measure a slip of the user's, and not the model.
    fn doubts(&self, names: &[String]) -> Vec<String> {
        let doubt = |(model, name): (usize, &String)| {
            let strays = *self.strays.get(model)?;
            // Even a guess has some cells right.
            if self.right_cells[model] == 0 && self.blanks > 0 && self.missing[model] < self.scored
            {
                return Some(format!(
                    "{name} has no cell right; if it counts digits from 0, as `argmax` does, add 1"
                ));
            }
            (strays > 1 && 10 * strays > self.scored).then(|| {
                let strays = counted(strays, "prediction");
                format!(
                    "{name} has {strays} that keep the rules but few givens; check that its rows are in the order of the puzzles"
                )
            })
        };
        names.iter().enumerate().filter_map(doubt).collect()
    }

    fn scores(&self, names: &[String]) -> Scores {
        let at = |counts: &[u64], index: usize| counts.get(index).copied().unwrap_or(0);
        let share = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let score = |(index, name): (usize, &String)| Score {
            name: name.clone(),
            correct: at(&self.correct, index),
            missing: at(&self.missing, index),
            accuracy: share(at(&self.correct, index), self.scored),
            accuracy_interval: wilson(at(&self.correct, index), self.scored),
            cell_accuracy: share(at(&self.right_cells, index), self.blanks),
        };
        let duel = |(a, b): (usize, usize)| {
            let [only_first, only_second] =
                [(a, b), (b, a)].map(|(a, b)| at(&self.alone, a * names.len() + b));
            let (first, second) = (names[a].clone(), names[b].clone());
            Duel {
                first,
                second,
                only_first,
                only_second,
                p_value: mcnemar(only_first, only_second),
            }
        };
        let pairs = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b)));
        let predictions: Vec<Score> = names.iter().enumerate().map(score).collect();
        Scores {
            rows: self.rows,
            scored: self.scored,
            defective: self.rows - self.scored,
            first: predictions[0].clone(),
            predictions,
            pairs: pairs.map(duel).collect(),
        }
    }
}

fn add(totals: &mut Vec<u64>, more: impl Iterator<Item = u64>) {
    for (index, count) in more.enumerate() {
        totals.resize(totals.len().max(index + 1), 0);
        totals[index] += count;
    }
}

impl Merge for ScoreCounts {
    fn merge(&mut self, other: &Self) {
        self.rows += other.rows;
        self.scored += other.scored;
        self.blanks += other.blanks;
        grow_and_add(&mut self.correct, &other.correct);
        grow_and_add(&mut self.missing, &other.missing);
        grow_and_add(&mut self.strays, &other.strays);
        grow_and_add(&mut self.right_cells, &other.right_cells);
        grow_and_add(&mut self.alone, &other.alone);
    }
}

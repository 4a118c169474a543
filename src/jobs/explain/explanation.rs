//! One puzzle's explanation, and its form as a row.

use serde::Serialize;

use crate::base::cancel::Cancel;
use crate::base::text::{counted, printable};
use crate::exec::Row;
use crate::grid::{Alphabet, GridRef};
use crate::output::{Field, Fields, Value};
use crate::solver::{Rating, Status, Step, Steps, Technique};

/// How a person would solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Only a unique puzzle has a rating and steps.
    pub status: Status,
    /// The rating of the whole puzzle, if that is at most 4.4.
    pub rating: Option<Rating>,
    /// Its steps, or only those up to the next placement.
    pub steps: Vec<Step>,
}

impl Explanation {
    /// `grids` are the puzzle and its solution. A cancel leaves the steps unfinished.
    pub(crate) fn of(
        status: Status,
        grids: Option<(GridRef<'_>, GridRef<'_>)>,
        alphabet: &Alphabet,
        is_hint: bool,
        cancel: &Cancel,
    ) -> Self {
        let Some((puzzle, solution)) = grids.filter(|_| status == Status::Unique) else {
            return Self { status, rating: None, steps: Vec::new() };
        };
        let all = Steps::of_unique(puzzle, solution, alphabet.clone());
        let goes_on = |_: &Step| !cancel.is_cancelled();
        let steps = match is_hint {
            true => all.hint().take_while(goes_on).collect(),
            false => all.take_while(goes_on).collect(),
        };
        Self { status, rating: Rating::of_unique(puzzle), steps }
    }

    /// How hard the puzzle is, or why it has no steps, in a sentence or two.
    pub(crate) fn conclusion(&self) -> String {
        let advice = match self.status {
            Status::Unique => return self.difficulty(),
            Status::Unsolvable | Status::Conflict => {
                " If you have filled in digits, one of them is wrong."
            }
            _ => "",
        };
        format!(
            "The status is \"{}\". {} Only a puzzle with exactly one solution can be explained.{advice}",
            self.status.name(),
            self.status.meaning()
        )
    }

    fn difficulty(&self) -> String {
        let guesses = self.steps.iter().filter(|step| step.technique == Technique::Guess).count();
        let mut text = match self.rating {
            _ if self.steps.is_empty() => return "The grid is full, and correct.".into(),
            Some(rating) => format!("This puzzle is rated {rating} on Sudoku Explainer's scale, on which 1.0 is the easiest."),
            None => "This puzzle is rated above 4.4 on Sudoku Explainer's scale, so it is one for experts.".into(),
        };
        if guesses > 0 {
            text += &format!(
                " No technique here reaches {}, which must be guessed.",
                counted(guesses as u64, "digit")
            );
        }
        text
    }
}

impl Fields for Row<'_, Explanation> {
    const IS_ORDERED: bool = true;

    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        let Explanation { status, rating, steps } = self.value();
        let steps = serde_json::to_vec(steps).expect("steps hold only plain data");
        [
            ("file", Value::text(self.file())),
            ("line", Value::Count(self.line())),
            ("puzzle", Value::grid(self.puzzle().ok(), self.alphabet())),
            ("status", Value::verbatim(status.name())),
            ("rating", rating.map_or(Value::Absent, |rating| Value::Number(rating.value()))),
            ("steps", Value::Json(steps.into())),
        ]
    }

    fn headline(&self) -> Value<'_> {
        let puzzle = self.puzzle().map_or_else(str::to_owned, |grid| grid.line_in(self.alphabet()));
        let heading = format!("{}:{}: {}", self.file(), self.line(), self.placed(puzzle));
        let mut text = format!("{}\n{}\n", printable(&heading), self.value().conclusion());
        for (number, Step { technique, text: words, .. }) in (1..).zip(&self.value().steps) {
            text += &format!("{number:>3}. {}: {words}\n", technique.title());
        }
        Value::verbatim(text)
    }
}

//! One puzzle's explanation, and its form as a row.

use serde::Serialize;

use crate::base::options::{MAX_CALLS, TIMEOUT};
use crate::base::text::printable;
use crate::exec::Row;
use crate::grid::{Alphabet, GridRef};
use crate::output::{Field, Fields, Value};
use crate::solver::{Limits, Rating, Status, Step, Steps, Technique};
use crate::sys::stopwatch::ProcessorDeadline;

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
    /// `grids` are the puzzle and its solution. If the time in `limits` runs out, or they are
    /// cancelled, the status becomes `Undecided`.
    pub(crate) fn of(
        status: Status,
        grids: Option<(GridRef<'_>, GridRef<'_>)>,
        alphabet: &Alphabet,
        is_hint: bool,
        limits: &Limits,
    ) -> Self {
        let without_steps = |status| Self { status, rating: None, steps: Vec::new() };
        let Some((puzzle, solution)) = grids.filter(|_| status == Status::Unique) else {
            return without_steps(status);
        };
        let all = Steps::of_unique(puzzle, solution, alphabet.clone());
        let mut deadline = limits.timeout.map(ProcessorDeadline::after);
        let in_time = |step: Step| {
            let is_late = deadline.as_mut().is_some_and(ProcessorDeadline::has_passed);
            (!is_late && !limits.cancel.is_cancelled()).then_some(step)
        };
        let steps: Option<Vec<Step>> = match is_hint {
            true => all.hint().map(in_time).collect(),
            false => all.map(in_time).collect(),
        };
        steps.map_or(without_steps(Status::Undecided), |steps| Self {
            status,
            rating: Rating::of_unique(puzzle),
            steps,
        })
    }

    /// How hard a unique puzzle is, in a sentence or two.
    pub(crate) fn difficulty(&self) -> String {
        let rated = match self.rating {
            _ if self.steps.is_empty() => return "The grid is full, and correct.".into(),
            Some(rating) => {
                format!("{rating} on Sudoku Explainer's scale, where 1.0 is the easiest")
            }
            None => "above 4.4 on Sudoku Explainer's scale, so it is one for experts".into(),
        };
        let has_guess = self.steps.iter().any(|step| step.technique == Technique::Guess);
        let guess = if has_guess {
            " No technique here is enough, so some digit must be guessed."
        } else {
            ""
        };
        format!("From these digits, the puzzle is rated {rated}.{guess}")
    }
}

impl Row<'_, Explanation> {
    /// How hard its puzzle is, or why it has no steps.
    pub(crate) fn conclusion(&self) -> String {
        let status = self.value().status;
        let advice = match (status, self.puzzle().ok().and_then(|puzzle| puzzle.conflict())) {
            (Status::Unique, _) => return self.value().difficulty(),
            (_, Some(conflict)) => format!("In this one, {conflict}."),
            (Status::Unsolvable, _) => "If you have filled in digits, one of them is wrong.".into(),
            (Status::Undecided, _) => format!("Raise {TIMEOUT} or {MAX_CALLS} to go on."),
            _ => "Only a puzzle with exactly one solution can be explained.".into(),
        };
        format!("The status is \"{}\". {} {advice}", status.name(), status.meaning())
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
        let mut text = format!("{}\n{}\n", printable(&heading), self.conclusion());
        for (number, Step { technique, text: words, .. }) in (1..).zip(&self.value().steps) {
            text += &format!("{number:>3}. {}: {words}\n", technique.title());
        }
        Value::verbatim(text)
    }
}

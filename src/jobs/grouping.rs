//! Sorting rows into groups: by a column of theirs, or else by their clues, grade or rating.

use super::named::Required;
use crate::base::cancel::Cancel;
use crate::base::error::{Problem, Result};
use crate::base::options::GROUP_BY;
use crate::exec::{Row, Runtime};
use crate::grid::GridRef;
use crate::input::Column;
use crate::solver::{Grade, Limits, Propagate, Rating, Solver};
use crate::stats::{Group, Groups, Key, MOST_TEXTS, Merge};

pub(super) struct Grouping<'a> {
    pub(super) column: &'a str,
    cancel: &'a Cancel,
    /// A sink for the job's rows, unless every puzzle has what is asked for.
    pub(super) required: Option<Required<'a>>,
}

impl<'a> Grouping<'a> {
    pub(super) fn by(column: &'a str, runtime: &'a Runtime) -> Self {
        let required =
            (!Self::is_computed(column)).then(|| Required::new(GROUP_BY, column, runtime));
        Self { column, cancel: &runtime.cancel, required }
    }

    /// Whether rows that have no such column can be grouped by it all the same.
    pub(super) fn is_computed(column: &str) -> bool {
        ["clues", "grade", "rating"].contains(&column)
    }

    pub(super) fn key<T>(&self, row: Row<'_, T>) -> Key {
        // A file's own ratings may be on any scale, so ours never fill the gaps among them.
        let has_own_scale = self.column == "rating"
            && row.layout().sample_columns.iter().any(|name| name.eq_ignore_ascii_case("rating"));
        let puzzle = row.puzzle().ok().filter(|_| !has_own_scale);
        self.key_of(Column::find(&row.typed_columns(), self.column).as_deref(), puzzle)
    }

    /// `value` is the row's text in the column, if it has that column.
    pub(super) fn key_of(&self, value: Option<&[u8]>, puzzle: Option<GridRef<'_>>) -> Key {
        match (value, puzzle, self.column) {
            (Some(value), ..) => Key::of(String::from_utf8_lossy(value).trim()),
            (None, Some(puzzle), "clues") => Key::number(puzzle.clues() as f64),
            (None, Some(puzzle), "grade" | "rating") if !puzzle.is_classic() => {
                Key::Text("none, under these rules".into())
            }
            (None, Some(puzzle), "grade") if self.is_unique(puzzle) => {
                Key::Text(Grade::of_unique(puzzle).name().into())
            }
            (None, Some(puzzle), "rating") if self.is_unique(puzzle) => {
                match Rating::of_unique(puzzle) {
                    Some(rating) => Key::number(rating.value()),
                    None => Key::Text(Rating::ABOVE.into()),
                }
            }
            _ => Key::Text(String::new()),
        }
    }

    fn is_unique(&self, puzzle: GridRef<'_>) -> bool {
        let limits = Limits {
            cancel: self.cancel.clone(),
            ..Limits::for_propagate(puzzle.shape(), None, None)
        };
        let answer = Propagate::default().solve(puzzle.to_grid().view_mut(), &limits);
        answer.solutions == 1 && answer.stopped.is_none()
    }

    /// The results of a row's group. `place` is its file and its line.
    pub(super) fn entry<'g, T: Merge>(
        &self,
        groups: &'g mut Groups<T>,
        key: &Key,
        (file, line): (&str, u64),
    ) -> Result<&'g mut T> {
        if groups.has_room_for(key) {
            return Ok(groups.entry(key));
        }
        let cause = format!(
            "{GROUP_BY}: column {:?} has more than {MOST_TEXTS} values that are no numbers; choose one with fewer",
            self.column
        );
        Err(Problem::OverLimit.at(file, Some(line), cause))
    }

    pub(super) fn finish<T: Merge>(&self, groups: Groups<T>) -> Result<Vec<Group<T>>> {
        if let Some(required) = self.required.as_ref().filter(|_| !self.cancel.is_cancelled()) {
            required.finish()?;
        }
        let mut groups = groups.finish();
        Grade::sort(&mut groups);
        Ok(groups)
    }
}

//! The one list of built-in solvers.

use super::dlx::Dlx;
use super::textbook::{Bitmask, Brute, Cursor, Mrv, MrvScan, Naive, Runner, Textbook};
use super::{Entry, Part, Parts, SolverKind};
use crate::base::error::{Error, Result};
use crate::base::text::listed;
use crate::grid::Shape;

impl Entry {
    /// Every built-in solver, from the simplest to the fastest, apart from those made of parts.
    pub fn built_in() -> Vec<Self> {
        let dlx = SolverKind::Backtracking {
            make: |_| Box::<Dlx>::default(),
            trace: None,
            is_hopeless: false,
            is_classic_only: true,
        };
        let all = [
            (
                "brute",
                "fills every empty cell, and only then checks the board",
                textbook::<Brute>(),
            ),
            (
                "naive",
                "tries each digit in the first empty cell, and scans the board for a clash",
                textbook::<Naive>(),
            ),
            (
                "cursor",
                "searches as naive does, but remembers where the next empty cell is",
                textbook::<Cursor>(),
            ),
            (
                "bitmask",
                "tries each digit in the first empty cell, but remembers which digits are used instead of scanning",
                textbook::<Bitmask>(),
            ),
            (
                "mrv-scan",
                "fills the cell with the fewest possible digits first, and scans the board to find it",
                textbook::<MrvScan>(),
            ),
            (
                "mrv",
                "fills the cell with the fewest possible digits (minimum remaining values) first",
                textbook::<Mrv>(),
            ),
            (
                "dlx",
                "treats Sudoku as an exact-cover problem, and solves that by Knuth's dancing links",
                dlx,
            ),
            (
                "propagate",
                "fills in every digit that simple logic forces, and guesses only when stuck",
                SolverKind::Propagate,
            ),
            (
                "sliced",
                "works as propagate does, but on hundreds of puzzles at once",
                SolverKind::Sliced,
            ),
        ];
        all.into_iter().map(|(name, about, kind)| Self::of(name, about, kind)).collect()
    }

    /// The built-in solver of that name, or the one made of the [`Part`]s that the name joins.
    ///
    /// ```
    /// use ninebench::solver::{Entry, Limits};
    ///
    /// let mut grid: ninebench::Grid = "1... ..2. .3.. ...4".parse()?;
    /// let answer = Entry::named("mrv+degree+arc")?.solve(&mut grid, &Limits::default())?;
    /// assert_eq!(answer.counters.backtracks, Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is none. The message suggests the nearest name.
    pub fn named(name: &str) -> Result<Self> {
        let all = Self::built_in();
        if let Some(entry) = all.iter().find(|entry| entry.name == name) {
            return Ok(entry.clone());
        }
        match Parts::parse(name) {
            Ok(parts) => {
                let about = listed(parts.iter().map(|part| part.about().1));
                Ok(Self::of(
                    name,
                    &format!("backtracks, and {about}"),
                    SolverKind::Assembled { parts, seed: 0 },
                ))
            }
            Err(cause) if name.contains('+') || name.parse::<Part>().is_ok() => {
                Err(Error::request(format!("no solver is named `{name}`: {cause}")))
            }
            Err(_) => {
                let parts = Part::ALL.into_iter().filter(|&part| part != Part::Mrv).map(Part::name);
                let unknown = unknown_solver(
                    name,
                    all.iter().map(Self::name).chain(parts.collect::<Vec<_>>()),
                );
                Err(Error::request(format!("{unknown}, or parts joined as in mrv+forward")))
            }
        }
    }

    /// Whether a name is reserved. Those of parts are not, so that any solver may be called `random`.
    pub(crate) fn is_built_in_name(name: &str) -> bool {
        Self::built_in().iter().any(|entry| entry.name == name)
    }

    /// The fastest solver for many puzzles of a shape. `sliced` has no calls to count, so a budget
    /// rules it out.
    pub(crate) fn best_for(shape: Shape, max_calls: Option<u64>) -> Result<Self> {
        let is_unlimited = max_calls.is_none_or(|calls| calls == u64::MAX);
        Self::named(if shape == Shape::NINE && is_unlimited { "sliced" } else { "propagate" })
    }
}

/// Says that `name` is none of `known`, and which one was probably meant.
pub(crate) fn unknown_solver<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.filter(|other| likeness(other) > 0.7);
    let hint = hint.map_or(".".into(), |other| format!("; did you mean `{other}`?"));
    format!("no solver is named `{name}`{hint} The choices are {}", known.join(", "))
}

fn textbook<T: Textbook>() -> SolverKind {
    SolverKind::Backtracking {
        make: |shape| Box::new(Runner::<T>::new(shape)),
        trace: Some(Runner::<T>::trace),
        is_hopeless: T::IS_HOPELESS,
        is_classic_only: false,
    }
}

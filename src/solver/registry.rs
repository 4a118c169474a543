//! The one list of built-in solvers.

use super::board::{Runner, Textbook};
use super::sliced::Vectors;
use super::{CallKind, Engine, Entry, Propagate, Solver, Timing};
use super::{bitmask, brute, cursor, dlx, mrv, mrv_scan, naive};
use crate::error::{Error, Result};
use crate::grid::Shape;

impl Entry {
    /// Every built-in solver, from the simplest to the fastest.
    pub fn built_in() -> Vec<Self> {
        use CallKind::{Branches, Placements};
        vec![
            textbook::<brute::Brute>("brute", "fills every blank, then checks the full board")
                .hopeless(),
            textbook::<naive::Naive>("naive", "first empty cell from the top; scans for validity"),
            textbook::<cursor::Cursor>("cursor", "naive, carrying its position down the recursion"),
            textbook::<bitmask::Bitmask>("bitmask", "cursor, with row, column and box masks"),
            textbook::<mrv_scan::MrvScan>("mrv-scan", "cell with the fewest candidates; scans"),
            textbook::<mrv::Mrv>("mrv", "cell with the fewest candidates; masks"),
            single("dlx", "exact cover with dancing links", Placements, |_| dlx::Dlx::default()),
            single(
                "propagate",
                "singles and locked candidates before each guess",
                Branches,
                |_| Propagate::default(),
            ),
            sliced("sliced", "propagate on hundreds of puzzles at once, in vector lanes"),
        ]
    }

    /// The built-in solver of that name.
    ///
    /// # Errors
    /// If there is none. The message suggests the nearest name.
    pub fn named(name: &str) -> Result<Self> {
        let all = Self::built_in();
        let names = all.iter().map(Self::name);
        let unknown = || Error::request(unknown_solver(name, names));
        all.iter().find(|entry| entry.name == name).cloned().ok_or_else(unknown)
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

fn single<S: Solver + 'static>(
    name: &str,
    about: &str,
    calls: CallKind,
    make: fn(Shape) -> S,
) -> Entry {
    let mut entry = Entry::starting(name, about, move |shape, _| {
        Ok((Engine::Single(Box::new(make(shape))), Timing::Direct))
    });
    (entry.calls, entry.is_built_in) = (calls, true);
    entry
}

fn textbook<T: Textbook>(name: &str, about: &str) -> Entry {
    let mut entry = single(name, about, CallKind::Placements, Runner::<T>::new);
    entry.trace = Some(Runner::<T>::trace);
    entry
}

fn sliced(name: &str, about: &str) -> Entry {
    let mut entry = Entry::starting(name, about, |_, _| {
        Ok((Engine::Batch(Vectors::chosen()?.engine()), Timing::Batch))
    });
    (entry.calls, entry.is_built_in, entry.is_batch) = (CallKind::Uncounted, true, true);
    entry.nine_only()
}

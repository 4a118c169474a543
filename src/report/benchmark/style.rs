//! Which colour and marker stand for a solver in tables and charts.

use std::sync::LazyLock;

use crate::run::Run;
use crate::solver::Entry;

pub(super) fn style(run: &Run, solver: &str) -> usize {
    style_among(run.solvers.iter().map(|solver| &*solver.name), solver)
}

/// A built-in solver has the same style in every report. Others take the styles after those.
pub(in crate::report) fn style_among<'a>(
    all: impl Iterator<Item = &'a str>,
    solver: &str,
) -> usize {
    static BUILT_IN: LazyLock<Vec<Entry>> = LazyLock::new(Entry::built_in);
    let place = |name: &str| BUILT_IN.iter().position(|entry| entry.name() == name);
    let others = all.filter(|other| place(other).is_none()).take_while(|&other| other != solver);
    place(solver).unwrap_or_else(|| BUILT_IN.len() + others.count())
}

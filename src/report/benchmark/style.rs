//! Which colour and marker stand for a solver in tables and charts, and which solvers are drawn when
//! there are too many to tell apart.

use std::sync::LazyLock;

use crate::run::Run;
use crate::solver::{Entry, Parts};

/// As many as `chart.css` has colours.
const MOST_OVERLAID: usize = 12;
/// How many solvers stand for a crowd that is not made of parts.
const FEW: usize = 8;

pub(super) fn is_crowded(run: &Run) -> bool {
    run.solvers.len() > MOST_OVERLAID
}

/// Whether a solver is drawn in the charts that lay curves over each other.
pub(super) fn is_overlaid(run: &Run, solver: &str) -> bool {
    let is_chosen = || match Parts::parse(solver) {
        _ if run.settings.vary.is_empty() => {
            run.solvers.iter().take(FEW).any(|info| info.name == solver)
        }
        Ok(parts) => parts == run.settings.varied() || parts.iter().count() == 1,
        Err(_) => true,
    };
    !is_crowded(run) || solver == run.settings.baseline || is_chosen()
}

/// Says which solvers those charts show, unless they show all.
pub(super) fn overlay_note(run: &Run) -> String {
    let which = match run.settings.vary.is_empty() {
        _ if !is_crowded(run) => return String::new(),
        true => format!("the first {FEW} solvers"),
        false => {
            "the solvers with one part or with all of them, any that are not made of those parts,"
                .into()
        }
    };
    format!(
        "To stay readable, charts with a curve for each solver show only {which} and the baseline. The tables have every solver."
    )
}

pub(super) fn style(run: &Run, solver: &str) -> usize {
    // Those that are drawn together get the styles that differ most.
    let (overlaid, others): (Vec<&str>, Vec<&str>) =
        run.solvers.iter().map(|solver| &*solver.name).partition(|name| is_overlaid(run, name));
    style_among(overlaid.into_iter().chain(others), solver)
}

/// A built-in solver has the same style in every report. Others take the styles after those, and
/// once the colours run out, those of the built-in solvers that are absent.
pub(in crate::report) fn style_among<'a>(
    all: impl Iterator<Item = &'a str>,
    solver: &str,
) -> usize {
    static BUILT_IN: LazyLock<Vec<Entry>> = LazyLock::new(Entry::built_in);
    let place = |name: &str| BUILT_IN.iter().position(|entry| entry.name() == name);
    let all: Vec<&str> = all.collect();
    let absent = (0..BUILT_IN.len()).filter(|&index| !all.contains(&BUILT_IN[index].name()));
    let mut free = (BUILT_IN.len()..MOST_OVERLAID).chain(absent).chain(MOST_OVERLAID..);
    let earlier =
        all.iter().filter(|other| place(other).is_none()).take_while(|&&other| other != solver);
    place(solver).or_else(|| free.nth(earlier.count())).unwrap_or_default()
}

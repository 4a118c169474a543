//! Recorded searches, played side by side: in a web page, or on a terminal.

mod page;
#[cfg(feature = "cli")]
mod screen;

pub(crate) use page::replay_page;
#[cfg(feature = "cli")]
pub(crate) use screen::Screen;

use crate::base::options::{MAX_CALLS, TIMEOUT, TRACE_LIMIT};
use crate::base::text::{counted, grouped};
use crate::jobs::replay::Recording;
use crate::solver::Stop;

/// How a search ended, and what that means.
fn ending(recording: &Recording) -> String {
    match (recording.answer.stopped, recording.answer.solutions) {
        (Some(Stop::GaveUp), _) => format!(
            "Gave up: it reached the limit on calls, so there may still be a solution. Raise {MAX_CALLS} to go on."
        ),
        (Some(_), _) => {
            format!("Ran out of time, so there may still be a solution. Raise {TIMEOUT} to go on.")
        }
        (None, 0) => "No solution: every choice led to a dead end, so all were taken back.".into(),
        (None, _) => "Solved.".into(),
    }
}

/// How much work each search was.
fn conclusion(searches: &[Recording]) -> String {
    let sentence = |search: &Recording| {
        let calls = counted(search.answer.counters.calls.unwrap_or(0), "recursive call");
        let outcome = match (search.answer.stopped, search.answer.solutions) {
            (Some(_), _) => "is stopped, unfinished, after",
            (None, 0) => "finds that this puzzle has no solution in",
            (None, _) => "solves this puzzle in",
        };
        format!("{} {outcome} {calls}.", search.solver.name())
    };
    Vec::from_iter(searches.iter().map(sentence)).join(" ")
}

/// Warns of the searches that are too long to be played in full.
fn skipped(searches: &[Recording]) -> Option<String> {
    let sentence = |search: &Recording| {
        format!(
            "After {}, {} skips {} more and jumps to its end.",
            counted(search.moves.len() as u64, "step"),
            search.solver.name(),
            grouped(search.omitted)
        )
    };
    let sentences: Vec<String> =
        searches.iter().filter(|search| search.omitted > 0).map(sentence).collect();
    (!sentences.is_empty())
        .then(|| format!("{} To see more, raise {TRACE_LIMIT}.", sentences.join(" ")))
}

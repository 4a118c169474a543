//! Recorded searches, played side by side: in a web page, or on a terminal.

mod page;
#[cfg(feature = "cli")]
mod screen;

pub(crate) use page::replay_page;
#[cfg(feature = "cli")]
pub(crate) use screen::Screen;

use crate::base::text::counted;
use crate::jobs::replay::Recording;
use crate::solver::Stop;

/// How a search ended.
fn ending(recording: &Recording) -> String {
    let calls = counted(recording.answer.counters.calls.unwrap_or(0), "call");
    let outcome = match (recording.answer.stopped, &recording.solution) {
        (Some(Stop::GaveUp), _) => format!("Gave up at {calls}"),
        (Some(_), _) => "Ran out of time".into(),
        (None, Some(_)) => "Solved".into(),
        (None, None) => "No solution".into(),
    };
    match recording.omitted {
        0 => format!("{outcome}."),
        omitted => format!("{outcome}, after {} not shown.", counted(omitted, "more step")),
    }
}

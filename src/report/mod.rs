//! Results as people and other programs read them.
//!
//! Each kind of result is turned into a document of headings, sentences, tables and charts, and one
//! renderer for each format does the rest. So users' text is escaped in one place a format.

mod analysis;
mod benchmark;
mod chart;
mod comparison;
mod counts;
mod document;
mod duplicates;
mod explanation;
mod export;
pub(crate) mod folder;
mod glossary;
mod history;
mod player;
mod render;
mod replay;
mod scores;
mod selection;
mod solvers;
mod switches;
mod table;
mod units;
mod validation;

pub(crate) use analysis::analysis;
pub(crate) use benchmark::{View, summary};
pub(crate) use comparison::{comparison, comparison_json, github_benchmark};
pub(crate) use document::Document;
pub(crate) use duplicates::duplicates;
pub(crate) use explanation::{CELL_NAMES, explanation_page};
pub use folder::save;
pub(crate) use history::{history, history_json};
#[cfg(feature = "cli")]
pub(crate) use replay::Screen;
pub(crate) use replay::replay_page;
pub(crate) use scores::scores;
pub(crate) use selection::selection_notice;
pub(crate) use solvers::{conformance, solvers};
pub(crate) use validation::validation;

use crate::run::Run;

/// The full report of a run in Markdown.
pub fn markdown(run: &Run) -> String {
    benchmark::report(run, &View::default()).markdown()
}

/// The full report of a run as one HTML page, with its charts inline.
pub fn html(run: &Run) -> String {
    benchmark::report(run, &View::default()).html()
}

#[cfg(test)]
mod tests;

//! The documents of the `solvers` command.

use super::document::{Block, Document};
use super::table::Table;
use crate::base::options::MODE;
use crate::base::text::counted;
use crate::jobs::conformance::Report;
use crate::solver::{CallKind, Entry, Part};

pub(crate) fn solvers(entries: &[Entry], vectors: &str) -> Document {
    let row = |entry: &Entry| {
        let calls = match entry.kind.calls() {
            CallKind::Placements => "digits placed",
            CallKind::Branches => "guesses",
            CallKind::Own => "its own",
            CallKind::Uncounted => "",
        };
        vec![
            entry.name.clone(),
            if entry.is_nine_only() { "9x9" } else { "all" }.into(),
            calls.into(),
            entry.about.clone(),
        ]
    };
    let mut document = Document::default();
    document.add(Block::Table(Table::new(
        &["solver", "sizes", "calls count", "method"],
        4,
        entries.iter().map(row),
    )));
    document.add(Block::Note(format!("sliced has throughput only, and uses {vectors} here.")));
    let part = |part: Part| vec![part.name().into(), part.about().0.into(), part.about().1.into()];
    document.add(Block::Table(Table::new(
        &["part", "known as", "what it does"],
        3,
        Part::ALL.map(part),
    )));
    document.add(Block::Note(
        "A part is a solver by itself, and + joins several, as in mrv+degree+forward. A cell's peers \
         share its row, column or box, and its candidates are the digits that none of them holds."
            .into(),
    ));
    document
}

pub(crate) fn conformance(reports: &[Report]) -> Document {
    let mut lines = Vec::new();
    for report in reports {
        let verdict = if report.failures.is_empty() { "ok" } else { "FAILED" };
        let mut line = format!(
            "{}: {verdict}: {} passed, {} failed",
            report.solver,
            report.passed,
            report.failures.len()
        );
        if report.gave_up > 0 {
            line += &format!(", gave up on {}", counted(report.gave_up, "puzzle"));
        }
        if !report.counts_solutions {
            line += &format!(
                "; it does not report `solutions=`, so {} was not tried",
                MODE.set_to("unique")
            );
        }
        if report.only_counts {
            line += "; it only counts solutions, so no grid was checked";
        }
        lines.push(line);
        let mut shown = std::collections::HashSet::new();
        for failure in &report.failures {
            lines.extend([
                format!("  {} (mode {}): {}", failure.kind, failure.mode, failure.cause),
                format!("    input: {}", failure.puzzle),
            ]);
            // A solver that crashes on every puzzle need not repeat itself.
            let crash = failure.crash.as_deref().filter(|&crash| shown.insert(crash));
            lines.extend(crash.unwrap_or_default().lines().map(|line| format!("    {line}")));
        }
    }
    let mut document = Document::default();
    document.add(Block::Verbatim(lines));
    document
}

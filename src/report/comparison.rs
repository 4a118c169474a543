//! The document and the JSON of a comparison.

use serde_json::{Value, json};

use super::document::{Block, Document, Table};
use super::units;
use crate::compare::{Comparison, Row};
use crate::text::{counted, grouped};

pub(crate) fn comparison(comparison: &Comparison) -> Document {
    let mut document = Document::titled("ninebench comparison");
    let change = |[before, after]: [Option<String>; 2]| match (before, after) {
        (Some(before), Some(after)) if before != after => format!("{before} → {after}"),
        (before, after) => after.or(before).unwrap_or_default(),
    };
    let percent = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
    let cells = |row: &Row| {
        vec![
            format!("{}: {}", row.dataset, row.solver),
            if row.regressions.is_empty() { "ok" } else { "REGRESSED" }.into(),
            change(row.finished.map(|count| count.map(grouped))),
            change(row.calls.map(|calls| calls.map(grouped))),
            change(row.ns.map(|ns| ns.map(units::time))),
            row.time_ratio.map_or(String::new(), |ratio| percent(ratio.estimate)),
            row.time_ratio.and_then(|ratio| ratio.range).map_or(String::new(), |(low, high)| {
                format!("{} to {}", percent(low), percent(high))
            }),
        ]
    };
    let header = [
        "dataset: solver",
        "verdict",
        "finished",
        "calls",
        "time a puzzle",
        "change",
        "gate's interval",
    ];
    document.add(Block::Table(Table::new(&header, 2, comparison.rows.iter().map(cells))));
    comparison.notes.iter().for_each(|note| document.add(Block::Note(note.clone())));
    let regressions = comparison.rows.iter().flat_map(|row| {
        row.regressions.iter().map(move |what| format!("{} on {}: {what}", row.solver, row.dataset))
    });
    let regressions: Vec<String> = regressions.collect();
    document.add(Block::Paragraph(match regressions.len() {
        0 => "No regression.".into(),
        count => format!("{}:", counted(count as u64, "regression")),
    }));
    document.add(Block::List(regressions));
    document
}

pub(crate) fn comparison_json(comparison: &Comparison) -> Value {
    let row = |row: &Row| {
        let range = row.time_ratio.and_then(|ratio| ratio.range);
        json!({
            "dataset": row.dataset,
            "solver": row.solver,
            "base": {"finished": row.finished[0], "calls": row.calls[0], "ns": row.ns[0]},
            "new": {"finished": row.finished[1], "calls": row.calls[1], "ns": row.ns[1]},
            "time_ratio": row.time_ratio.map(|ratio| ratio.estimate),
            "time_ratio_range": range,
            "regressions": row.regressions,
        })
    };
    let rows: Vec<Value> = comparison.rows.iter().map(row).collect();
    json!({"regressed": comparison.has_regressions(), "rows": rows, "notes": comparison.notes})
}

/// The new side's figures, as github-action-benchmark's `customSmallerIsBetter` reads them.
pub(crate) fn github_benchmark(comparison: &Comparison) -> Value {
    let entries = comparison.rows.iter().flat_map(|row| {
        let entry = |what: &str, unit: &str, value: Value| json!({"name": format!("{} / {} / {what}", row.dataset, row.solver), "unit": unit, "value": value});
        [row.ns[1].map(|ns| entry("time", "ns/puzzle", ns.into())), row.calls[1].map(|calls| entry("calls", "calls", calls.into()))]
    });
    entries.flatten().collect()
}

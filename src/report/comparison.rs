//! The document and the JSON of a comparison.

use serde_json::{Value, json};

use super::document::{Block, Document};
use super::table::Table;
use super::units;
use crate::base::text::{counted, grouped};
use crate::jobs::compare::{Change, Comparison, Figures};
use crate::run::{Claim, Verdict};

pub(crate) fn comparison(comparison: &Comparison) -> Document {
    let mut document = Document::titled("ninebench comparison");
    let verdict = comparison.verdict();
    let deciding = comparison.changes.iter().filter(|change| change.verdict == verdict);
    let details: Vec<String> = deciding.flat_map(details).collect();
    let claim = match verdict {
        Verdict::Passed => "nothing is slower by more than the threshold.".into(),
        Verdict::Regressed => format!("{}.", counted(details.len() as u64, "regression")),
        Verdict::Inconclusive if details.is_empty() => {
            "the answers are no worse, but no slowdown of any size could have been caught.".into()
        }
        Verdict::Inconclusive => "the answers are no worse, but the times vary too much to tell whether anything is slower.".into(),
    };
    document.add(Block::Conclusion(format!("{}: {claim}", verdict.name())));
    document.add(Block::list(details));

    let header = [
        "dataset: solver",
        "verdict",
        "finished",
        "calls",
        "mean time",
        "change",
        "its likely range",
    ];
    document.add_tables([Table::new(&header, 2, comparison.changes.iter().map(cells))]);
    comparison.notes.iter().for_each(|note| document.add(Block::Note(note.clone())));
    document
}

fn cells(change: &Change) -> Vec<String> {
    let sides = [change.base, change.new];
    let time = |side: Figures| {
        side.ns.map(|value| Claim { value, bound: None, is_doubtful: side.doubt.is_some() })
    };
    let from_to = |[before, after]: [Option<String>; 2]| match (before, after) {
        (Some(before), Some(after)) if before != after => format!("{before} → {after}"),
        (before, after) => after.or(before).unwrap_or_default(),
    };
    vec![
        format!("{}: {}", change.dataset, change.solver),
        change.verdict.name().into(),
        from_to(sides.map(|side| side.finished.map(grouped))),
        from_to(sides.map(|side| side.calls.map(grouped))),
        from_to(sides.map(|side| side.ns.map(|_| units::claimed(time(side), units::time)))),
        units::claimed(change.slowdown.claim(change.slowdown.total), units::change),
        change.slowdown.total.and_then(units::change_range).unwrap_or_default(),
    ]
}

fn details(change: &Change) -> Vec<String> {
    let sight = change.detectable.filter(|_| change.verdict == Verdict::Inconclusive).map(|size| {
        format!("a slowdown of about {} or more would have been caught", units::share(size))
    });
    let overhead = change.slowdown.overhead.filter(|_| change.verdict == Verdict::Inconclusive);
    let all =
        change.regressions.iter().cloned().chain(sight).chain(overhead.map(|cause| cause.advice()));
    all.map(|what| format!("{} on {}: {what}", change.solver, change.dataset)).collect()
}

pub(crate) fn comparison_json(comparison: &Comparison) -> Value {
    let row = |change: &Change| {
        json!({
            "dataset": change.dataset,
            "solver": change.solver,
            "verdict": change.verdict,
            "base": change.base,
            "new": change.new,
            "time_ratio": change.slowdown.total.map(|ratio| ratio.estimate),
            "time_ratio_range": change.slowdown.total.and_then(|ratio| ratio.range),
            "doubt": change.slowdown.doubt(),
            "detectable": change.detectable,
            "regressions": change.regressions,
        })
    };
    json!({
        "verdict": comparison.verdict(),
        "regressed": comparison.verdict() == Verdict::Regressed,
        "rows": comparison.changes.iter().map(row).collect::<Vec<Value>>(),
        "notes": comparison.notes,
    })
}

/// The new side's figures, as github-action-benchmark's `customSmallerIsBetter` reads them.
pub(crate) fn github_benchmark(comparison: &Comparison) -> Value {
    let mut entries = Vec::new();
    for Change { dataset, solver, new: Figures { ns, calls, doubt, .. }, .. } in &comparison.changes
    {
        let name = |what: &str| format!("{dataset} / {solver} / {what}");
        let mut time = ns.map(|ns| json!({"name": name("time"), "unit": "ns/puzzle", "value": ns}));
        if let Some((time, doubt)) = time.as_mut().zip(*doubt) {
            time["extra"] = format!("In doubt: {}", doubt.label()).into();
        }
        entries.extend(time);
        entries.extend(calls.map(|n| json!({"name": name("calls"), "unit": "calls", "value": n})));
    }
    entries.into()
}

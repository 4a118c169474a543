//! The verdict of `bench --gate`.

use crate::base::options::{GATE_TIME, THRESHOLD};
use crate::base::text::grouped;
use crate::report::document::{Block, Document};
use crate::report::table::Table;
use crate::report::units::{change, change_range, claimed, share};
use crate::run::{GateRecord, GatedDataset, Run, Verdict};
use crate::stats::Interval;

pub(super) fn describe(run: &Run, gate: &GateRecord, document: &mut Document) {
    let row = |dataset @ GatedDataset { slowdown, .. }: &GatedDataset| {
        let cells = |ratio: Option<Interval>| {
            [
                claimed(slowdown.claim(ratio), change),
                ratio.and_then(change_range).unwrap_or_default(),
            ]
        };
        let words = [dataset.name.clone(), dataset.verdict.name().into()];
        let times = [cells(slowdown.total), cells(slowdown.typical)].concat();
        [&words[..], &times, &[grouped(dataset.blocks)]].concat()
    };
    let (solver, baseline, limit) = (&gate.solver, &run.settings.baseline, share(gate.threshold));
    let claim = match gate.verdict {
        Verdict::Passed => format!("{solver} is at most {limit} slower than {baseline}."),
        Verdict::Regressed => format!("{solver} is worse than {baseline}."),
        Verdict::Inconclusive => {
            format!("this run cannot tell whether {solver} is over {limit} slower than {baseline}.")
        }
    };
    document.add(Block::Conclusion(format!("{}: {claim}", gate.verdict.name())));
    let details = gate.datasets.iter().filter(|dataset| dataset.verdict != Verdict::Passed);
    document
        .add(Block::list(details.map(|dataset| format!("{}: {}", dataset.name, explain(dataset)))));
    let header = [
        "dataset",
        "verdict",
        "total time",
        "its range",
        "typical time",
        "its range",
        "blocks timed",
    ];
    let title = format!(
        "How much longer {solver} takes than {baseline}, and the range in which the truth lies"
    );
    document.add_tables([Table::new(&header, 2, gate.datasets.iter().map(row))
        .titled(title)
        .named("gate")]);
}

fn explain(dataset: &GatedDataset) -> String {
    if dataset.verdict == Verdict::Regressed {
        return dataset.regressions.join(", ") + ".";
    }
    let sight = match dataset.detectable {
        Some(size) => {
            format!("A slowdown of about {} or more would have been caught.", share(size))
        }
        None => "Not even a large slowdown was sure to be caught.".into(),
    };
    match &dataset.obstacle {
        Some(obstacle) => format!("{}. {sight}", obstacle.trim_end_matches('.')),
        None => format!("{sight} Raise {GATE_TIME} or {THRESHOLD}, or use a quieter machine."),
    }
}

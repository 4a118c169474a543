//! Telling the reader that a result covers only some of the rows.

use crate::base::options::{LIMIT, SAMPLE, SHARD};
use crate::base::text::counted;
use crate::input::Selection;

/// `None` if no row was left out. No dataset gave more than `rows`, so a higher limit had no effect.
pub(crate) fn selection_notice(selection: Selection, rows: u64) -> Option<String> {
    let Selection { limit, sample, shard, .. } = selection;
    let shard = shard.filter(|shard| shard.count > 1);
    let sample = sample.filter(|&sample| limit.is_none_or(|limit| sample < limit));
    if shard.is_none() && limit.into_iter().chain(sample).all(|most| rows < most) {
        return None;
    }
    let steps = [
        limit.map(|rows| {
            format!(
                "the first {} ({LIMIT})",
                if rows == 1 { "row".into() } else { counted(rows, "row") }
            )
        }),
        sample.map(|rows| format!("a random sample of {} ({SAMPLE})", counted(rows, "row"))),
        shard.map(|shard| format!("one row in every {} ({})", shard.count, SHARD.set_to(shard))),
    ];
    let steps = Vec::from_iter(steps.into_iter().flatten()).join(", and from those ");
    Some(format!("This covers only {steps} of each file. It says nothing about any other rows."))
}

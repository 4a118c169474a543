//! Histograms in characters: one line a solver, over a shared logarithmic axis.

use crate::base::text::listed;
use crate::report::units;
use crate::run::{Run, Tally};
use crate::solver::CallKind;
use crate::stats::{Censored, Histogram};

const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// How to read the histograms of those solvers.
pub(super) fn legend(run: &Run, tallies: &[Tally]) -> String {
    let counted =
        || tallies.iter().filter(|tally| tally.calls.count() > 0).map(|tally| &tally.solver);
    let is_other = |name: &&String| {
        run.solver(name).is_some_and(|solver| solver.calls != CallKind::Placements)
    };
    let calls = match (counted().count(), listed(counted().filter(is_other))) {
        (0, _) => String::new(),
        (_, others) if others.is_empty() => {
            ", or that many calls. Each solver drawn here makes one recursive call for each digit that it places".into()
        }
        (_, others) => format!(
            ", or that many recursive calls. The calls of {others} need not be one for each digit placed"
        ),
    };
    let stopped = match tallies.iter().any(|tally| tally.time_ns.censored.count() > 0) {
        true => " Unfinished puzzles pile up at the right, where they were stopped.",
        false => "",
    };
    format!("A taller bar means that more puzzles took that much time{calls}.{stopped}")
}

pub(super) fn histograms(tallies: &[Tally], width: usize) -> Vec<String> {
    let time = draw(tallies, "time", |tally| &tally.time_ns, units::time, width);
    let calls = draw(tallies, "calls", |tally| &tally.calls, units::short, width);
    [time, calls].concat()
}

fn draw(
    tallies: &[Tally],
    title: &str,
    measure: fn(&Tally) -> &Censored,
    unit: fn(f64) -> String,
    width: usize,
) -> Vec<String> {
    let rows = tallies.iter().map(|tally| (&tally.solver, measure(tally).all()));
    let rows: Vec<(&String, Histogram)> = rows.filter(|row| row.1.count() > 0).collect();
    let (Some(min), Some(max)) = (
        rows.iter().filter_map(|row| row.1.min()).min(),
        rows.iter().filter_map(|row| row.1.max()).max(),
    ) else {
        return Vec::new();
    };
    let margin =
        rows.iter().map(|row| row.0.chars().count()).fold("calls".len(), usize::max).min(28);
    let (first, decades) =
        (min.max(1).ilog10(), (max.max(1).ilog10() - min.max(1).ilog10() + 1) as usize);
    let per_decade = (width.saturating_sub(margin + 2) / decades).clamp(1, 14);
    let stride = 8_usize.div_ceil(per_decade);
    let label = |decade: usize| {
        format!(
            "{:1$}",
            format!("╷{}", units::trimmed(&unit(10_f64.powi(first as i32 + decade as i32)))),
            stride * per_decade
        )
    };
    let axis: String = (0..decades)
        .step_by(stride)
        .filter(|decade| margin + 9 + decade * per_decade <= width)
        .map(label)
        .collect();

    let bars = |histogram: &Histogram| -> String {
        let mut bins = vec![0; decades * per_decade];
        for bucket in histogram.buckets() {
            let position =
                ((bucket.low.max(1) as f64).log10() - f64::from(first)) * per_decade as f64;
            bins[(position as usize).min(decades * per_decade - 1)] += bucket.count;
        }
        let tallest = bins.iter().copied().fold(1, u64::max);
        bins.into_iter().map(|count| LEVELS[(8 * count).div_ceil(tallest) as usize]).collect()
    };
    let line = |name: &str, content: String| {
        format!("{name:margin$.margin$}  {content}").trim_end().to_owned()
    };
    [line(title, axis)]
        .into_iter()
        .chain(rows.iter().map(|(name, histogram)| line(name, bars(histogram))))
        .collect()
}

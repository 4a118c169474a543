//! Calls and time against the column that a run was grouped by, such as the number of clues.

use super::charts::series_in_doubt;
use super::style::is_overlaid;
use crate::base::text::grouped;
use crate::report::chart::{Axis, Chart, Mark, Scale, Spread};
use crate::report::units;
use crate::run::{DatasetRecord, GroupRecord, GroupTally, Run, Tally};
use crate::stats::{Censored, Group};

const CAPTION: &str =
    "Each line is a solver's median, and its band holds the middle half of the puzzles.";
const GIVE_UPS: &str = " A hollow marker shows where it gave up on some. Those count with what they had cost by then, so the truth there may be higher.";

pub(super) fn charts(run: &Run, dataset: &DatasetRecord, tag: &str) -> [Chart; 2] {
    let column = run.settings.group_by.as_deref().unwrap_or_default();
    let draw = |what: &str, scale: Scale, measure: fn(&GroupTally) -> &Censored| {
        let (x, places) = places(dataset);
        let of_solver = |(index, tally): (usize, &Tally)| {
            let point = |(group, &place): (&Group<GroupRecord>, &f64)| {
                let own = group.results.results.get(index)?;
                let [low, median, high] = [0.25, 0.5, 0.75].map(|q| measure(own).quantile(q));
                let (median, stopped) = (median?, measure(own).censored.count());
                let bound = if median.is_lower_bound { "≥" } else { "" };
                let mut label = format!(
                    "{column} {}: {bound}{}",
                    units::group_name(&group.value),
                    scale.spell(median.value as f64)
                );
                if stopped > 0 {
                    label +=
                        &format!(", gave up on {} of {}", grouped(stopped), grouped(own.puzzles));
                }
                let spread = Spread {
                    low: low?.value as f64,
                    high: high?.value as f64,
                    label,
                    is_hollow: stopped > 0,
                };
                Some(((place, median.value as f64), spread))
            };
            let (points, spreads) = dataset.groups.iter().zip(&places).filter_map(point).unzip();
            series_in_doubt(
                run,
                &tally.solver,
                run.puzzle_times(tally).doubt(),
                Mark::Band(spreads),
                points,
            )
        };
        let shown =
            dataset.results.iter().enumerate().filter(|(_, tally)| is_overlaid(run, &tally.solver));
        let has_give_ups = shown.clone().any(|(_, tally)| tally.outcomes.censored() > 0);
        let series = shown.map(of_solver).collect();
        let caption = CAPTION.to_owned() + if has_give_ups { GIVE_UPS } else { "" };
        let axes = (Axis::new(column, x), Axis::new(what, scale));
        let key = [
            "Band: the middle half of the puzzles.",
            "Band: middle half. Hollow marker: gave up on some.",
        ];
        let (id, title) = (format!("{tag}-groups-{what}"), format!("Median {what} by {column}"));
        Chart {
            key: key[usize::from(has_give_ups)],
            ..Chart::new(id, title, caption, axes, series)
        }
    };
    [draw("calls", Scale::Count, |own| &own.calls), draw("time", Scale::Time, |own| &own.time_ns)]
}

/// The axis of the groups, and the place of each. Whole numbers, and the middles of bins of them, lie
/// at their values. Anything else is spaced evenly.
fn places(dataset: &DatasetRecord) -> (Scale, Vec<f64>) {
    let values = dataset.groups.iter().map(|group| match group.range {
        Some([from, to]) => (to - from >= 1.0).then(|| from.midpoint(to)),
        None => group
            .value
            .parse::<i32>()
            .ok()
            .filter(|number| number.to_string() == group.value)
            .map(f64::from),
    });
    match values.collect() {
        Some(values) => (Scale::Whole, values),
        None => {
            let names =
                dataset.groups.iter().map(|group| units::group_name(&group.value)).collect();
            (Scale::Names(names), (0_u16..).take(dataset.groups.len()).map(f64::from).collect())
        }
    }
}

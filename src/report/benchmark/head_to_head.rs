//! Two solvers head to head: their times against each other, and where each loses worst.

use super::charts::name_in_doubt;
use super::style::style;
use super::{View, cases};
use crate::base::text::{counted, grouped};
use crate::report::chart::{Axis, Chart, Mark, Scale, Series};
use crate::report::document::{Block, Diagram, Document};
use crate::report::switches::Shown;
use crate::report::units::{ratio, time};
use crate::run::{DatasetRecord, HeadToHead, Loss, Pair, Run};

/// Adds nothing for a run that did not record it, unless the two were asked for.
pub(super) fn describe(
    run: &Run,
    (tag, dataset): (&str, &DatasetRecord),
    view: &View,
    document: &mut Document,
) {
    let has_puzzles = |record: &HeadToHead| {
        !record.density.is_empty() || record.losses.iter().any(|losses| !losses.is_empty())
    };
    let found =
        pair(run, dataset, view).filter(|pair| pair.head_to_head.as_ref().is_some_and(has_puzzles));
    let Some(Pair { solvers, wins, head_to_head: Some(record), .. }) = found else {
        let lack = |[a, b]: &[String; 2]| {
            format!(
                "{a} and {b} cannot be set head to head, because no puzzle was finished and timed by both."
            )
        };
        return document.add(Block::Note(view.rivals.as_ref().map_or(String::new(), lack)));
    };
    let [a, b] = &solvers;
    document.add(Block::Subheading(format!("Head to head: {a} and {b}")));
    let (first, second) = (counted(wins[0], "puzzle"), grouped(wins[1]));
    let both: u64 = record.density.iter().map(|cell| cell.1).fold(0, u64::saturating_add);
    let alone = |name: &String| match dataset.tally(name)?.outcomes.finished().saturating_sub(both)
    {
        0 => None,
        more => Some(format!(" {name} also finished {} that the other did not.", grouped(more))),
    };
    let alone: String = solvers.iter().filter_map(alone).collect();
    let objection = run.speed_up(dataset, a, b).and_then(|found| found.objection);
    let objection = objection.map_or(String::new(), |objection| format!(" {objection}"));
    let shown = Shown::with_all([a, b].map(|name| style(run, name)));
    let sentences =
        format!("{a} was the faster on {first}, and {b} on {second}.{alone}{objection}");
    document.add_when(shown.clone(), Block::Paragraph(sentences));
    let doubt = |name| run.puzzle_times(dataset.tally(name)?).doubt();
    let axes = [a, b].map(|name| Axis::new(name_in_doubt(name, doubt(name)), Scale::Time));
    document.add_charts_when(shown.clone(), [density(tag, &solvers, axes, &record)]);
    for (side, losses) in record.losses.iter().enumerate() {
        let (loser, winner) = (&solvers[side], &solvers[1 - side]);
        let board = |loss: &Loss| {
            let grid = dataset.puzzle(&loss.puzzle)?;
            let place = cases::place(run, dataset, loss.line);
            let bound = if loss.is_unfinished { "at least " } else { "" };
            let (own, other, factor) =
                (time(loss.ns as f64), time(loss.winner_ns as f64), ratio(loss.factor()));
            let caption = format!(
                "{place}: {loser} took {bound}{own} and {winner} {other}, so it was {bound}{factor} slower"
            );
            Some(Diagram { caption, grid, solver: style(run, loser) })
        };
        if !losses.is_empty() {
            let note = format!("The puzzles on which {loser} falls furthest behind {winner}:");
            document.add_when(shown.clone(), Block::Note(note));
            document
                .add_when(shown.clone(), Block::Boards(losses.iter().filter_map(board).collect()));
        }
    }
}

/// The two that were asked for, or else the two that finished the most puzzles soonest.
fn pair(run: &Run, dataset: &DatasetRecord, view: &View) -> Option<Pair> {
    if let Some([a, b]) = &view.rivals {
        return dataset.pair(a, b);
    }
    let mut ranked = run.contenders(dataset);
    ranked.retain(|tally| tally.time_ns.count() > 0);
    ranked.sort_by(|a, b| {
        b.outcomes
            .finished()
            .cmp(&a.outcomes.finished())
            .then(a.log_ns.mean.total_cmp(&b.log_ns.mean))
    });
    dataset.pair(&ranked.get(1)?.solver, &ranked[0].solver)
}

fn density(tag: &str, [a, b]: &[String; 2], axes: [Axis; 2], record: &HeadToHead) -> Chart {
    let corners = |&([x, y], _): &([u8; 2], u64)| {
        [0.0, 1.0]
            .map(|step| (HeadToHead::ns(f64::from(x) + step), HeadToHead::ns(f64::from(y) + step)))
    };
    let (points, counts) = (
        record.density.iter().flat_map(corners).collect(),
        record.density.iter().map(|cell| cell.1).collect(),
    );
    Chart::new(
        format!("{tag}-head-to-head"),
        "The two times on each puzzle",
        format!(
            "Each puzzle is placed by the times that the two solvers took, and a stronger shade means more puzzles. Below the diagonal {b} was faster, and above it {a} was."
        ),
        axes.into(),
        vec![Series { name: String::new(), style: 3, mark: Mark::Density(counts), points }],
    )
}

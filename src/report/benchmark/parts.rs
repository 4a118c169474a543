//! What each part of a solver is worth, in a run that raced every combination of some parts.

use super::charts::hollow_legend;
use crate::base::options::MAX_CALLS;
use crate::base::text::{counted, grouped};
use crate::report::chart::{Axis, Chart, Estimate, Mark, Scale, Series};
use crate::report::document::{Block, Document};
use crate::report::table::Table;
use crate::report::units::{self, FASTER, FEWER, Words};
use crate::run::{Condition, DatasetRecord, Doubt, Run, Saving, Worth};

/// The lead of a report: a sentence for each part, over all datasets, and then the figures.
pub(super) fn describe(run: &Run, document: &mut Document) {
    let all = run.worths(&run.datasets);
    let (mut sentences, mut shown) = (Vec::new(), Vec::new());
    let puzzles = run.datasets.iter().map(DatasetRecord::puzzles).sum();
    for &worth in all.iter().filter(|worth| worth.when.is_none()) {
        let scope = match worth.puzzles < puzzles {
            true => format!(
                "on the {} of {} that could be compared",
                grouped(worth.puzzles),
                counted(puzzles, "puzzle")
            ),
            false => "on average".into(),
        };
        let mut sentence = format!(
            "{} ({}): {scope}, {}.",
            worth.part.name(),
            worth.part.about().0,
            in_words(worth)
        );
        shown.push(worth);
        if let Some(found) = worth.interaction(&all) {
            let (other, [without, with]) = (found.other.name(), found.sides.map(in_words));
            let depends =
                if found.is_clear { format!(" That depends on {other}.") } else { String::new() };
            sentence += &format!("{depends} Without {other}: {without}. With {other}: {with}.");
            shown.extend(found.sides);
        }
        sentences.push(sentence);
    }
    if run.settings.vary.is_empty() {
        return;
    }
    document.add(Block::Heading("What each part is worth".into()));
    let is_measured = |part| shown.iter().any(|worth| worth.part == part);
    sentences.extend(run.settings.vary.iter().filter(|&&part| !is_measured(part)).map(|part| {
        format!(
            "{} cannot be judged, because no puzzle was finished with it or without it. Raise {MAX_CALLS}.",
            part.name()
        )
    }));
    document.add(Block::list(sentences));
    document
        .add(Block::Table(table(&shown).titled("What switching a part on does").named("parts")));
    document.add(Block::Note(note(run, &shown)));
    document.add_charts([
        chart(&shown, "calls", "← more, fewer →", |worth| worth.calls, FEWER),
        chart(&shown, "time", "← slower, faster →", |worth| worth.time, FASTER),
    ]);
    document.add(Block::Heading("Every combination".into()));
}

/// Each part under every condition.
pub(super) fn on_dataset(run: &Run, dataset: &DatasetRecord) -> Table {
    table(&run.worths(std::slice::from_ref(dataset)))
}

fn condition(when: Option<Condition>) -> String {
    when.map_or("overall".into(), |when| {
        format!("{} {}", if when.is_on { "with" } else { "without" }, when.part.name())
    })
}

fn factor(saving: Saving, words: Words) -> String {
    units::claimed_factor(Some(saving.claim), words)
}

fn interval(saving: Saving) -> String {
    let range = saving.range.filter(|_| saving.claim.value != 1.0);
    range.map_or(String::new(), |range| units::factor_range(saving.claim.value, range))
}

fn in_words(worth: Worth) -> String {
    let spelled = |saving: Saving, words| {
        let text = factor(saving, words).replace('≥', "at least ");
        text.strip_suffix('?').map_or(text.clone(), |sure| format!("perhaps {sure}"))
    };
    let calls = match worth.calls {
        saving if saving.is_unclear() && saving.claim.value != 1.0 => {
            "no clear change in calls".into()
        }
        saving => spelled(saving, FEWER) + " calls",
    };
    let time = if worth.time.is_unclear() {
        "no clear change in time".into()
    } else {
        spelled(worth.time, FASTER)
    };
    format!("{calls}, and {time}")
}

fn table(worths: &[Worth]) -> Table {
    let row = |worth: &Worth| {
        let names = [worth.part.name().into(), condition(worth.when)];
        let figures = [(worth.calls, FEWER), (worth.time, FASTER)]
            .map(|(saving, words)| [factor(saving, words), interval(saving)]);
        [&names[..], &figures.concat(), &[grouped(worth.puzzles)]].concat()
    };
    Table::new(
        &["part", "when", "calls", "95% interval", "time", "95% interval", "puzzles"],
        2,
        worths.iter().map(row),
    )
}

fn note(run: &Run, shown: &[Worth]) -> String {
    let mut tallies = run.datasets.iter().flat_map(|dataset| &dataset.results);
    let has = |doubt| {
        shown.iter().any(|worth| [worth.calls.doubt, worth.time.doubt].contains(&Some(doubt)))
    };
    let sentences = [
        (
            !shown.is_empty(),
            "Each figure compares solvers that differ in that part alone, as a geometric mean over the puzzles.".into(),
        ),
        (
            tallies.any(|tally| tally.outcomes.censored() > 0),
            "Two solvers are not compared on a puzzle where both gave up, so the hardest puzzles may be missing.".into(),
        ),
        (
            has(Doubt::Unfinished),
            format!(
                "Some searches gave up, and count with what they had cost by then. So ≥ marks a figure \
                 that is at least so large, and ? one that could move either way. For more intervals, \
                 raise {MAX_CALLS} or take easier puzzles."
            ),
        ),
        (
            has(Doubt::TooLittleData),
            "A figure with ? may also rest on too few puzzles for an interval.".into(),
        ),
        (
            has(Doubt::BusyMachine),
            "The machine was busy, so times with ? cannot be relied on.".into(),
        ),
    ];
    Vec::from_iter(sentences.into_iter().filter_map(|(holds, text)| holds.then_some(text)))
        .join(" ")
}

fn chart(
    shown: &[Worth],
    what: &str,
    unit: &str,
    saving: fn(&Worth) -> Saving,
    words: Words,
) -> Chart {
    let rows: Vec<&Worth> = shown.iter().rev().collect();
    let name = |worth: &&Worth| format!("{}, {}", worth.part.name(), condition(worth.when));
    let of_row = |(line, worth): (u8, &&Worth)| {
        let saving = saving(worth);
        let estimate = Estimate {
            label: factor(saving, words),
            range: saving.range,
            is_hollow: !saving.claim.is_plain(),
        };
        let (mark, points) =
            (Mark::Estimates(vec![estimate]), vec![(saving.claim.value, line.into())]);
        Series { name: String::new(), style: 1 + 2 * worth.part as usize, mark, points }
    };
    let series: Vec<Series> = (0..).zip(&rows).map(of_row).collect();
    let caption = format!(
        "Right of the line, the part helps. The line through a marker is its 95% confidence interval, which is often too short to see.{}",
        hollow_legend(&series)
    );
    let axes = (
        Axis::new(unit, Scale::Ratio),
        Axis::new("", Scale::Names(rows.iter().map(name).collect())),
    );
    Chart::new(
        format!("parts-{what}"),
        format!("What each part is worth in {what}"),
        caption,
        axes,
        series,
    )
}

//! The document of a search for duplicates.

use super::document::{Block, Document};
use super::table::Table;
use crate::base::options::PAIRS;
use crate::base::text::{counted, grouped};
use crate::input::Selection;
use crate::jobs::dedupe::{Duplicate, Likeness, Summary};

pub(crate) fn duplicates(summary: &Summary, selection: Selection, with_proofs: bool) -> Document {
    let mut document = Document::default();
    document.add_selection(selection, summary.rows);
    document.add(Block::Conclusion(conclusion(summary)));
    let mut counts = vec![
        ("in all", summary.rows),
        ("first of their kind (classes)", summary.classes),
        ("exact duplicates", summary.exact_duplicates),
        ("isomorphic duplicates", summary.isomorphic_duplicates),
    ];
    counts.extend((summary.malformed > 0).then_some(("malformed", summary.malformed)));
    let mut matches = summary.exact_duplicates + summary.isomorphic_duplicates;
    if let Some(leakage) = &summary.leakage {
        matches += leakage.leaked + leakage.shared_solution;
        counts.extend([
            ("in the other corpus", leakage.against_rows),
            ("leaked", leakage.leaked),
            ("leaked as exact copies", leakage.leaked_exact),
            ("leaked as isomorphs", leakage.leaked_isomorphic),
            ("only share a solution grid", leakage.shared_solution),
        ]);
        counts.extend(
            (leakage.against_malformed > 0)
                .then_some(("malformed in the other corpus", leakage.against_malformed)),
        );
    }
    document.add(Block::Table(Table::new(
        &["rows", "count"],
        1,
        counts.into_iter().map(|(name, count)| vec![name.into(), grouped(count)]),
    )));

    let lines = |pair: &Duplicate| {
        let relation = match pair.kind {
            Likeness::Exact => "the same as",
            Likeness::Isomorphic => "isomorphic to",
            Likeness::SharedSolution => "shares a solution grid with",
        };
        let proof =
            pair.transformation.as_ref().filter(|_| with_proofs).map(|steps| format!("  {steps}"));
        let own = pair.record.map_or(String::new(), |number| format!("record {number}: "));
        let other = pair.other_record.map_or(String::new(), |number| format!(", record {number}"));
        let Duplicate { file, line, other_file, other_line, .. } = pair;
        [format!("{file}:{line}: {own}{relation} {other_file}:{other_line}{other}")]
            .into_iter()
            .chain(proof)
    };
    document.add(Block::Verbatim(summary.pairs.iter().flat_map(lines).collect()));
    if let more @ 1.. = matches - summary.pairs.len() as u64 {
        document.add(Block::Note(format!(
            "There are {} more pairs; {PAIRS} lists them all in a file.",
            grouped(more)
        )));
    }
    let sizes = summary.exact_only.join(" and ");
    let warnings = [
        (!sizes.is_empty()).then(|| {
            format!(
                "At {sizes} only exact repeats were looked for. Isomorphs are found at 4x4, 6x6 and 9x9, under classic rules."
            )
        }),
        summary.partial.then(|| "The search was interrupted, so these counts are partial.".into()),
    ];
    document.add(Block::Warnings(warnings.into_iter().flatten().collect()));
    document
}

fn conclusion(summary: &Summary) -> String {
    let repeats = grouped(summary.exact_duplicates + summary.isomorphic_duplicates);
    let leaks = summary.leakage.as_ref().map_or(String::new(), |leakage| {
        format!(", and {} repeated a row of the other corpus", grouped(leakage.leaked))
    });
    let meaning = match summary.exact_only.is_empty() || summary.isomorphic_duplicates > 0 {
        true => {
            " A repeat is an exact copy or an isomorph: the same puzzle with its digits relabelled or its lines rearranged."
        }
        false => "",
    };
    format!(
        "Of {}, {repeats} repeated an earlier row{leaks}.{meaning}",
        counted(summary.rows, "row")
    )
}

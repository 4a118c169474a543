//! Writing some rows of a corpus back out, as they were written.

use std::sync::{Arc, Mutex, OnceLock};

use super::fields::rule_fields;
use super::{CsvRows, OutputFile, Value};
use crate::base::error::{Problem, Result};
use crate::base::sync::{into_inner, lock};
use crate::exec::{Delivery, Page, Sink};
use crate::input::{Layout, Source};

/// One file of rows with all their columns, under the header of the first dataset.
pub(crate) struct CleanFile<T> {
    file: Mutex<OutputFile>,
    keeps: fn(&T) -> bool,
    first: OnceLock<Source>,
}

impl<T> CleanFile<T> {
    pub(crate) fn new(file: OutputFile, keeps: fn(&T) -> bool) -> Self {
        Self { file: Mutex::new(file), keeps, first: OnceLock::new() }
    }

    pub(crate) fn finish(self) -> OutputFile {
        into_inner(self.file)
    }
}

/// Whether its rows become a table of puzzles and solutions. Arrays have no text to copy, and the
/// files of a combined dataset may each be drawn in their own way.
fn is_rewritten(source: &Source, layout: &Layout) -> bool {
    !layout.is_copyable() || (source.is_combined && !layout.has_columns())
}

/// Refuses a file whose rows would not be read back under the layout of the first.
fn check_fits(first: &Source, source: &Source, (name, layout): (&str, &Layout)) -> Result<()> {
    let fits = match (is_rewritten(first, &first.layout), is_rewritten(source, layout)) {
        (true, true) => first.layout.puzzle_shape() == layout.puzzle_shape(),
        (false, false) => first.layout.matches(layout),
        _ => false,
    };
    if fits {
        return Ok(());
    }
    let cause =
        format!("its layout differs from that of {}; clean each file by itself", first.name);
    Err(Problem::Mismatch.at(name, None, cause))
}

impl<T> Sink<Page<T>> for CleanFile<T> {
    fn begin(&self, source: &Source) -> Result<()> {
        if let Some(first) = self.first.get() {
            return check_fits(first, source, (&source.name, &source.layout));
        }
        let layout = &self.first.get_or_init(|| source.clone()).layout;
        let names = ["puzzle", "solution"].into_iter().chain(layout.rules.set.column_names());
        let own = Vec::from_iter(names).join(",");
        let header =
            if is_rewritten(source, layout) { Some(own.as_bytes()) } else { layout.header() };
        header.map_or(Ok(()), |header| lock(&self.file).append(&[header, b"\n"].concat()))
    }

    fn prepare(&self, page: &Arc<Page<T>>) -> Delivery<'_> {
        let (source, layout) = (page.source(), page.layout());
        let first = self.first.get().unwrap_or(source);
        // Only in a combined dataset can a page have another layout than `begin` has seen.
        let fits = source.is_combined.then(|| check_fits(first, source, (page.file(), layout)));
        let kept = || page.rows().filter(|row| (self.keeps)(row.value()));
        let records = || kept().flat_map(|row| row.records());
        let mut bytes = Vec::with_capacity(records().map(|record| record.len() + 2).sum());
        if is_rewritten(source, layout) {
            let mut rows = CsvRows::after(bytes);
            for (puzzle, solution) in kept().map(|row| (row.puzzle().ok(), row.supplied_solution()))
            {
                let alphabet = &first.layout.alphabet;
                let rules = rule_fields(layout.rules.set, puzzle).map(|field| field.1);
                rows.add(
                    [Value::puzzle(puzzle, alphabet), Value::grid(solution, alphabet)]
                        .into_iter()
                        .chain(rules),
                );
            }
            bytes = rows.into_bytes();
        } else {
            records().for_each(|record| layout.copy(record, &mut bytes));
        }
        let file = &self.file;
        Box::new(move || fits.transpose().and_then(|_| lock(file).append(&bytes)))
    }
}

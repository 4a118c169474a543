//! Writing rows with all the columns that they came with, and any that a job adds.
//!
//! A table needs its columns before its first row, and JSON or a second file may bring new ones at
//! any time. So the first rows wait, and between them decide.

mod names;
mod row;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use row::Carried;

use self::names::{LISTED, Names};
use self::row::Arranged;
use super::{Encoder, RowFormat, RowWriter, Value, csv};
use crate::base::error::{Problem, Result};
use crate::base::sync::lock;
use crate::exec::{Delivery, Event, Runtime, Sink};
use crate::grid::{Alphabet, Rule, Shape};
use crate::input::{Role, Source};

/// The rows that decide the columns, unless they take more bytes than the next.
const FIRST_ROWS: usize = 1000;
const FIRST_BYTES: usize = 16 << 20;

/// Shows a function each row of a page.
pub(crate) type Rows<P> = fn(&P, &mut dyn FnMut(Carried<'_>));

/// The sink that writes them. It has to be [finished](Self::finish).
pub(crate) struct Carrier<'w, 'a, P> {
    writer: &'w RowWriter<'a>,
    runtime: &'w Runtime,
    rows: Rows<P>,
    waiting: Mutex<Waiting<P>>,
    names: OnceLock<Names>,
    /// The columns that came too late for a table.
    lost: Mutex<Vec<String>>,
    has_formulas: AtomicBool,
    /// Whether some input is JSON, whose rows may each have their own keys.
    has_keys: AtomicBool,
    /// The columns of the first dataset, in case no row comes.
    declared: OnceLock<Vec<(Role, String)>>,
    /// How the first dataset's grids are written.
    notation: OnceLock<(Shape, Alphabet)>,
}

struct Waiting<P> {
    pages: Vec<Arc<P>>,
    names: Names,
    rows: usize,
    bytes: usize,
}

impl<'w, 'a, P> Carrier<'w, 'a, P> {
    /// `added` names the columns that the job adds to each row.
    pub(crate) fn new(
        writer: &'w RowWriter<'a>,
        runtime: &'w Runtime,
        rows: Rows<P>,
        added: Vec<String>,
    ) -> Self {
        let waiting = Waiting { pages: Vec::new(), names: Names::new(added), rows: 0, bytes: 0 };
        let (names, lost, has_formulas, has_keys, declared, notation) = Default::default();
        let waiting = Mutex::new(waiting);
        Self {
            writer,
            runtime,
            rows,
            waiting,
            names,
            lost,
            has_formulas,
            has_keys,
            declared,
            notation,
        }
    }

    /// Writes any rows that still wait. Returns whether a column was lost.
    pub(crate) fn finish(self) -> Result<bool> {
        self.release(&mut lock(&self.waiting))?;
        if self.has_formulas.load(Ordering::Relaxed) {
            self.warn("text that a spreadsheet would run as a formula got a leading '; JSON Lines and Parquet keep it as it is");
        }
        let lost = lock(&self.lost);
        if !lost.is_empty() {
            let lost = lost.join(", ");
            self.warn(&format!(
                "left out {lost}, which the first rows lack; JSON Lines would keep every column"
            ));
        }
        Ok(!lost.is_empty())
    }

    fn warn(&self, text: &str) {
        self.runtime.tell(Event::Warning(text));
    }

    fn hold(&self, page: Arc<P>) -> Result<()> {
        let waiting = &mut *lock(&self.waiting);
        if self.names.get().is_none() {
            (self.rows)(&page, &mut |row| {
                if waiting.rows < FIRST_ROWS && waiting.bytes < FIRST_BYTES {
                    waiting.names.learn_row(row.columns);
                    (waiting.rows, waiting.bytes) = (waiting.rows + 1, waiting.bytes + row.bytes());
                }
            });
        }
        waiting.pages.push(page);
        let has_enough = waiting.rows >= FIRST_ROWS || waiting.bytes >= FIRST_BYTES;
        if has_enough { self.release(waiting) } else { Ok(()) }
    }

    fn release(&self, waiting: &mut Waiting<P>) -> Result<()> {
        if self.names.get().is_none() {
            let mut names = std::mem::take(&mut waiting.names);
            if let Some(declared) = self.declared.get().filter(|_| names.is_empty()) {
                declared.iter().for_each(|(role, name)| names.learn(*role, name));
            }
            let renamed = names.settle();
            self.writer.set_columns(names.written.clone());
            match names.left_out(self.writer.format) {
                None => renamed.iter().for_each(|remark| self.warn(remark)),
                Some(names) if names.is_empty() => {}
                Some(names) => {
                    self.warn(&format!("this format holds only grids, so it left out {names}"))
                }
            }
            self.names.get_or_init(|| names);
        }
        waiting.pages.drain(..).try_for_each(|page| self.writer.write(self.encode(&page)))
    }

    fn encode(&self, page: &P) -> Encoder<'w> {
        let (names, mut encoder) =
            (self.names.get().expect("the names come first"), self.writer.encoder());
        let format = self.writer.format;
        let keeps_keys = format == RowFormat::JsonLines && self.has_keys.load(Ordering::Relaxed);
        (self.rows)(page, &mut |row| {
            let (mut placed, late) = names.place(&row, format);
            if keeps_keys && matches!(row.columns, [first, _, ..] if first.is_placeholder()) {
                placed.retain(|(place, _)| !names.is_puzzle(*place));
            }
            let is_formula =
                |value: &Value<'_>| matches!(value, Value::Copied(text) if csv::is_formula(text));
            if format == RowFormat::Csv && placed.iter().any(|(_, value)| is_formula(value)) {
                self.has_formulas.store(true, Ordering::Relaxed);
            }
            let late_names = names.for_late(&late);
            let mut fields = match keeps_keys {
                true => {
                    placed.into_iter().map(|(at, value)| (&*names.written[at], value)).collect()
                }
                false => names.all_fields(placed),
            };
            let late_values = late.iter().map(|column| row.value(column, format));
            fields.extend(late_names.iter().map(String::as_str).zip(late_values));
            encoder.add(&Arranged { fields, row: &row, solution: names.added_solution(&row) });
            if !late.is_empty() && format != RowFormat::JsonLines {
                let mut lost = lock(&self.lost);
                for column in late {
                    if lost.len() < LISTED && !lost.iter().any(|name| *name == column.name) {
                        lost.push(column.name.to_string());
                    }
                }
            }
        });
        encoder
    }
}

impl<P: Send + Sync> Sink<P> for Carrier<'_, '_, P> {
    fn begin(&self, Source { name, layout, .. }: &Source) -> Result<()> {
        let (rules, format) = (&layout.rules, self.writer.format);
        let is_array = matches!(format, RowFormat::Npy | RowFormat::Npz);
        let is_one_grid = matches!(format, RowFormat::Line | RowFormat::Board);
        if (is_array && rules.set.is_per_puzzle()) || (is_one_grid && rules.set.has(Rule::Killer)) {
            let cause = format!(
                "this format holds only digits, so it would lose {}; write CSV or JSON Lines",
                rules.set.phrase()
            );
            return Err(Problem::Unsupported.at(name, None, cause));
        }
        self.has_keys.fetch_or(layout.is_json(), Ordering::Relaxed);
        self.declared.get_or_init(|| layout.declared_columns());
        let (shape, alphabet) =
            self.notation.get_or_init(|| (layout.shape, layout.alphabet.clone()));
        if *shape != layout.shape
            || (*alphabet != layout.alphabet && self.writer.format.has_symbols())
        {
            let theirs = format!("{} in {}", layout.shape, layout.alphabet);
            self.warn(&format!("{name} is {theirs}, unlike the first file, so the output will not read back as one dataset"));
        }
        Ok(())
    }

    fn prepare(&self, page: &Arc<P>) -> Delivery<'_> {
        if self.names.get().is_some() {
            let encoder = self.encode(page);
            return Box::new(move || self.writer.write(encoder));
        }
        let page = page.clone();
        Box::new(move || self.hold(page))
    }
}

//! Writing rows with all the columns that they came with, and any that a job adds.
//!
//! A table needs its columns before its first row, and JSON or a second file may bring new ones at
//! any time. So the first rows wait, and between them decide.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::{Encoder, Field, Fields, RowFormat, RowWriter, Value, csv};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::exec::{Delivery, Event, Row, Runtime, Sink};
use crate::grid::{Alphabet, GridRef, Shape};
use crate::input::{Column, Content, Role, Source};

/// The rows that decide the columns, unless they take more bytes than the next.
const FIRST_ROWS: usize = 1000;
const FIRST_BYTES: usize = 16 << 20;
/// The most names that a warning lists.
const LISTED: usize = 10;

/// A row with its own columns.
pub(crate) struct Carried<'a> {
    pub(crate) columns: &'a [Column<'a>],
    /// What its columns of a puzzle and of a solution stand for.
    pub(crate) grids: [Option<GridRef<'a>>; 2],
    pub(crate) alphabet: &'a Alphabet,
    pub(crate) added: &'a [Field<'a>],
}

/// Shows a function each row of a page.
pub(crate) type Rows<P> = fn(&P, &mut dyn FnMut(Carried<'_>));

impl<T> Row<'_, T> {
    pub(crate) fn carry(&self, added: &[Field<'_>], each: &mut dyn FnMut(Carried<'_>)) {
        let grids = [self.puzzle().ok(), self.supplied_solution()];
        each(Carried { columns: &self.columns(), grids, alphabet: self.alphabet(), added });
    }
}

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
    /// How the first dataset's grids are written.
    notation: OnceLock<(Shape, Alphabet)>,
}

struct Waiting<P> {
    pages: Vec<Arc<P>>,
    names: Names,
    rows: usize,
    bytes: usize,
}

#[derive(Default)]
struct Names {
    /// Files may differ in what they call their grids, so those go by their role.
    own: Vec<(Role, String)>,
    added: Vec<String>,
    /// The name of each of those in the output.
    written: Vec<String>,
}

impl<'w, 'a, P> Carrier<'w, 'a, P> {
    pub(crate) fn new(writer: &'w RowWriter<'a>, runtime: &'w Runtime, rows: Rows<P>) -> Self {
        let waiting = Waiting { pages: Vec::new(), names: Names::default(), rows: 0, bytes: 0 };
        let (names, lost, has_formulas, notation) = Default::default();
        Self {
            writer,
            runtime,
            rows,
            waiting: Mutex::new(waiting),
            names,
            lost,
            has_formulas,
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
                    waiting.names.learn(&row);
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
        (self.rows)(page, &mut |row| {
            let (values, late) = names.arrange(&row);
            let is_formula =
                |value: &Value<'_>| matches!(value, Value::Copied(text) if csv::is_formula(text));
            if self.writer.format == RowFormat::Csv && values.iter().any(is_formula) {
                self.has_formulas.store(true, Ordering::Relaxed);
            }
            let late_names: Vec<String> =
                late.iter().map(|column| unused(&column.name, &names.written)).collect();
            let values = values.into_iter().chain(late.iter().map(|column| row.value(column)));
            let fields =
                names.written.iter().chain(&late_names).map(String::as_str).zip(values).collect();
            encoder.add(&Arranged { fields, row: &row });
            if !late.is_empty() && self.writer.format != RowFormat::JsonLines {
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

impl Names {
    fn place_of(&self, column: &Column<'_>, likely: usize) -> Option<usize> {
        let is_it = |(role, name): &(Role, String)| {
            *role == column.role && (*role != Role::Other || *name == column.name)
        };
        self.own
            .get(likely)
            .is_some_and(is_it)
            .then_some(likely)
            .or_else(|| self.own.iter().position(is_it))
    }

    fn learn(&mut self, row: &Carried<'_>) {
        for (index, column) in row.columns.iter().enumerate() {
            if self.place_of(column, index).is_none() {
                self.own.push((column.role, column.name.to_string()));
            }
        }
        if self.added.is_empty() {
            self.added = row.added.iter().map(|field| field.0.into()).collect();
        }
    }

    /// A user's column keeps its name. Returns a remark for each added one that had to give way.
    fn settle(&mut self) -> Vec<String> {
        for (_, name) in &self.own {
            self.written.push(unused(name, &self.written));
        }
        let mut remarks = Vec::new();
        for name in &self.added {
            let mut written = name.clone();
            if self.written.iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
                written = unused(&format!("computed_{name}"), &self.written);
                remarks.push(format!("the input has a column {name}, so the new one is {written}"));
            }
            self.written.push(written);
        }
        remarks
    }

    /// A list of the columns that a format of grids alone cannot hold.
    fn left_out(&self, format: RowFormat) -> Option<String> {
        let held: &[Role] = match format {
            RowFormat::Csv | RowFormat::JsonLines | RowFormat::Parquet => return None,
            RowFormat::Npz => &[Role::Puzzle, Role::Solution],
            RowFormat::Line | RowFormat::Board | RowFormat::Npy => &[Role::Puzzle],
        };
        let own = self.own.iter().filter(|(role, _)| !held.contains(role)).map(|own| &own.1);
        let added =
            self.added.iter().filter(|name| format != RowFormat::Npz || *name != "solution");
        let names: Vec<&str> =
            own.chain(added).map(|name| if name.is_empty() { "\"\"" } else { name }).collect();
        let more = if names.len() > LISTED { " and more" } else { "" };
        Some(names[..names.len().min(LISTED)].join(", ") + more)
    }

    /// The row's values in the order of the names, and its columns that have no place among those.
    fn arrange<'r>(&self, row: &Carried<'r>) -> (Vec<Value<'r>>, Vec<&'r Column<'r>>) {
        let (mut values, mut late) = (vec![Value::Absent; self.own.len()], Vec::new());
        for (index, column) in row.columns.iter().enumerate() {
            match self.place_of(column, index).map(|place| &mut values[place]) {
                Some(value @ Value::Absent) => *value = row.value(column),
                _ => late.push(column),
            }
        }
        values.extend(row.added.iter().map(|field| field.1.clone()));
        (values, late)
    }
}

/// That name, or the first of `name_2`, `name_3` and so on that is not taken.
fn unused(name: &str, taken: &[String]) -> String {
    let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    names.find(|name| !taken.contains(name)).expect("numbers do not run out")
}

impl<'a> Carried<'a> {
    fn value(&self, column: &'a Column<'a>) -> Value<'a> {
        match &column.content {
            Content::Grid(_) => {
                Value::grid(self.grids[usize::from(column.role == Role::Solution)], self.alphabet)
            }
            Content::Json(text) if **text == *b"null" => Value::Absent,
            Content::Json(text) => Value::Json((**text).into()),
            Content::Text(text) => Value::Copied((**text).into()),
        }
    }

    fn bytes(&self) -> usize {
        let bytes = |column: &Column<'_>| match &column.content {
            Content::Text(text) | Content::Json(text) => text.len(),
            Content::Grid(_) => 0,
        };
        self.columns.iter().map(bytes).sum()
    }
}

struct Arranged<'r> {
    fields: Vec<Field<'r>>,
    row: &'r Carried<'r>,
}

impl Fields for Arranged<'_> {
    const IS_ORDERED: bool = true;

    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        &self.fields[..]
    }

    fn headline(&self) -> Value<'_> {
        self.row.grids[0]
            .map_or(Value::verbatim("malformed"), |grid| Value::Grid(grid, self.row.alphabet))
    }

    fn grids(&self) -> [Option<GridRef<'_>>; 2] {
        let computed = self.row.added.iter().find(|field| field.0 == "solution");
        [self.row.grids[0], computed.map_or(self.row.grids[1], |field| field.1.as_grid())]
    }

    fn blank(&self) -> Option<u8> {
        let blank = |column: &Column<'_>| {
            if let Content::Grid(blank) = column.content { blank } else { None }
        };
        self.row.columns.iter().find_map(blank)
    }
}

//! Rows to bytes, on any worker.

use std::mem::take;

use super::{CsvRows, Field, Fields, RowFormat, Value, json, numpy, plain};
use crate::base::options::BLANK;
use crate::grid::Alphabet;

/// Some rows, ready for their [`RowWriter`](super::RowWriter).
pub(crate) struct Encoder<'w> {
    format: RowFormat,
    blank: Option<u8>,
    columns: &'w [String],
    /// Where each column is among a row's fields, once a row has come.
    places: Vec<usize>,
    pub(super) bytes: Vec<u8>,
    /// It takes `bytes` over at the first row of CSV.
    csv: Option<CsvRows>,
    /// For Parquet, which is written column by column: the values of one row after another.
    pub(super) values: Vec<Value<'static>>,
    pub(super) fault: Option<String>,
}

impl<'w> Encoder<'w> {
    pub(super) fn new(format: RowFormat, blank: Option<u8>, columns: &'w [String]) -> Self {
        let (places, bytes, csv, values, fault) = Default::default();
        Self { format, blank, columns, places, bytes, csv, values, fault }
    }

    /// Makes `bytes` hold every row that has been added.
    pub(super) fn flush(&mut self) {
        if let Some(rows) = self.csv.take() {
            self.bytes = rows.into_bytes();
        }
    }

    #[inline]
    pub(crate) fn add<R: Fields>(&mut self, row: &R) {
        let blank = self.blank.or(row.blank()).filter(|&blank| blank != b'.');
        match self.format {
            RowFormat::Line => {
                let value = self.with_blank(row.headline(), blank);
                plain::write_line(&mut self.bytes, &value);
            }
            RowFormat::Board => self.add_board(&row.headline()),
            RowFormat::Npy => numpy::encode(&mut self.bytes, row.headline().as_grid()),
            RowFormat::Npz => {
                row.grids().into_iter().for_each(|grid| numpy::encode(&mut self.bytes, grid))
            }
            _ if blank.is_none() => self.add_fields(row.fields().as_ref(), R::IS_ORDERED),
            _ => {
                let fields = row.fields();
                let fields = fields.as_ref().iter().cloned();
                let fields: Vec<_> =
                    fields.map(|(name, value)| (name, self.with_blank(value, blank))).collect();
                self.add_fields(&fields, R::IS_ORDERED);
            }
        }
    }

    #[inline]
    fn add_fields(&mut self, fields: &[Field<'_>], is_ordered: bool) {
        if self.format == RowFormat::JsonLines {
            return json::write_object(&mut self.bytes, fields, is_ordered);
        }
        if self.places.is_empty() {
            let place = |(index, column): (usize, &String)| {
                let is_at = |&at: &usize| fields.get(at).is_some_and(|field| field.0 == column);
                [index].into_iter().chain(0..fields.len()).find(is_at)
            };
            let places = self.columns.iter().enumerate().map(place).collect::<Option<_>>();
            self.places = places.expect("every column is one of the rows' fields");
        }
        let values = self.places.iter().map(|&place| &fields[place].1);
        match self.format {
            RowFormat::Parquet => self.values.extend(values.map(Value::to_static)),
            _ => self.csv.get_or_insert_with(|| CsvRows::after(take(&mut self.bytes))).add(values),
        }
    }

    fn add_board(&mut self, value: &Value<'_>) {
        match (value, self.blank) {
            (Value::Grid(grid, alphabet), Some(blank)) => {
                let board = self.respell(&grid.board_in(alphabet), alphabet, blank);
                plain::write_line(&mut self.bytes, &Value::verbatim(board));
            }
            _ => plain::write_board(&mut self.bytes, value),
        }
    }

    #[inline]
    fn with_blank<'v>(&mut self, value: Value<'v>, blank: Option<u8>) -> Value<'v> {
        match (value, blank) {
            (Value::Grid(grid, alphabet), Some(blank)) => {
                Value::verbatim(self.respell(&grid.line_in(alphabet), alphabet, blank))
            }
            (value, _) => value,
        }
    }

    fn respell(&mut self, grid: &str, alphabet: &Alphabet, blank: u8) -> String {
        let symbol = char::from(blank);
        if alphabet.value(blank) != Some(0) {
            self.fault =
                Some(format!("{} is a digit of {alphabet}; choose another", BLANK.set_to(symbol)));
        }
        grid.replace('.', symbol.encode_utf8(&mut [0; 4]))
    }
}

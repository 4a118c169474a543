//! Detecting a table: its delimiter, its columns, and the lines above its rows.

use std::ops::Range;

use super::columns::{Column, assign, names_puzzles, names_solutions, shape_in};
use super::symbols::Sniffer;
use super::{Proposal, Reading};
use crate::corpus::Format;
use crate::corpus::damage::resembles_cells;
use crate::corpus::layout::{Form, Layout, Table, fields, unquote};
use crate::corpus::lines::{Cursor, Record, is_comment};
use crate::grid::{Alphabet, Grid, Shape, read_cells, read_word};

/// In order of preference, where two find as many grids.
const DELIMITERS: &[u8] = b",;\t|: ";
/// A record has at most a puzzle and a solution of one field a cell, and a few fields more.
const MAX_COLUMNS: usize = 4096;

/// The sample's records, cut into fields at one delimiter.
struct Split<'a> {
    sample: Cursor<'a>,
    table: Table,
    records: Vec<Record>,
    fields: Vec<Vec<&'a [u8]>>,
}

pub(super) fn propose(sample: Cursor<'_>, format: &Format, sniffer: &Sniffer) -> Proposal {
    let occurs = |delimiter: &u8| {
        *delimiter == b' '
            || sample
                .lines()
                .any(|line| !is_comment(line) && memchr::memchr(*delimiter, line).is_some())
    };
    let delimiters: Vec<u8> = match format.delimiter {
        Some(delimiter) => vec![delimiter],
        None => DELIMITERS.iter().copied().filter(occurs).collect(),
    };
    let splits: Vec<Split<'_>> =
        delimiters.iter().map(|&delimiter| Split::new(sample, Some(delimiter), false)).collect();
    // With no space in it, a whole line of one-cell fields would pass for a single field.
    let is_one_field = |split: &&Split<'_>| {
        split.table.delimiter == Some(b' ') && split.fields.iter().any(|fields| fields.len() == 1)
    };
    let has_many_fields =
        splits.iter().any(|split| split.fields.iter().any(|fields| fields.len() >= 16));
    let usual = splits.iter().filter(|split| !(has_many_fields && is_one_field(split)));
    if let Some(reading) = by_whole_fields(usual, format, sniffer)? {
        return Ok(Some(reading));
    }
    for split in &splits {
        if let Some(reading) = split.by_cell_fields(format, sniffer)? {
            return Ok(Some(reading));
        }
    }
    let whole_lines = format.delimiter.is_none().then(|| Split::new(sample, None, false));
    let with_hashes = delimiters.iter().map(|&delimiter| Split::new(sample, Some(delimiter), true));
    let has_rows = !splits.iter().all(|split| split.records.len() <= 1);
    let last_resorts: Vec<_> =
        whole_lines.into_iter().chain(with_hashes.filter(|_| !has_rows)).collect();
    by_whole_fields(splits.iter().chain(&last_resorts), format, sniffer)
}

/// Looks for grids that each fill one field, under the delimiter that finds the most cells.
fn by_whole_fields<'a>(
    splits: impl DoubleEndedIterator<Item = &'a Split<'a>>,
    format: &Format,
    sniffer: &Sniffer,
) -> Proposal {
    let found =
        splits.filter_map(|split| Some((split, shape_in(&split.columns(0, None), sniffer)?)));
    let Some((split, (shape, _))) =
        found.rev().max_by_key(|(_, (shape, votes))| shape.cells() * votes)
    else {
        return Ok(None);
    };
    let (header, first) = split.preamble(shape, |fields| {
        fields.iter().any(|field| sniffer.shape_of(field) == Some(shape))
    });
    let Some(roles) = assign(&split.columns(first, header), shape, format, sniffer)? else {
        return Ok(None);
    };
    let one = |index: usize| index..index + 1;
    let mut table = Table {
        puzzle: one(roles.puzzle),
        solution: roles.solution.map_or(0..0, one),
        ..split.table.clone()
    };

    let is_row = |record: &Record| resembles_cells(split.sample.text_of(record), shape.cells());
    let rest = &split.records[first..];
    let texts = || rest.iter().map(|record| split.sample.text_of(record));
    let multiline = texts().filter(|text| text.contains(&b'\n') || text.contains(&b'\r'));
    table.is_multiline =
        2 * multiline.map(<[u8]>::len).sum::<usize>() > texts().map(<[u8]>::len).sum();
    table.has_titles = first > 0
        && rest.len() > 2
        && !table.is_multiline
        && rest.iter().enumerate().all(|(index, record)| is_row(record) == index.is_multiple_of(2));
    let header = header.filter(|_| !table.has_titles);
    Ok(Some(split.reading(shape, roles.alphabet, table, header, first)))
}

impl<'a> Split<'a> {
    fn new(sample: Cursor<'a>, delimiter: Option<u8>, has_hash_rows: bool) -> Self {
        let table = Table { delimiter, puzzle: 0..1, has_hash_rows, ..Table::default() };
        let (shape, mut cursor) = (Shape::NINE, sample);
        let records: Vec<Record> = if has_hash_rows {
            std::iter::from_fn(|| cursor.next_line()).collect()
        } else {
            let layout = Layout {
                shape,
                alphabet: Alphabet::standard(shape),
                form: Form::Table(table.clone()),
            };
            layout.records(&mut cursor).collect()
        };
        let cut = |record: &Record| {
            let text = sample.text_of(record);
            fields(text, delimiter).take(MAX_COLUMNS).map(|span| unquote(&text[span])).collect()
        };
        Self { sample, fields: records.iter().map(cut).collect(), records, table }
    }

    /// The columns of the records from `first` on, named by the record `header`.
    fn columns(&self, first: usize, header: Option<usize>) -> Vec<Column<'a>> {
        let names = header.map_or(&[][..], |header| &self.fields[header]);
        let width = self.fields[first..].iter().map(Vec::len).fold(names.len(), usize::max);
        let mut columns: Vec<Column<'a>> = (0..width).map(|_| Column::default()).collect();
        for (column, name) in columns.iter_mut().zip(names) {
            column.name = String::from_utf8_lossy(name).into();
        }
        for fields in &self.fields[first..] {
            for (column, &field) in columns.iter_mut().zip(fields).filter(|pair| !pair.1.is_empty())
            {
                column.values.push(field.into());
            }
        }
        columns
    }

    /// The header, if there is one, and the first row. Whatever looks like a damaged row is a row,
    /// and so is everything after a header that names the puzzles or the solutions.
    fn preamble(&self, shape: Shape, is_row: impl Fn(&[&[u8]]) -> bool) -> (Option<usize>, usize) {
        let resembles = |index: usize| {
            resembles_cells(self.sample.text_of(&self.records[index]), shape.cells())
        };
        let first = (0..self.records.len())
            .find(|&index| is_row(&self.fields[index]) || resembles(index))
            .unwrap_or(0);
        let filled = |index: usize| {
            self.fields[index]
                .iter()
                .rposition(|field| !field.is_empty())
                .map_or(0, |last| last + 1)
        };
        let has_letters = |index: &usize| {
            self.sample
                .text_of(&self.records[*index])
                .iter()
                .any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
        };
        let is_as_wide = |index: &usize| {
            let exact = self.table.delimiter == Some(b' ');
            if exact { filled(*index) == filled(first) } else { filled(*index) >= filled(first) }
        };
        let is_telling = |index: &usize| {
            let mut names = self.fields[*index].iter().map(|name| String::from_utf8_lossy(name));
            names.any(|name| name.len() < 24 && (names_puzzles(&name) || names_solutions(&name)))
        };
        match (0..first).filter(is_as_wide).rfind(is_telling) {
            Some(header) => (Some(header), header + 1),
            None => (
                (0..first)
                    .filter(is_as_wide)
                    .rfind(|index| has_letters(index) || filled(*index) > 1),
                first,
            ),
        }
    }

    fn reading(
        &self,
        shape: Shape,
        alphabet: Alphabet,
        mut table: Table,
        header: Option<usize>,
        first: usize,
    ) -> Reading {
        table.header = header.map(|header| self.sample.text_of(&self.records[header]).to_vec());
        // The rows start right after the last title, in case a line that starts with `#` is one.
        let mut start = self.sample;
        if let Some(last) = first.checked_sub(1) {
            start.skip_to(self.records[last].span.end);
            start.next_line();
        }
        let titles = if table.has_titles { 0 } else { first - usize::from(header.is_some()) };
        Reading {
            layout: Layout { shape, alphabet, form: Form::Table(table) },
            offset: start.offset,
            line: start.line,
            titles,
        }
    }

    /// Looks for grids that take one field a cell.
    fn by_cell_fields(&self, format: &Format, sniffer: &Sniffer) -> Proposal {
        let mut widths: Vec<usize> = self.fields.iter().map(Vec::len).collect();
        widths.sort_unstable();
        let usual = widths.chunk_by(usize::eq).max_by_key(|run| run.len() * run[0]);
        let Some(mut width) = usual.map(|run| run[0]) else { return Ok(None) };
        let rows: Vec<&[&[u8]]> =
            self.fields.iter().filter(|fields| fields.len() == width).map(Vec::as_slice).collect();
        for shape in sniffer.shapes().rev() {
            let is_cell = |field: &[u8]| {
                sniffer
                    .alphabets(shape)
                    .iter()
                    .any(|alphabet| read_word(field, shape, alphabet).is_some())
            };
            let is_row = |fields: &[&[u8]]| {
                fields.iter().filter(|field| is_cell(field)).count() >= shape.cells()
            };
            let rows: Vec<&[&[u8]]> =
                rows.iter().copied().filter(|fields| is_row(fields)).collect();
            if rows.is_empty() {
                continue;
            }
            if width > shape.cells()
                && width != 2 * shape.cells()
                && rows.iter().all(|fields| fields[width - 1].is_empty())
            {
                width -= 1;
            }
            let holds_cells = |column: usize| {
                rows.iter().filter(|fields| !is_cell(fields[column])).count() * 4 <= rows.len()
            };
            let Some((puzzle, solution)) = cell_columns(shape, width, holds_cells, format)? else {
                continue;
            };
            let join = |columns: &Range<usize>| -> Vec<Vec<u8>> {
                rows.iter().map(|fields| fields[columns.clone()].join(&b',')).collect()
            };
            let read = |texts: &[Vec<u8>], alphabet: &Alphabet| -> Vec<Grid> {
                let read_one = |text: &Vec<u8>| {
                    let mut grid = Grid::empty(shape);
                    read_cells(text, Some(b','), (shape, alphabet), grid.cells_mut())
                        .ok()
                        .map(|()| grid)
                };
                texts.iter().filter_map(read_one).collect()
            };
            let texts = join(&puzzle);
            let alphabet = sniffer.alphabet(
                shape,
                &texts.iter().map(Vec::as_slice).collect::<Vec<_>>(),
                |alphabet| read(&texts, alphabet),
            )?;
            let clues = |columns: &Range<usize>| {
                read(&join(columns), &alphabet).iter().map(Grid::clues).sum::<usize>()
            };
            let is_reversed = format.puzzle_column.is_none()
                && !solution.is_empty()
                && (1..clues(&puzzle)).contains(&clues(&solution));
            let (puzzle, mut solution) =
                if is_reversed { (solution, puzzle) } else { (puzzle, solution) };
            if format.solution_column.as_deref() == Some("none") {
                solution = 0..0;
            }
            let (header, first) = self.preamble(shape, is_row);
            let table = Table { puzzle, solution, width: Some(width), ..self.table.clone() };
            return Ok(Some(self.reading(shape, alphabet, table, header, first)));
        }
        Ok(None)
    }
}

/// The columns of the puzzle and of the solution, as the user gave them or as runs of cells.
fn cell_columns(
    shape: Shape,
    width: usize,
    holds_cells: impl Fn(usize) -> bool,
    format: &Format,
) -> Result<Option<(Range<usize>, Range<usize>)>, String> {
    let cells = shape.cells();
    let given = |text: &Option<String>| {
        let (first, last) = text.as_deref()?.split_once('-')?;
        let columns = first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?;
        (columns.len() == cells && columns.end <= width).then_some(columns)
    };
    if format.puzzle_column.is_some() {
        return Ok(given(&format.puzzle_column)
            .map(|puzzle| (puzzle, given(&format.solution_column).unwrap_or(0..0))));
    }
    let columns: Vec<usize> = (0..width).filter(|&column| holds_cells(column)).collect();
    let runs: Vec<&[usize]> =
        columns.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= cells).collect();
    let at = |start: usize| start..start + cells;
    match runs[..] {
        [] => Ok(None),
        [run] if run.len() == cells => Ok(Some((at(run[0]), 0..0))),
        [run] if run.len() == 2 * cells => Ok(Some((at(run[0]), at(run[cells])))),
        [a, b] if a.len() == cells && b.len() == cells => Ok(Some((at(a[0]), at(b[0])))),
        [run, ..] if run.len() % cells > 4 => Ok(None),
        [run, ..] => Err(format!(
            "{} columns could be cells, and a puzzle has {cells}; say which with --puzzle-column, as in --puzzle-column {}-{}",
            run.len(),
            run[0] + 2,
            run[0] + 1 + cells,
        )),
    }
}

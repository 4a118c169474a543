//! A *layout* says how a dataset is written: the size of its grids, their symbols, and their place.

use std::fmt;

use super::columnar::packed::Packed;
use super::json::row::{Framing, Json};
use super::sequence::{self, MAX_GAP};
use super::{
    CHUNK_SIZE, Caption, Delimited, GridField, GridLines, Kind, Pairing, PuzzleField, Record,
    RowFields, RuleSource, TextCursor,
};
use crate::grid::{Alphabet, Grid, Notation, Shape, is_forum_killer, is_pencilmarks};
use crate::input::FileKind;

#[derive(Clone)]
pub(crate) struct Layout {
    /// The size of the grids. It is under classic rules, as a solution is.
    pub(crate) shape: Shape,
    pub(crate) rules: RuleSource,
    pub(crate) alphabet: Alphabet,
    pub(crate) form: Form,
    pub(crate) pairing: Pairing,
    pub(crate) captions: Vec<Caption>,
    /// Whether the sample has grids with blanks. If not, a grid labelled `Solution` is a row
    /// itself.
    pub(crate) has_blanks: bool,
    pub(crate) kind: FileKind,
    pub(crate) user: UserOverrides,
    /// The layout of a second file, whose rows are the solutions or the predictions for these.
    pub(crate) second_file: Option<Box<Layout>>,
    /// The names of the columns in the sample, for the forms that have no header.
    pub(crate) sample_columns: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Form {
    Delimited(Delimited),
    Grids(GridLines),
    Json(Json),
    Packed(Packed),
}

/// What the user has said about the columns. A column that the user named may hold prose around its
/// grid, and other columns with grids of that kind are then no longer reported as unread.
#[derive(Clone, Debug, Default)]
pub(crate) struct UserOverrides {
    pub(crate) names_puzzles: bool,
    /// Whether the user named a column of solutions, or said that there is none.
    pub(crate) names_solutions: bool,
    pub(crate) ignores_solutions: bool,
    /// A column of solutions that the sample lacks, and that some later row must have.
    pub(crate) awaited: Option<String>,
    /// Warnings about columns, such as that an option could have meant another one.
    pub(crate) remarks: Vec<String>,
}

impl UserOverrides {
    pub(crate) fn names_any(&self) -> bool {
        self.names_puzzles || self.names_solutions
    }
}

impl Layout {
    pub(crate) fn new(shape: Shape, alphabet: Alphabet, form: Form) -> Self {
        let (pairing, captions, has_blanks, kind, user, second_file) = Default::default();
        let sample_columns = Vec::new();
        Self {
            shape,
            rules: RuleSource::default(),
            alphabet,
            form,
            pairing,
            captions,
            has_blanks,
            kind,
            user,
            second_file,
            sample_columns,
        }
    }

    /// The size of the puzzles, with their rules.
    pub(crate) fn puzzle_shape(&self) -> Shape {
        // Only a guess can have rules that do not fit its size. Detection then refuses it.
        self.shape.with_rules(self.rules.set).unwrap_or(self.shape)
    }

    pub(crate) fn notation(&self) -> Notation<'_> {
        Notation { shape: self.shape, alphabet: &self.alphabet }
    }

    /// Lists the whole records of some text, and leaves the cursor where a partial one starts.
    pub(crate) fn records(&self, cursor: &mut TextCursor<'_>) -> Vec<Record> {
        let rest = &cursor.text[cursor.offset..];
        let may_quote = has_quote(rest);
        let mut records = Vec::with_capacity(rest.len() / (self.shape.cells() + 1) + 1);
        records.extend(std::iter::from_fn(|| match &self.form {
            Form::Delimited(table) => table.next_record(self.notation(), cursor, may_quote),
            Form::Grids(grids) => grids.next_record(self.notation(), cursor),
            Form::Json(_) | Form::Packed(_) => Json::next_line(cursor),
        }));
        if !self.captions.is_empty() {
            sequence::mark_missing(&self.captions, &mut records, *cursor);
        }
        self.pair(&mut records, cursor.text);
        records
    }

    pub(crate) fn pair(&self, records: &mut Vec<Record>, text: &[u8]) {
        let text_of = |record: &Record| &text[record.span.clone()];
        let may_be_full =
            |record: &Record| self.alphabet.most_digits(text_of(record)) >= self.shape.cells();
        if self.pairing != Pairing::Never {
            let is_label =
                |record: &Record| self.has_blanks && sequence::says_solution(text_of(record));
            let read = |record: &Record| self.puzzle_of(text_of(record)).ok();
            self.pairing.join(records, may_be_full, is_label, read);
        }
    }

    /// The index of the first record that cannot be understood without the text that comes next.
    pub(super) fn unfinished(&self, records: &[Record], text: &[u8]) -> Option<usize> {
        if self.pairing == Pairing::Never && self.captions.is_empty() {
            return None;
        }
        let after_rows = records.iter().rposition(Record::is_row).map_or(0, |last| last + 1);
        let is_near = |record: &Record| {
            text.len() - record.span.end <= MAX_GAP && record.span.len() < CHUNK_SIZE
        };
        let awaits_solution = |row: &Record| {
            (row.kind == Kind::Row && self.pairing != Pairing::Never && row.follower.is_empty())
                && !self.puzzle_of(&text[row.span.clone()]).is_ok_and(|grid| grid.is_full())
        };
        let last_row = after_rows
            .checked_sub(1)
            .filter(|&last| is_near(&records[last]) && awaits_solution(&records[last]));
        // Lines between a puzzle and its solution are listed after both.
        let settled = after_rows.checked_sub(1).map_or(0, |last| records[last].follower.end);
        let is_open =
            |&index: &usize| records[index].span.start >= settled && is_near(&records[index]);
        last_row.or((after_rows..records.len()).find(is_open))
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.form, Form::Json(_))
    }

    /// Whether its records are found line by line, and not by the structure of a whole document.
    pub(crate) fn has_lines(&self) -> bool {
        !matches!(&self.form, Form::Json(json) if !matches!(json.framing, Framing::Lines))
    }

    /// Whether every record in `text` is one line, so that it can be cut without being understood.
    pub(super) fn is_line_by_line(&self, text: &[u8]) -> bool {
        let are_lines = match &self.form {
            Form::Delimited(_) => !has_quote(text),
            Form::Json(json) => matches!(json.framing, Framing::Lines),
            Form::Grids(_) | Form::Packed(_) => false,
        };
        are_lines && self.captions.is_empty() && self.pairing != Pairing::Always
    }

    #[inline]
    pub(crate) fn cut<'a>(&self, record: &'a [u8]) -> Result<RowFields<'a>, String> {
        match &self.form {
            Form::Delimited(table) => table.cut(self.notation(), record),
            Form::Grids(_) => Ok(RowFields::of(GridField::Lines(record))),
            Form::Json(json) => json.cut(self.notation(), record, self.rules.may_lack_givens()),
            Form::Packed(_) => Ok(Packed::cut(record)),
        }
    }

    /// Reads a field that is one grid and no more, or says what is wrong with it.
    #[inline]
    pub(crate) fn read(&self, field: &GridField<'_>, cells: &mut [u8]) -> Result<(), String> {
        let notation = self.notation();
        match (field, &self.form) {
            (GridField::Text(text), _) if self.alphabet.read_packed(text, cells) => Ok(()),
            (GridField::Text(text), _) => notation.read(text, None, cells),
            (GridField::Separated(text, separator), _) => notation.read(text, *separator, cells),
            (GridField::Lines(text), Form::Grids(grids)) => grids.read(notation, text, cells),
            (GridField::Lines(text), _) => notation.read(text, None, cells),
            (GridField::Cells(values), _) => {
                cells.copy_from_slice(values);
                Ok(())
            }
            (GridField::Fault(cause), _) => Err(String::from_utf8_lossy(cause).into()),
        }
    }

    fn puzzle_of(&self, record: &[u8]) -> Result<Grid, String> {
        let (field, mut grid) = (self.cut(record)?.puzzle, Grid::empty(self.shape));
        match &field {
            // Any full grid that comes next is taken for its solution.
            GridField::Text(text) if is_forum_killer(text) || is_pencilmarks(text) => Ok(grid),
            _ => self.read(&field, grid.cells_mut()).map(|()| grid),
        }
    }

    /// The line that names the columns, if there is one.
    pub(crate) fn header(&self) -> Option<&[u8]> {
        match &self.form {
            Form::Delimited(table) => table.header.as_deref(),
            _ => None,
        }
    }

    /// Whether its records can be copied to a text file, and be read from there as the same rows.
    pub(crate) fn is_copyable(&self) -> bool {
        self.second_file.is_none()
            && !matches!(&self.form, Form::Packed(packed) if !packed.has_text)
    }

    /// Appends a record to such a text file, with the line ends that it needs.
    #[inline]
    pub(crate) fn copy(&self, record: &[u8], out: &mut Vec<u8>) {
        let (text, end): (_, &[u8]) = match &self.form {
            Form::Grids(grids) if !grids.has_spacers => (record, b"\n\n"),
            Form::Packed(_) => (Packed::text_of(record), b"\n"),
            _ => (record, b"\n"),
        };
        out.extend_from_slice(text);
        out.extend_from_slice(end);
    }

    /// Whether rows of both layouts can share one file.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let same_form = match (&self.form, &other.form) {
            (Form::Delimited(a), Form::Delimited(b)) => a.has_columns_of(b),
            (Form::Grids(a), Form::Grids(b)) => a == b,
            (Form::Json(a), Form::Json(b)) => (&a.puzzle, &a.solution) == (&b.puzzle, &b.solution),
            (Form::Packed(a), Form::Packed(b)) => a == b,
            _ => false,
        };
        same_form
            && (self.shape, &self.alphabet, &self.rules)
                == (other.shape, &other.alphabet, &other.rules)
    }

    /// Whether a record can be more than a grid.
    pub(crate) fn has_columns(&self) -> bool {
        match &self.form {
            Form::Delimited(table) => table.has_columns(),
            Form::Grids(_) => false,
            Form::Json(json) => !json.puzzle.is_empty(),
            Form::Packed(_) => true,
        }
    }

    /// Whether every row has the same columns, so that the first one shows them all.
    pub(crate) fn has_fixed_columns(&self) -> bool {
        match &self.form {
            Form::Delimited(table) => table.header.is_some(),
            Form::Json(json) => json.puzzle.is_empty(),
            Form::Grids(_) | Form::Packed(_) => true,
        }
    }

    /// Whether a record has a place for its solution.
    pub(crate) fn has_solution_column(&self) -> bool {
        match &self.form {
            Form::Delimited(table) => !table.solution.is_empty(),
            Form::Grids(_) => false,
            Form::Json(json) => !json.solution.is_empty(),
            Form::Packed(packed) => !packed.wanted.solution.is_empty(),
        }
    }
}

fn has_quote(text: &[u8]) -> bool {
    memchr::memchr(b'"', text).is_some()
}

/// Describes the layout in a phrase.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lacks_givens = self.rules.puzzle_field == PuzzleField::Cages;
        let (shape, noun) =
            (self.shape, if lacks_givens { "map of cages" } else { self.kind.noun() });
        write!(f, "{shape}")?;
        if shape != Shape::NINE || self.alphabet != Alphabet::standard(shape) {
            let (rows, columns) = (shape.box_rows(), shape.box_columns());
            write!(f, " in {} with {rows}x{columns} boxes", self.alphabet)?;
        }
        if !self.rules.set.is_classic() {
            write!(f, " under {}", self.rules.set.phrase())?;
        }
        let form = match &self.form {
            Form::Delimited(table) => table.describe(noun),
            Form::Grids(_) => format!("grids of {} lines", shape.side()),
            Form::Json(json) => json.describe(noun),
            Form::Packed(packed) => packed.description.clone(),
        };
        write!(f, ", {form}")?;
        let lacks_solutions = !self.has_solution_column() && self.kind != FileKind::Predictions;
        if self.pairing == Pairing::Always {
            f.write_str(", each followed by its solution")
        } else if self.has_columns() && lacks_solutions {
            f.write_str(", no solutions")
        } else {
            Ok(())
        }
    }
}

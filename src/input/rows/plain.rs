//! The fast path for the lines that make up nearly all large files: a 9x9 puzzle, perhaps its
//! solution, and some short fields.
//!
//! Reading a grid's cells proves that no delimiter or line end lies among them, so they are never
//! searched for one. The first line that is any different is left to the general reader.

use crate::grid::{GridList, read_decimal_nine};
use crate::input::records::{Form, Layout, Pairing};

pub(super) struct PlainLines {
    /// The byte between fields. It is a line feed if each line is a single field.
    delimiter: u8,
    puzzle: usize,
    solution: Option<usize>,
    /// The number of fields up to and including the last grid.
    needed: usize,
    /// Text that is shorter than this cannot hold a grid, and so need not be searched.
    least_text: usize,
    may_pair: bool,
}

impl PlainLines {
    pub(super) fn of(layout: &Layout) -> Option<Self> {
        let Form::Delimited(table) = &layout.form else { return None };
        let may_pair = layout.pairing != Pairing::Never;
        let may_have_labels = may_pair && table.puzzle.start > 0;
        let fits = layout.alphabet.is_decimal_nine() && table.width.is_none() && !may_have_labels;
        (fits && !layout.rules.set.is_per_puzzle()).then(|| Self {
            delimiter: table.delimiter.unwrap_or(b'\n'),
            puzzle: table.puzzle.start,
            solution: table.solution.clone().next(),
            needed: table.puzzle.end.max(table.solution.end),
            least_text: layout.notation().least_text(),
            may_pair,
        })
    }

    /// Adds the grids of the first line of `text`, and returns its length without and with its line
    /// end. `None` means that the line is not plain. The caller must then drop any grid that was
    /// added.
    #[inline]
    pub(super) fn read(
        &self,
        text: &[u8],
        puzzles: &mut GridList,
        solutions: &mut GridList,
    ) -> Option<(usize, usize)> {
        let mut at = 0;
        for index in 0..self.needed {
            if index > 0 {
                (*text.get(at)? == self.delimiter).then(|| at += 1)?;
            }
            if index == self.puzzle {
                let has_blank = puzzles
                    .try_push_nine(|cells| read_decimal_nine(text[at..].first_chunk()?, cells))?;
                // A full grid may be the solution of the line before.
                at += (!self.may_pair || has_blank).then_some(81)?;
            } else if Some(index) == self.solution {
                solutions
                    .try_push_nine(|cells| read_decimal_nine(text[at..].first_chunk()?, cells))?;
                at += 81;
            } else {
                text.get(at).filter(|first| first.is_ascii_alphanumeric())?;
                at += self.short(&text[at..], |byte| byte == self.delimiter || byte < b' ')?;
            }
        }
        if self.delimiter != b'\n' && text.get(at) == Some(&self.delimiter) {
            at += self.short(&text[at..], |byte| byte == b'\n' || byte == b'\r')?;
        }
        match text[at..] {
            [b'\n', ..] => Some((at, at + 1)),
            [b'\r', b'\n', ..] => Some((at, at + 2)),
            _ => None,
        }
    }

    #[inline]
    fn short(&self, text: &[u8], is_end: impl Fn(u8) -> bool) -> Option<usize> {
        text.iter().take(self.least_text).position(|&byte| is_end(byte))
    }
}

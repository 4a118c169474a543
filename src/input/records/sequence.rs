//! What the order of records shows: which grid is which puzzle's solution, and where one is
//! missing.

use super::{Kind, Reason, Record, RowFault, TextCursor};
use crate::grid::Grid;

/// The most bytes between a puzzle and a solution that follows it.
pub(super) const MAX_GAP: usize = 1 << 10;

/// Longer text before a colon or a number is a sentence, and not the key of a note.
const MAX_KEY: usize = 48;

/// When a record is the solution of the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Pairing {
    /// Never, because the records have columns, and a solution would be in one of those.
    #[default]
    Never,
    /// When it is a full grid that keeps most of that puzzle's givens.
    WhereItFits,
    /// Whenever it could be, because this dataset alternates puzzles and solutions.
    Always,
}

/// A title or a note that comes once with every puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Caption {
    /// As [`caption_of`] gives it. If it is empty, any title will do.
    pub(crate) text: Vec<u8>,
    pub(crate) is_above: bool,
}

/// The part of a line that stays the same from one puzzle to the next: `Grid` of `Grid 07`.
pub(crate) fn caption_of(line: &[u8]) -> &[u8] {
    let end = line.iter().position(|byte| byte.is_ascii_digit() || *byte == b':');
    line[..end.unwrap_or(line.len())].trim_ascii()
}

/// The words before the value in a line such as `Number of Givens: 25` or `Puzzle 7`.
pub(crate) fn note_key(line: &[u8]) -> Option<&[u8]> {
    let key = caption_of(line);
    let is_in_key = |byte: &u8| byte.is_ascii_alphabetic() || b" /_-".contains(byte);
    let is_key = key.first().is_some_and(u8::is_ascii_alphabetic) && key.iter().all(is_in_key);
    let goes_on = key.len() < line.trim_ascii().len().min(MAX_KEY);
    (is_key && (goes_on || says_solution(line))).then_some(key)
}

/// Whether a line starts with a label such as `Solution 7:` or `## Answers`.
#[inline]
pub(super) fn says_solution(line: &[u8]) -> bool {
    let start = line.iter().take(8).take_while(|byte| b"#* ".contains(byte)).count();
    let is_in_word = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b' ';
    // The word may go on a little, as in `Solutions` or `Answer key`, but not into a sentence.
    let is_label = |word: &&[u8]| {
        line.get(start..start + word.len()).is_some_and(|text| text.eq_ignore_ascii_case(word))
            && caption_of(&line[start..]).iter().take_while(is_in_word).count() <= word.len() + 4
    };
    [&b"solution"[..], b"answer"].iter().any(is_label)
}

/// Makes a malformed row of each caption that has no puzzle: one that comes a second time with no
/// row between, or one that should stand above a puzzle and is the last thing in the dataset.
pub(super) fn mark_missing(captions: &[Caption], records: &mut [Record], text: TextCursor<'_>) {
    const MISSING: Kind = Kind::Malformed(RowFault::MissingPuzzle);
    // The captions since the last row, each with the index of its record.
    let mut seen: Vec<(usize, usize)> = Vec::new();
    for (index, record) in records.iter_mut().enumerate() {
        if record.is_row() {
            seen.clear();
        }
        let Kind::Skipped(reason @ (Reason::Title | Reason::Note)) = record.kind else { continue };
        let own = caption_of(text.text_of(record));
        let fits = |known: &Caption| {
            known.text == own || (known.text.is_empty() && reason == Reason::Title)
        };
        let Some(caption) = captions.iter().position(fits) else { continue };
        if seen.iter().any(|&(earlier, _)| earlier == caption) {
            record.kind = MISSING;
            seen.clear();
        } else {
            seen.push((caption, index));
        }
    }
    if text.is_last
        && let Some(&(_, index)) = seen.iter().find(|seen| captions[seen.0].is_above)
    {
        records[index].kind = MISSING;
    }
}

impl Pairing {
    /// Moves each solution into the `follower` of its puzzle's record. `may_be_full` is a quick
    /// test that saves most records from being `read`. Under [`Self::Always`], a record with a
    /// label such as `Solution` joins its puzzle whatever it holds. A labelled full grid with no
    /// puzzle is malformed.
    #[inline]
    pub(super) fn join(
        self,
        records: &mut Vec<Record>,
        may_be_full: impl Fn(&Record) -> bool,
        is_label: impl Fn(&Record) -> bool,
        read: impl Fn(&Record) -> Option<Grid>,
    ) {
        let (mut kept, mut waiting, mut is_labelled): (usize, Option<usize>, _) = (0, None, false);
        for index in 0..records.len() {
            let record = &records[index];
            is_labelled =
                is_label(record) || (is_labelled && record.kind != Kind::Skipped(Reason::Title));
            let is_solution = record.is_row() && std::mem::take(&mut is_labelled);
            if record.kind == Kind::Row
                && (self == Self::Always || is_solution || may_be_full(record))
            {
                let is_near = |&at: &usize| record.span.start - records[at].span.end <= MAX_GAP;
                let grid = read(record);
                let solves = |at: usize| self.solves(grid.as_ref(), read(&records[at]).as_ref());
                match waiting.filter(is_near) {
                    Some(at) if solves(at) || (is_solution && self == Self::Always) => {
                        (records[at].follower, waiting) = (record.span.clone(), None);
                        continue;
                    }
                    _ if (self == Self::Always || is_solution)
                        && grid.as_ref().is_some_and(Grid::is_full) =>
                    {
                        records[index].kind = Kind::Malformed(RowFault::LoneSolution);
                    }
                    _ => {}
                }
            }
            if records[index].is_row() {
                waiting = (records[index].kind == Kind::Row).then_some(kept);
            }
            if kept != index {
                records.swap(kept, index);
            }
            kept += 1;
        }
        records.truncate(kept);
    }

    /// Whether a grid is meant as the solution of the one before it. Either may be unreadable.
    fn solves(self, grid: Option<&Grid>, before: Option<&Grid>) -> bool {
        let goes_on_from = |grid: &Grid, puzzle: &Grid| {
            let keeps_most_givens = 3 * grid.givens_kept(puzzle.view()) > 2 * puzzle.clues();
            grid.clues() >= puzzle.clues() && !puzzle.is_full() && keeps_most_givens
        };
        match (self, grid, before) {
            (Self::Always, Some(grid), _) if grid.is_full() => true,
            (Self::Always, Some(grid), Some(puzzle)) => goes_on_from(grid, puzzle),
            (Self::Always, None, Some(_)) => true,
            (Self::WhereItFits, Some(grid), Some(puzzle)) => {
                grid.is_full() && goes_on_from(grid, puzzle)
            }
            _ => false,
        }
    }
}

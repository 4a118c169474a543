//! Detecting grids that are written one row a line.

use std::cmp::Reverse;

use super::brief::Brief;
use super::guess::{Guess, Proposal};
use super::symbols::Sniffer;
use crate::grid::{Alphabet, Shape, count_cells, is_rule};
use crate::input::options::Format;
use crate::input::records::{Cursor, Form, Grids, Layout, is_comment, is_spacer};

/// Enough for several grids of any size. Every style is tried on them, so more would be slow.
const SAMPLE_LINES: usize = 400;

pub(super) fn propose(whole: Cursor<'_>, brief: &Brief<'_>) -> Proposal {
    let Brief { format, sniffer, .. } = brief;
    let is_text =
        |line: &&[u8]| !is_comment(line) && !is_rule(line) && !line.trim_ascii().is_empty();
    let (mut end, mut lines) = (whole, Vec::new());
    while lines.len() < SAMPLE_LINES
        && let Some(line) = end.next_line()
    {
        lines.extend(Some(end.text_of(&line)).filter(is_text));
    }
    let sample =
        Cursor::new(&whole.text[..end.offset], 1, whole.is_last && end.offset == whole.text.len());
    let guess = |shape, alphabet: &Alphabet, style: &Grids| {
        Guess::whole(Layout::new(shape, alphabet.clone(), Form::Grids(style.clone())))
    };

    let mut best = None;
    for shape in sniffer.shapes() {
        for style in styles(sample, &lines, shape, format) {
            let is_row = |line: &&&[u8]| {
                let count = count_cells(style.row_text(line), style.separator);
                count.words == shape.side() || count.symbols == shape.side()
            };
            let rows = lines.iter().filter(is_row).count();
            if rows < shape.side() / 2 || rows < lines.len() / 4 {
                continue;
            }
            for alphabet in sniffer.alphabets(shape) {
                let trial = guess(shape, alphabet, &style).try_on(sample, None);
                let conflicts =
                    trial.puzzles.iter().filter(|puzzle| puzzle.conflict().is_some()).count();
                let is_row_like = trial.cells() + trial.faults.len() > 0;
                let sound = (trial.puzzles.len() - conflicts) * shape.cells();
                let score = (is_row_like, sound, trial.cells(), rows, Reverse(trial.faults.len()));
                if best.as_ref().is_none_or(|(best, _, _)| score > *best) {
                    best = Some((score, shape, style.clone()));
                }
            }
        }
    }
    let Some((_, shape, style)) = best else { return Ok(labelled(&lines, sniffer)) };
    let alphabet = sniffer.alphabet(shape, &lines, |alphabet| {
        guess(shape, alphabet, &style).try_on(sample, None).puzzles
    })?;
    Ok(Some(guess(shape, &alphabet, &style)))
}

/// Ten lines of ten fields are a 9x9 grid with labels. That guess fails, and so says what is wrong.
fn labelled(lines: &[&[u8]], sniffer: &Sniffer) -> Option<Guess> {
    let fits = |shape: &Shape| {
        lines.len() > shape.side()
            && lines.iter().all(|line| count_cells(line, None).words == shape.side() + 1)
    };
    let shape = sniffer.shapes().find(fits)?;
    let form = Form::Grids(plain(shape));
    Some(Guess::whole(Layout::new(shape, sniffer.alphabets(shape)[0].clone(), form)))
}

fn plain(shape: Shape) -> Grids {
    Grids {
        separator: None,
        has_trailing_separator: false,
        gap_every: shape.side(),
        stroke_blank: None,
        has_spacers: false,
    }
}

/// Every style that the sample gives some reason to try, the plainest first.
fn styles(sample: Cursor<'_>, lines: &[&[u8]], shape: Shape, format: &Format) -> Vec<Grids> {
    let some = |test: fn(&[u8]) -> bool| lines.iter().any(|line| test(line));
    let separator = format.delimiter.filter(|&delimiter| delimiter != b' ');
    let is_blank =
        |stroke: &u8| lines.iter().filter(|line| line.contains(stroke)).count() * 3 > lines.len();
    let stroke_blank = b"-_*".iter().copied().find(is_blank);
    let mut styles = vec![Grids { separator, stroke_blank, ..plain(shape) }];
    let mut vary = |wanted: bool, change: &dyn Fn(&mut Grids)| {
        let copies = styles.clone().into_iter().filter(|_| wanted);
        styles.extend(copies.map(|mut style| {
            change(&mut style);
            style
        }));
    };
    vary(separator.is_none() && some(|line| line.contains(&b'|')), &|style| {
        style.separator = Some(b'|')
    });
    vary(separator.is_none() && some(|line| line.contains(&b':')), &|style| {
        style.separator = Some(b':')
    });
    let ends_in_separator = |line: &[u8]| {
        line.iter().rfind(|&&byte| byte != b' ').is_some_and(|byte| b",;\t".contains(byte))
    };
    vary(some(ends_in_separator), &|style| style.has_trailing_separator = true);
    vary(sample.lines().any(is_spacer), &|style| style.has_spacers = true);
    let has_gaps = sample.lines().any(|line| line.trim_ascii().is_empty());
    vary(has_gaps, &|style| style.gap_every = shape.box_rows());
    vary(has_gaps, &|style| style.gap_every = 1);
    styles
}

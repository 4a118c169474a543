//! Detecting grids that are written one row a line.

use std::cmp::Reverse;

use super::{DetectOptions, Diagnosis, Guess, Proposal};
use crate::grid::{Notation, Shape, count_cells, is_rule};
use crate::input::records::{Form, GridLines, Layout, TextCursor, is_comment, is_spacer};

/// Enough for several grids of any size. Every style is tried on them, so more would be slow.
const SAMPLE_LINES: usize = 400;

pub(super) fn propose(whole: TextCursor<'_>, options: &DetectOptions<'_>) -> Proposal {
    let is_text =
        |line: &&[u8]| !is_comment(line) && !is_rule(line) && !line.trim_ascii().is_empty();
    let (mut end, mut lines) = (whole, Vec::new());
    while lines.len() < SAMPLE_LINES
        && let Some(line) = end.next_line()
    {
        lines.extend(Some(end.text_of(&line)).filter(is_text));
    }
    let is_last = whole.is_last && end.offset == whole.text.len();
    let sample = TextCursor::new(&whole.text[..end.offset], 1, is_last);

    let mut best = None;
    for shape in options.shapes() {
        for style in styles(sample, &lines, shape, options.format.delimiter) {
            let is_row = |line: &&&[u8]| {
                let count = count_cells(style.row_text(line), style.separator);
                let is_framed =
                    || options.notations(shape).any(|one| style.is_framed_row(one, line));
                count.words == shape.side() || count.symbols == shape.side() || is_framed()
            };
            let rows = lines.iter().filter(is_row).count();
            // Half a grid is the least evidence, and titles or notes may be three lines in four.
            if rows < shape.side() / 2 || rows < lines.len() / 4 {
                continue;
            }
            for notation in options.notations(shape) {
                let trial = guess(notation, &style).try_on(sample, None);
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
    let reads_nothing = best.as_ref().is_none_or(|((_, _, cells, ..), ..)| *cells == 0);
    if let Some(labels) = labelled(&lines, options).filter(|_| reads_nothing) {
        return Err(labels);
    }
    let Some((_, shape, style)) = best else { return Ok(None) };
    let read = |notation: Notation<'_>| guess(notation, &style).try_on(sample, None).puzzles;
    let alphabet = &options.alphabet(shape, &lines, &read)?;
    Ok(Some(guess(Notation { shape, alphabet }, &style)))
}

fn guess(Notation { shape, alphabet }: Notation<'_>, style: &GridLines) -> Guess {
    Guess::from_start(Layout::new(shape, alphabet.clone(), Form::Grids(style.clone())))
}

/// Ten lines of ten fields are probably a 9x9 grid with labels.
fn labelled(lines: &[&[u8]], options: &DetectOptions<'_>) -> Option<Diagnosis> {
    let fits = |shape: &Shape| {
        lines.len() > shape.side()
            && lines.iter().all(|line| count_cells(line, None).words == shape.side() + 1)
    };
    let side = options.shapes().find(fits)?.side();
    let advice = "if the first row and column are labels, remove them";
    Some(Diagnosis::damage(
        None,
        &format!("each row has {} cells, expected {side}; {advice}", side + 1),
    ))
}

/// Every style that the sample gives some reason to try, the plainest first.
fn styles(
    sample: TextCursor<'_>,
    lines: &[&[u8]],
    shape: Shape,
    delimiter: Option<u8>,
) -> Vec<GridLines> {
    let separator = delimiter.filter(|&delimiter| delimiter != b' ');
    // Rules are at most one line in three, so a stroke on more lines than that marks blanks.
    let is_blank =
        |stroke: &u8| lines.iter().filter(|line| line.contains(stroke)).count() * 3 > lines.len();
    let stroke_blank = b"-_*".iter().copied().find(is_blank);
    let gap_every = shape.side();
    let mut styles = vec![GridLines { separator, stroke_blank, gap_every, ..GridLines::default() }];
    let mut vary = |wanted: bool, change: &dyn Fn(&mut GridLines)| {
        let mut copies = if wanted { styles.clone() } else { Vec::new() };
        copies.iter_mut().for_each(change);
        styles.extend(copies);
    };
    for bar in *b"|:" {
        let occurs = lines.iter().any(|line| line.contains(&bar));
        vary(separator.is_none() && occurs, &|style| style.separator = Some(bar));
    }
    let ends_in_separator = |line: &&[u8]| {
        line.iter().rfind(|&&byte| byte != b' ').is_some_and(|byte| b",;\t".contains(byte))
    };
    vary(lines.iter().any(ends_in_separator), &|style| style.has_trailing_separator = true);
    vary(sample.lines().any(is_spacer), &|style| style.has_spacers = true);
    let has_wide_gap = |line: &&[u8]| memchr::memmem::find(line.trim_ascii(), b"   ").is_some();
    let has_dots = lines.iter().any(|line| line.contains(&b'.'));
    vary(!has_dots && lines.iter().any(has_wide_gap), &|style| style.has_space_blanks = true);
    let has_gaps = sample.lines().any(|line| line.trim_ascii().is_empty());
    vary(has_gaps, &|style| style.gap_every = shape.box_rows());
    vary(has_gaps, &|style| style.gap_every = 1);
    styles
}

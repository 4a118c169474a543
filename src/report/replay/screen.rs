//! A replay as frames for a terminal.

use anstyle::{AnsiColor, Style};

use super::{conclusion, ending, skipped};
use crate::base::text::{counted, grouped};
use crate::grid::Grid;
use crate::jobs::replay::{Action, Candidate, Move, Pencilmarks, Recording, Replay};

/// The least width of a panel, which its counters need.
const PANEL: usize = 38;
/// The lines that a panel has for saying what happens.
const SAID: usize = 3;
const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(crate) struct Screen<'a> {
    replay: &'a Replay,
    panels: Vec<Panel<'a>>,
}

struct Panel<'a> {
    recording: &'a Recording,
    board: Grid,
    pencilmarks: Option<Pencilmarks>,
    /// The depth after each move so far.
    depths: Vec<u16>,
    calls: u64,
    backtracks: u64,
    is_over: bool,
}

impl<'a> Screen<'a> {
    pub(crate) fn new(replay: &'a Replay) -> Self {
        let panel = |recording: &'a Recording| Panel {
            recording,
            pencilmarks: recording.pencilmarks.clone(),
            board: replay.puzzle.clone(),
            depths: Vec::new(),
            calls: 1,
            backtracks: 0,
            is_over: false,
        };
        Self { replay, panels: replay.searches.iter().map(panel).collect() }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.panels.iter().all(|panel| panel.is_over)
    }

    pub(crate) fn advance_to(&mut self, step: usize) {
        self.panels.iter_mut().for_each(|panel| panel.advance_to(step));
    }

    /// As many panels side by side as fit. Candidates are shown if there is room for them.
    pub(crate) fn lines(&self, width: usize, height: usize) -> Vec<String> {
        let full = self.arranged(width, true);
        let is_too_wide = full.iter().any(|line| textwrap::core::display_width(line) > width);
        if full.len() > height || is_too_wide { self.arranged(width, false) } else { full }
    }

    fn arranged(&self, width: usize, with_candidates: bool) -> Vec<String> {
        let boards =
            self.panels.iter().flat_map(|panel| panel.draw_board(self.replay, with_candidates));
        let each = boards.map(|line| textwrap::core::display_width(&line)).fold(PANEL, usize::max);
        let searches = &self.replay.searches;
        let heading = [self.is_over().then(|| conclusion(searches)), skipped(searches)];
        let heading = heading.iter().flatten().flat_map(|text| textwrap::wrap(text, width));
        let mut lines: Vec<String> = heading.map(String::from).collect();
        for row in self.panels.chunks(((width + 3) / (each + 3)).max(1)) {
            let drawn: Vec<Vec<String>> =
                row.iter().map(|panel| panel.lines(self.replay, each, with_candidates)).collect();
            let padded = |line: &String| {
                format!("{line}{:1$}", "", each.saturating_sub(textwrap::core::display_width(line)))
            };
            let join = |index: usize| {
                drawn.iter().map(|panel| padded(&panel[index])).collect::<Vec<_>>().join("   ")
            };
            lines.extend((0..drawn[0].len()).map(|index| join(index).trim_end().to_owned()));
        }
        lines
    }
}

impl Panel<'_> {
    fn advance_to(&mut self, step: usize) {
        let Recording { moves, answer, last_board, last_pencilmarks, .. } = self.recording;
        for Move { action, cell, digit, candidates, .. } in
            moves.iter().take(step).skip(self.depths.len())
        {
            self.pencilmarks.iter_mut().for_each(|marks| marks.toggle(candidates));
            if *action == Action::Choose {
                self.board.set(*cell, *digit);
                self.calls += 1;
            } else if *action == Action::Undo {
                self.board.set(*cell, 0);
                self.backtracks += 1;
            }
            self.depths.push((self.calls - 1 - self.backtracks) as u16);
        }
        if step > moves.len() && !self.is_over {
            self.is_over = true;
            (self.calls, self.backtracks) =
                (answer.counters.calls.unwrap_or(0), answer.counters.backtracks.unwrap_or(0));
            self.board.clone_from(last_board);
            self.pencilmarks.clone_from(last_pencilmarks);
        }
    }

    fn latest(&self) -> Option<&Move> {
        self.recording.moves[..self.depths.len()].last().filter(|_| !self.is_over)
    }

    fn lines(&self, replay: &Replay, width: usize, with_candidates: bool) -> Vec<String> {
        let bold = Style::new().bold();
        let mut lines = vec![format!("{bold}{}{bold:#}", self.recording.solver.name())];
        lines.extend(self.draw_board(replay, with_candidates));
        let mut said: Vec<String> =
            textwrap::wrap(&self.say(replay), width).into_iter().map(String::from).collect();
        said.resize(SAID, String::new());
        lines.extend(said);
        lines.push(format!(
            "calls {}  taken back {}",
            grouped(self.calls),
            grouped(self.backtracks)
        ));
        lines.push(format!(
            "depth {:<4}{}",
            self.calls - 1 - self.backtracks,
            self.draw_depths(replay, width - 10)
        ));
        lines
    }

    fn say(&self, replay: &Replay) -> String {
        let name = |cell: usize| {
            let [row, column, _] = replay.puzzle.shape().units(cell);
            format!("row {}, column {}", row + 1, column + 1)
        };
        let Some(Move { action, cell, digit, blockers, candidates, .. }) = self.latest() else {
            return if self.is_over { ending(self.recording) } else { String::new() };
        };
        let (cell, digit) = (name(*cell), replay.alphabet.word(*digit));
        let struck = counted(candidates.len() as u64, "candidate");
        match (action, blockers.first()) {
            (Action::Choose, _) if !candidates.is_empty() => {
                format!("Place {digit} in {cell}. That strikes out {struck}.")
            }
            (Action::Infer, _) => {
                format!("Cells with one candidate must take it. That strikes out {struck}.")
            }
            (Action::Restart, _) => "Start again, in another random order.".into(),
            (Action::Choose, _) => format!("Place {digit} in {cell}."),
            (Action::Undo, _) => format!("Take back the {digit} in {cell}."),
            (Action::Refuse, Some(&blocker)) => {
                format!("Try {digit} in {cell}. It clashes with {}.", name(blocker))
            }
            _ => format!("No digit fits in {cell}, so go back."),
        }
    }

    fn draw_board(&self, replay: &Replay, with_candidates: bool) -> Vec<String> {
        let shape = self.board.shape();
        let first = self.recording.pencilmarks.as_ref().filter(|_| with_candidates);
        // A column is as wide as it ever needs to be, so that nothing moves.
        let (digit_width, number_width) =
            (replay.alphabet.word(shape.side() as u8).len(), shape.side().to_string().len());
        let room = |cell: usize| match first.filter(|_| replay.puzzle.cells()[cell] == 0) {
            Some(marks) => 1 + marks.0[cell].count_ones() as usize * digit_width,
            None => digit_width.max(number_width),
        };
        let width = |column: usize| (column..shape.cells()).step_by(shape.side()).map(room).max();
        let widths: Vec<usize> = (0..shape.side()).filter_map(width).collect();
        let draw = |cell: usize| {
            let text = self.draw_cell(replay, cell, first.is_some());
            let padding =
                widths[cell % shape.side()].saturating_sub(textwrap::core::display_width(&text));
            " ".repeat(padding) + &text
        };
        let cells: Vec<String> = (0..shape.cells()).map(draw).collect();
        let dim = Style::new().dimmed();
        let draw_row = |number: String, row: &[String], bar: &str| {
            let boxes = Vec::from_iter(row.chunks(shape.box_columns()).map(|part| part.join(" ")));
            format!("{dim}{number:>number_width$}{dim:#}  {}", boxes.join(bar))
        };
        let numbers =
            (1..).zip(&widths).map(|(number, width)| format!("{dim}{number:>width$}{dim:#}"));
        let dashes = |part: &[usize]| "-".repeat(part.iter().sum::<usize>() + part.len() - 1);
        let rule = Vec::from_iter(widths.chunks(shape.box_columns()).map(dashes)).join("-+-");
        let mut lines = vec![draw_row(String::new(), &Vec::from_iter(numbers), "   ")];
        for (index, row) in cells.chunks(shape.side()).enumerate() {
            lines.extend(
                (index % shape.box_rows() == 0).then(|| format!("{:number_width$}  {rule}", "")),
            );
            lines.push(draw_row((index + 1).to_string(), row, " | "));
        }
        lines
    }

    /// A digit, or a dot for an empty cell, which any candidates follow.
    fn draw_cell(&self, replay: &Replay, cell: usize, with_candidates: bool) -> String {
        let (latest, paint) =
            (self.latest(), |style: Style, text: &str| format!("{style}{text}{style:#}"));
        let own = latest.filter(|one| {
            one.cell == cell && !matches!(one.action, Action::Infer | Action::Restart)
        });
        let digit = own
            .filter(|one| one.action == Action::Refuse)
            .map_or(self.board.cells()[cell], |one| one.digit);
        let marks = self.pencilmarks.as_ref().filter(|_| with_candidates && digit == 0);
        let style = match own {
            _ if marks.is_some_and(|marks| marks.0[cell] == 0) => {
                AnsiColor::Magenta.on_default().invert()
            }
            Some(one) if one.action == Action::Choose => AnsiColor::Green.on_default().invert(),
            Some(_) => AnsiColor::Yellow.on_default().invert(),
            None if latest.is_some_and(|one| one.blockers.contains(&cell)) => {
                AnsiColor::Red.on_default().invert()
            }
            None if replay.puzzle.cells()[cell] != 0 => Style::new().bold(),
            None => AnsiColor::Cyan.on_default(),
        };
        let candidate = |digit: u8| {
            let is_changed = latest.is_some_and(|one| {
                one.candidates.contains(&Candidate { cell: cell as u16, digit })
            });
            let style = match marks?.has(cell, digit) {
                true => Style::new().dimmed(),
                false => is_changed.then(|| AnsiColor::Red.on_default().strikethrough())?,
            };
            Some(paint(style, &replay.alphabet.word(digit)))
        };
        paint(style, &replay.alphabet.word(digit))
            + &String::from_iter((1..=self.board.shape().side() as u8).filter_map(candidate))
    }

    fn draw_depths(&self, replay: &Replay, width: usize) -> String {
        let blanks = replay.puzzle.cells().len() - replay.puzzle.clues();
        let level =
            |depths: &[u16]| LEVELS[7 * usize::from(depths[depths.len() - 1]) / blanks.max(1)];
        self.depths.chunks(self.recording.moves.len().div_ceil(width).max(1)).map(level).collect()
    }
}

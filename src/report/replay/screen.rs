//! A replay as frames for a terminal.

use anstyle::{AnsiColor, Style};

use super::ending;
use crate::base::text::grouped;
use crate::grid::{Grid, cell_name};
use crate::jobs::replay::{Action, Move, Recording, Replay};

/// The least width of a panel, which its counters need.
const PANEL: usize = 34;
const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(crate) struct Screen<'a> {
    replay: &'a Replay,
    panels: Vec<Panel<'a>>,
}

struct Panel<'a> {
    recording: &'a Recording,
    board: Grid,
    /// The depth after each move so far.
    depths: Vec<u16>,
    calls: u64,
    backtracks: u64,
    is_over: bool,
}

impl<'a> Screen<'a> {
    pub(crate) fn new(replay: &'a Replay) -> Self {
        let panel = |recording| Panel {
            recording,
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

    /// As many panels side by side as fit.
    pub(crate) fn lines(&self, width: usize) -> Vec<String> {
        let board = self.replay.puzzle.board_in(&self.replay.alphabet);
        let each = board.lines().map(str::len).fold(PANEL, usize::max);
        let mut lines = Vec::new();
        for row in self.panels.chunks(((width + 3) / (each + 3)).max(1)) {
            let drawn: Vec<Vec<String>> =
                row.iter().map(|panel| panel.lines(self.replay, each)).collect();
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
        let Recording { moves, answer, solution, .. } = self.recording;
        for Move { action, cell, digit, .. } in moves.iter().take(step).skip(self.depths.len()) {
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
            if let Some(solution) = solution {
                self.board.clone_from(solution);
            }
        }
    }

    fn latest(&self) -> Option<&Move> {
        self.recording.moves[..self.depths.len()].last().filter(|_| !self.is_over)
    }

    fn lines(&self, replay: &Replay, width: usize) -> Vec<String> {
        let bold = Style::new().bold();
        let mut lines = vec![format!("{bold}{}{bold:#}", self.recording.solver.name())];
        lines.extend(self.draw_board(replay));
        let mut said: Vec<String> =
            textwrap::wrap(&self.say(replay), width).into_iter().map(String::from).collect();
        said.resize(2, String::new());
        lines.extend(said);
        lines.push(format!("calls {}  undone {}", grouped(self.calls), grouped(self.backtracks)));
        lines.push(format!(
            "depth {:<4}{}",
            self.calls - 1 - self.backtracks,
            self.draw_depths(replay, width - 10)
        ));
        lines
    }

    fn say(&self, replay: &Replay) -> String {
        let name = |cell: usize| cell_name(replay.puzzle.shape(), cell);
        let Some(Move { action, cell, digit, blockers, .. }) = self.latest() else {
            return if self.is_over { ending(self.recording) } else { String::new() };
        };
        let (cell, digit) = (name(*cell), replay.alphabet.word(*digit));
        match (action, blockers.first()) {
            (Action::Choose, _) => format!("{cell} = {digit}"),
            (Action::Undo, _) => format!("undo {cell} = {digit}"),
            (Action::Refuse, Some(&blocker)) => {
                format!("{cell} = {digit}? {} has it", name(blocker))
            }
            _ => format!("no digit fits {cell}"),
        }
    }

    /// The plain board has a word for each cell, among its bars and rules.
    fn draw_board(&self, replay: &Replay) -> Vec<String> {
        let (mut board, latest, mut cells) = (self.board.clone(), self.latest(), 0..);
        if let Some(Move { action: Action::Refuse, cell, digit, .. }) = latest {
            board.set(*cell, *digit);
        }
        let style = |cell: usize| match latest {
            Some(one) if one.cell == cell && one.action == Action::Choose => {
                AnsiColor::Green.on_default().invert()
            }
            Some(one) if one.cell == cell => AnsiColor::Yellow.on_default().invert(),
            Some(one) if one.blockers.contains(&cell) => AnsiColor::Red.on_default().invert(),
            _ if replay.puzzle.cells()[cell] != 0 => Style::new().bold(),
            _ => AnsiColor::Cyan.on_default(),
        };
        let mut paint = |word: &str| match word.is_empty() || word.starts_with(['|', '-']) {
            true => word.to_owned(),
            false => cells
                .next()
                .map(style)
                .map_or(String::new(), |style| format!("{style}{word}{style:#}")),
        };
        let text = board.board_in(&replay.alphabet);
        text.lines()
            .map(|line| line.split(' ').map(&mut paint).collect::<Vec<_>>().join(" "))
            .collect()
    }

    fn draw_depths(&self, replay: &Replay, width: usize) -> String {
        let blanks = replay.puzzle.cells().len() - replay.puzzle.clues();
        let level =
            |depths: &[u16]| LEVELS[7 * usize::from(depths[depths.len() - 1]) / blanks.max(1)];
        self.depths.chunks(self.recording.moves.len().div_ceil(width).max(1)).map(level).collect()
    }
}

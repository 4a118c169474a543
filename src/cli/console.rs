//! Results to standard output; progress, notes and errors to standard error.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::base::error::{Error, Result};
use crate::base::text::{grouped, printable};
use crate::exec::Event;
use crate::output::Destination;
use crate::report::Document;

/// The width of output that goes to a file or a pipe.
const LOG_WIDTH: usize = 100;
/// A job that is over sooner than this never shows a bar.
const BAR_DELAY: Duration = Duration::from_millis(150);

#[derive(Clone)]
pub(super) struct Console {
    bar: ProgressBar,
    is_quiet: bool,
}

impl Console {
    pub(super) fn new(is_quiet: bool) -> Self {
        // The bar hides itself unless standard error is a terminal.
        let target = if is_quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr_with_hz(10)
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{}/s", grouped(state.per_sec() as u64));
        };
        let left = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let left = humantime::format_duration(Duration::from_secs(state.eta().as_secs()));
            let _ = state.len().map(|_| write!(out, "{left} left"));
        };
        let style =
            ProgressStyle::with_template("{prefix} {wide_bar} {human_pos} rows, {rate}, {left}")
                .expect("a valid template");
        let bar = ProgressBar::with_draw_target(None, target)
            .with_style(style.with_key("rate", rate).with_key("left", left));
        Self { bar, is_quiet }
    }

    /// Standard output, for rows that come as they are made. On a terminal the bar gives way to them,
    /// and what the user's columns hold is kept from acting on it.
    pub(super) fn row_stream(&self) -> Destination<'_> {
        if !io::stdout().is_terminal() {
            return Destination::Stream(Box::new(|bytes| self.write(bytes)));
        }
        Destination::Stream(Box::new(|bytes| {
            self.clear_progress();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
            let text = String::from_utf8_lossy(bytes);
            self.write(text.split('\n').map(printable).collect::<Vec<_>>().join("\n").as_bytes())
        }))
    }

    pub(super) fn listener(&self) -> impl Fn(Event<'_>) + Send + Sync + use<> {
        let console = self.clone();
        move |event| match event {
            Event::Opened { name, layout } => {
                console.clear_progress();
                console.note(&format!("{name}: {layout}"));
                console.bar.set_prefix(format!(
                    "{:.24}",
                    printable(name.rsplit('/').next().unwrap_or(name))
                ));
                console.bar.reset();
            }
            Event::Progress { done, total }
                if !console.bar.is_hidden() && console.bar.elapsed() > BAR_DELAY =>
            {
                total.inspect(|&total| console.bar.set_length(total.max(done)));
                console.bar.set_position(done);
            }
            Event::Progress { .. } => {}
            Event::Warning(text) => console.say(&format!("warning: {}", printable(text))),
        }
    }

    pub(super) fn clear_progress(&self) {
        self.bar.finish_and_clear();
    }

    /// Says something that `--quiet` leaves out.
    pub(super) fn note(&self, text: &str) {
        if !self.is_quiet {
            self.say(&printable(text));
        }
    }

    pub(super) fn error(&self, error: &Error) {
        match error {
            // The reader has gone, as `head` does, and needs no telling.
            Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe => {}
            // Only a solver's own error output may span lines, and it is indented as a quotation.
            Error::Solver { .. } => {
                let text = error.to_string();
                self.say(&format!(
                    "error: {}",
                    text.lines().map(printable).collect::<Vec<_>>().join("\n    ")
                ));
            }
            _ => self.say(&format!("error: {}", printable(&error.to_string()))),
        }
    }

    /// The bar's own `println` would drop the line whenever the bar is hidden.
    fn say(&self, line: &str) {
        // With standard error gone there is nobody left to tell.
        let say = || drop(writeln!(io::stderr(), "{line}"));
        if self.bar.position() > 0 && !self.bar.is_finished() {
            self.bar.suspend(say)
        } else {
            say()
        }
    }

    pub(super) fn width(&self) -> usize {
        let told = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        told.or(measured).unwrap_or(LOG_WIDTH).clamp(30, 160)
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        write_to(io::stdout().lock(), bytes)
    }

    pub(super) fn show(&self, document: &Document) -> Result<()> {
        self.clear_progress();
        write_to(anstream::stdout().lock(), document.terminal(self.width()).as_bytes())
    }

    /// Shows a document on standard error, when standard output is taken by something else.
    pub(super) fn show_aside(&self, document: &Document) {
        self.clear_progress();
        if !self.is_quiet {
            drop(write!(anstream::stderr(), "{}", document.terminal(self.width())));
        }
    }

    pub(super) fn show_json(&self, value: &impl serde::Serialize) -> Result<()> {
        self.show_text(
            &(serde_json::to_string(value).expect("results hold only plain data") + "\n"),
        )
    }

    pub(super) fn show_text(&self, text: &str) -> Result<()> {
        self.clear_progress();
        self.write(text.as_bytes())
    }
}

fn write_to(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Error::io("standard output", error))
}

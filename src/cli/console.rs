//! Results to standard output; progress, notes and errors to standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::progress::Progress;
use crate::base::error::{Error, Result};
use crate::base::text::printable;
use crate::exec::Event;
use crate::output::Destination;
use crate::report::Document;
use crate::sys::streams::waiting_for_reader;

/// The width of output that goes to a file or a pipe.
const LOG_WIDTH: usize = 100;
/// The datasets whose layouts are told.
const MOST_TOLD: usize = 50;

#[derive(Clone)]
pub(super) struct Console {
    progress: Progress,
    is_quiet: bool,
    layouts: Arc<Layouts>,
}

/// The lines that say how each dataset is read.
#[derive(Default)]
struct Layouts {
    told: AtomicUsize,
    are_hidden: AtomicBool,
}

impl Console {
    pub(super) fn new(is_quiet: bool) -> Self {
        // A Windows console understands colours and cursor movements only once this has asked it to.
        let _ = anstream::stdout();
        Self { progress: Progress::new(!is_quiet), is_quiet, layouts: Arc::default() }
    }

    /// Standard output, for rows that come as they are made. On a terminal the bar gives way to them,
    /// and what the user's columns hold is kept from acting on it.
    pub(super) fn row_stream(&self) -> Destination<'_> {
        if !io::stdout().is_terminal() {
            return Destination::Stream(Box::new(|bytes| self.write(bytes)));
        }
        Destination::Stream(Box::new(|bytes| {
            self.progress.hide();
            let text = String::from_utf8_lossy(bytes);
            self.write(text.split('\n').map(printable).collect::<Vec<_>>().join("\n").as_bytes())
        }))
    }

    pub(super) fn listener(&self) -> impl Fn(Event<'_>) + Send + Sync + use<> {
        let console = self.clone();
        move |event| match event {
            Event::Opened { name, layout } => {
                console.clear_progress();
                console.tell_layout(name, layout);
                let name = printable(name.rsplit('/').next().unwrap_or(name));
                console.progress.begin(format!("{name:.24}"));
            }
            Event::Progress { done, total } => console.progress.advance(done, total),
            Event::Warning(text) => console.say(&format!("warning: {}", printable(text))),
        }
    }

    fn tell_layout(&self, name: &str, layout: &str) {
        if self.layouts.are_hidden.load(Ordering::Relaxed) {
            return;
        }
        match self.layouts.told.fetch_add(1, Ordering::Relaxed) {
            ..MOST_TOLD => self.note(&format!("{name}: {layout}")),
            MOST_TOLD => self.note("and more datasets; `validate --json` has the layout of each"),
            _ => {}
        }
    }

    /// For datasets that are not the user's own, and whose layouts are therefore of no interest.
    pub(super) fn hide_layouts(&self) {
        self.layouts.are_hidden.store(true, Ordering::Relaxed);
    }

    /// Sets any layouts that were told apart from what follows.
    pub(super) fn end_layouts(&self) {
        if self.layouts.told.load(Ordering::Relaxed) > 0 {
            self.note("");
        }
    }

    pub(super) fn clear_progress(&self) {
        self.progress.clear();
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
        self.progress.aside(|| drop(waiting_for_reader(|| writeln!(io::stderr(), "{line}"))));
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

    /// Text without its colours, if the user wants none.
    pub(super) fn coloured(&self, text: &str) -> String {
        match anstream::AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never => anstream::adapter::strip_str(text).to_string(),
            _ => text.into(),
        }
    }

    /// Shows a document on standard error, when standard output is taken by something else.
    pub(super) fn show_aside(&self, document: &Document) {
        self.clear_progress();
        if !self.is_quiet {
            drop(write!(anstream::stderr(), "{}", document.terminal(self.width())));
        }
    }

    pub(super) fn show_json(&self, value: &impl serde::Serialize) -> Result<()> {
        self.clear_progress();
        let mut stdout = BufWriter::new(io::stdout().lock());
        waiting_for_reader(|| serde_json::to_writer(&mut stdout, value))
            .map_err(|error| Error::io("standard output", error.into()))?;
        write_to(stdout, b"\n")
    }

    pub(super) fn show_text(&self, text: &str) -> Result<()> {
        self.clear_progress();
        self.write(text.as_bytes())
    }
}

fn write_to(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    let written = waiting_for_reader(|| stdout.write_all(bytes).and_then(|()| stdout.flush()));
    written.map_err(|error| Error::io("standard output", error))
}

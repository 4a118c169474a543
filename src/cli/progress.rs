//! The progress bar. A timer redraws it, so a slow row does not freeze it.

use std::fmt::Write;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::base::sync::lock;
use crate::base::text::{counted, grouped};

/// The time between two drawings. A job that is over sooner never shows a bar.
const TICK: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Progress(Arc<Mutex<CurrentBar>>);

struct CurrentBar {
    /// It stays hidden for its first tick.
    bar: Option<ProgressBar>,
    is_wanted: bool,
}

impl Progress {
    pub(super) fn new(is_wanted: bool) -> Self {
        let is_wanted = is_wanted && !ProgressDrawTarget::stderr().is_hidden();
        let current = Arc::new(Mutex::new(CurrentBar { bar: None, is_wanted }));
        if is_wanted {
            let current = Arc::downgrade(&current);
            std::thread::spawn(move || keep_drawing(&current));
        }
        Self(current)
    }

    pub(super) fn begin(&self, name: String) {
        self.clear();
        self.with_bar(|bar| bar.set_prefix(name));
    }

    pub(super) fn advance(&self, done: u64, total: Option<u64>) {
        self.with_bar(|bar| {
            bar.update(|state| {
                state.set_len(total.map_or(u64::MAX, |total| total.max(done)));
                state.set_pos(done);
            });
        });
    }

    fn with_bar(&self, change: impl FnOnce(&ProgressBar)) {
        let new_bar = || {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {status}");
            let style = style.expect("a valid template").with_key("status", write_status);
            ProgressBar::hidden().with_style(style)
        };
        let mut current = lock(&self.0);
        if current.is_wanted {
            change(current.bar.get_or_insert_with(new_bar));
        }
    }

    pub(super) fn clear(&self) {
        lock(&self.0).bar.take().iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Shows no more bars, since something else needs the terminal.
    pub(super) fn hide(&self) {
        lock(&self.0).is_wanted = false;
        self.clear();
    }

    /// Takes the bar away while something is printed.
    pub(super) fn aside(&self, print: impl FnOnce()) {
        match &lock(&self.0).bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn keep_drawing(current: &Weak<Mutex<CurrentBar>>) {
    while let Some(current) = current.upgrade() {
        std::thread::sleep(TICK);
        if let Some(bar) = lock(&current).bar.as_ref().filter(|bar| bar.elapsed() >= TICK) {
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.tick();
        }
    }
}

/// Words indicatif's estimates of the rate and the time left, once it has rows to base them on.
fn write_status(state: &ProgressState, out: &mut dyn Write) {
    let spell = |seconds: u64| humantime::format_duration(Duration::from_secs(seconds));
    let (rows, so_far) = (counted(state.pos(), "row"), spell(state.elapsed().as_secs()));
    let rate = match state.per_sec() {
        rate @ 10.0.. => format!("{}/s", grouped(rate as u64)),
        rate @ 1.0.. => format!("{rate:.1}/s"),
        rate => format!("{:.1}s each", 1.0 / rate),
    };
    let is_end_known =
        state.len().is_some_and(|total| (state.pos() + 1..u64::MAX).contains(&total));
    let _ = match state.pos() {
        0 => write!(out, "at the first rows, {so_far} so far"),
        _ if is_end_known => {
            write!(out, "{rows}, {rate}, about {} left", spell(state.eta().as_secs() + 1))
        }
        _ => write!(out, "{rows}, {rate}, {so_far} so far"),
    };
}

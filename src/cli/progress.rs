//! The progress bar. It is drawn by the clock and not by the job, so a slow row does not freeze it.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::sync::lock;
use crate::base::text::{counted, grouped};

/// A job that is over sooner than this never shows a bar.
const TICK: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Progress(Arc<Mutex<State>>);

struct State {
    /// It hides itself unless standard error is a terminal.
    bar: ProgressBar,
    work: Option<Work>,
    is_drawn: bool,
}

struct Work {
    name: String,
    started: Instant,
    done: u64,
    total: Option<u64>,
}

impl Progress {
    pub(super) fn new(is_wanted: bool) -> Self {
        let target =
            if is_wanted { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let style =
            ProgressStyle::with_template("{prefix} {wide_bar} {msg}").expect("a valid template");
        let bar = ProgressBar::with_draw_target(None, target).with_style(style);
        let (is_hidden, state) =
            (bar.is_hidden(), Arc::new(Mutex::new(State { bar, work: None, is_drawn: false })));
        if !is_hidden {
            let state = Arc::downgrade(&state);
            std::thread::spawn(move || keep_drawing(&state));
        }
        Self(state)
    }

    pub(super) fn begin(&self, name: String) {
        self.clear();
        lock(&self.0).work = Some(Work::named(name));
    }

    pub(super) fn advance(&self, done: u64, total: Option<u64>) {
        let mut state = lock(&self.0);
        let work = state.work.get_or_insert_with(|| Work::named(String::new()));
        (work.done, work.total) = (done, total.map(|total| total.max(done)));
    }

    pub(super) fn clear(&self) {
        let mut state = lock(&self.0);
        state.work = None;
        if std::mem::take(&mut state.is_drawn) {
            state.bar.finish_and_clear();
        }
    }

    /// For good, since something else needs the terminal.
    pub(super) fn hide(&self) {
        self.clear();
        lock(&self.0).bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    /// Takes the bar away while something is printed.
    pub(super) fn aside(&self, print: impl FnOnce()) {
        let state = lock(&self.0);
        if state.is_drawn { state.bar.suspend(print) } else { print() }
    }
}

fn keep_drawing(state: &Weak<Mutex<State>>) {
    while let Some(state) = state.upgrade() {
        std::thread::sleep(TICK);
        let State { bar, work, is_drawn } = &mut *lock(&state);
        let Some(work) = work.as_ref().filter(|work| work.started.elapsed() >= TICK) else {
            continue;
        };
        bar.set_message(status(work.done, work.total, work.started.elapsed()));
        if !std::mem::replace(is_drawn, true) {
            bar.reset();
        }
        bar.set_prefix(work.name.clone());
        bar.update(|drawn| {
            drawn.set_len(work.total.unwrap_or(u64::MAX));
            drawn.set_pos(work.done);
        });
    }
}

impl Work {
    fn named(name: String) -> Self {
        Self { name, started: Instant::now(), done: 0, total: None }
    }
}

/// A rate and a time left appear only once there is something to base them on.
fn status(done: u64, total: Option<u64>, elapsed: Duration) -> String {
    let spell =
        |seconds: f64| humantime::format_duration(Duration::from_secs(seconds as u64)).to_string();
    let (seconds, rows) = (elapsed.as_secs_f64(), counted(done, "row"));
    if done == 0 {
        return format!("at the first rows, {} so far", spell(seconds));
    }
    let rate = match done as f64 / seconds {
        rate @ 10.0.. => format!("{}/s", grouped(rate as u64)),
        rate @ 1.0.. => format!("{rate:.1}/s"),
        rate => format!("{:.1}s each", 1.0 / rate),
    };
    match total.filter(|&total| total > done) {
        Some(total) => format!(
            "{rows}, {rate}, about {} left",
            spell(((total - done) as f64 * seconds / done as f64).ceil())
        ),
        None => format!("{rows}, {rate}, {} so far", spell(seconds)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rate_or_time_left_is_ever_given_as_zero() {
        let said = [(0, Some(9)), (2, Some(9)), (999_999, Some(1_000_000)), (25, None)]
            .map(|(done, total)| status(done, total, Duration::from_secs(10)));
        let expected = [
            "at the first rows, 10s so far",
            "2 rows, 5.0s each, about 35s left",
            "999,999 rows, 99,999/s, about 1s left",
            "25 rows, 2.5/s, 10s so far",
        ];
        assert_eq!(said, expected);
    }
}

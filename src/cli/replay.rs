//! `ninebench replay`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::flags::{self, Budget};
use super::input::InputFlags;
use super::{Context, Done};
use crate::base::error::{Error, Result};
use crate::jobs::replay::{self, Options, Replay};
use crate::output;
use crate::report::{self, Screen};
use crate::solver::Entry;

/// A page holds about 12 bytes for each step.
const MOST_STEPS: u64 = 1_000_000;
const FRAME: Duration = Duration::from_millis(40);
/// Without --speed, the first steps can be followed and the rest do not take long.
const FIRST_SPEED: f64 = 6.0;
const DOUBLING_SECONDS: f64 = 2.0;

const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?7l";
const LEAVE_SCREEN: &str = "\x1b[?7h\x1b[?1049l";

/// Play the searches of textbook solvers side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench replay 1.....2..3.....4
  ninebench replay puzzle.txt --solvers forward,arc --out replay.html
  ninebench replay puzzle.txt --solvers naive,bitmask,mrv --out replay.html")]
pub(super) struct Args {
    /// A puzzle, or a file whose first puzzle is taken
    puzzle: PathBuf,
    /// Any of brute, naive, cursor, bitmask, mrv-scan and mrv, or parts joined as in mrv+forward
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "naive,mrv")]
    solvers: Vec<String>,
    /// Write a web page, instead of animating on the terminal
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most steps to play of each search, up to 1000000; the rest are only counted
    #[arg(long, value_name = "N", default_value = "100000", value_parser = flags::count)]
    trace_limit: u64,
    /// Steps a second on the terminal [default: slow at first, then ever faster]
    #[arg(long, value_name = "N", value_parser = flags::count, conflicts_with = "out")]
    speed: Option<u64>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let refusal = match self.out {
            _ if self.trace_limit > MOST_STEPS => {
                Some(format!("--trace-limit may be at most {MOST_STEPS}"))
            }
            _ if context.json => {
                Some("a replay has no JSON; `solve --trace --json` lists the steps".into())
            }
            None if !io::stdout().is_terminal() => Some(
                "standard output is no terminal to animate on; write a page with --out FILE.html"
                    .into(),
            ),
            _ => None,
        };
        refusal.map_or(Ok(()), |refusal| Err(Error::Request(refusal)))?;
        let corpus = self.input.files_or_puzzles(std::slice::from_ref(&self.puzzle))?;
        let file = self.out.as_ref().map(|path| output::create_file(path, &corpus)).transpose()?;
        let solvers = self
            .solvers
            .iter()
            .map(|name| Ok(Entry::named(name.trim())?.with_seed(self.input.seed)))
            .collect::<Result<_>>()?;
        let Budget { max_calls, timeout } = self.budget;
        let options =
            Options { solvers, most_moves: self.trace_limit as usize, max_calls, timeout };
        let puzzle = replay::first_puzzle(&corpus, &context.runtime)?;
        context.console.clear_progress();
        let replay = replay::record(puzzle, &options, &context.runtime)?;
        match file.zip(self.out) {
            None => animate(&replay, self.speed, context)?,
            Some((mut file, path)) => {
                file.append(report::replay_page(&replay).as_bytes())?;
                output::commit([Some(file)], false)?;
                context.console.note(&format!("Replay: {}", path.display()));
            }
        }
        Ok(Done::Clean)
    }
}

/// Plays on the terminal's second screen, and leaves the last frame on the first.
fn animate(
    replay: &Replay,
    speed: Option<u64>,
    Context { console, runtime, .. }: &Context,
) -> Result<()> {
    let (mut screen, started) = (Screen::new(replay), Instant::now());
    let size = || {
        terminal_size::terminal_size()
            .map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()))
    };
    console.write(ENTER_SCREEN.as_bytes())?;
    while !screen.is_over() && !runtime.cancel.is_cancelled() {
        let seconds = started.elapsed().as_secs_f64();
        let rising = FIRST_SPEED * DOUBLING_SECONDS * ((seconds / DOUBLING_SECONDS).exp2() - 1.0)
            / 2_f64.ln();
        screen.advance_to(speed.map_or(rising, |speed| speed as f64 * seconds) as usize);
        let (width, height) = size();
        let mut lines = screen.lines(width, height);
        if lines.len() > height {
            lines.truncate(height.saturating_sub(1));
            lines.push("Not all fits; enlarge the terminal, or use --out.".into());
        }
        let lines: Vec<String> =
            lines.iter().map(|line| console.coloured(line) + "\x1b[K").collect();
        console.write(format!("\x1b[H{}\x1b[J", lines.join("\n")).as_bytes())?;
        std::thread::sleep(FRAME);
    }
    let last = console.coloured(&screen.lines(size().0, size().1).join("\n"));
    console.write(format!("{LEAVE_SCREEN}{last}\n").as_bytes())
}

//! The command line: the only code that parses flags, prints, or picks an exit status.

mod analyze;
mod bench;
mod compare;
mod console;
mod convert;
mod dedupe;
mod explain;
mod flags;
mod generate;
mod input;
mod manual;
mod output;
mod progress;
mod replay;
mod report;
mod score;
mod solve;
mod solvers;
mod validate;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::console::Console;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::exec::Runtime;
use crate::solver::external;
use crate::sys::os::{family, signals};
use crate::sys::{atomic_file, streams};

/// After Ctrl-C, a command has this long to save what it has finished.
const GRACE: Duration = Duration::from_secs(5);
/// It is ended sooner if the reader of its output takes nothing for this long.
const STUCK: Duration = Duration::from_millis(400);

/// Benchmark Sudoku solvers, validate puzzle corpora and report on both
#[derive(Parser)]
#[command(
    name = "ninebench",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  ninebench bench                   Race the solvers on the bundled datasets
  ninebench validate puzzles.csv    Check every row and its solution

Exit status: 0 nothing wrong, 1 findings, 2 could not do the job, 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: flags::Common,
}

#[derive(Subcommand)]
enum Command {
    Bench(Box<bench::Args>),
    Validate(validate::Args),
    Solve(solve::Args),
    Explain(explain::Args),
    Analyze(analyze::Args),
    Convert(convert::Args),
    Score(score::Args),
    Report(report::Args),
    Replay(replay::Args),
    Compare(compare::Args),
    Dedupe(dedupe::Args),
    Generate(generate::Args),
    Solvers(solvers::Args),
    Completions(manual::Completions),
    Man(manual::Man),
    /// Serve a plug-in to a running benchmark
    #[command(hide = true)]
    PluginHost {
        plugin: external::Plugin,
    },
}

/// What a command that did its job has to say about it.
#[derive(Clone, Copy)]
enum Done {
    Clean,
    WithFindings,
}

impl Done {
    fn findings(any: bool) -> Self {
        if any { Self::WithFindings } else { Self::Clean }
    }
}

/// What every command works with.
struct Context {
    runtime: Runtime,
    console: Console,
    json: bool,
    /// The words that start this program again.
    program: io::Result<Vec<String>>,
    arguments: Vec<OsString>,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let program = std::env::current_exe().map(|path| vec![path.to_string_lossy().into_owned()]);
    run_as(program, std::env::args_os().skip(1).collect()).into()
}

/// Runs a command in a process that some other `program` has started, such as Python, and returns its
/// exit status. It takes over the signals, and may end the process.
pub fn run_as(program: io::Result<Vec<String>>, arguments: Vec<OsString>) -> u8 {
    crate::base::options::spell_as_flags();
    let matches =
        Cli::command().get_matches_from([&"ninebench".into()].into_iter().chain(&arguments));
    let Cli { command, common } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(common.quiet);
    let threads = common.threads.map_or_else(crate::exec::cores, usize::from);
    let runtime = Runtime::with_threads(threads).with_listener(console.listener());
    let context = Context { runtime, console, json: common.json, program, arguments };
    let result = run(command, matches.subcommand().map_or(&matches, |own| own.1), &context);
    context.console.clear_progress();
    match result {
        _ if context.runtime.cancel.is_cancelled() => {
            match result {
                Err(error @ Error::Io { .. }) => context.console.error(&error),
                _ => context.console.note("interrupted"),
            }
            130
        }
        Ok(Done::Clean) => 0,
        Ok(Done::WithFindings) => 1,
        Err(error) => {
            context.console.error(&error);
            2
        }
    }
}

fn run(command: Command, matches: &ArgMatches, context: &Context) -> Result<Done> {
    signals::let_crashes_end();
    if !matches!(command, Command::PluginHost { .. }) {
        cancel_on_signal(context.runtime.cancel.clone())?;
    }
    match command {
        Command::Bench(args) => args.run(context),
        Command::Validate(args) => args.run(context),
        Command::Solve(args) => args.run(context),
        Command::Explain(args) => args.run(context),
        Command::Analyze(args) => args.run(context),
        Command::Convert(args) => args.run(context),
        Command::Score(args) => args.run(context),
        Command::Report(args) => args.run(context),
        Command::Replay(args) => args.run(context),
        Command::Compare(args) => args.run(context),
        Command::Dedupe(args) => args.run(matches, context),
        Command::Generate(args) => args.run(context),
        Command::Solvers(args) => args.run(context),
        Command::Completions(args) => args.run(context),
        Command::Man(args) => args.run(context),
        Command::PluginHost { plugin } => external::host(&plugin)
            .map(|()| Done::Clean)
            .map_err(|error| Error::io("plug-in", error)),
    }
}

fn cancel_on_signal(cancel: Cancel) -> Result<()> {
    let interrupt = move || {
        cancel.cancel();
        std::thread::spawn(|| {
            let interrupted = Instant::now();
            while interrupted.elapsed() < GRACE && !streams::is_stuck_for(STUCK) {}
            atomic_file::remove_unfinished();
            family::kill_all_then(|| std::process::exit(130));
        });
    };
    signals::handle(interrupt)
        .map_err(|error| Error::request(format!("cannot handle signals: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in Cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> =
                help.lines().filter(|line| line.starts_with("  ninebench ")).collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let words = shlex::split(example.split(['>', '|']).next().unwrap()).unwrap();
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}

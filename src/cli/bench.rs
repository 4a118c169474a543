//! `ninebench bench`

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::flags::{self, Budget, ExternalSolvers, GroupBy, SearchMode};
use super::input::InputFlags;
use super::{Context, Done};
use crate::base::error::{Error, Result};
use crate::input::Corpus;
use crate::jobs::bench::{self, Gate, Options, Run};
use crate::report::folder::NewRun;
use crate::report::{self, View};
use crate::solver::{Entry, Part};

const DEFAULT_SOLVERS: [&str; 4] = ["naive", "bitmask", "mrv", "propagate"];

/// Compare solvers, and save the histograms and a report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench bench
  ninebench bench puzzles.csv --solvers naive,bitmask --sample 1000
  ninebench bench --vary mrv,degree,lcv,forward --sample 50
  ninebench bench puzzles.csv --solvers propagate,sliced --throughput --repeats 5
  ninebench bench --solvers bitmask --exec 'mine=python3 solver.py' --timeout 2s
  ninebench bench --plugin old=./old.so:solve --plugin new=./new.so:solve --gate new")]
pub(super) struct Args {
    /// Files of puzzles, or - for standard input [default: the bundled datasets]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Built-in solvers, or parts joined as in mrv+forward, or `all`, or `none` [default:
    /// naive,bitmask,mrv,propagate]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    solvers: Option<Vec<String>>,
    /// Race every combination of these parts, and report what each is worth. The default
    /// --max-calls is then 300000
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = flags::one_of::<Part>(), conflicts_with = "gate")]
    vary: Vec<Part>,
    /// The solver that the others are compared with [default: naive if it runs, or else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    #[command(flatten)]
    search: SearchMode,
    #[command(flatten)]
    budget: Budget,
    /// Measure puzzles solved in a second, instead of timing each puzzle
    #[arg(long)]
    throughput: bool,
    /// Measure throughput at 1, 2, 4 and so on up to --threads
    #[arg(long)]
    scaling: bool,
    /// Time each solve N times, to show how much the times vary
    #[arg(long, value_name = "N", default_value = "1")]
    repeats: NonZeroU32,
    /// Solve N shuffled copies (isomorphs) of each puzzle in its place
    #[arg(long, value_name = "N")]
    shuffle: Option<NonZeroU32>,
    /// Time each dataset in N blocks, each with new processes for outside solvers [default: 16]
    #[arg(long, value_name = "N")]
    blocks: Option<NonZeroU32>,
    /// Let each solver practise for this long after every start; raise it for Java and the like [default: 3ms]
    #[arg(long, value_name = "TIME", value_parser = flags::duration)]
    warm_up: Option<Duration>,
    /// Also write puzzles.csv, with a row for each puzzle and solver
    #[arg(long)]
    per_puzzle: bool,
    /// What to call the run in its report and in a history, such as a commit
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    label: Option<String>,
    /// The folder for the run [default: results/TIME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run in that folder
    #[arg(long)]
    force: bool,
    /// Print a table and histograms for each dataset
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    group: GroupBy,
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    outside: ExternalSolvers,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
struct GateFlags {
    /// Race this solver against the baseline until it has passed or regressed (exit status 1), or
    /// else is inconclusive
    #[arg(long, value_name = "NAME", conflicts_with_all = ["scaling", "repeats", "shard", "blocks", "group_by"])]
    gate: Option<String>,
    /// The slowdown to tolerate, in percent
    #[arg(long, value_name = "PERCENT", default_value = "5%", value_parser = flags::percent, requires = "gate")]
    threshold: f64,
    /// The longest to race for
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = flags::duration, requires = "gate")]
    gate_time: Duration,
}

impl Args {
    fn entries(&self, context: &Context) -> Result<Vec<Entry>> {
        let outside = self.outside.entries(context)?;
        let names: Vec<String> = match (&self.solvers, &self.gate.gate) {
            (Some(names), _) => names.clone(),
            (None, None) if !self.vary.is_empty() => Vec::new(),
            (None, None) => DEFAULT_SOLVERS.map(String::from).into(),
            // A change is gated against its old version, if that is there, and not against `naive`.
            (None, Some(gated)) => {
                let has_rival = outside.iter().any(|entry| entry.name() != gated);
                let baseline = self.baseline.as_deref().or((!has_rival).then_some("naive"));
                let is_wanted = |name: &&str| {
                    Entry::named(name).is_ok() && outside.iter().all(|entry| entry.name() != *name)
                };
                let mut names: Vec<_> = baseline
                    .into_iter()
                    .chain([&**gated])
                    .filter(is_wanted)
                    .map(String::from)
                    .collect();
                names.dedup();
                names
            }
        };
        Ok([flags::built_in(&names)?, outside].concat())
    }

    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let corpus =
            if self.files.is_empty() { Corpus::bundled() } else { Corpus::files(&self.files) };
        if self.files.is_empty() {
            context.console.hide_layouts();
        }
        let corpus = self.input.apply(corpus)?;
        let solvers = self.entries(context)?;
        let GateFlags { gate, threshold, gate_time } = self.gate;
        let mut folder =
            NewRun::claim(self.out, self.force, &corpus, self.group.group_by.is_some())?;
        let options = Options {
            vary: self.vary,
            baseline: self.baseline,
            mode: self.search.mode,
            max_calls: self.budget.max_calls,
            timeout: self.budget.timeout,
            throughput: self.throughput,
            scaling: self.scaling,
            repeats: self.repeats,
            shuffle: self.shuffle,
            per_puzzle: self.per_puzzle.then(|| folder.path_for_rows()).transpose()?,
            blocks: self.blocks,
            warm_up: self.warm_up,
            group_by: self.group.group_by,
            label: self.label,
            gate: gate.map(|solver| Gate { solver, threshold, time: gate_time }),
            ..Options::new(solvers)
        };
        let run = Run {
            command: repeating_command(context),
            ..bench::run(&corpus, &options, &context.runtime)?
        };
        if run.datasets.is_empty() {
            return Err(Error::Interrupted);
        }
        let report_file = folder.save(&run, context.runtime.cancel.is_cancelled())?;
        show(&run, &View { is_verbose: self.verbose, ..View::default() }, &report_file, context)
    }
}

/// Prints a run that has been rendered, and where its report is.
pub(super) fn show(run: &Run, view: &View, report_file: &Path, context: &Context) -> Result<Done> {
    let console = &context.console;
    if context.json {
        console.show_json(run)?;
    } else {
        console.clear_progress();
        console.end_layouts();
        console.show(&report::summary(run, view, console.width()))?;
        console.note("");
    }
    console.note(&format!("Report: {}", report_file.display()));
    Ok(Done::findings(run.has_findings()))
}

/// This command without its destination, which a repeat must not overwrite.
fn repeating_command(context: &Context) -> Vec<String> {
    let mut words = context.arguments.iter().map(|word| word.to_string_lossy().into_owned());
    let mut command = vec!["ninebench".to_owned()];
    while let Some(word) = words.next() {
        if word == "--out" {
            words.next();
        } else if word != "--force" && !word.starts_with("--out=") {
            command.push(word);
        }
    }
    command
}

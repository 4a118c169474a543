//! `ninebench report`

use std::path::PathBuf;

use super::{Context, Done, bench};
use crate::base::error::{Error, Result};
use crate::report::{self, View, folder};
use crate::run::{History, Run};

/// Write the report of a saved run again, merge the shards of one run, or chart runs over time
///
/// This also writes the charts as SVG files and the histograms as .hgrm files.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench report results/reference
  ninebench report results/reference --baseline bitmask --head-to-head bitmask,mrv --out again
  ninebench report shard-1 shard-2 shard-3 --out merged
  ninebench report monday tuesday --history --out history")]
pub(super) struct Args {
    /// A run's folder, or its run.json; with --history, also a folder of runs
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// Work the speed-ups out again, against this solver
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// The two solvers to set against each other [default: those that finished the most puzzles soonest]
    #[arg(long, value_name = "A,B", value_parser = two_names)]
    head_to_head: Option<[String; 2]>,
    /// Give the tables and charts of this dataset alone; may be repeated
    #[arg(long, value_name = "NAME")]
    dataset: Vec<String>,
    /// Print a table and histograms for each dataset
    #[arg(long, short)]
    verbose: bool,
    /// Chart each solver's time and calls across the runs
    #[arg(long, conflicts_with_all = ["baseline", "head_to_head"])]
    history: bool,
    /// The folder to write [default: the run's own, or results/TIME for shards and a history]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run in that folder
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn run(mut self, context: &Context) -> Result<Done> {
        self.runs = self
            .runs
            .iter()
            .map(|path| crate::input::expanded(path))
            .collect::<Result<Vec<_>>>()?
            .concat();
        let view = View {
            datasets: self.dataset.clone(),
            rivals: self.head_to_head.clone(),
            is_verbose: self.verbose,
        };
        if self.history {
            return self.chart_history(&view, context);
        }
        let mut runs: Vec<Run> = self.runs.iter().map(Run::load).collect::<Result<_>>()?;
        if runs.iter().any(|run| run.settings.selection.shard.is_some()) {
            self.check_out_is_no_shard(&runs)?;
            runs = vec![Run::merge(runs)?];
        }
        for run in &mut runs {
            view.check(run)?;
            if let Some(baseline) = &self.baseline {
                run.set_baseline(baseline)?;
            }
        }
        // Whole runs are rendered one by one, into numbered folders if they are to share one.
        for (number, run) in (1_usize..).zip(&runs) {
            let own = |out: &PathBuf| {
                if runs.len() > 1 { out.join(number.to_string()) } else { out.clone() }
            };
            let report_file = folder::render(run, &view, self.out.as_ref().map(own), self.force)?;
            bench::show(run, &view, &report_file, context)?;
        }
        Ok(Done::findings(runs.iter().any(Run::has_findings)))
    }

    fn chart_history(self, view: &View, Context { console, json, .. }: &Context) -> Result<Done> {
        let runs =
            self.runs.iter().map(|path| folder::load_as_saved(path)).collect::<Result<Vec<_>>>()?;
        let history = History::of(runs.into_iter().flatten().collect());
        view.check_datasets(
            history.runs.iter().flat_map(|run| &run.datasets).map(|dataset| &*dataset.name),
        )?;
        let document = report::history(&history, view);
        let report_file = folder::save_history(&document, self.out, self.force)?;
        if *json {
            console.show_json(&report::history_json(&history))
        } else {
            console.show(&document)
        }?;
        console.note(&format!("History: {}", report_file.display()));
        Ok(Done::Clean)
    }

    fn check_out_is_no_shard(&self, shards: &[Run]) -> Result<()> {
        match &self.out {
            Some(out) if shards.len() > 1 && shards.iter().any(|shard| shard.lives_in(out)) => {
                let out = out.display();
                Err(Error::request(format!("{out} is one of the shards; choose another folder")))
            }
            _ => Ok(()),
        }
    }
}

fn two_names(text: &str) -> Result<[String; 2], &'static str> {
    let names = text.split_once(',').filter(|(a, b)| a != b);
    names
        .map(|(a, b)| [a, b].map(|name| name.trim().into()))
        .ok_or("name two solvers, as in bitmask,mrv")
}

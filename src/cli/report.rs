//! `ninebench report`

use std::path::PathBuf;

use super::{Context, Done, bench};
use crate::base::error::{Error, Result};
use crate::report::folder;
use crate::run::Run;

/// Render saved runs again, merging the shards of one run
///
/// This also writes the charts as SVG files and the histograms as .hgrm files.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench report results/reference
  ninebench report shard-1 shard-2 shard-3 --out merged")]
pub(super) struct Args {
    /// A run's folder, or its run.json
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The folder to write [default: the run's own, or results/TIME for merged shards]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run in that folder
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let mut runs: Vec<Run> = self.runs.iter().map(Run::load).collect::<Result<_>>()?;
        if runs.iter().any(|run| run.settings.selection.shard.is_some()) {
            self.check_out_is_no_shard(&runs)?;
            runs = vec![Run::merge(runs)?];
        }
        // Whole runs are rendered one by one, into numbered folders if they are to share one.
        for (number, run) in (1_usize..).zip(&runs) {
            let own = |out: &PathBuf| {
                if runs.len() > 1 { out.join(number.to_string()) } else { out.clone() }
            };
            let report_file = folder::render(run, self.out.as_ref().map(own), self.force)?;
            bench::show(run, &report_file, context)?;
        }
        Ok(Done::findings(runs.iter().any(Run::has_findings)))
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

//! `ninebench report`

use std::path::{Path, PathBuf};

use super::folder::{Folder, Rows};
use super::{Context, Done, bench};
use crate::error::{Error, Result};
use crate::record::{self, Run};
use crate::report::Files;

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

pub(super) fn load(paths: &[PathBuf]) -> Result<Vec<(String, Run)>> {
    paths.iter().map(|path| Ok((path.display().to_string(), Run::load(path)?))).collect()
}

/// The folder of a run that is stored under the usual name.
fn home(path: &Path) -> Option<&Path> {
    let parent = || path.parent().filter(|_| path.ends_with(record::FILE_NAME));
    let home = if path.is_dir() { Some(path) } else { parent() };
    home.map(|home| if home.as_os_str().is_empty() { Path::new(".") } else { home })
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let runs = load(&self.runs)?;
        if runs.iter().any(|(_, run)| run.settings.selection.shard.is_some()) {
            let is_a_shard = |out: &PathBuf| self.runs.iter().any(|path| is_same(home(path), out));
            if let Some(out) = self.out.as_ref().filter(|out| runs.len() > 1 && is_a_shard(out)) {
                return Err(Error::request(format!(
                    "{} is one of the shards; choose another folder",
                    out.display()
                )));
            }
            return self.render(&Run::merge(runs)?, None, self.out.clone(), context);
        }
        // Whole runs are rendered one by one, into numbered folders if they are to share one.
        let mut has_findings = false;
        for ((number, path), (_, run)) in (1..).zip(&self.runs).zip(&runs) {
            let out = self.out.as_ref().map(|out| {
                if runs.len() > 1 { out.join(u32::to_string(&number)) } else { out.clone() }
            });
            has_findings |=
                matches!(self.render(run, home(path), out, context)?, Done::WithFindings);
        }
        Ok(Done::findings(has_findings))
    }

    fn render(
        &self,
        run: &Run,
        home: Option<&Path>,
        out: Option<PathBuf>,
        context: &Context,
    ) -> Result<Done> {
        if let Some(home) = home.filter(|_| out.as_ref().is_none_or(|out| is_same(home, out))) {
            let folder = Folder::claim(Some(home.into()), true)?;
            folder.replace(run, Files { record: false, extras: true }, Rows::Keep)?;
            return bench::show(run, home, context);
        }
        // Rendering the same run into the same folder again replaces no earlier run.
        let is_repeat = out
            .as_ref()
            .and_then(|out| Run::load(out).ok())
            .is_some_and(|old| old.to_json() == run.to_json());
        let folder = Folder::claim(out, self.force || is_repeat)?;
        let rows = if is_repeat { Rows::Keep } else { Rows::Remove };
        folder.replace(run, Files { record: true, extras: true }, rows)?;
        bench::show(run, &folder.path, context)
    }
}

fn is_same(home: Option<&Path>, out: &Path) -> bool {
    home.is_some_and(|home| same_file::is_same_file(home, out).unwrap_or(false))
}

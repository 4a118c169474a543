//! What of a run a report shows in full. The rest is in its overview and its CSV files.

use crate::base::error::{Error, Result};
use crate::base::text::grouped;
use crate::run::{DatasetRecord, Run};
use crate::solver::unknown_solver;

/// A run with more datasets gets a section for none, unless they are asked for.
pub(in crate::report) const MOST_SECTIONS: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct View {
    /// The datasets to show in full, by their names or the ends of those.
    pub(crate) datasets: Vec<String>,
    /// The solvers to set head to head.
    pub(crate) rivals: Option<[String; 2]>,
    /// Whether the terminal, too, shows each dataset in full.
    pub(crate) is_verbose: bool,
}

impl View {
    pub(crate) fn check(&self, run: &Run) -> Result<()> {
        if let Some(name) = self.rivals.iter().flatten().find(|name| run.solver(name).is_none()) {
            return Err(Error::request(unknown_solver(
                name,
                run.solvers.iter().map(|solver| &*solver.name),
            )));
        }
        self.check_datasets(run.datasets.iter().map(|dataset| &*dataset.name))
    }

    pub(crate) fn check_datasets<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<()> {
        match self.datasets.iter().find(|wanted| !names.clone().any(|name| is_called(name, wanted)))
        {
            Some(wanted) => Err(Error::request(format!(
                "no dataset is called {wanted:?}; the run's CSV files have their names"
            ))),
            None => Ok(()),
        }
    }

    /// Whether a dataset among so many gets a section.
    pub(in crate::report) fn shows(&self, name: &str, datasets: usize) -> bool {
        match &self.datasets[..] {
            [] => datasets <= MOST_SECTIONS,
            wanted => wanted.iter().any(|wanted| is_called(name, wanted)),
        }
    }

    /// The datasets that get a section, each with its place in the run.
    pub(in crate::report) fn sections<'r>(&self, run: &'r Run) -> Vec<(usize, &'r DatasetRecord)> {
        let is_shown =
            |(_, dataset): &(usize, &DatasetRecord)| self.shows(&dataset.name, run.datasets.len());
        run.datasets.iter().enumerate().filter(is_shown).take(MOST_SECTIONS).collect()
    }

    /// Says how to see a dataset that has no section.
    pub(super) fn advice(&self, run: &Run) -> String {
        match run.datasets.len() {
            ..=MOST_SECTIONS => String::new(),
            count => format!(
                "With {} datasets, this is only an overview. The run's CSV files cover them all. For the tables \
                 and charts of one, run \"ninebench report FOLDER --dataset NAME\" on the run's folder.",
                grouped(count as u64)
            ),
        }
    }
}

fn is_called(name: &str, wanted: &str) -> bool {
    name.strip_suffix(wanted).is_some_and(|start| start.is_empty() || start.ends_with(['/', ':']))
}

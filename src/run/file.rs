//! Reading a saved record.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;

use super::{FORMAT, Outcome, Run};
use crate::base::error::{Error, Problem, Result};

/// A larger file is refused. The record of a thousand datasets is only a fraction of this.
const MAX_BYTES: u64 = 1 << 30;
/// A larger count means that the file is damaged. Sums of counts below it cannot overflow.
const MAX_COUNT: u64 = 1 << 48;

impl Run {
    /// Reads the file of a record, and checks its version and that its parts agree.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let refuse = |line, cause: String| Problem::Damaged.at(path.display(), line, cause);
        let damaged = |error: serde_json::Error| {
            let state = if error.is_eof() { "truncated" } else { "damaged, or no ninebench run" };
            refuse(Some(error.line().max(1) as u64), format!("the record is {state}: {error}"))
        };
        let open = || -> io::Result<_> {
            Ok(io::BufReader::new(crate::input::without_mark(File::open(path)?).take(MAX_BYTES)))
        };
        let unreadable = |error| Error::io(path.display(), error);

        let Version { format } =
            serde_json::from_reader(open().map_err(unreadable)?).map_err(damaged)?;
        if format != FORMAT {
            let cause = format!(
                "the run has format {format}, and this ninebench reads format {FORMAT}; upgrade ninebench"
            );
            return Err(Problem::Unsupported.at(path.display(), None, cause));
        }
        let mut run: Self =
            serde_json::from_reader(open().map_err(unreadable)?).map_err(damaged)?;
        run.check().map_err(|cause| refuse(None, format!("the record is damaged: {cause}")))?;
        run.update_claims();
        Ok(run)
    }

    /// Checks what JSON's own grammar cannot: that the parts of the record agree.
    fn check(&self) -> Result<(), String> {
        let names: HashSet<&str> = self.solvers.iter().map(|solver| solver.name.as_str()).collect();
        if self.machines.is_empty()
            || names.len() != self.solvers.len()
            || !names.contains(&*self.settings.baseline)
        {
            return Err("its machine, its solvers or its baseline is missing".into());
        }
        for dataset in &self.datasets {
            let fault = |what: &str| Err(format!("{}: {what}", dataset.name));
            if dataset.rows > MAX_COUNT
                || dataset.malformed.saturating_add(dataset.conflict) > dataset.rows
            {
                return fault("the counts of rows disagree");
            }
            let puzzles =
                dataset.puzzles().saturating_mul(self.settings.shuffle.unwrap_or(1).into());
            for tally in &dataset.results {
                let outcomes = tally.outcomes;
                if !names.contains(&*tally.solver) {
                    return fault("it has results of an unknown solver");
                }
                if Outcome::ALL.iter().any(|&outcome| outcomes.of(outcome) > MAX_COUNT)
                    || (outcomes.total() != puzzles && !self.partial)
                {
                    return fault("the outcomes do not add up to the puzzles");
                }
                let measured = [&tally.time_ns, &tally.calls];
                if measured.iter().any(|m| {
                    m.finished.count() > outcomes.finished()
                        || m.censored.count() > outcomes.censored()
                }) {
                    return fault("a histogram has more samples than there are puzzles");
                }
            }
        }
        Ok(())
    }
}

//! Joining the shards of a run.

use super::{EXAMPLES, Run, Settings};
use crate::corpus::Shard;
use crate::error::{Error, Result};
use crate::solver::Timing;

impl Run {
    /// Merges every shard of one run, each given with a name for messages.
    pub(crate) fn merge(mut parts: Vec<(String, Self)>) -> Result<Self> {
        let refuse = |message: String| Err(Error::request(message));
        let shard_of = |run: &Self| run.settings.selection.shard;
        if let Some((name, _)) = parts.iter().find(|(_, run)| shard_of(run).is_none()) {
            return refuse(format!(
                "{name} is a whole run, not a shard; to set runs side by side use `compare`"
            ));
        }
        // The shard that most others agree with is the reference, so the odd one out gets the blame.
        let allies =
            |run: &Self| parts.iter().filter(|other| run.difference(&other.1).is_none()).count();
        let Some((reference_name, reference)) =
            parts.iter().rev().max_by_key(|part| allies(&part.1))
        else {
            return refuse("there is no run to report".into());
        };
        for (name, run) in &parts {
            if run.partial {
                return refuse(format!("{name} was interrupted; run that shard again"));
            }
            if let Some(what) = reference.difference(run) {
                return refuse(format!(
                    "{name} is a shard of another run than {reference_name}: {what}"
                ));
            }
        }
        let count = shard_of(reference).map_or(1, |shard| shard.count);
        let number = |part: &(String, Self)| shard_of(&part.1).map_or(1, |shard| shard.number);
        parts.sort_by_key(number);
        if let Some([a, b]) = parts.windows(2).find(|pair| number(&pair[0]) == number(&pair[1])) {
            return refuse(format!("shard {}/{count} is repeated: {} and {}", number(a), a.0, b.0));
        }
        let missing = (1..=count).filter(|&wanted| parts.iter().all(|part| number(part) != wanted));
        let missing: Vec<String> =
            missing.take(20).map(|number| Shard { number, count }.into()).collect();
        if !missing.is_empty() {
            return refuse(format!("missing shard {}", missing.join(", ")));
        }

        let mut merged = parts.remove(0).1;
        parts.iter().for_each(|part| merged.absorb(&part.1));
        merged.settings.selection.shard = None;
        if let Some(at) = merged.command.iter().position(|word| word.starts_with("--shard")) {
            let length = if merged.command[at] == "--shard" { 2 } else { 1 };
            merged.command.drain(at..merged.command.len().min(at + length));
        }
        Ok(merged)
    }

    /// What keeps two shards from being of one run.
    fn difference(&self, other: &Self) -> Option<&'static str> {
        let shards = |run: &Self| run.settings.selection.shard.map(|shard| shard.count);
        let settings = |run: &Self| {
            let mut settings = Settings { threads: 0, ..run.settings.clone() };
            settings.selection.shard = None;
            settings
        };
        let puzzles = |run: &Self| {
            run.datasets.iter().map(|dataset| dataset.hash.clone()).collect::<Vec<_>>()
        };
        let has_throughput = !self.settings.latency
            || self.solvers.iter().any(|solver| solver.timing == Some(Timing::Batch));
        [
            (shards(self) != shards(other), "it is one of another number of shards"),
            (settings(self) != settings(other), "its settings differ"),
            (
                has_throughput && self.settings.threads != other.settings.threads,
                "its throughput is for another number of threads",
            ),
            (puzzles(self) != puzzles(other), "its puzzles differ"),
            (self.solvers != other.solvers, "its solvers differ"),
            (self.build.version != other.build.version, "another version of ninebench made it"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }

    fn absorb(&mut self, shard: &Self) {
        self.started = self.started.clone().min(shard.started.clone());
        self.elapsed_ns = self.elapsed_ns.saturating_add(shard.elapsed_ns);
        self.clock_ns = self.clock_ns.max(shard.clock_ns);
        self.pipe_ns = self.pipe_ns.max(shard.pipe_ns);
        self.settings.threads = self.settings.threads.max(shard.settings.threads);
        self.build.debug |= shard.build.debug;
        for machine in &shard.machines {
            if !self.machines.contains(machine) {
                self.machines.push(machine.clone());
            }
        }
        for (ours, theirs) in self.datasets.iter_mut().zip(&shard.datasets) {
            ours.rows += theirs.rows;
            ours.malformed += theirs.malformed;
            ours.conflict += theirs.conflict;
            ours.rejected.extend_from_slice(&theirs.rejected);
            ours.rejected.sort_by_key(|row| row.line);
            ours.rejected.truncate(EXAMPLES);
            ours.results
                .iter_mut()
                .zip(&theirs.results)
                .for_each(|(ours, theirs)| ours.merge(theirs));
            ours.pairs.iter_mut().zip(&theirs.pairs).for_each(|(ours, theirs)| ours.merge(theirs));
        }
    }
}

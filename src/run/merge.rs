//! Joining the shards of a run.

use super::{EXAMPLES, Run, Settings};
use crate::base::error::{Error, Result};
use crate::input::Shard;
use crate::solver::{Grade, Timing};
use crate::stats::Groups;

impl Run {
    /// Merges all the shards of one run, given in any order.
    ///
    /// # Errors
    /// If one is missing, repeated, interrupted or of another run.
    pub fn merge(mut shards: Vec<Self>) -> Result<Self> {
        Self::check_of_one_run(&shards).map_err(Error::Request)?;
        shards.sort_by_key(|run| run.shard().number);
        Self::check_each_once(&shards).map_err(Error::Request)?;

        let mut merged = Self { path: None, ..shards.remove(0) };
        shards.iter().for_each(|shard| merged.absorb(shard));
        merged.settings.selection.shard = None;
        merged.drop_flag("--shard");
        merged.update_claims();
        Ok(merged)
    }

    fn shard(&self) -> Shard {
        self.settings.selection.shard.unwrap_or(Shard { number: 1, count: 1 })
    }

    fn check_of_one_run(shards: &[Self]) -> Result<(), String> {
        if let Some(whole) = shards.iter().find(|run| run.settings.selection.shard.is_none()) {
            let name = whole.name();
            return Err(format!(
                "{name} is a whole run, not a shard; to set runs side by side use `compare`"
            ));
        }
        // The shard that most others agree with is the reference, so that the error names the odd
        // one.
        let allies =
            |run: &&Self| shards.iter().filter(|other| run.difference(other).is_none()).count();
        let reference =
            shards.iter().rev().max_by_key(allies).ok_or("there is no run to report")?;
        for run in shards {
            let name = run.name();
            if run.partial {
                return Err(format!("{name} was interrupted; run that shard again"));
            }
            if let Some(what) = reference.difference(run) {
                return Err(format!(
                    "{name} is a shard of another run than {}: {what}",
                    reference.name()
                ));
            }
        }
        Ok(())
    }

    /// Checks that no shard is repeated or missing. The list is sorted, and is not empty.
    fn check_each_once(shards: &[Self]) -> Result<(), String> {
        if let Some([a, b]) = shards.windows(2).find(|pair| pair[0].shard() == pair[1].shard()) {
            return Err(format!("shard {} is repeated: {} and {}", a.shard(), a.name(), b.name()));
        }
        let count = shards[0].shard().count;
        let all = (1..=count).map(|number| Shard { number, count });
        let missing = all.filter(|&wanted| shards.iter().all(|run| run.shard() != wanted));
        let missing: Vec<String> = missing.take(20).map(String::from).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(format!("missing shard {}", missing.join(", ")))
        }
    }

    /// Why two shards cannot belong to the same run, if they cannot.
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
            (self.difference_in_rules(other).is_some(), "its rules differ"),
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
        self.tick_ns = self.tick_ns.max(shard.tick_ns);
        self.unmeasured_waits = self.unmeasured_waits.max(shard.unmeasured_waits);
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
            ours.effects
                .iter_mut()
                .zip(&theirs.effects)
                .for_each(|(ours, theirs)| ours.merge(theirs));
            ours.groups = Groups::join([&ours.groups, &theirs.groups]);
            Grade::sort(&mut ours.groups);
            ours.shrink();
        }
    }
}

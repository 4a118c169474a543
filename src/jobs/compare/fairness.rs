//! Whether runs can be compared at all, and whether their times can.

use crate::base::error::{Error, Result};
use crate::run::Run;

pub(super) fn check_comparable(base: &[Run], new: &[Run]) -> Result<()> {
    let (Some(reference), Some(first)) = (base.first(), new.first()) else {
        return Err(Error::request("each side needs at least one run"));
    };
    let refuse = |run: &Run, reason: &str| {
        let (name, reference_name) = (run.name(), reference.name());
        Err(Error::request(format!("cannot compare {name} with {reference_name}: {reason}")))
    };
    for side in [base, new] {
        for (index, run) in side.iter().enumerate() {
            let odd_one_out = || odd_one_out(run, &side[..index]).map(String::from);
            if let Some(reason) = different_job(run, reference).or_else(odd_one_out) {
                return refuse(run, &reason);
            }
        }
    }
    if first.solvers.iter().all(|solver| reference.solver(&solver.name).is_none()) {
        return refuse(first, "they have no solver in common");
    }
    Ok(())
}

fn different_job(run: &Run, reference: &Run) -> Option<String> {
    let puzzles = |run: &Run| {
        let hashes: Vec<String> = run.datasets.iter().map(|dataset| dataset.hash.clone()).collect();
        let selection = run.settings.selection;
        (hashes, selection.shard, run.settings.shuffle.map(|copies| (copies, selection.seed)))
    };
    let [mode, reference_mode] = [run, reference].map(|run| run.settings.mode.name());
    if run.partial {
        Some("it was interrupted".into())
    } else if let Some(difference) = run.difference_in_rules(reference) {
        Some(difference)
    } else if puzzles(run) != puzzles(reference) {
        Some("they ran different puzzles".into())
    } else if mode != reference_mode {
        Some(format!("their modes differ: {mode} and {reference_mode}"))
    } else if run.settings.latency != reference.settings.latency {
        Some("their modes differ: only one timed single puzzles".into())
    } else {
        None
    }
}

/// Why a run cannot join the earlier ones of its side.
fn odd_one_out(run: &Run, earlier: &[Run]) -> Option<&'static str> {
    let set_up = |run: &Run| {
        let names: Vec<String> = run.solvers.iter().map(|solver| solver.name.clone()).collect();
        (names, run.settings.max_calls, run.settings.timeout_ns)
    };
    let is_same = |other: &Run| other.started == run.started && other.elapsed_ns == run.elapsed_ns;
    if set_up(run) != set_up(earlier.first()?) {
        Some("the runs of one side differ in solvers or budgets")
    } else if earlier.iter().any(is_same) {
        Some("one side has that run twice")
    } else {
        None
    }
}

pub(super) fn why_times_are_not_gated(base: &[Run], new: &[Run]) -> Option<&'static str> {
    let reference = &base[0];
    let runs = || base.iter().chain(new);
    let conditions = |Run { settings, .. }: &Run| {
        let budget = (settings.max_calls, settings.timeout_ns);
        (settings.threads, settings.repeats, settings.blocks, settings.warm_up_ns, budget)
    };
    let has_other_clock = |run: &Run| {
        run.solvers.iter().any(|solver| {
            reference.solver(&solver.name).is_some_and(|other| other.timing != solver.timing)
        })
    };
    if runs().any(|run| run.machines != reference.machines || run.machines.len() > 1) {
        Some("the runs come from different machines")
    } else if runs().any(|run| conditions(run) != conditions(reference) || has_other_clock(run)) {
        Some(
            "the runs differ in threads, repeats, blocks, warm-up, budgets or whose clock was used",
        )
    } else if base.len().min(new.len()) < 2 {
        Some(
            "one run a side cannot show the noise between processes; give twenty a side, taken in \
             turns, or race both versions with \"ninebench bench --gate\"",
        )
    } else {
        None
    }
}

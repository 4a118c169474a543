//! What could make a run mislead, and what to do about it.

use crate::record::{Run, Tally};
use crate::report::units::time;
use crate::solver::Timing;
use crate::text::counted;

/// A time is doubtful unless it is this many times the cost of taking it.
const RESOLUTION: u64 = 20;

pub(super) fn all(run: &Run) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |applies: bool, text: String| warnings.extend(applies.then_some(text));
    // Names each solver for which something holds, with the datasets where it does.
    let culprits = |holds: &dyn Fn(&Tally) -> bool| {
        let of_solver = |name: &String| {
            let datasets =
                run.datasets.iter().filter(|dataset| dataset.tally(name).is_some_and(holds));
            let datasets: Vec<&str> = datasets.map(|dataset| dataset.name.as_str()).collect();
            (!datasets.is_empty()).then(|| {
                if run.datasets.len() == 1 {
                    name.clone()
                } else {
                    format!("{name} ({})", datasets.join(", "))
                }
            })
        };
        let found: Vec<String> =
            run.solvers.iter().filter_map(|solver| of_solver(&solver.name)).collect();
        (!found.is_empty()).then(|| found.join(", "))
    };
    let is_shorter = |tally: &Tally, timing: fn(Timing) -> bool, cost: Option<u64>| {
        let median = tally.time_ns.quantile(0.5).zip(cost);
        let is_timed_so =
            run.solver(&tally.solver).and_then(|solver| solver.timing).is_some_and(timing);
        is_timed_so
            && median.is_some_and(|(median, cost)| median.value < cost.saturating_mul(RESOLUTION))
    };

    warn(run.partial, "This run was interrupted, and covers only the puzzles that were finished by then. Run it again, with --sample if it takes too long.".into());
    warn(
        run.build.debug || run.build.opt_level == "0",
        "This is a debug build, so its times mean little. Build with --release.".into(),
    );
    let cores = run.machines.iter().map(|machine| machine.cores).max().unwrap_or(1);
    warn(
        run.settings.threads > cores,
        format!(
            "{} threads shared {}, so times include waiting for a turn. Use --threads {cores}.",
            run.settings.threads,
            counted(cores as u64, "core")
        ),
    );
    warn(
        run.machines.len() > 1,
        format!(
            "The shards ran on {} different machines, so their times are mixed. Outcomes and calls are not affected.",
            run.machines.len()
        ),
    );
    if let Some(shard) = run.settings.selection.shard {
        warn(
            true,
            format!(
                "This is shard {shard} alone. Give all the shards to `ninebench report` to merge them."
            ),
        );
    }
    if let Some(who) = culprits(&|tally| tally.outcomes.wrong + tally.outcomes.crashed > 0) {
        warn(
            true,
            format!(
                "Wrong answers or crashes from {who}. Those puzzles are in no measurement. Try `ninebench solvers --check`."
            ),
        );
    }
    if let Some(who) = culprits(&|tally| tally.outcomes.censored() * 10 > tally.outcomes.total()) {
        warn(
            true,
            format!(
                "Over a tenth of the puzzles ran out of budget for {who}, so speed-ups leave out the hardest ones. Raise --max-calls or --timeout."
            ),
        );
    }
    if let Some(who) = culprits(&|tally| {
        is_shorter(
            tally,
            |timing| matches!(timing, Timing::Direct | Timing::Hosted),
            Some(run.clock_ns),
        )
    }) {
        warn(
            true,
            format!(
                "Solves are too short for the clock, which costs {}, for {who}. Use --throughput to time them.",
                time(run.clock_ns as f64)
            ),
        );
    }
    if let Some(who) =
        culprits(&|tally| is_shorter(tally, |timing| timing == Timing::RoundTrip, run.pipe_ns))
    {
        warn(
            true,
            format!(
                "The pipe's {} is a noticeable part of the times of {who}. Have the program report `ns=` itself.",
                time(run.pipe_ns.unwrap_or(0) as f64)
            ),
        );
    }
    if let Some(who) = culprits(&|tally| tally.unchecked > 0) {
        warn(
            true,
            format!(
                "Some claims of no solution or of uniqueness by {who} were too hard to check, and stand as given. Race a second built-in solver to check them."
            ),
        );
    }
    warnings
}

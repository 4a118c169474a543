//! What could make a run mislead, and what to do about it.

use crate::base::options::{MAX_CALLS, SAMPLE, THREADS, THROUGHPUT, TIMEOUT};
use crate::base::text::{counted, listed};
use crate::report::units::{time, without_common_folder};
use crate::run::{Doubt, ExternalFacts, Run, Tally};
use crate::solver::Timing;

/// A pipe is worth a warning unless the median time is so many times its cost.
const PIPE_RESOLUTION: u64 = 20;
/// Likewise for reading the clock, which unlike a pipe costs every solver the same.
const CLOCK_RESOLUTION: u64 = 5;
/// Solves that did not recur are worth a warning once they add up to more than any brief hiccup.
const LONGEST_HICCUP_NS: f64 = 1e7;
/// So many datasets are counted, and fewer are named.
const LISTED: usize = 7;

pub(super) fn all(run: &Run) -> Vec<String> {
    let about_solvers = about_solvers(run).into_iter().chain(about_outside_solvers(run));
    about_the_run(run).into_iter().chain(about_solvers).flatten().collect()
}

fn about_the_run(run: &Run) -> [Option<String>; 6] {
    let cores = run.machines.iter().map(|machine| machine.cores).max().unwrap_or(1);
    let (threads, machines) = (run.settings.threads, run.machines.len());
    [
        // A gate says for itself what it did not come to.
        (run.partial && run.gate.is_none()).then(|| {
            format!("This run was interrupted, and covers only the puzzles that were finished by then. \
             Run it again, with {SAMPLE} if it takes too long.")
        }),
        (!run.has_blocks()).then(|| {
            "This run was not timed in blocks, so its confidence intervals do not allow for changes in \
             the computer's speed, and a difference of a few percent may be only luck. Run it again \
             to get intervals that do."
                .into()
        }),
        (run.build.debug || run.build.opt_level == "0").then(|| {
            "This is a debug build, which is not optimised, so its times mean little. Build it with \"cargo build --release\".".into()
        }),
        (threads > cores).then(|| {
            format!(
                "{threads} threads shared {}, so they got in each other's way, and the times may be too long. \
                 Run it again with {}.",
                counted(cores as u64, "core"), THREADS.set_to(cores)
            )
        }),
        (machines > 1).then(|| {
            format!(
                "The shards ran on {machines} different machines, so their times are mixed. \
                 The counts of calls are not affected. For times that you can quote, use one machine."
            )
        }),
        run.settings.selection.shard.map(|shard| {
            format!("This is only shard {shard} of the puzzles. To merge the shards, give all their folders to \"ninebench report\".")
        }),
    ]
}

/// Names the solvers that are timed in one of those ways, and whose median time is under `ns`.
fn quicker_than(run: &Run, timings: &[Timing], ns: u64) -> Option<String> {
    culprits(run, |tally| {
        run.puzzle_times(tally).timing().is_some_and(|timing| timings.contains(&timing))
            && tally.time_ns.quantile(0.5).is_some_and(|median| median.value < ns)
    })
}

/// Names the solvers whose median time is under so many readings of the clock, or so many of its ticks.
pub(super) fn short_for_the_clock(run: &Run, readings: u64) -> Option<String> {
    quicker_than(
        run,
        &[Timing::Direct, Timing::Hosted],
        run.tick_ns.unwrap_or(run.clock_ns).saturating_mul(readings),
    )
}

fn about_solvers(run: &Run) -> [Option<String>; 8] {
    let pipe = run.pipe_ns.unwrap_or(0);
    let was_busy = |tally: &Tally| {
        let batches = tally.throughput.iter().map(|batches| run.batch_times(tally, batches));
        batches
            .chain([run.puzzle_times(tally)])
            .any(|times| times.doubt() == Some(Doubt::BusyMachine))
    };
    let has_long_outliers = |tally: &Tally| {
        let times = run.puzzle_times(tally);
        times.rate().doubt == Some(Doubt::Outliers) && times.outliers_ns() > LONGEST_HICCUP_NS
    };
    [
        culprits(run, was_busy).map(|who| {
            format!(
                "The machine was busy during this run, so the times of {who} may be too long. Close \
                 other programs and run it again."
            )
        }),
        culprits(run, has_long_outliers).map(|who| {
            format!(
                "A few puzzles make up much of the total time of {who}, and were far quicker when \
                 timed again. The solver may have stalled once, or the machine did. Run it again \
                 before you quote a total or a rate."
            )
        }),
        culprits(run, Tally::has_faults).map(|who| {
            let advice = match run.datasets.iter().all(|dataset| dataset.rules.is_classic()) {
                true => "To find the fault, try it with \"ninebench solvers --check\".",
                false => "These puzzles are a variant, so check that the solver knows their rules.",
            };
            format!("There were wrong answers or crashes from {who}. A solver with either is not ranked. {advice}")
        }),
        unfinished(run),
        short_for_the_clock(run, CLOCK_RESOLUTION).map(
            |who| {
                let limit = if run.tick_ns.is_some() { "The clock advances in steps of" } else { "Reading the clock takes" };
                format!(
                    "{limit} {}, which is a large part of the times of {who}. Run it again \
                 with {THROUGHPUT}, which times many puzzles together.",
                    time(run.tick_ns.unwrap_or(run.clock_ns) as f64)
                )
            },
        ),
        quicker_than(run, &[Timing::RoundTrip], pipe.saturating_mul(PIPE_RESOLUTION)).map(|who| {
            format!(
                "Passing a puzzle and its answer through the pipe takes {}, which is a noticeable part \
                 of the times of {who}. Have the program time itself, and add ns=TIME to each answer.",
                time(pipe as f64)
            )
        }),
        culprits(run, |tally| tally.throughput.iter().any(|rate| rate.has_retries)).map(|who| {
            format!(
                "Batches of {who} failed or fell silent and were run again in halves, so its rate \
                 is too low. If it prints only at the end, raise {TIMEOUT} to cover a whole batch."
            )
        }),
        culprits(run, |tally| tally.unchecked > 0).map(|who| {
            format!(
                "Some claims of no solution or of uniqueness by {who} were too hard to check, and \
                 stand as given. Race a second built-in solver to check them."
            )
        }),
    ]
}

/// Warns of the solvers that left over a tenth of some dataset unfinished.
fn unfinished(run: &Run) -> Option<String> {
    let is_affected = |tally: &Tally| tally.outcomes.censored() * 10 > tally.outcomes.total();
    let who = culprits(run, is_affected)?;
    let all = run.datasets.iter().flat_map(|dataset| &dataset.results);
    let outcomes = || all.clone().filter(|tally| is_affected(tally)).map(|tally| tally.outcomes);
    let calls = run.settings.max_calls.filter(|_| outcomes().any(|own| own.gave_up > 0));
    let limits = [
        calls.map(|calls| {
            (
                format!("the limit of {}", counted(calls, "call")),
                MAX_CALLS.set_to(calls.saturating_mul(10)),
            )
        }),
        outcomes()
            .any(|own| own.timeout > 0)
            .then(|| ("the time limit".into(), format!("a longer {TIMEOUT}"))),
    ];
    let (limits, remedies): (Vec<String>, Vec<String>) = limits.into_iter().flatten().unzip();
    let worst = outcomes().map(|own| (100 * own.censored()).div_ceil(own.total())).max()?;
    Some(format!(
        "Up to {worst}% of the puzzles were left unfinished by {who}, at {}. Their true times are longer \
         than those shown. To let more finish, run it again with {}.",
        limits.join(" or "),
        listed(remedies)
    ))
}

fn about_outside_solvers(run: &Run) -> [Option<String>; 5] {
    let seen = |holds: fn(&ExternalFacts) -> bool| {
        culprits(run, |tally| tally.outside.as_ref().is_some_and(holds))
    };
    [
        seen(|outside| outside.impossible_ns > 0).map(|who| {
            format!(
                "A time (ns=) reported by {who} is longer than ninebench waited for the answer, so its clock is wrong or too \
                 coarse. Report nanoseconds of wall time for that one solve."
            )
        }),
        culprits(run, |tally| run.reports_no_time(tally)).map(|who| {
            format!("Every time (ns=) reported by {who} is zero. Use a finer clock, or leave ns= out.")
        }),
        seen(|outside| outside.irregular_ns > 0).map(|who| {
            format!(
                "Only some answers from {who} report a time (ns=), so the others were timed from outside. \
                 Give it in every answer or in none."
            )
        }),
        seen(|outside| outside.wrapped_calls > 0).map(|who| {
            format!(
                "Counts of guesses from {who} have wrapped around. They are left out, so its calls \
                 cover only the other puzzles. Count in 64 bits."
            )
        }),
        seen(|outside| outside.has_stray_output).map(|who| {
            format!(
                "More lines than puzzles came from {who}, and it was started again. Print one line \
                 for each puzzle, and logs on standard error."
            )
        }),
    ]
}

/// Names each solver for which something holds, with the datasets where it does.
fn culprits(run: &Run, holds: impl Fn(&Tally) -> bool) -> Option<String> {
    let names = without_common_folder(run.datasets.iter().map(|dataset| &*dataset.name));
    let of_solver = |name: &String| {
        let named = run.datasets.iter().zip(&names);
        let datasets = named.filter(|(dataset, _)| dataset.tally(name).is_some_and(&holds));
        let datasets: Vec<&str> = datasets.map(|(_, name)| *name).collect();
        match (datasets.len(), run.datasets.len()) {
            (0, _) => None,
            (_, 1) => Some(name.clone()),
            (count @ LISTED.., _) => {
                Some(format!("{name} (on {})", counted(count as u64, "dataset")))
            }
            _ => Some(format!("{name} (on {})", listed(datasets))),
        }
    };
    let found: Vec<String> =
        run.solvers.iter().filter_map(|solver| of_solver(&solver.name)).collect();
    (!found.is_empty()).then(|| listed(found))
}

//! How far one solver's times on one dataset can be trusted, and the figures that rest on them alone.

use super::overhead::OverheadShare;
use super::{Bound, Claim, Doubt, Objection};
use crate::run::{Run, Tally, Throughput, Waits};
use crate::solver::{Entry, Timing};
use crate::stats::{Censored, Histogram, Quantile};

/// Time that is not the solver's own puts a figure in doubt once it is this share of the total.
const TOLERATED_SHARE: f64 = 0.05;
/// Shorter interruptions, such as the system's timer, are so frequent that they slow all solvers
/// equally.
const SHORTEST_OUTLIER_NS: u64 = 500_000;

/// One solver's times on one dataset: those of single puzzles, or those of whole batches.
#[derive(Clone, Copy)]
pub(crate) struct Times<'a> {
    run: &'a Run,
    pub(crate) tally: &'a Tally,
    /// `None` for the times of single puzzles.
    pub(crate) throughput: Option<&'a Throughput>,
}

/// Puzzles a second.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    /// The rate as measured, even after crashes. Files and the library give it beside the `doubt`.
    pub(crate) measured: Option<f64>,
    /// `None` if it must not be shown.
    pub(crate) claim: Option<Claim>,
    pub(crate) doubt: Option<Doubt>,
    pub(crate) threads: usize,
}

impl Run {
    pub(crate) fn puzzle_times<'a>(&'a self, tally: &'a Tally) -> Times<'a> {
        Times { run: self, tally, throughput: None }
    }

    pub(crate) fn batch_times<'a>(
        &'a self,
        tally: &'a Tally,
        throughput: &'a Throughput,
    ) -> Times<'a> {
        Times { run: self, tally, throughput: Some(throughput) }
    }

    /// The times that give a solver's rate: its batches on the most threads, if it has any.
    pub(crate) fn times_for_rate<'a>(&'a self, tally: &'a Tally) -> Times<'a> {
        Times { run: self, tally, throughput: tally.throughput.last() }
    }

    /// The times of single puzzles if the solver has any, or else those of its batches.
    pub(crate) fn finest_times<'a>(&'a self, tally: &'a Tally) -> Times<'a> {
        let throughput = tally.throughput.last().filter(|_| tally.time_ns.count() == 0);
        Times { run: self, tally, throughput }
    }

    /// Whether a solver reports its own time, and always as zero.
    pub(crate) fn reports_no_time(&self, tally: &Tally) -> bool {
        let times = self.finest_times(tally);
        let is_zero = match times.throughput {
            Some(throughput) => throughput.total_ns() == 0.0,
            None => tally.time_ns.finished.max() == Some(0),
        };
        is_zero && times.is_self_reported()
    }
}

impl<'a> Times<'a> {
    /// What is wrong with the times as a whole. Unfinished puzzles are not counted here, since
    /// whether they matter depends on the figure.
    pub(crate) fn doubt(self) -> Option<Doubt> {
        let outcomes = self.tally.outcomes;
        let doubts = [
            (outcomes.wrong > 0, Doubt::WrongAnswers),
            (outcomes.crashed > 0, Doubt::Crashed),
            (self.has_false_clock(), Doubt::FalseClock),
            (self.throughput.is_some_and(|batches| batches.has_retries), Doubt::RetriedBatches),
            (self.waiting_share() > 0.0, Doubt::BusyMachine),
        ];
        doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt))
    }

    /// The doubt about a chart of all the times. There, unfinished puzzles look quicker than they
    /// are.
    pub(crate) fn doubt_about_spread(self) -> Option<Doubt> {
        self.doubt().or((self.tally.outcomes.censored() > 0).then_some(Doubt::Unfinished))
    }

    /// The most serious doubt about any of these sets of times.
    pub(crate) fn objection_to(all: impl IntoIterator<Item = Self>) -> Option<Objection<'a>> {
        let objections = all.into_iter().filter_map(|times| Some(times.objection(times.doubt()?)));
        objections.min_by_key(|objection| objection.doubt)
    }

    pub(crate) fn objection(self, doubt: Doubt) -> Objection<'a> {
        Objection { doubt, solver: &self.tally.solver }
    }

    /// Without a throughput, this is the puzzles over their summed times: the rate of one thread.
    pub(crate) fn rate(self) -> Rate {
        let (solves, threads) = match self.throughput {
            Some(batches) => {
                (batches.puzzles as f64 * batches.repeat_ns.len() as f64, batches.threads)
            }
            None => (self.tally.time_ns.count() as f64, 1),
        };
        let measured = (self.total_ns() > 0.0).then(|| solves * 1e9 / self.total_ns());
        let is_bound = self.tally.outcomes.censored() > 0;
        let doubt = self.doubt_about_spread().or(self.has_outliers().then_some(Doubt::Outliers));
        let claim = measured.filter(|_| !doubt.is_some_and(Doubt::is_fault)).map(|value| Claim {
            value,
            bound: is_bound.then_some(Bound::AtMost),
            is_doubtful: doubt.is_some_and(|doubt| doubt != Doubt::Unfinished),
        });
        Rate { measured, claim, doubt, threads }
    }

    /// A quantile of the time of a puzzle: 0.5 for the median.
    pub(crate) fn quantile(self, q: f64) -> Option<Claim> {
        Self::quantile_of(&self.tally.time_ns, q, [self])
    }

    /// A quantile of a histogram that holds some or all of the samples of those times.
    pub(crate) fn quantile_of(
        ns: &Censored,
        q: f64,
        sources: impl IntoIterator<Item = Self>,
    ) -> Option<Claim> {
        let Quantile { value, is_lower_bound } = ns.quantile(q)?;
        let is_doubtful = Self::objection_to(sources).is_some();
        let bound = is_lower_bound.then_some(Bound::AtLeast);
        Some(Claim { value: value as f64, bound, is_doubtful })
    }

    /// The mean of a histogram that holds some or all of these times.
    pub(crate) fn mean_of(self, ns: &Censored) -> Option<Claim> {
        let bound = (ns.censored.count() > 0).then_some(Bound::AtLeast);
        let is_doubtful = self.doubt().is_some() || self.has_outliers();
        let value = ns.sum() as f64 / ns.count() as f64;
        (ns.count() > 0).then_some(Claim { value, bound, is_doubtful })
    }

    /// Any other figure that is worked out from these times.
    pub(crate) fn figure(self, value: f64) -> Claim {
        Claim { value, bound: None, is_doubtful: self.doubt().is_some() }
    }

    pub(crate) fn total_ns(self) -> f64 {
        self.throughput.map_or(self.tally.time_ns.sum() as f64, Throughput::total_ns)
    }

    pub(crate) fn waits(self) -> Waits {
        self.throughput.map_or(self.tally.waits, |batches| batches.waits)
    }

    /// The share of the total that may be waiting for a core, or 0 if it is too small to matter.
    pub(super) fn waiting_share(self) -> f64 {
        let share = self.waits().remaining_ns as f64 / self.total_ns().max(1.0);
        if share > TOLERATED_SHARE { share.min(1.0) } else { 0.0 }
    }

    /// Whether a few disturbed solves distort the total, and so any mean or rate.
    pub(super) fn has_outliers(self) -> bool {
        self.outliers_ns() > TOLERATED_SHARE * self.total_ns()
    }

    /// The time of the long solves that took under half as long when they were timed again.
    pub(crate) fn outliers_ns(self) -> f64 {
        let outliers = self.tally.interrupted_ns.iter().filter(|_| self.throughput.is_none());
        let long = outliers
            .flat_map(Histogram::buckets)
            .filter(|bucket| bucket.low >= SHORTEST_OUTLIER_NS);
        long.map(|bucket| bucket.low as f64 * bucket.count as f64).sum()
    }

    pub(crate) fn timing(self) -> Option<Timing> {
        self.run.solver(&self.tally.solver)?.timing
    }

    pub(crate) fn is_self_reported(self) -> bool {
        self.timing() == Some(Timing::SelfReported)
    }

    fn has_false_clock(self) -> bool {
        let outside = self.tally.outside.as_ref();
        let was_caught =
            outside.is_some_and(|seen| seen.impossible_ns > 0 || seen.irregular_ns > 0);
        (was_caught && self.is_self_reported()) || self.run.reports_no_time(self.tally)
    }

    /// How much of the times may be a pipe or start-up. For single puzzles, that is in a typical one.
    pub(crate) fn overhead(self) -> OverheadShare {
        let timing = self.timing();
        let Some(batches) = self.throughput else {
            let pipe = self.run.pipe_ns.unwrap_or(0) as f64;
            let typical = match self.tally.time_ns.censored.min() {
                Some(least) if self.tally.log_ns.count == 0 => least as f64,
                _ => self.tally.log_ns.mean.exp(),
            };
            return OverheadShare::new(timing, pipe, typical);
        };
        match batches.overhead_ns {
            Some(overhead) => OverheadShare::new(timing, overhead as f64, batches.total_ns()),
            None => OverheadShare::unknown(timing, Entry::is_built_in_name(&self.tally.solver)),
        }
    }
}

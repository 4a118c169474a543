//! How many times as fast one solver is as another, and whether the run can tell.

use super::overhead::OverheadShare;
use super::{Bound, Claim, Doubt, Objection, Times};
use crate::base::options::REPEATS;
use crate::run::{DatasetRecord, Pair, Run, Tally, log_ratio};
use crate::stats::{Blocks, Interval, Moments};

/// The chance that the truth lies beyond one end of a 95% confidence interval.
const TAIL: f64 = 0.025;
/// With fewer rows than this, no confidence interval is given. A row's isomorphs count as one.
pub(super) const FEWEST_PUZZLES: u64 = 5;

/// A solver compared with a baseline on one dataset. Every output shows this same figure.
pub(crate) struct SpeedUp<'a> {
    /// The baseline's times, and then the solver's.
    pub(crate) times: [Times<'a>; 2],
    pub(crate) basis: Basis,
    /// The geometric mean of the ratios of their times, over the rows that both finished. It has a
    /// 95% interval exactly when there is no `objection`. Files and the library give it beside the
    /// doubt.
    pub(crate) measured: Option<Interval>,
    /// What to show people. `None` if the two cannot be ranked.
    pub(crate) claim: Option<Claim>,
    pub(crate) objection: Option<Objection<'a>>,
}

/// Which times were compared: those of single puzzles, or throughputs.
pub(crate) enum Basis {
    Puzzles(Box<Pair>),
    /// Throughputs, on enough blocks to show the effect of the choice of puzzles.
    Blocks,
    /// Throughputs, with only the repeats to show their spread.
    Repeats,
}

impl Run {
    /// Compares single puzzles if both solvers have such times, and otherwise their throughputs. It
    /// is `None` unless the names are those of two different solvers that were both given puzzles.
    pub(crate) fn speed_up<'a>(
        &'a self,
        dataset: &'a DatasetRecord,
        baseline: &str,
        solver: &str,
    ) -> Option<SpeedUp<'a>> {
        let both = [dataset.tally(baseline)?, dataset.tally(solver)?];
        if baseline == solver || both.iter().any(|tally| tally.outcomes.total() == 0) {
            return None;
        }
        let Some(pair) = dataset.pair(baseline, solver) else {
            return self.speed_up_by_throughput(both);
        };
        let ratio = ratio_by_puzzles(pair.log_time_ratio, pair.blocks.as_ref());
        let (bounded, finished_alone) = match &pair.with_unfinished {
            Some(all) => (
                ratio_by_puzzles(all.log_time_ratio, Some(&all.blocks)),
                all.finished_alone.map(|count| count > 0),
            ),
            None if both[0].finished_the_same_as(both[1]) => (None, [false; 2]),
            None => bound_from_histograms(both, ratio),
        };
        let times = both.map(|tally| self.puzzle_times(tally));
        let found = SpeedUp::unweighed(times, Basis::Puzzles(pair.into()), ratio);
        Some(match finished_alone {
            [false, false] => found.weighed(),
            _ => found.weighed_as_bound(bounded, finished_alone),
        })
    }

    /// The baseline comes first.
    pub(super) fn speed_up_by_throughput<'a>(
        &'a self,
        both: [&'a Tally; 2],
    ) -> Option<SpeedUp<'a>> {
        let times = both.map(|tally| self.times_for_rate(tally));
        let [theirs, ours] = [times[0].throughput?, times[1].throughput?];
        let repeats = theirs.repeat_ns.iter().zip(&ours.repeat_ns);
        let logs: Moments = repeats.map(|(&a, &b)| log_ratio(a, b)).collect();
        let (basis, margin) = match theirs.blocks.as_ref().zip(ours.blocks.as_ref()) {
            None => (Basis::Repeats, logs.margin(TAIL)),
            Some((theirs, ours)) => {
                let by_repeats = logs.margin(TAIL).filter(|_| logs.count > 2);
                match theirs.over(ours).log_margin(TAIL) {
                    Some(by_blocks) => {
                        (Basis::Blocks, Some(by_blocks.max(by_repeats.unwrap_or(0.0))))
                    }
                    None => (Basis::Repeats, by_repeats),
                }
            }
        };
        let ratio = (logs.count > 0).then(|| Interval::around(logs.mean, margin).exp());
        // A batch has one time for all its puzzles, so an unfinished one cannot be left out of it.
        let is_whole = both.map(|tally| tally.outcomes.finished() == tally.outcomes.total());
        let is_fair = is_whole == [true; 2] && !theirs.has_retries && !ours.has_retries;
        let found = SpeedUp::unweighed(times, basis, ratio.filter(|_| is_fair));
        Some(match is_whole {
            [true, true] => found.weighed(),
            _ => found.weighed_as_bound(ratio, [!is_whole[1], !is_whole[0]]),
        })
    }

    /// Whether it was timed in blocks, so that its intervals cover the machine's noise.
    pub(crate) fn has_blocks(&self) -> bool {
        self.settings.warm_up_ns.is_some()
    }
}

/// The geometric mean of some ratios of time, given their logarithms.
pub(super) fn ratio_by_puzzles(logs: Moments, blocks: Option<&Blocks>) -> Option<Interval> {
    let margin = match blocks {
        None => logs.margin(TAIL),
        Some(_) if logs.count < FEWEST_PUZZLES => None,
        // Both margins cover the choice of puzzles, but only the blocks' covers the machine's
        // noise. That one rests on few values, so it is not allowed to be the narrower.
        Some(blocks) => blocks.margin(TAIL).zip(logs.margin(TAIL)).map(|(a, b)| a.max(b)),
    };
    (logs.count > 0).then(|| Interval::around(logs.mean, margin).exp())
}

/// A bound on the ratio, for a run that was saved without [`Pair::with_unfinished`]. A puzzle that
/// only one solver finished gets the least ratio that it could have: the other's shortest
/// unfinished time, divided by this one's longest time. Also returns whether each finished some
/// puzzle alone.
fn bound_from_histograms(
    both: [&Tally; 2],
    ratio: Option<Interval>,
) -> (Option<Interval>, [bool; 2]) {
    let alone = [0, 1].map(|side| Tally::finished_alone(&[both[side]], &[both[1 - side]]));
    let ahead = usize::from(alone[1] > 0);
    let times = [0, 1].map(|side| match &both[side].time_ns {
        times if side == ahead => times.finished.max(),
        times => times.censored.min(),
    });
    let share = alone[ahead] as f64 / both[ahead].outcomes.finished().max(1) as f64;
    let bounded = ratio.zip(times[0].zip(times[1])).map(|(ratio, (theirs, ours))| {
        let blend = |end: f64| ((1.0 - share) * end.ln() + share * log_ratio(theirs, ours)).exp();
        Interval { range: ratio.range.map(|(low, high)| (blend(low), blend(high))), ..ratio }
    });
    // If the record cannot show which puzzles differ, it may be either solver's.
    (bounded, if alone == [0, 0] { [true; 2] } else { alone.map(|count| count > 0) })
}

impl<'a> SpeedUp<'a> {
    fn unweighed(times: [Times<'a>; 2], basis: Basis, ratio: Option<Interval>) -> Self {
        let objection = Times::objection_to(times);
        let is_wrong = objection.is_some_and(|objection| objection.doubt == Doubt::WrongAnswers);
        Self { times, basis, measured: ratio.filter(|_| !is_wrong), claim: None, objection }
    }

    /// Decides what may be claimed about two solvers that finished the same puzzles.
    fn weighed(self) -> Self {
        let Some(ratio) = self.measured.filter(|_| !self.doubt().is_some_and(Doubt::is_fault))
        else {
            return self.in_doubt(0, Doubt::Unfinished);
        };
        let claim = |is_doubtful| Some(Claim { value: ratio.estimate, bound: None, is_doubtful });
        let slower = usize::from(ratio.estimate < 1.0);
        let range = ratio.range.unwrap_or((ratio.estimate, ratio.estimate));
        let is_clear = |(low, high)| low > 1.0 || high < 1.0;
        let is_reversible = is_clear(range) && !is_clear(self.allowing_for_overhead(range));
        let overhead = self.times[slower].overhead().cause.filter(|_| is_reversible);
        let too_little = ratio.range.is_none().then_some(Doubt::TooLittleData);
        match self.doubt().or(overhead.map(Doubt::from)).or(too_little) {
            Some(doubt) => Self { claim: claim(true), ..self.in_doubt(slower, doubt) },
            None => Self { claim: claim(false), ..self },
        }
    }

    /// Decides what may be claimed if a solver finished puzzles that the other did not. `ratio`
    /// counts such a puzzle with the time that it had taken when it was stopped. Its true time is
    /// longer, so only one end of the interval holds, and neither does if both solvers have such
    /// puzzles.
    fn weighed_as_bound(self, ratio: Option<Interval>, finished_alone: [bool; 2]) -> Self {
        let range = ratio.and_then(|ratio| ratio.range).filter(|_| self.objection.is_none());
        let bound = |value, bound| Some(Claim { value, bound: Some(bound), is_doubtful: false });
        let claim = match (range.map(|range| self.allowing_for_overhead(range)), finished_alone) {
            (Some((low, _)), [false, true]) if low > 1.0 => bound(low, Bound::AtLeast),
            (Some((_, high)), [true, false]) if high < 1.0 => bound(high, Bound::AtMost),
            _ => None,
        };
        let [theirs, ours] = self.times.map(|times| times.tally.outcomes.finished());
        Self { claim, ..self.in_doubt(usize::from(ours < theirs), Doubt::Unfinished) }
    }

    /// Removes the interval, and records a doubt about one side unless there is a doubt already.
    fn in_doubt(self, side: usize, doubt: Doubt) -> Self {
        let objection = self.objection.or(Some(self.times[side].objection(doubt)));
        let measured = self.measured.map(|ratio| Interval { range: None, ..ratio });
        Self { measured, objection, ..self }
    }

    fn allowing_for_overhead(&self, range: (f64, f64)) -> (f64, f64) {
        OverheadShare::widen(self.times.map(Times::overhead), range)
    }

    pub(crate) fn doubt(&self) -> Option<Doubt> {
        self.objection.map(|objection| objection.doubt)
    }

    /// The 95% interval.
    pub(crate) fn range(&self) -> Option<(f64, f64)> {
        self.measured?.range
    }

    pub(crate) fn bound(&self, bound: Bound) -> Option<f64> {
        self.claim?.as_bound(bound)
    }

    /// Whether the run shows that the solver is faster than the baseline.
    pub(crate) fn is_faster(&self) -> bool {
        self.bound(Bound::AtLeast).is_some() || self.range().is_some_and(|(low, _)| low > 1.0)
    }

    pub(crate) fn is_slower(&self) -> bool {
        self.bound(Bound::AtMost).is_some() || self.range().is_some_and(|(_, high)| high < 1.0)
    }

    pub(crate) fn pair(&self) -> Option<&Pair> {
        match &self.basis {
            Basis::Puzzles(pair) => Some(pair),
            Basis::Blocks | Basis::Repeats => None,
        }
    }

    /// The ratio of their total times on the same rows. It shares any doubt about the speed-up, and
    /// unlike that is also distorted by outliers.
    pub(crate) fn in_total_time(&self) -> Option<Claim> {
        let claim = self.alongside(self.pair()?.total_ratio())?;
        let is_doubtful = claim.is_doubtful || self.times.into_iter().any(Times::has_outliers);
        Some(Claim { is_doubtful, ..claim })
    }

    /// A ratio of calls on the same rows. It shares any doubt about the speed-up.
    pub(crate) fn alongside(&self, value: f64) -> Option<Claim> {
        self.claim.filter(|claim| claim.bound.is_none()).map(|claim| Claim { value, ..claim })
    }

    /// How many times fewer calls it made where both finished, if both count calls in the same way.
    pub(crate) fn fewer_calls(&self, run: &Run) -> Option<f64> {
        let pair =
            self.pair().filter(|pair| run.calls_compare(&pair.solvers[0], &pair.solvers[1]))?;
        (pair.log_calls_ratio.count > 0).then(|| pair.log_calls_ratio.mean.exp())
    }

    /// Advice on how to get a confidence interval, if all that is lacking is more data.
    pub(crate) fn data_needed(&self) -> Option<String> {
        (self.doubt() == Some(Doubt::TooLittleData)).then(|| match self.basis {
            Basis::Puzzles(_) => format!("A confidence interval needs at least {FEWEST_PUZZLES} puzzles, timed in at least 3 blocks."),
            Basis::Blocks | Basis::Repeats => format!("A confidence interval needs more timings, so add {}.", REPEATS.set_to(5)),
        })
    }
}

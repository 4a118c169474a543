//! What each part of a solver is worth, and whether that depends on another part.

use super::speed_up::{FEWEST_PUZZLES, ratio_by_puzzles};
use super::{Bound, Claim, Doubt, Times};
use crate::run::{Condition, DatasetRecord, Effect, Run};
use crate::solver::Part;
use crate::stats::Interval;

/// A part depends on another if its saving in calls is surely this many times as large with that
/// other as without it, or the reverse. With enough puzzles, any trifle would be statistically clear.
const NOTABLE_DEPENDENCE: f64 = 1.2;

/// What a part saves, overall or under one condition.
#[derive(Clone, Copy)]
pub(crate) struct Worth {
    pub(crate) part: Part,
    pub(crate) when: Option<Condition>,
    /// The puzzles that it rests on: those that at least one solver of some pair finished.
    pub(crate) puzzles: u64,
    pub(crate) calls: Saving,
    pub(crate) time: Saving,
}

/// The cost without a part, divided by the cost with it. Below 1, the part does harm.
#[derive(Clone, Copy)]
pub(crate) struct Saving {
    pub(crate) claim: Claim,
    /// The 95% interval. It is there exactly when there is no `doubt`.
    pub(crate) range: Option<(f64, f64)>,
    pub(crate) doubt: Option<Doubt>,
}

/// A part's worth without some other part, and then with it.
pub(crate) struct Interaction {
    pub(crate) other: Part,
    pub(crate) sides: [Worth; 2],
    /// Whether the run shows that the two differ.
    pub(crate) is_clear: bool,
}

impl Run {
    /// The worth of each part under each condition, over all the puzzles of those datasets.
    pub(crate) fn worths(&self, datasets: &[DatasetRecord]) -> Vec<Worth> {
        let varied = self.settings.varied();
        let weigh = |mut effect: Effect| {
            let key = (effect.part, effect.when);
            let all = datasets.iter().flat_map(|dataset| &dataset.effects);
            all.filter(|other| (other.part, other.when) == key)
                .for_each(|other| effect.merge(other));
            let names = effect.pairs(varied).concat();
            let tallies = datasets
                .iter()
                .flat_map(|dataset| names.iter().filter_map(|name| dataset.tally(name)));
            let doubt = Times::objection_to(tallies.map(|tally| self.puzzle_times(tally)))
                .map(|objection| objection.doubt);
            // Counters have no noise, so only the choice of puzzles makes them uncertain.
            let calls = ratio_by_puzzles(effect.log_calls_ratio, None)?;
            let time = ratio_by_puzzles(effect.log_time_ratio, Some(&effect.blocks))?;
            Some(Worth {
                part: effect.part,
                when: effect.when,
                puzzles: effect.log_calls_ratio.count,
                calls: Saving::weighed(calls, &effect, doubt.filter(|doubt| doubt.is_fault())),
                time: Saving::weighed(time, &effect, doubt),
            })
        };
        Effect::all(varied).into_iter().filter_map(weigh).collect()
    }
}

impl Saving {
    /// A search that gave up would have cost more. If only one side ever did, one end of the interval
    /// still holds, as for a speed-up.
    fn weighed(ratio: Interval, effect: &Effect, doubt: Option<Doubt>) -> Self {
        let range = ratio.range.filter(|_| effect.log_calls_ratio.count >= FEWEST_PUZZLES);
        let finished_alone = effect.finished_alone.map(|count| count > 0);
        let (value, bound) = match (range.filter(|_| doubt.is_none()), finished_alone) {
            (Some(_), [false, false]) => {
                let claim = Claim { value: ratio.estimate, bound: None, is_doubtful: false };
                return Self { claim, range, doubt: None };
            }
            (Some((low, _)), [false, true]) if low > 1.0 => (low, Some(Bound::AtLeast)),
            (Some((_, high)), [true, false]) if high < 1.0 => (high, Some(Bound::AtMost)),
            _ => (ratio.estimate, None),
        };
        let own =
            if finished_alone == [false; 2] { Doubt::TooLittleData } else { Doubt::Unfinished };
        Self {
            claim: Claim { value, bound, is_doubtful: bound.is_none() },
            range: None,
            doubt: doubt.or(Some(own)),
        }
    }

    /// Whether the run cannot tell it from no saving at all.
    pub(crate) fn is_unclear(self) -> bool {
        self.range.is_some_and(|(low, high)| low <= 1.0 && 1.0 <= high)
    }

    fn surely_exceeds(self, other: Self) -> bool {
        let least = self.range.map(|range| range.0).or(self.claim.as_bound(Bound::AtLeast));
        let most = other.range.map(|range| range.1).or(other.claim.as_bound(Bound::AtMost));
        least.zip(most).is_some_and(|(least, most)| least > NOTABLE_DEPENDENCE * most)
    }
}

impl Worth {
    /// For an overall worth: the other part on which it depends most. Failing that, if give-ups left
    /// it without an interval, the part that best splits off some pairs which have one.
    pub(crate) fn interaction(self, all: &[Self]) -> Option<Interaction> {
        let with = |other: Part| {
            let side = |is_on| {
                let when = Some(Condition { part: other, is_on });
                all.iter().find(|worth| worth.part == self.part && worth.when == when).copied()
            };
            let sides = [side(false)?, side(true)?];
            let [off, on] = sides.map(|side| side.calls);
            let is_clear = off.surely_exceeds(on) || on.surely_exceeds(off);
            let gains_interval = self.calls.range.is_none() && off.range.or(on.range).is_some();
            (is_clear || gains_interval).then_some(Interaction { other, sides, is_clear })
        };
        let gap = |one: &Interaction| {
            (one.sides[0].calls.claim.value / one.sides[1].calls.claim.value).ln().abs()
        };
        let found = Part::ALL.into_iter().filter_map(with);
        found.max_by(|a, b| a.is_clear.cmp(&b.is_clear).then(gap(a).total_cmp(&gap(b))))
    }
}

//! One solver against another, in sentences. They put into words what `run` allows to be claimed.

use crate::base::text::{counted, grouped, listed};
use crate::report::units::{self, FASTER, FEWER, factor, factors};
use crate::run::{Basis, Bound, DatasetRecord, Run, SpeedUp, Tally};
use crate::solver::CallKind;

/// So many datasets are named in a sentence. More are counted.
const MOST_NAMED: usize = 4;

/// The kinds of result, each of which has its own sentence.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// One of the two is clearly the faster.
    Clear {
        is_faster: bool,
        is_bound: bool,
    },
    Level,
    Doubtful,
    Unranked,
}

/// A speed-up, and the dataset that it was measured on.
pub(super) type Measured<'a> = (&'a DatasetRecord, SpeedUp<'a>);

/// A solver's speed-ups on one dataset or more.
pub(super) struct Versus<'a>(pub(super) Vec<Measured<'a>>);

fn standing(found: &SpeedUp<'_>) -> Standing {
    match found.claim {
        None => Standing::Unranked,
        Some(claim) if found.is_faster() || found.is_slower() => {
            Standing::Clear { is_faster: found.is_faster(), is_bound: claim.bound.is_some() }
        }
        Some(claim) if claim.is_doubtful => Standing::Doubtful,
        Some(_) => Standing::Level,
    }
}

/// Puts together the items that have the same key, in the order in which the keys first come.
pub(super) fn gathered<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// Says which of `all` the datasets a sentence is about, as in " on easy and hard".
pub(super) fn place<'a>(
    some: impl ExactSizeIterator<Item = &'a DatasetRecord>,
    all: &[&DatasetRecord],
) -> String {
    let [count, total] = [some.len(), all.len()].map(|count| grouped(count as u64));
    match (some.len(), all.len()) {
        (_, 1) => String::new(),
        (2, 2) => " on both datasets".into(),
        _ if count == total => format!(" on all {total} datasets"),
        (..=MOST_NAMED, _) => {
            let folder = units::common_folder(all.iter().map(|dataset| &*dataset.name)).len();
            format!(" on {}", listed(some.map(|dataset| &dataset.name[folder..])))
        }
        _ => format!(" on {count} of the {total} datasets"),
    }
}

impl<'a> Versus<'a> {
    /// Gathers the speed-ups that one sentence can tell.
    pub(super) fn by_standing(all: impl IntoIterator<Item = Measured<'a>>) -> Vec<Self> {
        let key = |(_, found): &Measured<'a>| (standing(found), found.objection);
        gathered(all, key).into_iter().map(Self).collect()
    }

    fn all(&self) -> impl Iterator<Item = &SpeedUp<'a>> {
        self.0.iter().map(|(_, found)| found)
    }

    fn first(&self) -> &SpeedUp<'a> {
        &self.0[0].1
    }

    /// The rival's name, and then the solver's.
    pub(super) fn names(&self) -> [&'a str; 2] {
        self.first().times.map(|times| &*times.tally.solver)
    }

    /// The sum of some count over the datasets, for the rival (0) or the solver (1).
    fn total(&self, side: usize, count: impl Fn(&Tally) -> u64) -> u64 {
        self.all().map(|found| count(found.times[side].tally)).sum()
    }

    /// The result. `subject` stands for the solver, and `place` names the datasets.
    pub(super) fn sentences(&self, run: &Run, subject: &str, place: &str) -> String {
        let [rival, solver] = self.names();
        let (margin, support) = (self.margin(), self.support());
        match standing(self.first()) {
            Standing::Clear { .. } => {
                let cause = self.cause(run).map_or(String::new(), |cause| format!(" It {cause}."));
                format!("{subject} is {margin} than {rival}{place}{support}.{cause}")
            }
            Standing::Level => format!(
                "{subject} shows no clear difference from {rival}{place}: it measured {margin}{support}."
            ),
            Standing::Doubtful => format!(
                "{subject} measured {margin} than {rival}{place}{support}, but that is not certain."
            ),
            Standing::Unranked => {
                let [theirs, ours] =
                    [0, 1].map(|side| grouped(self.total(side, |tally| tally.outcomes.finished())));
                let all = counted(self.total(1, |tally| tally.outcomes.total()), "puzzle");
                format!(
                    "{solver} and {rival} cannot be ranked by speed{place}: of {all}, {solver} \
                     finished {ours} and {rival} finished {theirs}."
                )
            }
        }
    }

    /// Why the result is not clear, and what would settle it, unless that has been `said` already.
    pub(super) fn advice(&self, said: &str) -> Option<String> {
        let is_open = matches!(standing(self.first()), Standing::Doubtful | Standing::Unranked);
        objection(self.first()).filter(|advice| is_open && !said.contains(advice))
    }

    /// As in "2.00× to 5.00× faster". Of several bounds, only the weakest holds for all.
    pub(super) fn margin(&self) -> String {
        let claims = || self.all().filter_map(|found| found.claim);
        let values = claims().map(|claim| claim.value);
        match claims().find_map(|claim| claim.bound) {
            None => factors(values, FASTER),
            Some(Bound::AtLeast) => {
                format!("at least {}", factor(values.fold(f64::MAX, f64::min), FASTER))
            }
            Some(Bound::AtMost) => {
                format!("at least {}", factor(values.fold(0.0, f64::max), FASTER))
            }
        }
    }

    /// In brackets, what the margin rests on: its interval, and anything unusual in the measuring.
    pub(super) fn support(&self) -> String {
        let each = self.0.iter().flat_map(|(dataset, found)| conditions(dataset, found));
        let mut parts = Vec::from_iter(self.interval().into_iter().chain(self.shortfall()));
        parts.extend(gathered(each, String::clone).into_iter().map(|same| same[0].clone()));
        if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
    }

    fn interval(&self) -> Option<String> {
        let [(_, found)] = &self.0[..] else { return None };
        let (low, high) = found.range()?;
        let range = match standing(found) {
            Standing::Level => factors([low, high], FASTER),
            _ => format!(
                "between {}×",
                units::factor_range(found.claim?.value, (low, high)).replace('–', "× and ")
            ),
        };
        Some(format!("very likely {range}"))
    }

    /// Tells of the puzzles that were not finished.
    fn shortfall(&self) -> Option<String> {
        let stopped = self.all().filter_map(|found| {
            Some(found.times[usize::from(found.claim?.bound? == Bound::AtMost)].tally)
        });
        let stopped: Vec<&Tally> = stopped.collect();
        if let [first, others @ ..] = &stopped[..] {
            let is_alone = others.iter().all(|other| other.solver == first.solver);
            let count =
                counted(stopped.iter().map(|tally| tally.outcomes.censored()).sum(), "puzzle");
            return Some(match is_alone {
                true => {
                    format!("{} was stopped on {count}, so the true gap may be wider", first.solver)
                }
                false => {
                    "slower solvers were stopped on some puzzles, so the true gap may be wider"
                        .into()
                }
            });
        }
        let paired: Option<u64> =
            self.all().map(|found| Some(found.pair()?.log_time_ratio.count)).sum();
        let all = self.0.iter().map(|(dataset, _)| dataset.puzzles()).sum();
        let paired = grouped(paired.filter(|&paired| paired < all)?);
        Some(format!("on the {paired} of {} that both finished", counted(all, "puzzle")))
    }

    /// Why the two differ, as in "makes 3.00× fewer recursive calls, but each call is 2.00× slower".
    pub(super) fn cause(&self, run: &Run) -> Option<String> {
        let split = |found: &SpeedUp<'_>| found.fewer_calls(run).zip(found.claim);
        let all: Vec<_> = self.all().map(split).collect::<Option<_>>()?;
        let each_call = || all.iter().map(|(fewer, claim)| claim.value / fewer);
        let calls = factors(all.iter().map(|one| one.0), FEWER);
        let agree =
            all.iter().zip(each_call()).all(|((fewer, _), each)| (*fewer > 1.0) == (each > 1.0));
        Some(if all.iter().any(|(_, claim)| claim.bound.is_some()) {
            format!("makes {calls} recursive calls on the puzzles that both finished")
        } else if all.iter().all(|one| one.0 == 1.0) {
            let pace = if self.first().is_faster() { "less" } else { "more" };
            format!("makes the same recursive calls, but each takes {pace} time")
        } else {
            let (link, each) = (if agree { "and" } else { "but" }, factors(each_call(), FASTER));
            format!("makes {calls} recursive calls, {link} each call is {each}")
        })
    }

    /// Why a solver that reasons is ahead of one that only searches, whose calls mean something else.
    pub(super) fn cause_in_guesses(&self, run: &Run) -> Option<String> {
        let [rival, _] = self.names();
        let kinds = self.names().map(|name| Some(run.solver(name)?.calls));
        // A search's first call is no guess.
        let [theirs, ours] = [0, 1].map(|side| {
            self.total(side, |tally| tally.calls.sum()) as f64
                / self.total(side, |tally| tally.calls.count()) as f64
                - 1.0
        });
        let bound =
            if self.total(0, |tally| tally.outcomes.censored()) > 0 { "at least " } else { "" };
        (kinds == [Some(CallKind::Placements), Some(CallKind::Branches)] && ours < theirs).then(
            || {
                let spelled = |mean| units::trimmed(&units::figures(mean));
                let (theirs, tried) = (
                    spelled(theirs),
                    if ours > 0.0 { format!("only {}", spelled(ours)) } else { "no".into() },
                );
                format!(
                    "works out what it can by logic, and so guessed {tried} digits per puzzle on average, \
                 where {rival} placed {bound}{theirs} by trial and error"
                )
            },
        )
    }
}

/// What is unusual in how a speed-up was measured.
fn conditions(dataset: &DatasetRecord, found: &SpeedUp<'_>) -> Vec<String> {
    let method = match found.basis {
        Basis::Puzzles(_) => dataset.is_by_rate().then_some("measured puzzle by puzzle"),
        Basis::Blocks => Some("measured by throughput"),
        Basis::Repeats => Some("measured by throughput, over repeats of the same puzzles"),
    };
    let mut parts = Vec::from_iter(method.map(String::from));
    for times in found.times {
        let solver = &times.tally.solver;
        let overhead = times.overhead().cause;
        parts.extend(
            overhead.map(|cause| format!("the time of {solver} includes {}", cause.name())),
        );
        parts.extend(times.tally.only_counts().then(|| format!("{solver} only counts solutions")));
    }
    parts
}

/// Why there is no interval, or what would give one.
pub(super) fn objection(found: &SpeedUp<'_>) -> Option<String> {
    found.data_needed().or(found.objection.map(|objection| objection.to_string()))
}

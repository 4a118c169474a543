//! What a run may claim, and if it may not, why. Nothing else decides that.
//!
//! The record holds what was measured. Every page, chart and gate gets its times, rates, speed-ups
//! and winners from here, each as a [`Claim`]. Files and the library give each [`Doubt`] beside
//! them.
//!
//! | question | asked of |
//! |---|---|
//! | Can a solver's times be trusted, and what is its rate? | [`Times`] |
//! | How many times as fast is one solver as another? | [`Run::speed_up`](super::Run::speed_up) |
//! | Which solver won? | [`Run::lead`](super::Run::lead) |
//! | What is a part of a solver worth? | [`Run::worths`](super::Run::worths) |
//! | Is a new version slower than the old? | [`Slowdown::weighed`] |

mod doubt;
mod lead;
mod listing;
mod overhead;
mod slowdown;
mod speed_up;
mod times;
mod worth;

pub use doubt::Doubt;
pub(crate) use doubt::Objection;
pub(crate) use lead::Lead;
pub(crate) use listing::ListedClaims;
pub(crate) use overhead::OverheadShare;
pub use slowdown::Slowdown;
pub(crate) use speed_up::{Basis, SpeedUp};
pub(crate) use times::{Rate, Times};
pub(crate) use worth::{Saving, Worth};

/// A figure that may be shown, with the qualifications that must be shown beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Claim {
    pub(crate) value: f64,
    /// Set if the true value is known from one side only.
    pub(crate) bound: Option<Bound>,
    /// Whether the figure was measured, but cannot be relied on.
    pub(crate) is_doubtful: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bound {
    AtLeast,
    AtMost,
}

impl Claim {
    pub(crate) fn is_plain(self) -> bool {
        self.bound.is_none() && !self.is_doubtful
    }

    /// Its value, if it is that kind of bound and is not in doubt.
    pub(crate) fn as_bound(self, bound: Bound) -> Option<f64> {
        (self.bound == Some(bound) && !self.is_doubtful).then_some(self.value)
    }

    /// The claim about `numerator` divided by this figure.
    pub(crate) fn inverse(self, numerator: f64) -> Self {
        let opposite = |bound| if bound == Bound::AtLeast { Bound::AtMost } else { Bound::AtLeast };
        Self { value: numerator / self.value, bound: self.bound.map(opposite), ..self }
    }
}

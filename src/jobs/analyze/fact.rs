//! The names of what can be worked out.

use crate::base::names::named;

/// Something to know about a puzzle. [`Analysis`](super::Analysis) says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described with its value")]
pub enum Fact {
    Status,
    Clues,
    Solution,
    Solutions,
    Grade,
    Minimal,
    Symmetry,
    Guesses,
    Class,
    SolutionClass,
    Rating,
    Steps,
}

impl Fact {
    /// Whether it rests on the classic rules, through human techniques or through isomorphs.
    pub(super) fn is_classic_only(self) -> bool {
        matches!(
            self,
            Self::Grade
                | Self::Rating
                | Self::Steps
                | Self::Guesses
                | Self::Class
                | Self::SolutionClass
        )
    }
}

named!(Fact, "names":
    Status = "status", Clues = "clues", Solution = "solution", Solutions = "solutions",
    Grade = "grade", Minimal = "minimal", Symmetry = "symmetry", Guesses = "guesses",
    Class = "class", SolutionClass = "solution_class", Rating = "rating", Steps = "steps",
);

//! The names of what can be worked out.

use std::str::FromStr;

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
}

impl Fact {
    pub(crate) const ALL: [(Self, &str); 10] = [
        (Self::Status, "status"),
        (Self::Clues, "clues"),
        (Self::Solution, "solution"),
        (Self::Solutions, "solutions"),
        (Self::Grade, "grade"),
        (Self::Minimal, "minimal"),
        (Self::Symmetry, "symmetry"),
        (Self::Guesses, "guesses"),
        (Self::Class, "class"),
        (Self::SolutionClass, "solution_class"),
    ];

    /// The name of its column.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl FromStr for Fact {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|(_, name)| *name == text.trim());
        let names = || format!("the names are {}", Self::ALL.map(|(_, name)| name).join(", "));
        known.map(|(fact, _)| fact).ok_or_else(names)
    }
}

//! Which parts of a page go when its reader switches solvers off. A solver is known by its style.

use std::collections::BTreeSet;

/// Some sets of solvers. A part is shown while all the solvers of at least one set are switched on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shown(BTreeSet<Vec<usize>>);

impl Shown {
    pub(super) fn always() -> Self {
        Self::with_all([])
    }

    pub(super) fn with_all(solvers: impl IntoIterator<Item = usize>) -> Self {
        Self([solvers.into_iter().collect()].into())
    }

    /// What is about no solver is always shown.
    pub(super) fn with_any(solvers: impl IntoIterator<Item = usize>) -> Self {
        Self::while_any(solvers.into_iter().map(|solver| Self::with_all([solver])))
    }

    /// For something that stands over those parts, such as their heading.
    pub(super) fn while_any(parts: impl IntoIterator<Item = Self>) -> Self {
        let sets: BTreeSet<Vec<usize>> = parts.into_iter().flat_map(|part| part.0).collect();
        if sets.is_empty() || sets.contains(&Vec::new()) { Self::always() } else { Self(sets) }
    }

    /// The class of such a part, as in `with-1-3_5`. It is empty if the part is always shown.
    pub(super) fn class(&self) -> String {
        match *self == Self::always() {
            true => String::new(),
            false => format!("with-{}", self.spelled(|solver| solver.to_string(), "-").join("_")),
        }
    }

    /// The rule of CSS that hides that class once each set has lost a solver.
    pub(super) fn rule(&self) -> String {
        if *self == Self::always() {
            return String::new();
        }
        let sets = self.spelled(|solver| format!("#s{solver}:not(:checked)"), ",");
        let all_broken: String = sets.iter().map(|set| format!(":has({set})")).collect();
        format!("body{all_broken} .{} {{ display: none; }}\n", self.class())
    }

    fn spelled(&self, name: fn(&usize) -> String, between: &str) -> Vec<String> {
        self.0.iter().map(|set| Vec::from_iter(set.iter().map(name)).join(between)).collect()
    }
}

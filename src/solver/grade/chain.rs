//! A trial that a person could follow: a short chain of singles from an assumption to a contradiction.

use super::marks::{Choice, Mark, Marks};
use super::pencil::{Pencil, Reason};
use super::sets::Set;
use super::{hidden_singles, naked_singles};
use crate::base::bits::ones;

pub(super) struct Chain {
    pub(super) assumed: Mark,
    /// Each placement that follows, and the choice of which it is the last option.
    pub(super) links: Vec<(Mark, Choice)>,
    /// The choice that is left with no option.
    pub(super) emptied: Choice,
}

/// The marks under an assumption, and the singles that have followed from it.
struct Following {
    marks: Marks,
    links: Vec<(Mark, Choice)>,
}

impl Pencil for Following {
    fn marks(&self) -> &Marks {
        &self.marks
    }

    fn place(&mut self, cell: usize, digit: Set, reason: Reason) {
        let choice = match reason {
            Reason::HiddenSingle { unit } => Choice::Places { unit, digit },
            _ => Choice::Cell(cell),
        };
        self.links.push(((cell, digit), choice));
        self.marks.fill(cell, digit);
    }

    fn strike(&mut self, cells: impl Iterator<Item = usize>, digits: Set, _: Reason) {
        self.marks.remove(cells, digits);
    }
}

impl Chain {
    /// Of the trials that fail in the fewest sweeps for singles, the one with the fewest links. The
    /// digits of the `solution` cannot fail, and so are not tried.
    pub(super) fn shortest(marks: &Marks, solution: &[u8]) -> Option<Self> {
        let (mut best, mut most_sweeps) = (None::<Self>, usize::MAX);
        for (cell, &right) in solution.iter().enumerate() {
            for digit in ones(marks.candidates[cell] & !(1 << (right - 1))) {
                if let Some((sweeps, chain)) = Self::follow(marks, (cell, 1 << digit), most_sweeps)
                    && best.as_ref().is_none_or(|best| {
                        sweeps < most_sweeps || chain.links.len() < best.links.len()
                    })
                {
                    (best, most_sweeps) = (Some(chain), sweeps);
                }
            }
        }
        best
    }

    fn follow(marks: &Marks, assumed: Mark, most_sweeps: usize) -> Option<(usize, Self)> {
        let mut following = Following { marks: marks.clone(), links: Vec::new() };
        following.marks.fill(assumed.0, assumed.1);
        for sweeps in 0..=most_sweeps {
            let chains = following
                .marks
                .emptied_choices()
                .map(|emptied| Self::needed(marks, assumed, &following.links, emptied));
            if let Some(chain) = chains.min_by_key(|chain| chain.links.len()) {
                return Some((sweeps, chain));
            }
            let known = following.links.len();
            if sweeps < most_sweeps {
                naked_singles::apply(&mut following);
                hidden_singles::apply(&mut following, ..);
            }
            if following.links.len() == known {
                break;
            }
        }
        None
    }

    /// Keeps only the links that the contradiction depends on.
    fn needed(marks: &Marks, assumed: Mark, links: &[(Mark, Choice)], emptied: Choice) -> Self {
        let rules_out = |(cell, digit): Mark, option: Mark| match cell == option.0 {
            true => digit != option.1,
            false => digit == option.1 && marks.rules.are_peers(cell, option.0),
        };
        let (mut is_needed, mut choices) = (vec![false; links.len()], vec![(None, emptied)]);
        while let Some((taken, choice)) = choices.pop() {
            let is_left = |option: &Mark| Some(*option) != taken && !rules_out(assumed, *option);
            for option in choice.options(marks).into_iter().filter(is_left) {
                if let Some(cause) = links.iter().position(|link| rules_out(link.0, option))
                    && !std::mem::replace(&mut is_needed[cause], true)
                {
                    choices.push((Some(links[cause].0), links[cause].1));
                }
            }
        }
        let links = links.iter().zip(is_needed).filter_map(|(link, keep)| keep.then_some(*link));
        Self { assumed, links: links.collect(), emptied }
    }
}

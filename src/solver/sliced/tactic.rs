//! How the lanes search, which depends on how their guesses have lately turned out.
//!
//! It changes the speed, and which of several solutions is met first, but never a count.

/// What all the lanes do until they are next served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    /// Hardly a lane has had to guess, so the cheapest rules are enough.
    Infer,
    /// Guesses often fail, so the time goes into ruling halves out. It pays to infer for longer and
    /// with a further rule, and to guess on triads, whose halves are of like size.
    Refute,
    /// Guesses seldom fail, as where solutions abound. It pays to guess without waiting for
    /// inference to stall, and to guess on cells, which fills the grid sooner.
    Dive,
}

/// The lanes dive while they make more guesses than this for each dead end.
const GUESSES_A_DEAD_END: isize = 3;
/// It takes this many guesses per lane to turn from refuting to diving, or back. A new hard puzzle
/// makes about five before its first dead end, and all the lanes start on new puzzles together.
const MEMORY: isize = 6;
/// Refuting pays once one busy lane in this many has just guessed.
const GUESSING_SHARE: usize = 16;

pub(super) struct Tactician {
    /// Above 0 if recent guesses have seldom failed.
    credit: isize,
    most_credit: isize,
}

impl Tactician {
    pub(super) fn new(lanes: usize) -> Self {
        let most_credit = MEMORY * lanes.cast_signed();
        Self { credit: -most_credit, most_credit }
    }

    /// Takes the numbers of lanes that are busy, that have just guessed, and that have just died.
    #[inline]
    pub(super) fn next(&mut self, busy: usize, guessed: usize, died: usize) -> Tactic {
        let gain = guessed.cast_signed() - GUESSES_A_DEAD_END * died.cast_signed();
        self.credit = (self.credit + gain).clamp(-self.most_credit, self.most_credit);
        match (guessed * GUESSING_SHARE >= busy, self.credit > 0) {
            (false, _) => Tactic::Infer,
            (true, false) => Tactic::Refute,
            (true, true) => Tactic::Dive,
        }
    }
}

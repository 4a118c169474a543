//! What the pages that play steps on a board have in common.

use serde_json::Value;

use crate::grid::{Alphabet, Shape};

/// The controls. A page's own script follows it, in the same module.
pub(super) const PLAYER: &str = include_str!("../../templates/player.js");

/// The symbol of a blank, and then of each digit.
pub(super) fn symbols(shape: Shape, alphabet: &Alphabet) -> Value {
    (0..=shape.side() as u8).map(|digit| alphabet.word(digit)).collect()
}

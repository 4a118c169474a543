//! A deduction in plain words, and the cells that justify it.

use super::chain::Chain;
use super::marks::{Choice, Mark, Marks};
use super::pencil::{Deduction, Reason};
use super::sets::Set;
use crate::base::bits::ones;
use crate::base::text::{listed, listed_with};
use crate::grid::{Alphabet, cell_name};

pub(super) struct Said {
    pub(super) text: String,
    pub(super) cells: Vec<usize>,
}

/// Describes steps that have not yet been applied to the marks.
pub(super) struct Wording<'a> {
    pub(super) marks: &'a Marks,
    pub(super) alphabet: &'a Alphabet,
}

impl Wording<'_> {
    pub(super) fn deduction(&self, Deduction { reason, placed, struck }: &Deduction) -> Said {
        let (cell, digit) = placed.unwrap_or_else(|| struck[0]);
        let Said { text, mut cells } = self.reason(*reason, (cell, digit), placed.is_some());
        if placed.is_none() {
            return Said { text: format!("{text} So rule out {}.", self.struck(struck)), cells };
        }
        cells.push(cell);
        Said { text: format!("{} {text}", self.placing((cell, digit))), cells }
    }

    /// `cell` and `digit` are what is placed, or else one of the candidates that are struck.
    fn reason(&self, reason: Reason, (cell, digit): Mark, is_placed: bool) -> Said {
        let (rules, symbol) = (self.marks.rules, self.digits(digit));
        let members = |unit: usize| &rules.groups[unit].cells[..];
        let at = |unit: usize, places: Set| {
            Vec::from_iter(ones(places).map(|place| members(unit)[place]))
        };
        let (text, cells) = match reason {
            Reason::LastCell { unit } => (
                format!("It is the last empty cell of {}.", self.unit(unit)),
                members(unit).to_vec(),
            ),
            Reason::HiddenSingle { unit } => return self.hidden_single(unit, (cell, digit)),
            Reason::NakedSingle => return self.naked_single((cell, digit)),
            Reason::Locked { intersection, side, single } => {
                let meeting = &rules.intersections()[intersection];
                let [own, other] = [side, 1 - side].map(|side| self.unit(meeting.units[side]));
                let mut cells = Vec::from_iter(self.marks.places_of(digit, &meeting.shared));
                let mut text = format!(
                    "The {symbol} of {own} must be in {}, so no other cell of {other} can be {symbol}.",
                    self.cells(&cells, "or")
                );
                if let Some(unit) = single {
                    text += &format!(" That leaves only one place for it in {}.", self.unit(unit));
                    cells.extend(self.marks.places_of(digit, members(unit)));
                }
                (text, cells)
            }
            Reason::NakedSubset { unit, places, digits } => {
                let (cells, unit) = (at(unit, places), self.unit(unit));
                let (names, digits) = (self.cells(&cells, "and"), self.digits(digits));
                (
                    format!(
                        "The cells {names} can hold only {digits}, so they use those digits up in {unit}."
                    ),
                    cells,
                )
            }
            Reason::HiddenSubset { unit, places, digits } => {
                let cells = at(unit, places);
                let (name, names) = (self.unit(unit), self.cells(&cells, "and"));
                let mut text = format!(
                    "In {name}, the digits {} fit only in {names}, so those cells can hold nothing else.",
                    self.digits(digits)
                );
                if is_placed {
                    text += &format!(" That leaves only one place for {symbol} in {name}.");
                }
                (text, cells)
            }
            Reason::Fish { first, base, cover } => {
                let numbers = |lines: Set| listed(ones(lines).map(|line| line + 1));
                let [along, across] =
                    if first == 0 { ["rows", "columns"] } else { ["columns", "rows"] };
                let in_line = |line| self.marks.places_of(digit, members(first + line));
                let text = format!(
                    "In {along} {}, the digit {symbol} fits only in {across} {}, so those {along} use up the {symbol} of each of those {across}.",
                    numbers(base),
                    numbers(cover)
                );
                (text, ones(base).flat_map(in_line).collect())
            }
            Reason::Wing { pivot, pincers } => return self.wing(pivot, pincers, digit),
        };
        Said { text, cells }
    }

    fn hidden_single(&self, unit: usize, (cell, digit): Mark) -> Said {
        let is_other = |other: &&usize| **other != cell && self.marks.filled[**other] == 0;
        let others = self.marks.rules.groups[unit].cells.iter().filter(is_other);
        let (cells, needs_earlier) = self.blockers(others.map(|&other| (other, digit)));
        let (symbol, names) = (self.digits(digit), self.cells(&cells, "and"));
        let cause = match (cells.is_empty(), needs_earlier) {
            (true, _) => "earlier steps".into(),
            (false, false) => format!("the {symbol} in {names}"),
            (false, true) => format!("the {symbol} in {names}, and earlier steps"),
        };
        Said {
            text: format!("It fits nowhere else in {}, because of {cause}.", self.unit(unit)),
            cells,
        }
    }

    fn naked_single(&self, (cell, digit): Mark) -> Said {
        let others = ones(((1 << self.marks.rules.shape.side()) - 1) & !digit);
        let (cells, needs_earlier) = self.blockers(others.map(|other| (cell, 1 << other)));
        let earlier = if needs_earlier { ", or was ruled out by an earlier step" } else { "" };
        Said {
            text: format!("Every other digit is already in its row, column or box{earlier}."),
            cells,
        }
    }

    /// Filled cells that rule out these candidates, and whether some took an earlier step instead.
    fn blockers(&self, candidates: impl Iterator<Item = Mark>) -> (Vec<usize>, bool) {
        let (rules, mut cells, mut needs_earlier) = (self.marks.rules, Vec::new(), false);
        for (cell, digit) in candidates {
            let holds = |other: &&usize| self.marks.filled[**other] == digit;
            if !cells.iter().filter(holds).any(|&known| rules.are_peers(known, cell)) {
                let found = rules.peers[cell].iter().find(holds);
                needs_earlier |= found.is_none();
                cells.extend(found);
            }
        }
        cells.sort_unstable();
        (cells, needs_earlier)
    }

    fn wing(&self, pivot: usize, pincers: [usize; 2], digit: Set) -> Said {
        let (candidates, symbol) = (&self.marks.candidates, self.digits(digit));
        let [first, second] = pincers.map(|pincer| {
            let shared = self.digits(candidates[pincer] & !digit);
            format!("If it is {shared}, {} must be {symbol}.", self.name(pincer))
        });
        let options = listed_with("or", ones(candidates[pivot]).map(|one| self.digits(1 << one)));
        let mut holders = pincers.to_vec();
        holders.extend((candidates[pivot] & digit != 0).then_some(pivot));
        holders.sort_unstable();
        let text = format!(
            "The cell {} is {options}. {first} {second} In every case, {} is {symbol}.",
            self.name(pivot),
            self.cells(&holders, "or")
        );
        Said { text, cells: vec![pivot, pincers[0], pincers[1]] }
    }

    pub(super) fn trial(&self, Chain { assumed, links, emptied }: &Chain) -> Said {
        let link = |&((cell, digit), choice): &(Mark, Choice)| {
            let (cell, digit) = (self.name(cell), self.digits(digit));
            match choice {
                Choice::Cell(_) => format!(" Then {cell} can only be {digit}."),
                Choice::Places { unit, .. } => {
                    format!(" Then the {digit} of {} can only be in {cell}.", self.unit(unit))
                }
            }
        };
        let lack = match *emptied {
            Choice::Cell(cell) => format!("no digit for {}", self.name(cell)),
            Choice::Places { unit, digit } => {
                format!("no place for {} in {}", self.digits(digit), self.unit(unit))
            }
        };
        let text = format!(
            "Suppose that {} is {}.{} That leaves {lack}. So rule out {}.",
            self.name(assumed.0),
            self.digits(assumed.1),
            String::from_iter(links.iter().map(link)),
            self.struck(&[*assumed])
        );
        let choices = links.iter().map(|link| link.1).chain([*emptied]);
        let options = choices.flat_map(|choice| choice.options(self.marks)).chain([*assumed]);
        Said { text, cells: options.map(|(cell, _)| cell).collect() }
    }

    pub(super) fn guess(&self, (cell, digit): Mark) -> Said {
        let text = format!(
            "{} This is a guess: no technique decides among {} here, so the digit is taken from the solution.",
            self.placing((cell, digit)),
            self.digits(self.marks.candidates[cell])
        );
        Said { text, cells: vec![cell] }
    }

    fn placing(&self, (cell, digit): Mark) -> String {
        let [row, column, _] = self.marks.rules.shape.units(cell).map(|index| index + 1);
        format!("Place {} in row {row}, column {column}.", self.digits(digit))
    }

    /// Digit by digit, as in `3 in r1c1 and r1c2; and 5 in r1c2`.
    fn struck(&self, struck: &[Mark]) -> String {
        let of_digit = |digit: usize| {
            let mut cells =
                Vec::from_iter(struck.iter().filter(|one| one.1 == 1 << digit).map(|one| one.0));
            cells.sort_unstable();
            format!("{} in {}", self.digits(1 << digit), self.cells(&cells, "and"))
        };
        let digits = struck.iter().fold(0, |digits, one| digits | one.1);
        let mut parts = Vec::from_iter(ones(digits).map(of_digit));
        if let [_, .., last] = &mut parts[..] {
            last.insert_str(0, "and ");
        }
        parts.join("; ")
    }

    fn digits(&self, digits: Set) -> String {
        listed(ones(digits).map(|digit| self.alphabet.word(digit as u8 + 1)))
    }

    fn name(&self, cell: usize) -> String {
        cell_name(self.marks.rules.shape, cell)
    }

    fn cells(&self, cells: &[usize], word: &str) -> String {
        listed_with(word, cells.iter().map(|&cell| self.name(cell)))
    }

    fn unit(&self, unit: usize) -> String {
        let side = self.marks.rules.shape.side();
        format!("{} {}", ["row", "column", "box"][unit / side], unit % side + 1)
    }
}

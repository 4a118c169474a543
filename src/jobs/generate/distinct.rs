//! Leaving out the puzzles that a run has already made.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::xxh3_128;

use super::Sheet;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::exec::{self, Delivery, Sink};
use crate::input::Source;

/// Passes each puzzle on the first time that it comes.
pub(crate) struct Distinct<'a> {
    sink: &'a dyn Sink<Sheet>,
    seen: Mutex<SeenClasses>,
}

#[derive(Default)]
struct SeenClasses {
    hashes: HashSet<u128>,
    repeats_in_a_row: u64,
}

impl<'a> Distinct<'a> {
    pub(crate) fn new(sink: &'a dyn Sink<Sheet>) -> Self {
        Self { sink, seen: Mutex::default() }
    }

    pub(crate) fn passed(&self) -> u64 {
        lock(&self.seen).hashes.len() as u64
    }

    pub(super) fn repeats_in_a_row(&self) -> u64 {
        lock(&self.seen).repeats_in_a_row
    }
}

impl Sink<Sheet> for Distinct<'_> {
    fn begin(&self, source: &Source) -> Result<()> {
        self.sink.begin(source)
    }

    fn prepare(&self, sheet: &Arc<Sheet>) -> Delivery<'_> {
        let sheet = sheet.clone();
        Box::new(move || {
            let mut seen = lock(&self.seen);
            let new = sheet.filtered(|puzzle| {
                let is_new = seen.hashes.insert(xxh3_128(puzzle.cells()));
                seen.repeats_in_a_row = if is_new { 0 } else { seen.repeats_in_a_row + 1 };
                is_new
            });
            exec::deliver(exec::prepare(&[self.sink], new))
        })
    }
}

//! The names of options, for messages that advise changing one.
//!
//! The library and Python call an option `max_calls`, and the command calls it `--max-calls`. A
//! message shows the first spelling, unless this process has started the command.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

static ARE_FLAGS: AtomicBool = AtomicBool::new(false);

/// From now on, messages spell options as the command's flags.
pub(crate) fn spell_as_flags() {
    ARE_FLAGS.store(true, Ordering::Relaxed);
}

/// The name of an option. Formatting it gives the spelling that the reader would type.
#[derive(Clone, Copy)]
pub(crate) struct OptionName(&'static str);

impl OptionName {
    /// The option set to a value, as in `repeats=5` or `--repeats 5`.
    pub(crate) fn set_to(self, value: impl fmt::Display) -> String {
        match ARE_FLAGS.load(Ordering::Relaxed) {
            true => format!("{self} {value}"),
            false => format!("\"{}={value}\"", self.0),
        }
    }
}

impl fmt::Display for OptionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ARE_FLAGS.load(Ordering::Relaxed) {
            true => write!(f, "--{}", self.0.replace('_', "-")),
            false => write!(f, "\"{}\"", self.0),
        }
    }
}

macro_rules! option_names {
    ($($constant:ident = $name:literal),+ $(,)?) => {
        $(pub(crate) const $constant: OptionName = OptionName($name);)+
    };
}

option_names!(
    ALLOW_MULTIPLE = "allow_multiple",
    ALPHABET = "alphabet",
    BASELINE = "baseline",
    BLANK = "blank",
    BOX = "box",
    CAGES_COLUMN = "cages_column",
    CLEAN = "clean",
    CLUES = "clues",
    COMBINE = "combine",
    DATASET = "dataset",
    DELIMITER = "delimiter",
    EXEC = "exec",
    EXEC_BATCH = "exec_batch",
    FINDINGS = "findings",
    FORCE = "force",
    GATE_TIME = "gate_time",
    GRADE = "grade",
    GROUP_BY = "group_by",
    HARD = "hard",
    LAYOUT = "layout",
    LEVEL = "level",
    LIMIT = "limit",
    MAX_CALLS = "max_calls",
    MAX_SOLUTIONS = "max_solutions",
    MODE = "mode",
    OUT = "out",
    PAIRS = "pairs",
    PREDICTIONS = "predictions",
    PREDICTION_COLUMN = "prediction_column",
    PUZZLE_COLUMN = "puzzle_column",
    REGIONS_COLUMN = "regions_column",
    REPEATS = "repeats",
    RULES = "rules",
    SAMPLE = "sample",
    SHARD = "shard",
    SHUFFLE = "shuffle",
    SOLUTIONS = "solutions",
    SOLUTION_COLUMN = "solution_column",
    SUMS_COLUMN = "sums_column",
    THREADS = "threads",
    THRESHOLD = "threshold",
    THROUGHPUT = "throughput",
    TIMEOUT = "timeout",
    TRACE_LIMIT = "trace_limit",
    VARY = "vary",
);

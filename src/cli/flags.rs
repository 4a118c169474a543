//! The flags that several commands share, so that each means one thing everywhere.

use std::ffi::OsStr;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use super::Context;
use crate::base::error::{Error, Result};
use crate::base::names::Named;
use crate::grid::Shape;
use crate::run::Mode;
use crate::solver::Entry;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// Worker threads [default: one for each core]
    #[arg(long, short = 'j', global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// Print no progress and no notes
    #[arg(long, short, global = true)]
    pub(super) quiet: bool,
}

#[derive(Args)]
pub(super) struct Size {
    /// The grid's side: 4, 6, 8, 9, 12, 16 or 25
    #[arg(long, value_name = "N")]
    size: Option<Shape>,
    /// The rows and columns of a box [default: the wide shape, such as 2x3]
    #[arg(long = "box", value_name = "RxC", value_parser = Shape::from_box)]
    boxes: Option<Shape>,
}

impl Size {
    pub(super) fn shape(&self) -> Result<Option<Shape>> {
        match (self.size, self.boxes) {
            (Some(size), Some(boxes)) if size.side() != boxes.side() => {
                Err(Error::request(format!("--box makes a {boxes} grid, but --size says {size}")))
            }
            (size, boxes) => Ok(boxes.or(size)),
        }
    }
}

#[derive(Args)]
pub(super) struct Budget {
    /// Give up on a puzzle after N calls, or `none` [default: 10000000 in bench and replay; elsewhere none up
    /// to 9x9, except for brute and for variants, and some seconds' worth above]
    #[arg(long, value_name = "N", value_parser = max_calls)]
    pub(super) max_calls: Option<u64>,
    /// Give up on a puzzle after this long, as in 500ms, 1s or 2m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) timeout: Option<Duration>,
}

#[derive(Args)]
pub(super) struct SearchMode {
    /// Stop at the first solution, or go on to a second, which proves or disproves uniqueness
    #[arg(long, default_value = "first", value_parser = one_of::<Mode>())]
    pub(super) mode: Mode,
}

/// Parses one of the library's enums, and lists its words in the help and for completion.
pub(super) fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    #[derive(Clone)]
    struct OneOf<T>(fn(&str) -> Result<T, String>);

    impl<T: Named> TypedValueParser for OneOf<T> {
        type Value = T;

        fn parse_ref(
            &self,
            command: &Command,
            arg: Option<&Arg>,
            value: &OsStr,
        ) -> Result<T, clap::Error> {
            self.0.parse_ref(command, arg, value)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(T::NAMES.iter().map(PossibleValue::new)))
        }
    }

    OneOf(T::from_str)
}

#[derive(Args)]
pub(super) struct GroupBy {
    /// Also give the results for each value of this column, or of `clues` or `grade`
    #[arg(long, value_name = "COLUMN")]
    pub(super) group_by: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Outside solvers")]
pub(super) struct ExternalSolvers {
    /// A program that answers each puzzle with one line
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named)]
    exec: Vec<(String, String)>,
    /// A program that reads all its input first; measured by throughput only
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named)]
    exec_batch: Vec<(String, String)>,
    /// A C function in a shared library, with an optional :CONFIG number
    #[arg(long, value_name = "NAME=LIBRARY:SYMBOL", value_parser = named)]
    plugin: Vec<(String, String)>,
}

impl ExternalSolvers {
    pub(super) fn entries(&self, context: &Context) -> Result<Vec<Entry>> {
        let host = || match &context.program {
            Ok(program) => Ok([program.clone(), vec!["plugin-host".into(), "--".into()]].concat()),
            Err(error) => {
                Err(Error::request(format!("cannot find this program's own path: {error}")))
            }
        };
        let execs = self.exec.iter().map(|(name, command)| Entry::exec(name, command));
        let plugins = self.plugin.iter().map(|(name, plugin)| Entry::plugin(name, plugin, host()?));
        let batches =
            self.exec_batch.iter().map(|(name, command)| Entry::exec_batch(name, command));
        execs.chain(plugins).chain(batches).collect()
    }
}

/// Built-in solvers by name, where `all` and `none` stand for what they say.
pub(super) fn built_in(names: &[String]) -> Result<Vec<Entry>> {
    match names {
        [only] if only == "all" => Ok(Entry::built_in()),
        [only] if only == "none" => Ok(Vec::new()),
        _ => names.iter().map(|name| Entry::named(name.trim())).collect(),
    }
}

fn named(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((name, _)) if Entry::is_built_in_name(name) => {
            Err(format!("`{name}` is a built-in solver; choose another name"))
        }
        Some((name, rest)) if !name.trim().is_empty() => Ok((name.into(), rest.into())),
        _ => Err("give it a name first, as in mine=./solver".into()),
    }
}

/// A whole number from 1, whose thousands may be separated.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let number = text.replace([',', '_'], "").parse::<NonZeroU64>();
    number.map(NonZeroU64::get).map_err(|_| "use a whole number from 1".into())
}

fn max_calls(text: &str) -> Result<u64, String> {
    if text == "none" { Ok(u64::MAX) } else { count(text).map_err(|hint| hint + ", or `none`") }
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let parsed = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    parsed.ok_or_else(|| "use a time above zero with its unit, as in 500ms, 1s or 2m".into())
}

pub(super) fn percent(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    match number.filter(|number| (0.0..1e6).contains(number)) {
        Some(number) if number > 0.0 && number < 1.0 && !text.ends_with('%') => Err(format!(
            "write {number}% or {}%, whichever you mean",
            (number * 1e4).round() / 100.0
        )),
        Some(number) => Ok(number / 100.0),
        None => Err("use a percentage, as in 5%".into()),
    }
}

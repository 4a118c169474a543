//! What ninebench does. Each job hands typed rows to sinks and returns a summary; none prints, and
//! none encodes a row. Where its options name a file, it attaches a writer as one more sink.

pub mod analyze;
pub mod bench;
pub mod compare;
pub(crate) mod conformance;
pub(crate) mod convert;
pub mod dedupe;
#[cfg(test)]
mod example;
pub mod explain;
pub mod generate;
mod grouping;
mod likely_rules;
pub mod many;
mod named;
pub(crate) mod read;
pub(crate) mod replay;
pub mod score;
pub mod solve;
pub mod validate;

#[cfg(test)]
mod tests;

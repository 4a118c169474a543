//! What ninebench does. Each job hands typed rows to sinks and returns a summary; none prints, and
//! none knows a file format.

pub mod bench;
pub mod compare;
pub(crate) mod conformance;
pub mod dedupe;
#[cfg(test)]
mod example;
pub mod generate;
pub mod solve;
pub mod validate;

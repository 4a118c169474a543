//! The command, run as its users run it.

mod advice;
mod analyze;
mod bench;
mod busy;
mod checker;
mod compare;
mod convert;
mod copies;
mod dedupe;
mod explain;
mod gate;
mod generate;
mod groups;
mod inputs;
mod intervals;
mod opt_in;
mod outside;
mod parts;
mod plugin;
mod publish;
mod report;
mod score;
#[cfg(unix)]
mod signals;
mod solve;
mod support;
mod systems;
mod validate;
mod variants;
mod wording;

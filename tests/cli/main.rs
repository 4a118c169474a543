//! The command, run as its users run it.

mod advice;
mod analyze;
mod bench;
mod busy;
mod compare;
mod convert;
mod copies;
mod dedupe;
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
mod signals;
mod solve;
mod support;
mod validate;
mod wording;

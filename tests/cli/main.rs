//! The command, run as its users run it.

mod bench;
mod compare;
mod dedupe;
mod gate;
mod generate;
mod inputs;
mod intervals;
mod opt_in;
mod outside;
mod plugin;
mod report;
mod signals;
mod solve;
mod support;
mod validate;

//! The command, run as its users run it.

mod bench;
mod compare;
mod dedupe;
mod generate;
mod opt_in;
mod outside;
mod report;
mod solve;
mod support;
mod validate;

//! What programs written against a release rely on. These tests pass on that release too, and may
//! be added to but never changed.

mod client;
mod command;

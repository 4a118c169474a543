//! What programs written against a release rely on. Each file is named for its release. These tests
//! pass on that release too, and may be added to but never changed.

mod client_2a70cc9;
mod client_4ce54ac;
mod command;
mod saved_runs;

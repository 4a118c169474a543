//! Passing every row on as it is, for a writer to put into another format.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::error::Result;
use crate::exec::{self, Complaints, Page, Runtime, Sink, Task};
use crate::input::Corpus;
use crate::output::Carried;

/// Returns whether any row is malformed.
pub(crate) fn run(corpus: &Corpus, runtime: &Runtime, sink: &dyn Sink<Page<()>>) -> Result<bool> {
    let has_malformed = AtomicBool::new(false);
    let look = |task: Task<'_>| {
        if task.row.puzzle().is_err() {
            has_malformed.store(true, Ordering::Relaxed);
        }
    };
    exec::for_each_row(
        &corpus.copied_if(true),
        runtime,
        &look,
        &[&Complaints::new(runtime), sink],
    )?;
    Ok(has_malformed.into_inner())
}

pub(crate) fn rows(page: &Page<()>, each: &mut dyn FnMut(Carried<'_>)) {
    page.rows().for_each(|row| row.carry(&[], each));
}

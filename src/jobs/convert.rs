//! Passing every row on as it is, for a writer to put into another format.

use crate::base::error::Result;
use crate::base::text::counted;
use crate::exec::{self, Complaints, Event, Page, Runtime, Sink, Task};
use crate::input::{Corpus, Reason};
use crate::output::Carried;

/// Returns whether any row is malformed.
pub(crate) fn run(corpus: &Corpus, runtime: &Runtime, sink: &dyn Sink<Page<()>>) -> Result<bool> {
    let (mut has_malformed, mut skipped) = (false, 0);
    let count = exec::in_order(|page: &Page<()>| {
        has_malformed |= page.rows().any(|row| row.puzzle().is_err());
        let words = [Reason::Comment, Reason::Title, Reason::Note];
        skipped += words.map(|reason| page.parsed().skipped[reason as usize]).iter().sum::<u64>();
        Ok(())
    });
    let sinks: [&dyn Sink<_>; 3] = [&Complaints::new(runtime), &count, sink];
    exec::for_each_row(&corpus.with_columns_if(true), runtime, &|_: Task<'_>| (), &sinks)?;
    drop(count);
    if skipped > 0 {
        let lines = counted(skipped, "line");
        runtime.tell(Event::Warning(&format!(
            "left out {lines} of comments, titles or notes, which are no columns"
        )));
    }
    Ok(has_malformed)
}

pub(crate) fn rows(page: &Page<()>, each: &mut dyn FnMut(Carried<'_>)) {
    page.rows().for_each(|row| row.carry(&[], each));
}

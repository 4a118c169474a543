//! Making sure that a column which an option names is there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::base::error::{Error, Problem, Result};
use crate::base::options::OptionName;
use crate::base::sync::lock;
use crate::exec::{Delivery, Discard, Event, Page, Runtime, Sink};
use crate::input::{Column, ColumnName, Source};

/// A sink that refuses a dataset in which no row has the column. It has to be
/// [finished](Self::finish), because in JSON the last row may be the first to have it.
pub(super) struct Required<'a> {
    option: OptionName,
    column: &'a str,
    runtime: &'a Runtime,
    has_been_seen: AtomicBool,
    has_warned: AtomicBool,
    refusal: Mutex<Option<Error>>,
}

impl<'a> Required<'a> {
    pub(super) fn new(option: OptionName, column: &'a str, runtime: &'a Runtime) -> Self {
        let (has_been_seen, has_warned, refusal) = Default::default();
        Self { option, column, runtime, has_been_seen, has_warned, refusal }
    }

    /// Ends a dataset.
    pub(super) fn finish(&self) -> Result<()> {
        let has_been_seen = self.has_been_seen.swap(false, Ordering::Relaxed);
        lock(&self.refusal).take().filter(|_| !has_been_seen).map_or(Ok(()), Err)
    }
}

impl<T> Sink<Page<T>> for Required<'_> {
    fn begin(&self, _: &Source) -> Result<()> {
        self.finish()
    }

    fn prepare(&self, page: &Arc<Page<T>>) -> Delivery<'_> {
        let (Self { option, column, has_been_seen, .. }, first) = (self, page.rows().next());
        let Some(first) = first.filter(|_| !has_been_seen.load(Ordering::Relaxed)) else {
            return Discard.prepare(page);
        };
        if page.rows().any(|row| Column::find(&row.typed_columns(), column).is_some()) {
            has_been_seen.store(true, Ordering::Relaxed);
        }
        if let Some(remark) = Column::ambiguity(&first.typed_columns(), column, *option)
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            self.runtime.tell(Event::Warning(&format!("{}: {remark}", page.file())));
        }
        let names: Vec<_> = first
            .typed_columns()
            .iter()
            .take(20)
            .map(|known| format!("{:.30}", known.name))
            .collect();
        let cause = ColumnName::of_values(column).not_among(&names.join(", "), *option);
        let refusal = Problem::NoSuchColumn.at(page.file(), None, cause);
        let is_final = page.layout().has_fixed_columns() && first.puzzle().is_ok();
        Box::new(move || {
            if is_final && !has_been_seen.load(Ordering::Relaxed) {
                return Err(refusal);
            }
            lock(&self.refusal).get_or_insert(refusal);
            Ok(())
        })
    }
}

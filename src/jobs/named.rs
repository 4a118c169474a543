//! Making sure that a column which a flag names is there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::exec::{Delivery, Discard, Page, Sink};
use crate::input::{Source, find_column};

/// A sink that refuses a dataset in which no row has the column. It has to be
/// [finished](Self::finish), because in JSON the last row may be the first to have it.
pub(super) struct Required<'a> {
    flag: &'static str,
    column: &'a str,
    has_been_seen: AtomicBool,
    refusal: Mutex<Option<Error>>,
}

impl<'a> Required<'a> {
    pub(super) fn new(flag: &'static str, column: &'a str) -> Self {
        Self { flag, column, has_been_seen: AtomicBool::new(false), refusal: Mutex::new(None) }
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
        let (Self { flag, column, has_been_seen, .. }, first) = (self, page.rows().next());
        let Some(first) = first.filter(|_| !has_been_seen.load(Ordering::Relaxed)) else {
            return Discard.prepare(page);
        };
        if page.rows().any(|row| find_column(&row.columns(), column).is_some()) {
            has_been_seen.store(true, Ordering::Relaxed);
        }
        let names: Vec<_> =
            first.columns().iter().take(20).map(|known| format!("{:.30}", known.name)).collect();
        let cause =
            format!("{flag}: there is no column {column:?}; the columns are {}", names.join(", "));
        let refusal = Error::content(page.file(), None, cause);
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

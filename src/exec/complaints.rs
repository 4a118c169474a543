//! Warnings about malformed rows, for the jobs whose results do not list them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Delivery, Event, Page, Row, Runtime, Sink};

/// Warns of malformed rows, up to a number that a person would read.
pub(crate) struct Complaints<'a> {
    runtime: &'a Runtime,
    made: AtomicUsize,
}

impl<'a> Complaints<'a> {
    const MOST: usize = 10;

    pub(crate) fn new(runtime: &'a Runtime) -> Self {
        Self { runtime, made: AtomicUsize::new(0) }
    }

    fn make(&self, complaint: &str) {
        let warn = |text| self.runtime.tell(Event::Warning(text));
        match self.made.fetch_add(1, Ordering::Relaxed) {
            ..Self::MOST => warn(complaint),
            Self::MOST => warn("more rows are malformed; `validate` lists them all"),
            _ => {}
        }
    }
}

impl<T> Sink<Page<T>> for Complaints<'_> {
    fn prepare(&self, page: &Arc<Page<T>>) -> Delivery<'_> {
        let complain = |row: Row<'_, T>| {
            let cause = row.parsed.puzzle().err()?;
            Some(format!("{}:{}: {}", row.file(), row.line(), row.placed(cause)))
        };
        let complaints: Vec<_> = page.rows().filter_map(complain).take(Self::MOST + 1).collect();
        Box::new(move || {
            complaints.iter().for_each(|complaint| self.make(complaint));
            Ok(())
        })
    }
}

//! Writing some rows of a corpus back out, as they were written.

use std::sync::{Arc, Mutex, OnceLock};

use crate::base::error::{Error, Result};
use crate::base::sync::{into_inner, lock};
use crate::exec::{Delivery, Page, Sink};
use crate::input::Source;
use crate::sys::atomic_file::AtomicFile;

/// One file of rows with all their columns, under the header of the first dataset.
pub(crate) struct CleanFile<T> {
    file: Mutex<AtomicFile>,
    keeps: fn(&T) -> bool,
    first: OnceLock<Source>,
}

impl<T> CleanFile<T> {
    pub(crate) fn new(file: AtomicFile, keeps: fn(&T) -> bool) -> Self {
        Self { file: Mutex::new(file), keeps, first: OnceLock::new() }
    }

    pub(crate) fn finish(self) -> AtomicFile {
        into_inner(self.file)
    }
}

impl<T> Sink<Page<T>> for CleanFile<T> {
    fn begin(&self, source: &Source) -> Result<()> {
        match self.first.get() {
            Some(first) if first.layout.matches(&source.layout) => Ok(()),
            Some(Source { name, .. }) => {
                let cause =
                    format!("its layout differs from that of {name}; clean each file by itself");
                Err(Error::content(&source.name, None, cause))
            }
            None => match self.first.get_or_init(|| source.clone()).layout.header() {
                Some(header) => lock(&self.file).append(&[header, b"\n"].concat()),
                None => Ok(()),
            },
        }
    }

    fn prepare(&self, page: &Arc<Page<T>>) -> Delivery<'_> {
        let kept = || page.rows().filter(|row| (self.keeps)(row.value()));
        let end = page.source().layout.record_end();
        let mut bytes = Vec::with_capacity(kept().map(|row| row.text().len() + end.len()).sum());
        for row in kept() {
            bytes.extend_from_slice(row.text());
            bytes.extend_from_slice(end);
        }
        let file = &self.file;
        Box::new(move || lock(file).append(&bytes))
    }
}

//! Writing some rows of a corpus back out, as they were written.

use std::path::Path;

use super::{Corpus, Layout, Source};
use crate::error::{Error, Result};
use crate::sys::atomic_file::AtomicFile;

/// One file of rows with all their columns, under the header of the first dataset.
pub(crate) struct CleanFile {
    pub(crate) file: AtomicFile,
    first: Option<(String, Layout)>,
}

impl CleanFile {
    pub(crate) fn create(corpus: &Corpus, path: &Path) -> Result<Self> {
        Ok(Self { file: corpus.create_output(path)?, first: None })
    }

    /// Prepares for the rows of another dataset.
    pub(crate) fn begin(&mut self, source: &Source) -> Result<()> {
        match &self.first {
            Some((_, layout)) if layout.matches(&source.layout) => Ok(()),
            Some((name, _)) => {
                let cause =
                    format!("its layout differs from that of {name}; clean each file by itself");
                Err(Error::content(&source.name, None, cause))
            }
            None => {
                self.first = Some((source.name.clone(), source.layout.clone()));
                source
                    .layout
                    .header()
                    .map_or(Ok(()), |header| self.file.append(&[header, b"\n"].concat()))
            }
        }
    }
}

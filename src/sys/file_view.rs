//! Reading one file in several places at once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

/// A reader with a position of its own, which its clones do not move.
#[derive(Clone)]
pub(crate) struct FileView {
    file: Arc<File>,
    start: u64,
    size: u64,
    position: u64,
}

impl FileView {
    pub(crate) fn new(file: File) -> io::Result<Self> {
        Ok(Self { size: file.metadata()?.len(), file: Arc::new(file), start: 0, position: 0 })
    }

    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// The view without its first bytes.
    pub(crate) fn after(self, count: u64) -> Self {
        Self { start: self.start + count, size: self.size.saturating_sub(count), ..self }
    }

    pub(crate) fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for FileView {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read_at(buffer, self.start.saturating_add(self.position));
        read.inspect(|&count| self.position += count as u64)
    }
}

impl Seek for FileView {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(step) => self.size.checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

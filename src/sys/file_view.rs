//! Reading one file in several places at once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use super::os::files;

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

    /// Reads a range of bytes.
    pub(crate) fn bytes(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let ends_early = || io::Error::new(io::ErrorKind::UnexpectedEof, "the file ends early");
        let length = range.end.checked_sub(range.start).filter(|_| range.end <= self.size);
        let mut bytes = Vec::with_capacity(length.ok_or_else(ends_early)? as usize);
        while (bytes.len() as u64) < range.end - range.start {
            let offset = self.start + range.start + bytes.len() as u64;
            match files::append_from(&self.file, &mut bytes, offset) {
                Ok(0) => return Err(ends_early()),
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        bytes.truncate((range.end - range.start) as usize);
        Ok(bytes)
    }
}

impl Read for FileView {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = files::read_at(&self.file, buffer, self.start.saturating_add(self.position));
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

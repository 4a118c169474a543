//! A scratch file that a child process can open too, and that leaves nothing behind.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::os::files;

pub(crate) struct SharedFile(File);

impl SharedFile {
    /// A file of so many zeros, and a name for it that holds until that is dropped.
    pub(crate) fn create(size: usize) -> io::Result<(Self, impl AsRef<Path>)> {
        let (mut file, name) = files::scratch_file()?;
        file.write_all(&vec![0; size])?;
        Ok((Self(file), name))
    }

    pub(crate) fn read(&self, offset: usize, bytes: &mut [u8]) -> io::Result<()> {
        self.at(offset)?.read_exact(bytes)
    }

    pub(crate) fn write(&self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.at(offset)?.write_all(bytes)
    }

    fn at(&self, offset: usize) -> io::Result<&File> {
        (&self.0).seek(SeekFrom::Start(offset as u64)).map(|_| &self.0)
    }
}

//! A scratch file that a child process can open too, and that leaves nothing behind.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

pub(crate) struct SharedFile(File);

impl SharedFile {
    /// A file of so many zeros, and a name for it that holds until that is dropped.
    pub(crate) fn create(size: usize) -> io::Result<(Self, impl AsRef<Path>)> {
        let (file, name) = empty_file()?;
        file.write_all_at(&vec![0; size], 0)?;
        Ok((Self(file), name))
    }

    pub(crate) fn read(&self, offset: usize, bytes: &mut [u8]) -> io::Result<()> {
        self.0.read_exact_at(bytes, offset as u64)
    }

    pub(crate) fn write(&self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all_at(bytes, offset as u64)
    }
}

/// In memory, so that no folder need be writable.
#[cfg(target_os = "linux")]
fn empty_file() -> io::Result<(File, impl AsRef<Path>)> {
    use std::os::fd::AsRawFd;
    let file = rustix::fs::memfd_create("ninebench", rustix::fs::MemfdFlags::CLOEXEC)?;
    let process = std::fs::read_link("/proc/self")?;
    let name = format!("/proc/{}/fd/{}", process.display(), file.as_raw_fd());
    Ok((file.into(), name))
}

#[cfg(not(target_os = "linux"))]
fn empty_file() -> io::Result<(File, impl AsRef<Path>)> {
    Ok(tempfile::NamedTempFile::new()?.into_parts())
}

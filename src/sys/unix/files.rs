//! Files and folders.

use std::fs::{self, File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::io::Errno;
use tempfile::{Builder, NamedTempFile, TempPath};

/// Whether two names that differ only in case are usually one file.
pub(crate) const IGNORES_CASE: bool = cfg!(target_os = "macos");
/// What to do in place of naming `-` as an output file.
pub(crate) const INSTEAD_OF_A_DASH: &str = "name a file, or /dev/stdout";

/// Reads from a place in a file. Afterwards, the file's own position is not to be relied on.
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// Reads likewise into the spare room of `bytes`, which does not have to be cleared first.
pub(crate) fn append_from(file: &File, bytes: &mut Vec<u8>, offset: u64) -> io::Result<usize> {
    Ok(rustix::io::pread(file, rustix::buffer::spare_capacity(bytes), offset)?)
}

/// Whether an open file is no pipe, terminal or other device.
pub(crate) fn is_regular(file: &File) -> io::Result<bool> {
    Ok(file.metadata()?.is_file())
}

/// Whether a path names something other than a regular file, which a rename must not replace.
pub(crate) fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Whether a path names that open file.
pub(crate) fn names(path: &Path, file: &File) -> bool {
    let identity = |found: io::Result<Metadata>| found.ok().map(|found| (found.dev(), found.ino()));
    identity(fs::metadata(path)).is_some_and(|named| Some(named) == identity(file.metadata()))
}

/// A temporary file with the permissions that `target` has, or would get as a new file.
pub(crate) fn replacement(
    mut name: Builder<'_, '_>,
    folder: &Path,
    target: &Path,
) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(target).map(|old| old.permissions());
    name.permissions(permissions.unwrap_or(Permissions::from_mode(0o666))).tempfile_in(folder)
}

/// Fails if a file is there that could not be replaced. Here even an open one can.
pub(crate) fn check_replaceable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn move_into_place(temporary: TempPath, target: &Path) -> io::Result<()> {
    Ok(temporary.persist(target)?)
}

/// Writes a file out to its disk, as far as its file system can.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    settle(file, file.sync_all())
}

/// On macOS, Rust asks for a stronger promise than `fsync`, which network shares refuse to give.
/// Their refusal says nothing against the data.
fn settle(file: &File, full_sync: io::Result<()>) -> io::Result<()> {
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    let is_refusal = |error: &io::Error| {
        Errno::from_io_error(error).is_some_and(|code| refusals.contains(&code))
    };
    full_sync
        .or_else(|error| if is_refusal(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) })
        .or_else(|error| if is_refusal(&error) { Ok(()) } else { Err(error) })
}

/// Keeps other runs out of a folder until the result is dropped, or returns `None` if one is there.
/// The lock is on the folder itself, so it leaves no file behind, and ends with the process.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    let lock = File::open(folder)?;
    // Any other failure means a file system without locks, which is no reason to refuse a run.
    Ok((!matches!(lock.try_lock(), Err(TryLockError::WouldBlock))).then_some(lock))
}

/// An empty file that leaves nothing behind, and a name for it that holds until that is dropped. It
/// is in memory, so that no folder need be writable.
#[cfg(target_os = "linux")]
pub(crate) fn scratch_file() -> io::Result<(File, impl AsRef<Path>)> {
    use std::os::fd::AsRawFd;
    let file = rustix::fs::memfd_create("ninebench", rustix::fs::MemfdFlags::CLOEXEC)?;
    let process = fs::read_link("/proc/self")?;
    let name = format!("/proc/{}/fd/{}", process.display(), file.as_raw_fd());
    Ok((file.into(), name))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn scratch_file() -> io::Result<(File, impl AsRef<Path>)> {
    Ok(NamedTempFile::new()?.into_parts())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_refuses_a_full_sync_keeps_the_file_and_a_full_disk_does_not() {
        let (file, device) = (tempfile::tempfile().unwrap(), File::open("/dev/null").unwrap());
        assert!(settle(&file, Err(Errno::NOTSUP.into())).is_ok());
        assert!(settle(&device, Err(Errno::NOTSUP.into())).is_ok());
        let full = settle(&file, Err(Errno::NOSPC.into())).unwrap_err();
        assert_eq!(full.kind(), io::ErrorKind::StorageFull);
    }
}

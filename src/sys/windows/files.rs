//! Files and folders.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::path::{Component, Path, Prefix};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile};
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

/// Whether two names that differ only in case are usually one file.
pub(crate) const IGNORES_CASE: bool = true;
/// What to do in place of naming `-` as an output file.
pub(crate) const INSTEAD_OF_A_DASH: &str = "name a file";

/// Reads from a place in a file. Afterwards, the file's own position is not to be relied on.
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

/// Reads likewise into the spare room of `bytes`.
pub(crate) fn append_from(file: &File, bytes: &mut Vec<u8>, offset: u64) -> io::Result<usize> {
    let filled = bytes.len();
    bytes.resize(bytes.capacity(), 0);
    let read = file.seek_read(&mut bytes[filled..], offset);
    bytes.truncate(filled + read.as_ref().unwrap_or(&0));
    read
}

/// Whether an open file is no pipe, terminal or other device. Its metadata would not tell.
pub(crate) fn is_regular(file: &File) -> io::Result<bool> {
    Ok(winapi_util::file::typ(file)?.is_disk())
}

/// Whether a path names a folder, a pipe or a device such as `NUL`, which a rename must not replace.
pub(crate) fn is_special(path: &Path) -> bool {
    let is_device = |whole: &Path| {
        let Some(Component::Prefix(prefix)) = whole.components().next() else { return false };
        matches!(prefix.kind(), Prefix::DeviceNS(_))
    };
    std::path::absolute(path).is_ok_and(|whole| is_device(&whole)) || path.is_dir()
}

/// Whether a path names that open file.
pub(crate) fn names(path: &Path, file: &File) -> bool {
    let is_open_file =
        |named| file.try_clone().and_then(Handle::from_file).is_ok_and(|open| open == named);
    !is_special(path) && Handle::from_path(path).is_ok_and(is_open_file)
}

/// A temporary file to replace a target. It takes its permissions from the folder.
pub(crate) fn replacement(
    name: Builder<'_, '_>,
    folder: &Path,
    _: &Path,
) -> io::Result<NamedTempFile> {
    name.tempfile_in(folder)
}

/// Writes a file out to its disk.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Keeps other runs out of a folder until the result is dropped, or returns `None` if one is there.
/// Windows cannot lock a folder, so the lock is a file in it that nobody else may open.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    match vanishing().create(true).share_mode(0).open(folder.join(".ninebench-lock")) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        opened => opened.map(Some),
    }
}

/// An empty file that leaves nothing behind, and a name for it that holds until that is dropped.
pub(crate) fn scratch_file() -> io::Result<(File, impl AsRef<Path>)> {
    let create = |path: &Path| vanishing().create_new(true).open(path);
    Ok(Builder::new().disable_cleanup(true).make(create)?.into_parts())
}

/// Windows removes such a file when its last handle closes, however the process ends.
fn vanishing() -> OpenOptions {
    File::options().read(true).write(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).clone()
}

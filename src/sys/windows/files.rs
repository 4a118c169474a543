//! Files and folders.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::path::{Component, Path, Prefix};
use std::time::{Duration, Instant};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile, TempPath};
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{DELETE, FILE_FLAG_DELETE_ON_CLOSE};

/// A virus scanner or an indexer may keep a new file open for about this long.
const BRIEF_HOLD: Duration = Duration::from_secs(1);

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

/// A temporary file to replace a target. It takes its permissions from the folder, and is not marked
/// as temporary, since that mark would stay.
pub(crate) fn replacement(
    name: Builder<'_, '_>,
    folder: &Path,
    _: &Path,
) -> io::Result<NamedTempFile> {
    name.make_in(folder, |path| File::create_new(path))
}

/// Fails if a file is there that could not be replaced, or if no file can have that name.
pub(crate) fn check_replaceable(target: &Path) -> io::Result<()> {
    match patiently(|| File::options().access_mode(DELETE).open(target)) {
        Ok(_) if target.metadata()?.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Rust's own `rename` also takes paths of over 260 characters, unlike that of `tempfile`.
pub(crate) fn move_into_place(temporary: TempPath, target: &Path) -> io::Result<()> {
    patiently(|| fs::rename(&temporary, target))
}

/// Tries again for a moment, while some other program has the file open.
fn patiently<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let started = Instant::now();
    loop {
        let result = call();
        match result.as_ref().err().and_then(io::Error::raw_os_error).map(|code| code as u32) {
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION)
                if started.elapsed() < BRIEF_HOLD =>
            {
                std::thread::sleep(BRIEF_HOLD / 20);
            }
            Some(ERROR_SHARING_VIOLATION) => {
                let cause = "another program has it open; close it there, and try again";
                return Err(io::Error::new(io::ErrorKind::ResourceBusy, cause));
            }
            _ => return result,
        }
    }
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

//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

use super::os::files;
use super::os::stdio::as_file;
use super::streams::waiting_for_reader;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;

/// The temporary files of this process. Some may have been moved or removed already.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file that is written beside its destination and moved there by [`commit_all`](Self::commit_all).
/// Dropping it leaves the destination as it was.
pub(crate) struct AtomicFile {
    name: PathBuf,
    writer: BufWriter<File>,
    /// The temporary file and where it goes. Absent for a device or a pipe, which is written
    /// directly because a rename would replace it.
    staged: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| Error::io(path.display(), error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, staged) = if let Some(stream) = standard_stream(path) {
            (stream, None)
        } else if files::is_special(path) {
            (waiting_for_reader(|| File::options().write(true).open(path))?, None)
        } else {
            let target = resolve(path)?;
            files::check_replaceable(&target)?;
            let folder = target.parent().unwrap_or(Path::new("."));
            let name = tempfile::Builder::new().prefix(".ninebench-").clone();
            let (file, temporary) = files::replacement(name, folder, &target)?.into_parts();
            let mut all = lock(&TEMPORARY);
            all.retain(|path| path.exists());
            all.push(temporary.to_path_buf());
            (file, Some((temporary, target)))
        };
        Ok(Self { name: path.to_owned(), writer: BufWriter::new(file), staged })
    }

    fn on_writer<T>(&mut self, call: impl FnOnce(&mut BufWriter<File>) -> T) -> T {
        match self.staged {
            Some(_) => call(&mut self.writer),
            None => waiting_for_reader(|| call(&mut self.writer)),
        }
    }

    /// Commits files that belong together: none appears unless all could be written.
    pub(crate) fn commit_all(
        files: impl IntoIterator<Item = Self>,
        is_partial: bool,
    ) -> Result<()> {
        let staged: Vec<Staged> = files.into_iter().map(Self::close).collect::<Result<_>>()?;
        staged.into_iter().try_for_each(|file| file.commit(is_partial))
    }

    /// Writes it out to the disk, still beside its destination.
    pub(crate) fn close(mut self) -> Result<Staged> {
        let mut written = self.flush();
        if let Some((_, target)) = &self.staged {
            written = written.and_then(|()| files::sync(self.writer.get_ref()));
            // Some program may have opened the old file since, and no file is to move unless all can.
            written = written.and_then(|()| files::check_replaceable(target));
        }
        written.map_err(|error| Error::io(self.name.display(), error))?;
        Ok(Staged { name: self.name, paths: self.staged })
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.on_writer(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.on_writer(BufWriter::flush)
    }
}

/// Removes the files that are still being written, before the process ends with no time to drop them.
pub(crate) fn remove_unfinished() {
    lock(&TEMPORARY).iter().for_each(|path| drop(fs::remove_file(path)));
}

/// A file that is whole, and needs only to be moved into place.
pub(crate) struct Staged {
    name: PathBuf,
    paths: Option<(TempPath, PathBuf)>,
}

impl Staged {
    /// The work of an interrupted job gets `.partial` added to its name, so that it is never taken
    /// for the whole.
    pub(crate) fn commit(self, is_partial: bool) -> Result<()> {
        let Some((temporary, mut target)) = self.paths else { return Ok(()) };
        if is_partial {
            target.as_mut_os_string().push(".partial");
        }
        files::move_into_place(temporary, &target)
            .map_err(|error| Error::io(self.name.display(), error))
    }
}

/// Refuses outputs that would replace each other.
pub(crate) fn check_distinct<const N: usize>(outputs: [&Option<PathBuf>; N]) -> Result<()> {
    let mut targets = Vec::new();
    for path in outputs.into_iter().flatten().filter(|path| !files::is_special(path)) {
        let Ok(mut target) = resolve(path) else { continue };
        if files::IGNORES_CASE {
            target = target.to_string_lossy().to_lowercase().into();
        }
        if targets.contains(&target) {
            return Err(Error::request(format!("two outputs are both {}", path.display())));
        }
        targets.push(target);
    }
    Ok(())
}

/// Standard output or error, if `path` is the file that it was redirected to.
fn standard_stream(path: &Path) -> Option<File> {
    let streams = [as_file(io::stdout()), as_file(io::stderr())];
    streams.into_iter().flatten().find(|stream| files::names(path, stream))
}

/// Follows links, so that a write replaces the file that a link names and keeps the link.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        // Some of Windows's virtual drives cannot say what a path leads to.
        let as_it_is = |error| if folder.is_dir() { Ok(folder.into()) } else { Err(error) };
        Ok(fs::canonicalize(folder).or_else(as_it_is)?.join(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_file_leaves_the_old_content_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_new_file_has_the_mode_of_any_other_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, plain) = (folder.path().join("a"), folder.path().join("b"));
        AtomicFile::commit_all(AtomicFile::create(&ours), false).unwrap();
        fs::write(&plain, "x").unwrap();
        assert_eq!(ours.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    }
}

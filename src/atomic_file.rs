//! Output files that appear whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// A file that is written beside its destination and moved there by [`commit`](Self::commit).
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
        let existing = fs::metadata(path).ok();
        let (file, staged) = if existing.as_ref().is_some_and(|found| !found.is_file()) {
            (File::options().write(true).open(path)?, None)
        } else {
            // Resolving links replaces the file that a link names, and keeps the link.
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = target.parent().unwrap_or(Path::new("."));
            // Asked first, so that the error does not name a temporary file.
            fs::metadata(folder)?;
            let (file, temporary) = tempfile::Builder::new()
                .prefix(".ninebench-")
                .permissions(
                    existing.map_or(Permissions::from_mode(0o666), |old| old.permissions()),
                )
                .tempfile_in(folder)?
                .into_parts();
            (file, Some((temporary, target)))
        };
        Ok(Self { name: path.to_owned(), writer: BufWriter::new(file), staged })
    }

    /// Writes `content` to `path` in one step.
    pub(crate) fn save(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        let mut file = Self::create(path)?;
        file.append(content.as_ref())?;
        file.commit()
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(|error| Error::io(self.name.display(), error))
    }

    /// Commits a finished file. An unfinished one gets `.partial` added to its name, so that it is
    /// never taken for the whole.
    pub(crate) fn commit_as(mut self, is_partial: bool) -> Result<()> {
        if let (true, Some((_, target))) = (is_partial, &mut self.staged) {
            target.as_mut_os_string().push(".partial");
        }
        self.commit()
    }

    pub(crate) fn commit(self) -> Result<()> {
        let Self { name, mut writer, staged } = self;
        let finish = || -> io::Result<()> {
            writer.flush()?;
            if let Some((temporary, target)) = staged {
                writer.get_ref().sync_all()?;
                temporary.persist(target)?;
            }
            Ok(())
        };
        finish().map_err(|error| Error::io(name.display(), error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_file_leaves_the_old_content_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "old").unwrap();
        AtomicFile::create(&path).unwrap().append(b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_new_file_has_the_mode_of_any_other_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, plain) = (folder.path().join("a"), folder.path().join("b"));
        AtomicFile::save(&ours, "x").unwrap();
        fs::write(&plain, "x").unwrap();
        assert_eq!(ours.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    }
}

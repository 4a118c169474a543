//! Taking a folder for one run alone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files;
use crate::base::error::{Error, Result};
use crate::base::options::{FORCE, OUT};
use crate::sys::os::files::{check_replaceable, lock_folder};

/// A folder that is made and locked at once, so that a bad path or a second run fails
/// before the work and not after, and is removed again if nothing comes to be written.
pub(super) struct FolderLock {
    pub(super) path: PathBuf,
    /// The folders that were made for it, the deepest first.
    made: Vec<PathBuf>,
    lock: Option<File>,
}

impl FolderLock {
    pub(super) fn new(path: Option<PathBuf>, force: bool) -> Result<Self> {
        let mut folder = path.map_or_else(Self::timestamped, Self::at)?;
        folder.lock()?;
        let path = &folder.path;
        for name in files::all().filter(|name| path.join(name).exists()) {
            if !force {
                let cause = format!("already holds a {name}; add {FORCE} to replace that run");
                return Err(Error::request(format!("{} {cause}", path.display())));
            } else if path.join(name).is_dir() {
                let error = std::io::ErrorKind::IsADirectory.into();
                return Err(Error::io(path.join(name).display(), error));
            }
            check_replaceable(&path.join(name))
                .map_err(|error| Error::io(path.join(name).display(), error))?;
        }
        tempfile::tempfile_in(path).map_err(|error| Error::io(path.display(), error))?;
        Ok(folder)
    }

    fn at(path: PathBuf) -> Result<Self> {
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let folder = Self { made: missing.map(Path::to_owned).collect(), path, lock: None };
        fs::create_dir_all(&folder.path)
            .map_err(|error| Error::io(folder.path.display(), error))?;
        Ok(folder)
    }

    fn lock(&mut self) -> Result<()> {
        self.lock =
            lock_folder(&self.path).map_err(|error| Error::io(self.path.display(), error))?;
        if self.lock.is_none() {
            self.made.clear();
            return Err(Error::request(format!(
                "{} is in use by another run; wait for that one, or choose another {OUT}",
                self.path.display()
            )));
        }
        Ok(())
    }

    fn timestamped() -> Result<Self> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now());
        Self::numbered(Path::new("results"), &now.to_string().replace(':', "-"))
    }

    /// A new folder of that name, with a number added if the name is taken.
    pub(super) fn numbered(parent: &Path, name: &str) -> Result<Self> {
        let made_parent = fs::create_dir(parent).is_ok().then(|| parent.to_owned());
        let (mut path, mut number) = (parent.join(name), 1);
        while let Err(error) = fs::create_dir(&path) {
            if error.kind() != std::io::ErrorKind::AlreadyExists {
                return Err(Error::io(path.display(), error));
            }
            number += 1;
            path = parent.join(format!("{name}-{number}"));
        }
        Ok(Self { made: [path.clone()].into_iter().chain(made_parent).collect(), path, lock: None })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // The lock may be a file in the folder.
        self.lock = None;
        // This fails, as it should, for a folder that holds anything.
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

//! The folder that a run is saved in.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::record::{self, Run};
use crate::report;

pub(super) const PER_PUZZLE: &str = "puzzles.csv";

/// Every file that a run may write.
pub(super) fn run_files() -> impl Iterator<Item = &'static str> {
    [record::FILE_NAME, PER_PUZZLE].into_iter().chain(report::RENDERED)
}

/// The folder of a new run. It is made at once, so that a bad path fails before the work and not
/// after, and is removed again if nothing comes to be written.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// The folders that were made for it, the deepest first.
    made: Vec<PathBuf>,
}

impl Folder {
    pub(super) fn claim(path: Option<PathBuf>, force: bool) -> Result<Self> {
        let Some(path) = path else { return Self::timestamped() };
        if let Some(name) = run_files().find(|name| !force && path.join(name).exists()) {
            return Err(Error::request(format!(
                "{} already holds a {name}; add --force to replace that run",
                path.display()
            )));
        }
        let made =
            path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let check = fs::create_dir_all(&path).and_then(|()| tempfile::tempfile_in(&path));
        let folder = Self { path, made };
        check.map_err(|error| Error::io(folder.path.display(), error)).map(|_| folder)
    }

    /// Runs that start in the same second get a number each.
    fn timestamped() -> Result<Self> {
        let (parent, now) =
            (Path::new("results"), humantime::format_rfc3339_seconds(SystemTime::now()));
        let stamp = now.to_string().replace(':', "-");
        let made_parent = fs::create_dir(parent).is_ok().then(|| parent.to_owned());
        let (mut path, mut number) = (parent.join(&stamp), 1);
        while let Err(error) = fs::create_dir(&path) {
            if error.kind() != std::io::ErrorKind::AlreadyExists {
                return Err(Error::io(path.display(), error));
            }
            number += 1;
            path = parent.join(format!("{stamp}-{number}"));
        }
        Ok(Self { made: [path.clone()].into_iter().chain(made_parent).collect(), path })
    }

    /// Removes the files of an earlier run that the new one will not replace.
    pub(super) fn remove_stale(&self, has_per_puzzle: bool) {
        if let Ok(old) = Run::load(self.path.join(record::FILE_NAME)) {
            report::remove_extras(&old, &self.path);
        }
        if !has_per_puzzle {
            // Usually there is none.
            drop(fs::remove_file(self.path.join(PER_PUZZLE)));
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // This fails, as it should, for a folder that holds anything.
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

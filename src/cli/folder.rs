//! The folder that a run is saved in.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;

use crate::error::{Error, Result};
use crate::record::{self, Run};
use crate::report;

const PER_PUZZLE: &str = "puzzles.csv";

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

    /// Removes the charts and histograms of an earlier run, which the new one may not replace.
    pub(super) fn remove_extras(&self) {
        if let Ok(old) = Run::load(self.path.join(record::FILE_NAME)) {
            report::remove_extras(&old, &self.path);
        }
    }

    /// A temporary name for `puzzles.csv`.
    pub(super) fn stage_rows(&self) -> Result<TempPath> {
        let name = tempfile::Builder::new()
            .prefix(".ninebench-")
            .make_in(&self.path, |path| File::create_new(path));
        Ok(name.map_err(|error| Error::io(self.path.display(), error))?.into_temp_path())
    }

    /// Puts `puzzles.csv` in place, or removes an earlier run's if this one has none.
    pub(super) fn replace_rows(&self, rows: Option<TempPath>) -> Result<()> {
        let path = self.path.join(PER_PUZZLE);
        let replaced = match rows {
            Some(rows) => rows.persist(&path).map_err(|error| error.error),
            None if path.exists() => fs::remove_file(&path),
            None => Ok(()),
        };
        replaced.map_err(|error| Error::io(path.display(), error))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // This fails, as it should, for a folder that holds anything.
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

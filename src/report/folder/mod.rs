//! The folder that a run is saved in. Nothing else knows what it holds.

mod claim;
mod files;

use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use self::claim::FolderLock;
use self::files::{GROUPS, HTML, MARKDOWN, PER_PUZZLE, RECORD, Staging, WantedFiles};
use super::{Document, View, history};
use crate::base::error::{Error, Result};
use crate::input::Corpus;
use crate::output;
use crate::run::Run;
use crate::sys::os::files::{check_replaceable, move_into_place};

impl Run {
    /// Opens a saved run, given its folder or its `run.json`.
    ///
    /// # Errors
    /// If the file is missing, damaged, or was written in a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let record = if path.is_dir() { &path.join(RECORD) } else { path };
        Ok(Self { path: Some(path.into()), ..Self::read(record)? })
    }

    /// The folder that it was loaded from, if it is stored there under the usual name.
    pub(super) fn home(&self) -> Option<&Path> {
        let path = self.path.as_deref()?;
        let home =
            if path.is_dir() { path } else { path.parent().filter(|_| path.ends_with(RECORD))? };
        Some(if home.as_os_str().is_empty() { Path::new(".") } else { home })
    }

    pub(crate) fn lives_in(&self, folder: &Path) -> bool {
        self.home().is_some_and(|home| same_file::is_same_file(home, folder).unwrap_or(false))
    }
}

/// The run at `path`, or else the runs in the folders that are directly under it or that it matches as
/// a pattern, in order of their names.
pub(crate) fn load_all(path: &Path) -> Result<Vec<Run>> {
    let is_run = |folder: &Path| folder.join(RECORD).exists();
    let inside = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<PathBuf> = inside.filter(|folder| is_run(folder)).collect();
    folders.sort();
    if is_run(path) || folders.is_empty() {
        folders = crate::input::expanded(path)?;
    }
    folders.iter().map(Run::load).collect()
}

/// As [`load_all`], in the order in which they were saved. That parts those of the same second.
pub(crate) fn load_as_saved(path: &Path) -> Result<Vec<Run>> {
    let mut runs = load_all(path)?;
    runs.sort_by_cached_key(|run| {
        run.home()?.join(RECORD).metadata().and_then(|file| file.modified()).ok()
    });
    Ok(runs)
}

/// Writes `run.json`, its CSV files and tables, `report.md` and `report.html` into a folder, and
/// replaces any that are there.
///
/// # Errors
/// If the folder cannot be made or a file cannot be written. No file has then been replaced.
pub fn save(run: &Run, folder: impl AsRef<Path>) -> Result<()> {
    files::write(
        run,
        folder.as_ref(),
        WantedFiles { record: true, extras: false, view: &View::default() },
    )
    .map(drop)
}

/// The folder of a run that is about to be made.
pub(crate) struct NewRun {
    /// Until the whole run is saved, an earlier run's rows must stay where they are.
    rows: Option<TempPath>,
    folder: FolderLock,
}

impl NewRun {
    /// Without a `path`, the folder is a new one under `results`.
    pub(crate) fn claim(
        path: Option<PathBuf>,
        force: bool,
        inputs: &Corpus,
        has_groups: bool,
    ) -> Result<Self> {
        let folder = FolderLock::new(path, force)?;
        files::all()
            .chain(has_groups.then_some(GROUPS))
            .try_for_each(|name| output::check_not_input(&folder.path.join(name), inputs))?;
        Ok(Self { rows: None, folder })
    }

    /// Where to write what will become `puzzles.csv`.
    pub(crate) fn path_for_rows(&mut self) -> Result<PathBuf> {
        let folder = &self.folder.path;
        let file = tempfile::Builder::new()
            .prefix(".ninebench-")
            .make_in(folder, |path| std::fs::File::create_new(path))
            .map_err(|error| Error::io(folder.display(), error))?;
        Ok(self.rows.insert(file.into_temp_path()).to_path_buf())
    }

    /// Returns the path of the HTML report. A run that was interrupted goes into a folder of its
    /// own, inside this one, rather than replace a run that is whole.
    pub(crate) fn save(self, run: &Run, was_interrupted: bool) -> Result<PathBuf> {
        let holds_whole = || Run::load(&self.folder.path).is_ok_and(|old| !old.partial);
        let aside = || FolderLock::numbered(&self.folder.path, "partial");
        let aside = (was_interrupted && holds_whole()).then(aside).transpose()?;
        let rows = self.rows.map_or(RowsFile::Remove, RowsFile::New);
        let wanted = WantedFiles { record: true, extras: false, view: &View::default() };
        replace(aside.as_ref().unwrap_or(&self.folder), run, wanted, rows)
    }
}

/// Renders a run again, with its charts, histograms and tables as files too: into `out`, or else where it
/// was loaded from, or else into a new folder. Returns the path of the HTML report.
pub(crate) fn render(run: &Run, view: &View, out: Option<PathBuf>, force: bool) -> Result<PathBuf> {
    if let Some(home) = run.home().filter(|_| out.as_ref().is_none_or(|out| run.lives_in(out))) {
        let folder = FolderLock::new(Some(home.into()), true)?;
        return replace(
            &folder,
            run,
            WantedFiles { record: false, extras: true, view },
            RowsFile::Keep,
        );
    }
    // Rendering the same run into the same folder again replaces no earlier run.
    let is_repeat =
        out.as_ref().and_then(|out| Run::load(out).ok()).is_some_and(|old| old.is_same_as(run));
    let rows = if is_repeat { RowsFile::Keep } else { RowsFile::Remove };
    replace(
        &FolderLock::new(out, force || is_repeat)?,
        run,
        WantedFiles { record: true, extras: true, view },
        rows,
    )
}

/// Writes a history into a folder that holds no run, and returns the path of its page. An earlier
/// history is replaced, since it can always be made again.
pub(crate) fn save_history(
    document: &Document,
    out: Option<PathBuf>,
    force: bool,
) -> Result<PathBuf> {
    if let Some(out) = out.as_ref().filter(|out| out.join(RECORD).exists()) {
        return Err(Error::request(format!(
            "{} holds a run; give the history a folder of its own",
            out.display()
        )));
    }
    let earlier = out.as_ref().and_then(|out| std::fs::read_to_string(out.join(MARKDOWN)).ok());
    let is_repeat =
        earlier.is_some_and(|text| text.starts_with(&format!("# {}\n", history::TITLE)));
    let (folder, mut files) = (FolderLock::new(out, force || is_repeat)?, Staging::default());
    for (name, text) in [(MARKDOWN, document.markdown()), (HTML, document.html())] {
        files.add(folder.path.join(name), |file| file.write_all(text.as_bytes()))?;
    }
    files.commit().map(|_| folder.path.join(HTML))
}

/// What becomes of `puzzles.csv`.
enum RowsFile {
    New(TempPath),
    Keep,
    Remove,
}

/// Saves a run in place of any earlier one. Nothing of that is touched until every new file has
/// been written in full.
fn replace(
    folder: &FolderLock,
    run: &Run,
    wanted: WantedFiles<'_>,
    rows: RowsFile,
) -> Result<PathBuf> {
    let old = if wanted.record { files::old_extras(&folder.path) } else { Vec::new() };
    let path = folder.path.join(PER_PUZZLE);
    if !matches!(rows, RowsFile::Keep) {
        check_replaceable(&path).map_err(|error| Error::io(path.display(), error))?;
    }
    let written = files::write(run, &folder.path, wanted)?;
    files::remove_extras(old.into_iter().filter(|path| !written.contains(path)), &folder.path);
    let replaced = match rows {
        RowsFile::New(rows) => move_into_place(rows, &path),
        RowsFile::Remove if path.exists() => std::fs::remove_file(&path),
        RowsFile::Remove | RowsFile::Keep => Ok(()),
    };
    replaced.map_err(|error| Error::io(path.display(), error))?;
    Ok(folder.path.join(HTML))
}

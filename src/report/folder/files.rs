//! The files of a run's folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::report::benchmark::{self, View, quoted};
use crate::report::document::Document;
use crate::report::export;
use crate::run::Run;
use crate::sys::atomic_file::{AtomicFile, Staged};

pub(super) const RECORD: &str = "run.json";
pub(super) const PER_PUZZLE: &str = "puzzles.csv";
pub(super) const GROUPS: &str = "groups.csv";
pub(super) const MARKDOWN: &str = "report.md";
pub(super) const HTML: &str = "report.html";
const CHARTS: &str = "charts";
const HISTOGRAMS: &str = "histograms";
const TABLES: &str = "tables";
const SUBFOLDERS: [&str; 3] = [CHARTS, HISTOGRAMS, TABLES];

type Render = fn(&Run, &Document) -> Vec<u8>;

const RENDERED: [(&str, Render); 6] = [
    ("summary.csv", |run, _| export::summary(run)),
    ("histograms.csv", |run, _| export::histograms(run)),
    ("rates.csv", |run, _| quoted::csv(run)),
    ("rates.md", |run, _| quoted::table(run, &Vec::from_iter(&run.datasets)).markdown().into()),
    (MARKDOWN, |_, document| document.markdown().into()),
    (HTML, |_, document| document.html().into()),
];

/// Every file that any run may have directly in its folder. Only a grouped run has [`GROUPS`].
pub(super) fn all() -> impl Iterator<Item = &'static str> {
    [RECORD, PER_PUZZLE].into_iter().chain(RENDERED.map(|file| file.0))
}

/// Which files to write, beside those that are always rendered.
#[derive(Clone, Copy)]
pub(super) struct WantedFiles<'a> {
    pub(super) record: bool,
    /// Each chart, histogram and table as a file of its own.
    pub(super) extras: bool,
    pub(super) view: &'a View,
}

fn extras(run: &Run, view: &View, document: &Document, folder: &Path) -> Vec<(PathBuf, String)> {
    let charts = document
        .charts()
        .map(|chart| (folder.join(CHARTS).join(format!("{}.svg", chart.id)), chart.svg()));
    let histograms = export::hgrm_files(&view.sections(run)).into_iter();
    let tables = document
        .tables()
        .map(|table| (folder.join(TABLES).join(format!("{}.tex", table.id)), table.latex()));
    charts
        .chain(tables)
        .chain(histograms.map(|(name, text)| (folder.join(HISTOGRAMS).join(name + ".hgrm"), text)))
        .collect()
}

/// Files that are written in full, one at a time, and are to appear together.
#[derive(Default)]
pub(super) struct Staging(Vec<(PathBuf, Staged)>);

impl Staging {
    pub(super) fn add(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
    ) -> Result<()> {
        let parent = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(parent).map_err(|error| Error::io(parent.display(), error))?;
        let mut file = AtomicFile::create(&path)?;
        write(&mut file).map_err(|error| Error::io(path.display(), error))?;
        self.0.push((path, file.close()?));
        Ok(())
    }

    /// Returns their paths.
    pub(super) fn commit(self) -> Result<Vec<PathBuf>> {
        self.0.into_iter().map(|(path, file)| file.commit(false).map(|()| path)).collect()
    }
}

/// None appears unless all could be written. Returns their paths.
pub(super) fn write(run: &Run, folder: &Path, wanted: WantedFiles<'_>) -> Result<Vec<PathBuf>> {
    let (document, mut files) = (benchmark::report(run, wanted.view), Staging::default());
    for (name, render) in RENDERED {
        files.add(folder.join(name), |file| file.write_all(&render(run, &document)))?;
    }
    if run.settings.group_by.is_some() {
        files.add(folder.join(GROUPS), |file| file.write_all(&export::groups(run)))?;
    }
    if wanted.extras {
        for (path, text) in extras(run, wanted.view, &document, folder) {
            files.add(path, |file| file.write_all(text.as_bytes()))?;
        }
    }
    // The record comes last, so a folder that has one is complete.
    if wanted.record {
        files.add(folder.join(RECORD), |file| run.write_json(file))?;
    }
    files.commit()
}

/// The files that the run which is in a folder may have there, and that a new run may not replace.
pub(super) fn old_extras(folder: &Path) -> Vec<PathBuf> {
    let has_extras = SUBFOLDERS.iter().chain([&GROUPS]).any(|name| folder.join(name).exists());
    let Some(old) = has_extras.then(|| Run::load(folder).ok()).flatten() else { return Vec::new() };
    let (view, groups) =
        (View::default(), old.settings.group_by.as_ref().map(|_| folder.join(GROUPS)));
    let files = extras(&old, &view, &benchmark::report(&old, &view), folder);
    files.into_iter().map(|file| file.0).chain(groups).collect()
}

/// Any of them may be gone already, and a folder that holds other files is meant to stay.
pub(super) fn remove_extras(paths: impl Iterator<Item = PathBuf>, folder: &Path) {
    paths.for_each(|path| drop(fs::remove_file(path)));
    SUBFOLDERS.iter().for_each(|name| drop(fs::remove_dir(folder.join(name))));
}

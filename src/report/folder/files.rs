//! The files of a run's folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::report::document::Document;
use crate::report::{benchmark, export};
use crate::run::Run;
use crate::sys::atomic_file::{AtomicFile, Staged};

pub(super) const RECORD: &str = "run.json";
pub(super) const PER_PUZZLE: &str = "puzzles.csv";
pub(super) const HTML: &str = "report.html";
const RENDERED: [&str; 4] = ["summary.csv", "histograms.csv", "report.md", HTML];
const CHARTS: &str = "charts";
const HISTOGRAMS: &str = "histograms";

/// Every file that a run may have directly in its folder.
pub(super) fn all() -> impl Iterator<Item = &'static str> {
    [RECORD, PER_PUZZLE].into_iter().chain(RENDERED)
}

/// Which files to write, beside those that are always rendered.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) record: bool,
    /// Each chart and each histogram as a file of its own.
    pub(super) extras: bool,
}

type File = (PathBuf, Vec<u8>);

fn extras(run: &Run, document: &Document, folder: &Path) -> Vec<File> {
    let file =
        |subfolder, name: String, text: String| (folder.join(subfolder).join(name), text.into());
    let charts =
        document.charts().map(|chart| file(CHARTS, format!("{}.svg", chart.id), chart.svg()));
    let histograms = export::hgrm_files(run).into_iter();
    charts.chain(histograms.map(|(name, text)| file(HISTOGRAMS, name + ".hgrm", text))).collect()
}

/// None appears unless all could be written. Returns their paths.
pub(super) fn write(run: &Run, folder: &Path, wanted: Wanted) -> Result<Vec<PathBuf>> {
    let document = benchmark::report(run);
    let (markdown, html) = (document.markdown().into(), document.html().into());
    let rendered = [export::summary(run), export::histograms(run), markdown, html];
    let mut files: Vec<File> =
        RENDERED.iter().map(|name| folder.join(name)).zip(rendered).collect();
    if wanted.extras {
        files.extend(extras(run, &document, folder));
    }
    // The record comes last, so a folder that has one is complete.
    if wanted.record {
        files.push((folder.join(RECORD), run.to_json()));
    }

    let stage = |(path, content): &File| {
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| Error::io(parent.display(), error))?;
        let mut file = AtomicFile::create(path)?;
        file.append(content)?;
        file.close()
    };
    let staged: Vec<Staged> = files.iter().map(stage).collect::<Result<_>>()?;
    staged.into_iter().try_for_each(|file| file.commit(false))?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// Removes the charts and histograms of a run that has been replaced, unless the new run has them.
pub(super) fn remove_extras(old: &Run, folder: &Path, kept: &[PathBuf]) {
    let subfolders = [CHARTS, HISTOGRAMS].map(|name| folder.join(name));
    if !subfolders.iter().any(|subfolder| subfolder.exists()) {
        return;
    }
    // Any of them may be gone already, and a folder that holds other files is meant to stay.
    for (path, _) in extras(old, &benchmark::report(old), folder) {
        if !kept.contains(&path) {
            drop(fs::remove_file(path));
        }
    }
    subfolders.iter().for_each(|subfolder| drop(fs::remove_dir(subfolder)));
}

//! Results as people and other programs read them.
//!
//! Each kind of result is turned into a document of headings, sentences, tables and charts, and one
//! renderer for each format does the rest. So users' text is escaped in one place a format.

mod chart;
mod comparison;
mod document;
mod duplicates;
mod export;
mod render;
mod run;
mod solvers;
mod units;
mod validation;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use comparison::{comparison, comparison_json, github_benchmark};
pub(crate) use document::Document;
pub(crate) use duplicates::duplicates;
pub(crate) use run::summary;
pub(crate) use solvers::{conformance, solvers};
pub(crate) use validation::validation;

use crate::error::{Error, Result};
use crate::record::{self, Run};
use crate::sys::atomic_file::{AtomicFile, Staged};

/// The files that are written beside a run's record.
pub(crate) const RENDERED: [&str; 4] =
    ["summary.csv", "histograms.csv", "report.md", "report.html"];
/// The folders that hold charts and histograms as files of their own, and those files' extensions.
const EXTRAS: [(&str, &str); 2] = [("charts", "svg"), ("histograms", "hgrm")];

/// The full report of a run in Markdown.
pub fn markdown(run: &Run) -> String {
    run::report(run).markdown()
}

/// The full report of a run as one HTML page, with its charts inline.
pub fn html(run: &Run) -> String {
    run::report(run).html()
}

/// Writes `run.json`, `summary.csv`, `histograms.csv`, `report.md` and `report.html` into a folder,
/// and replaces any that are there.
///
/// # Errors
/// If the folder cannot be made or a file cannot be written. No file has then been replaced.
pub fn save(run: &Run, folder: impl AsRef<Path>) -> Result<()> {
    write(run, folder.as_ref(), Files { record: true, extras: false }).map(drop)
}

/// Which files to write, beside those that are always rendered.
#[derive(Clone, Copy)]
pub(crate) struct Files {
    pub(crate) record: bool,
    pub(crate) extras: bool,
}

/// Returns the paths of the files.
pub(crate) fn write(run: &Run, folder: &Path, wanted: Files) -> Result<Vec<PathBuf>> {
    let document = run::report(run);
    let rendered = [
        export::summary(run),
        export::histograms(run),
        document.markdown().into(),
        document.html().into(),
    ];
    let mut files: Vec<(PathBuf, Vec<u8>)> =
        RENDERED.iter().map(|name| folder.join(name)).zip(rendered).collect();
    if wanted.extras {
        let charts = document.charts().map(|chart| (chart.id.clone(), chart.svg())).collect();
        for ((subfolder, extension), contents) in
            EXTRAS.into_iter().zip([charts, export::hgrm_files(run)])
        {
            let path = |name| folder.join(subfolder).join(format!("{name}.{extension}"));
            files.extend(
                contents
                    .into_iter()
                    .map(|(name, text): (String, String)| (path(name), text.into())),
            );
        }
    }
    // The record comes last, so a folder that has one is complete.
    files.extend(wanted.record.then(|| (folder.join(record::FILE_NAME), run.to_json().into())));

    let stage = |(path, content): &(PathBuf, Vec<u8>)| {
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

/// Removes the charts and histograms that were rendered from a run that has been replaced.
pub(crate) fn remove_extras(old: &Run, folder: &Path, kept: &[PathBuf]) {
    let charts = run::report(old).charts().map(|chart| chart.id.clone()).collect();
    let histograms = export::hgrm_files(old).into_iter().map(|file| file.0).collect();
    for ((subfolder, extension), names) in
        EXTRAS.into_iter().zip::<[Vec<String>; 2]>([charts, histograms])
    {
        // Most runs never had these files, and a folder that holds others is meant to stay.
        let paths =
            names.iter().map(|name| folder.join(subfolder).join(format!("{name}.{extension}")));
        paths.filter(|path| !kept.contains(path)).for_each(|path| drop(fs::remove_file(path)));
        drop(fs::remove_dir(folder.join(subfolder)));
    }
}

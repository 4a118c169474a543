//! Bytes to rows: the one reader behind every command.
//!
//! [`open`] unwraps compression and encodings, [`detect`] works out a [`layout`] from the first
//! lines, [`blocks`] cuts the stream between records, and [`rows`] parses a chunk on any thread.

mod blocks;
mod clean;
mod damage;
mod dataset;
mod detect;
mod layout;
mod lines;
mod open;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod select;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub(crate) use clean::CleanFile;
pub(crate) use dataset::{Dataset, Source};
pub(crate) use layout::Layout;
pub use options::{Format, LayoutKind, Selection, Shard};
pub(crate) use rows::{Chunk, Row, Rows};

use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::sys::atomic_file::AtomicFile;

/// The datasets inside the binary, from the easiest to the hardest.
const BUNDLED: [(&str, &[u8]); 4] = [
    ("easy", include_bytes!("../../datasets/easy.csv")),
    ("medium", include_bytes!("../../datasets/medium.csv")),
    ("minimal", include_bytes!("../../datasets/minimal.csv")),
    ("hard", include_bytes!("../../datasets/hard.csv")),
];

/// The puzzles that a job reads: where they are, how they are written, and which of them to take.
///
/// Each file, and each member of a zip archive, is a dataset with a layout of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Corpus {
    inputs: Vec<Input>,
    /// Overrides for what is otherwise detected.
    pub format: Format,
    /// The rows to take from each dataset.
    pub selection: Selection,
    /// How many bytes are read at a time. It changes no result.
    pub(crate) read_size: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Input {
    File(PathBuf),
    Stdin,
    Memory { name: String, bytes: Cow<'static, [u8]> },
}

impl Corpus {
    pub(crate) fn of(inputs: Vec<Input>) -> Self {
        Self {
            inputs,
            format: Format::default(),
            selection: Selection::default(),
            read_size: 1 << 16,
        }
    }

    /// Files in any supported layout. The path `-` is standard input.
    pub fn files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::of(paths.into_iter().map(|path| Input::file(path.as_ref())).collect())
    }

    /// The content of a file, under a name for messages and reports.
    pub fn memory(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(vec![Input::Memory { name: name.into(), bytes: bytes.into().into() }])
    }

    /// The generated datasets that come with ninebench: `easy`, `medium`, `minimal` and `hard`.
    pub fn bundled() -> Self {
        let input = |(name, bytes): (&str, &'static [u8])| Input::Memory {
            name: name.into(),
            bytes: bytes.into(),
        };
        Self::of(BUNDLED.map(input).into())
    }

    /// Opens the datasets one after another.
    pub(crate) fn for_each_dataset(
        &self,
        runtime: &Runtime,
        mut each: impl FnMut(Dataset<'_>) -> Result<()>,
    ) -> Result<()> {
        // A mistyped last name should not surface only after an hour on the first.
        for input in &self.inputs {
            if let Input::File(path) = input {
                path.metadata().map_err(|error| Error::io(path.display(), error))?;
            }
        }
        for input in &self.inputs {
            let mut found = false;
            let result = open::for_each_stream(input, &runtime.cancel, &mut |stream| {
                let Some(dataset) = Dataset::open(stream, self, runtime)? else { return Ok(()) };
                found = true;
                each(dataset)
            });
            if runtime.cancel.is_cancelled() {
                break;
            }
            result?;
            if !found {
                return Err(Error::content(input.name(), None, "no puzzle found in the archive"));
            }
        }
        Ok(())
    }

    /// Fails now on a later file that would fail once a long job has reached it. Pipes cannot be
    /// read twice, and are left out.
    pub(crate) fn check_layouts(&self, runtime: &Runtime) -> Result<()> {
        let is_file = |input: &&Input| matches!(input, Input::File(path) if path.is_file());
        let later = Self {
            inputs: self.inputs.iter().skip(1).filter(is_file).cloned().collect(),
            ..self.clone()
        };
        let silent = Runtime { cancel: runtime.cancel.clone(), ..Runtime::with_threads(1) };
        later.for_each_dataset(&silent, |_| Ok(()))
    }

    /// Starts an output file, unless it would replace an input.
    pub(crate) fn create_output(&self, path: &Path) -> Result<AtomicFile> {
        let is_packed = path.extension().is_some_and(|ending| {
            ["gz", "zst", "zip", "parquet"].iter().any(|packed| ending == *packed)
        });
        if is_packed || path == Path::new("-") {
            return Err(Error::request(format!(
                "{}: outputs are plain text files; name one, or /dev/stdout",
                path.display()
            )));
        }
        self.check_output(path)?;
        AtomicFile::create(path)
    }

    /// Refuses an output that is one of the inputs, under whatever name.
    pub(crate) fn check_output(&self, output: &Path) -> Result<()> {
        if !output.is_file() {
            return Ok(());
        }
        let target = same_file::Handle::from_path(output).ok();
        let is_target = |input: &&Input| match input {
            Input::File(path) => {
                path.is_file() && same_file::Handle::from_path(path).ok() == target
            }
            Input::Stdin => same_file::Handle::stdin().ok() == target,
            Input::Memory { .. } => false,
        };
        match self.inputs.iter().find(is_target).filter(|_| target.is_some()) {
            Some(input) => Err(Error::request(format!(
                "{} is the input {}; choose another name for the output",
                output.display(),
                input.name()
            ))),
            None => Ok(()),
        }
    }
}

impl Input {
    pub(crate) fn file(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.into()) }
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Memory { name, .. } => name.clone(),
        }
    }
}

#[cfg(test)]
mod tests;

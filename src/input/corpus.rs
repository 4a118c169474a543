//! All the puzzles that a job reads.

use std::path::Path;

use super::container::{self, Input};
use super::dataset::{Dataset, Found};
use super::options::{Format, Selection};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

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

    /// Opens the datasets one after another. After a cancel it ends with no error.
    pub(crate) fn for_each_dataset(
        &self,
        cancel: &Cancel,
        mut each: impl FnMut(Found<'_>) -> Result<()>,
    ) -> Result<()> {
        // A mistyped last name should not surface only after an hour on the first.
        for input in &self.inputs {
            if let Input::File(path) = input {
                path.metadata().map_err(|error| Error::io(path.display(), error))?;
            }
        }
        for input in &self.inputs {
            let mut has_dataset = false;
            let result = container::for_each_stream(input, cancel, &mut |stream| {
                let found =
                    Dataset::open(stream, &self.format, self.selection, self.read_size, cancel)?;
                has_dataset |= matches!(found, Found::Dataset(_));
                each(found)
            });
            if cancel.is_cancelled() {
                break;
            }
            result?;
            if !has_dataset {
                return Err(Error::content(input.name(), None, "no puzzle found in the archive"));
            }
        }
        Ok(())
    }

    /// Fails now on a later file that would fail once a long job has reached it. Pipes cannot be
    /// read twice, and are left out.
    pub(crate) fn check_layouts(&self, cancel: &Cancel) -> Result<()> {
        let is_file = |input: &&Input| matches!(input, Input::File(path) if path.is_file());
        let inputs = self.inputs.iter().skip(1).filter(is_file).cloned().collect();
        Self { inputs, ..self.clone() }.for_each_dataset(cancel, |_| Ok(()))
    }

    /// The name of the input that is the file at `path`, if one is.
    pub(crate) fn input_at(&self, path: &Path) -> Option<String> {
        let file = path.is_file().then(|| same_file::Handle::from_path(path))?.ok()?;
        self.inputs.iter().find(|input| input.is(&file)).map(Input::name)
    }
}

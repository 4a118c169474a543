//! All the puzzles that a job reads.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::combine::combine;
use super::container::Input;
use super::dataset::Dataset;
use super::open::{Opened, Opener};
use super::options::{Format, Selection};
use super::walk::Walk;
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
/// Each file, and each member of a folder or an archive, is a dataset with a layout of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Corpus {
    inputs: Vec<Input>,
    /// Overrides for what is otherwise detected.
    pub format: Format,
    /// The rows to take from each dataset.
    pub selection: Selection,
    /// A file whose rows are the solutions of the one input's. `format.solution_column` then names
    /// a column of this file.
    pub solutions: Option<PathBuf>,
    /// Makes all inputs one dataset with this name. A file with no readable puzzle is then one
    /// malformed row.
    pub combine: Option<String>,
    /// Whether the rows of a slow pipe go on as they arrive, not when they fill a chunk.
    pub(crate) is_eager: bool,
    /// Whether rows are to be copied, so that all their columns have to be read.
    copies: bool,
    /// How many bytes are read at a time. It changes no result.
    pub(crate) read_size: usize,
}

impl Corpus {
    pub(crate) fn of(inputs: Vec<Input>) -> Self {
        Self {
            inputs,
            format: Format::default(),
            selection: Selection::default(),
            solutions: None,
            combine: None,
            is_eager: false,
            copies: false,
            read_size: 1 << 16,
        }
    }

    /// Files in any supported layout, folders of them, or patterns such as `train-*.csv`. The path
    /// `-` is standard input.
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

    /// The same corpus, for a job that may copy its rows.
    pub(crate) fn copied_if(&self, copies: bool) -> Cow<'_, Self> {
        if copies { Cow::Owned(Self { copies, ..self.clone() }) } else { Cow::Borrowed(self) }
    }

    pub(crate) fn is_copied(&self) -> bool {
        self.copies
    }

    /// Opens the datasets one after another. After a cancel it ends with no error.
    pub(crate) fn for_each_dataset(
        &self,
        cancel: &Cancel,
        warn: &(dyn Fn(&str) + Sync),
        mut each: impl FnMut(Dataset<'_>) -> Result<()>,
    ) -> Result<()> {
        let Self { format, copies, read_size, .. } = self;
        let opener =
            Opener { format, seeks_solutions: false, copies: *copies, read_size: *read_size };
        let walk = Walk {
            inputs: &self.inputs,
            opener,
            is_eager: self.is_eager,
            is_combined: self.combine.is_some(),
            cancel,
            warn,
        };
        let mut take = |opened: Opened<'_>| {
            each(Dataset::new(opened, self.combine.is_some(), self.selection, cancel))
        };
        let result = match (&self.combine, &self.solutions) {
            (Some(_), Some(_)) => Err(Error::request(
                "--solutions pairs one file with another, and cannot go with --combine",
            )),
            (Some(name), None) => combine(name, |visit| walk.for_each_file(visit), take),
            (None, Some(solutions)) => walk.with_solutions(&Input::file(solutions), take),
            (None, None) => walk.for_each_file(&mut |file| take(file?)),
        };
        if cancel.is_cancelled() { Ok(()) } else { result }
    }

    /// Fails now on a later file that would fail once a long job has reached it. Pipes cannot be
    /// read twice, and are left out.
    pub(crate) fn check_layouts(&self, cancel: &Cancel) -> Result<()> {
        if self.combine.is_some() || self.solutions.is_some() {
            return Ok(());
        }
        let can_be_read_twice = |input: &&Input| {
            input.expand().is_ok_and(|files| files.iter().all(|file| file.regular_file().is_some()))
        };
        let is_one_file = |input: &&Input| input.regular_file().is_some();
        let later =
            self.inputs.iter().skip(self.inputs.first().filter(is_one_file).into_iter().count());
        let inputs = later.filter(can_be_read_twice).cloned().collect();
        Self { inputs, ..self.clone() }.for_each_dataset(cancel, &|_| {}, |_| Ok(()))
    }

    /// The name of the input that is that file, if one is.
    pub(crate) fn input_that_is(&self, file: &same_file::Handle) -> Option<String> {
        let solutions = self.solutions.as_deref().map(Input::file);
        let mut files = self
            .inputs
            .iter()
            .chain(&solutions)
            .flat_map(|input| input.expand().unwrap_or_default());
        files.find(|input| input.is(file)).as_ref().map(Input::name)
    }

    /// The name of the input that is the file at `path`, if one is.
    pub(crate) fn input_at(&self, path: &Path) -> Option<String> {
        self.input_that_is(&path.is_file().then(|| same_file::Handle::from_path(path))?.ok()?)
    }
}

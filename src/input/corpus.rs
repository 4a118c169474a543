//! All the puzzles that a job reads.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::container::Input;
use super::options::{Format, Selection};
use crate::grid::{Alphabet, GridRef};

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
    pub(super) inputs: Vec<Input>,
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
    /// Reads every column of a Parquet or NumPy file, so that [`Row::columns`](crate::Row::columns)
    /// has them all. Otherwise only the grids are decoded, which is far quicker.
    pub keep_columns: bool,
    /// Whether rows from a slow pipe are passed on as they arrive, without waiting to fill a chunk.
    pub(crate) is_eager: bool,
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
            keep_columns: false,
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
        Self::of(vec![Input::Memory(name.into(), bytes.into().into())])
    }

    /// Puzzles that are in memory, each with its solution if it has one. All have the size and the
    /// rules of the first. The line of a row is its place among them, counted from 1.
    ///
    /// ```
    /// use ninebench::{Corpus, Grid, Runtime, validate};
    ///
    /// let puzzle: Grid = "1.....2..3.....4".parse()?;
    /// let wrong: Grid = "1234342143122134".parse()?;
    /// let corpus = Corpus::grids("mine", [(puzzle.view(), None), (puzzle.view(), Some(wrong.view()))]);
    /// let summary = validate::run(&corpus, &validate::Options::default(), &Runtime::default())?;
    /// assert_eq!((summary.counts.unique, summary.counts.wrong_solution), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grids<'a>(
        name: &str,
        rows: impl IntoIterator<Item = (GridRef<'a>, Option<GridRef<'a>>)>,
    ) -> Self {
        let (mut table, mut shape) = (Vec::new(), None);
        for (puzzle, solution) in rows {
            shape.get_or_insert(puzzle.shape());
            let cells = puzzle.pencilmarks_text().unwrap_or_else(|| puzzle.to_string());
            let solution = solution.map(|grid| grid.to_string()).unwrap_or_default();
            let rules = puzzle.rule_columns().into_iter().map(|(_, text)| format!(",{text}"));
            table.extend(
                format!(
                    "{cells},{solution}{}
",
                    String::from_iter(rules)
                )
                .bytes(),
            );
        }
        let mut corpus = Self::memory(name, table);
        let format = &mut corpus.format;
        (format.shape, format.alphabet) = (shape, shape.map(Alphabet::standard));
        // The rules follow the puzzle and its solution, from the third column on.
        let names = Vec::from_iter(format.all_rules().column_names());
        let number =
            |wanted| Some((3 + names.iter().position(|&name| name == wanted)?).to_string());
        [format.regions_column, format.cages_column, format.sums_column] =
            ["regions", "cages", "sums"].map(number);
        corpus
    }

    /// The generated datasets that come with ninebench: `easy`, `medium`, `minimal` and `hard`.
    pub fn bundled() -> Self {
        Self::of(BUNDLED.map(|(name, bytes)| Input::Memory(name.into(), bytes.into())).into())
    }

    /// Whether these are the names of the bundled datasets.
    pub(crate) fn are_bundled<'a>(names: impl Iterator<Item = &'a str>) -> bool {
        names.eq(BUNDLED.map(|(name, _)| name))
    }

    /// The same corpus, with all its columns if a job needs them.
    pub(crate) fn with_columns_if(&self, keep_columns: bool) -> Cow<'_, Self> {
        match keep_columns {
            true => Cow::Owned(Self { keep_columns, ..self.clone() }),
            false => Cow::Borrowed(self),
        }
    }

    /// If that file is one of the inputs, the input's name. This keeps an output from overwriting
    /// it.
    pub(crate) fn input_that_is(&self, file: &same_file::Handle) -> Option<String> {
        let solutions = self.solutions.as_deref().map(Input::file);
        let inputs = self.inputs.iter().chain(&solutions);
        let mut files = inputs.flat_map(|input| input.expand().unwrap_or_default());
        files.find(|input| input.is(file)).as_ref().map(Input::name)
    }

    /// The same for the file at `path`.
    pub(crate) fn input_at(&self, path: &Path) -> Option<String> {
        self.input_that_is(&path.is_file().then(|| same_file::Handle::from_path(path))?.ok()?)
    }
}

//! The formats of rows, and the file names that ask for them.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::names::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowFormat {
    Line,
    Board,
    Csv,
    JsonLines,
    /// One array, of each row's main grid.
    Npy,
    /// An array of the puzzles, and one of the solutions.
    Npz,
    Parquet,
}

named!(RowFormat, "formats":
    Line = "line" | "lines", Board = "board" | "boards", Csv = "csv",
    JsonLines = "jsonl" | "ndjson" | "json", Npy = "npy" | "numpy", Npz = "npz", Parquet = "parquet",
);

impl RowFormat {
    /// The extension that tells a file's format, which is the one before any `.gz` or `.zst`.
    pub(crate) fn extension(path: &Path) -> Option<String> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let inner = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name);
        Some(inner.rsplit_once('.')?.1.into())
    }

    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        Some(match &*Self::extension(path)? {
            "txt" => Self::Line,
            "csv" => Self::Csv,
            "jsonl" | "ndjson" => Self::JsonLines,
            "npy" => Self::Npy,
            "npz" => Self::Npz,
            "parquet" => Self::Parquet,
            _ => return None,
        })
    }

    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Npy | Self::Npz | Self::Parquet)
    }

    /// Whether it holds columns other than grids.
    pub(crate) fn has_columns(self) -> bool {
        matches!(self, Self::Csv | Self::JsonLines | Self::Parquet)
    }

    pub(super) fn has_symbols(self) -> bool {
        !matches!(self, Self::Npy | Self::Npz)
    }

    pub(crate) fn check_is_built(self) -> Result<()> {
        if self == Self::Parquet && !cfg!(feature = "parquet") {
            return Err(Error::request(
                "this build does not write Parquet; install ninebench with --features parquet",
            ));
        }
        Ok(())
    }
}

//! The one error type of the library.

use std::io;

/// Why a job could not be done. A defective row is a finding, never an `Error`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{name}: {source}")]
    #[non_exhaustive]
    Io {
        /// The file, as the caller named it.
        name: String,
        /// What the operating system or the decompressor said.
        source: io::Error,
    },
    /// A file was read, but its content cannot be used.
    #[error("{name}{}: {cause}", line.map_or(String::new(), |line| format!(":{line}")))]
    #[non_exhaustive]
    Content {
        /// The file, as the caller named it.
        name: String,
        /// The physical line at fault, counted from 1.
        line: Option<u64>,
        /// The kind of trouble, for a program to match on.
        problem: Problem,
        /// What is wrong and what to do about it, for people. Its wording may change.
        cause: String,
    },
    /// A solver could not be started.
    #[error("solver {name}: {cause}")]
    #[non_exhaustive]
    Solver {
        /// The solver's name.
        name: String,
        /// What went wrong, with the solver's own error output.
        cause: String,
    },
    /// The request contradicts itself or cannot be met.
    #[error("{0}")]
    Request(String),
    /// The job was cancelled before it had anything to return.
    #[error("interrupted")]
    Interrupted,
}

/// The kinds of [`Error::Content`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// Nothing in the file looks like a puzzle.
    NoPuzzles,
    /// The file is truncated or broken, or its puzzles have been spoiled.
    Damaged,
    /// The file could be read in more than one way, and an option has to say which.
    Ambiguous,
    /// An option names a column that the file does not have.
    NoSuchColumn,
    /// The file does not fit an option, a solver, or another file that is read with it.
    Mismatch,
    /// The file is past a stated limit, such as the length of a row.
    OverLimit,
    /// The file is in a format that this build does not read.
    Unsupported,
}

impl Problem {
    /// The error for this kind of trouble in a file.
    pub(crate) fn at(self, file: impl ToString, line: Option<u64>, cause: impl ToString) -> Error {
        Error::Content { name: file.to_string(), line, problem: self, cause: cause.to_string() }
    }
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn io(name: impl ToString, source: io::Error) -> Self {
        Self::Io { name: name.to_string(), source }
    }

    pub(crate) fn request(message: impl Into<String>) -> Self {
        Self::Request(message.into())
    }
}

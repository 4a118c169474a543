//! What the jobs that print a stream of rows have in common.

use crate::error::Result;

/// Where a job sends its text.
pub(crate) type Output<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<()> + Send);

/// How each row is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Line,
    Board,
    Csv,
    JsonLines,
}

//! NumPy and Parquet files, which store columns and have no lines. Messages call row `n` line `n`.

mod array;
pub(crate) mod columns;
mod header;
pub(crate) mod numpy;
pub(crate) mod packed;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;

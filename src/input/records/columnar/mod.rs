//! NumPy and Parquet, whose columns give fields directly. Row `n` is line `n`.

mod array;
pub(crate) mod columns;
mod header;
pub(crate) mod numpy;
pub(crate) mod packed;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;

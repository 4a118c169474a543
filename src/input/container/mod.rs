//! An input to streams of plain text. Containers are known by their first bytes, never by name.

#[cfg(feature = "parquet")]
mod parquet;
mod place;
mod stream;
mod text;
mod unwrap;

pub(crate) use place::Input;
pub(super) use stream::{Gauge, Reader, Stream};
pub(super) use unwrap::for_each_stream;

//! Turning an input into named streams of bytes. A format is known by its first bytes, never by
//! name.

mod bytes;
mod compression;
mod meters;
mod place;
mod signature;
mod stream;
mod tarball;
mod text;
mod unwrap;
mod zipped;

pub(super) use bytes::{Bytes, End, Reader, damaged};
pub(super) use meters::Gauge;
#[cfg(feature = "parquet")]
pub(super) use meters::{past_unpacking_limit, unpacking_limit};
pub(crate) use place::{Input, expanded};
pub(super) use stream::{Label, Payload, Stream};
pub(crate) use text::without_mark;
pub(super) use unwrap::for_each_stream;

//! The content of a file or an archive's member, once all compression and archives are undone.

use super::{Bytes, Gauge};
use crate::base::error::Result;

pub(crate) struct Stream<'a> {
    pub(crate) label: Label,
    pub(crate) payload: Payload<'a>,
}

/// Where a stream comes from.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) name: String,
    /// The layers around the content, such as `gzip` and `tar`, with the outermost first.
    pub(crate) wrappings: Vec<&'static str>,
    pub(crate) gauge: Gauge,
    /// Whether it came with a folder or an archive, and so may never have been meant as an input.
    pub(crate) is_member: bool,
}

pub(crate) enum Payload<'a> {
    Text(Bytes<'a>),
    /// NumPy arrays, each under its name.
    Arrays(Vec<(String, Bytes<'a>)>),
    #[cfg(feature = "parquet")]
    Parquet(Bytes<'a>),
    /// Something that is not read, and why.
    Other(String),
}

/// Takes the streams of an input, one after another.
pub(super) type Visit<'v> = dyn FnMut(Stream<'_>) -> Result<()> + 'v;

/// A function that opens an archive's member, which may itself be compressed or an archive.
pub(super) type Unwrap = fn(Label, Bytes<'_>, &mut Visit<'_>) -> Result<()>;

impl Label {
    /// The label of a member of this archive.
    pub(super) fn member(&self, path: &[u8], gauge: Gauge) -> Self {
        let path = String::from_utf8_lossy(path.strip_prefix(b"./").unwrap_or(path));
        Self { name: format!("{}/{path}", self.name), gauge, is_member: true, ..self.clone() }
    }

    pub(super) fn not_read(self, cause: &str) -> Stream<'static> {
        Stream { label: self, payload: Payload::Other(cause.into()) }
    }
}

/// Whether a member is one of the hidden files of metadata that macOS adds to archives.
pub(super) fn is_resource_fork(path: &[u8]) -> bool {
    path.split(|&byte| byte == b'/').any(|part| part == b"__MACOSX" || part.starts_with(b"._"))
}

//! Undoing compression and archives, one layer at a time. Those layers are called *wrappings*.

use std::io::{self, Seek};
use std::path::Path;
use std::time::Duration;

use super::meters::Expansion;
use super::signature::{HEAD, Signature};
use super::stream::Visit;
use super::{Bytes, Gauge, Input, Label, Payload, Reader, Stream, tarball, text, zipped};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Problem, Result};
use crate::sys::file_view::FileView;
use crate::sys::os::pipes::InputPipe;
use crate::sys::os::{files, stdio};
use crate::sys::streams::{self, Cancellable};

/// Enough for gzip files in a compressed tar. The limit stops an archive that contains itself.
const MAX_WRAPPINGS: usize = 3;

/// Opens an input that is no folder or pattern. With `is_eager`, a read ends when a pipe falls
/// silent.
pub(crate) fn for_each_stream(
    input: &Input,
    is_eager: bool,
    cancel: &Cancel,
    each: &mut Visit<'_>,
) -> Result<()> {
    let (name, is_member) = (input.name(), matches!(input, Input::Member(_)));
    if is_member && input.regular_file().is_none() {
        let label = Label { name, is_member, ..Label::default() };
        return each(label.not_read("it is a broken link, which leads to no file"));
    }
    let (bytes, gauge) = open(input, is_eager, cancel).map_err(|error| Error::io(&name, error))?;
    let bytes = Bytes { expansion: Some(Expansion::of(&gauge)), ..bytes };
    unwrap(Label { name, wrappings: Vec::new(), gauge, is_member }, bytes, each)
}

fn open<'a>(input: &'a Input, is_eager: bool, cancel: &Cancel) -> io::Result<(Bytes<'a>, Gauge)> {
    let metered = |reader: Reader<'a>, size| {
        let gauge = Gauge::of_size(size);
        (Bytes::from(Box::new(gauge.attach(reader)) as Reader<'a>), gauge)
    };
    let source = match input {
        Input::Memory(_, bytes) => {
            return Ok(metered(Box::new(&**bytes), Some(bytes.len() as u64)));
        }
        Input::File(path) | Input::Member(path) => streams::open(path, cancel)?,
        Input::Stdin => stdio::as_file(io::stdin())?,
    };
    if !files::is_regular(&source)? {
        let pipe = InputPipe::new(source)?;
        let (bytes, gauge) = metered(Box::new(Cancellable(pipe.clone(), cancel.clone())), None);
        return Ok((Bytes { pipe: is_eager.then_some(pipe), ..bytes }, gauge));
    }
    // Standard input may have been read in part, and the system's own files claim to be empty.
    let size = source.metadata()?.len();
    if (&source).stream_position()? > 0 || size == 0 {
        return Ok(metered(Box::new(source), Some(size)));
    }
    // Reading elsewhere in the file may move its position, so the reader keeps one of its own.
    let (bytes, gauge) = metered(Box::new(FileView::new(source.try_clone()?)?), Some(size));
    Ok((Bytes { file: Some(source), ..bytes }, gauge))
}

fn unwrap(mut label: Label, mut bytes: Bytes<'_>, each: &mut Visit<'_>) -> Result<()> {
    if label.is_member && is_documentation(&label.name) {
        return each(label.not_read("documentation and source code are read only when named"));
    }
    if label.wrappings.len() > MAX_WRAPPINGS {
        let cause = format!("packed more than {MAX_WRAPPINGS} times over; unpack it first");
        return Err(Problem::OverLimit.at(label.name, None, cause));
    }
    let mut head = Vec::new();
    let silence = Duration::from_millis(50);
    bytes.fill(&mut head, HEAD, silence).map_err(|error| Error::io(&label.name, error))?;
    let bytes = bytes.unread(head.clone());
    match Signature::of(&head) {
        Signature::Compressed(compression) => {
            label.wrappings.push(compression.name());
            let bytes = compression.undo(bytes).map_err(|error| Error::io(&label.name, error))?;
            unwrap(label, bytes, each)
        }
        Signature::Zip => {
            label.wrappings.push("zip");
            zipped::for_each_member(label, bytes, each, unwrap)
        }
        Signature::Tar => {
            label.wrappings.push("tar");
            tarball::for_each_member(label, bytes, each, unwrap)
        }
        Signature::NumPy => {
            each(Stream { label, payload: Payload::Arrays(vec![(String::new(), bytes.limited())]) })
        }
        #[cfg(feature = "parquet")]
        Signature::Parquet => each(Stream { label, payload: Payload::Parquet(bytes) }),
        Signature::Unreadable(cause) => Err(Problem::Unsupported.at(label.name, None, cause)),
        Signature::Foreign(cause) => each(label.not_read(cause)),
        Signature::Text => each(text::decode(label, bytes, &head)),
    }
}

/// A README or a script may show a puzzle without being a dataset. Only its name tells.
fn is_documentation(name: &str) -> bool {
    const STEMS: [&str; 6] = ["readme", "license", "licence", "copying", "notice", "changelog"];
    const ENDINGS: [&str; 12] =
        ["py", "ipynb", "sh", "c", "h", "cc", "cpp", "rs", "java", "js", "html", "pdf"];
    let name = name.to_lowercase();
    let path = Path::new(&name);
    path.file_stem().is_some_and(|stem| STEMS.iter().any(|known| stem == *known))
        || path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending == *known))
}

//! Taking off compression and archives, one wrapping at a time.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use super::place::Input;
use super::stream::{Gauge, Reader, Stream, Unpacking, damaged};
use super::text;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::sys::streams::{self, Cancellable};

/// Real files are compressed once. The limit stops an archive that contains itself.
const MAX_WRAPPINGS: usize = 3;

pub(crate) fn for_each_stream(
    input: &Input,
    cancel: &Cancel,
    each: &mut dyn FnMut(Stream<'_>) -> Result<()>,
) -> Result<()> {
    let name = input.name();
    let fail = |error| Error::io(&name, error);
    let file = match input {
        Input::Memory { bytes, .. } => {
            let (text, gauge) = Gauge::attach(&**bytes, Some(bytes.len() as u64));
            return unwrap(Stream { name, text, wrappings: Vec::new(), gauge }, None, each);
        }
        Input::File(path) => File::open(path).map_err(fail)?,
        Input::Stdin => streams::as_file(io::stdin()).map_err(fail)?,
    };
    let metadata = file.metadata().map_err(fail)?;
    if metadata.is_dir() {
        return Err(Error::content(name, None, "this is a folder; name the files in it"));
    }
    let seekable = metadata.is_file().then(|| file.try_clone()).transpose().map_err(fail)?;
    let (text, gauge) = if metadata.is_file() {
        Gauge::attach(file, Some(metadata.len()))
    } else {
        Gauge::attach(Cancellable(file, cancel.clone()), None)
    };
    unwrap(Stream { name, text, wrappings: Vec::new(), gauge }, seekable, each)
}

/// Takes off one wrapping at a time. `file` is the stream's own file, if it can seek.
fn unwrap(
    mut stream: Stream<'_>,
    file: Option<File>,
    each: &mut dyn FnMut(Stream<'_>) -> Result<()>,
) -> Result<()> {
    let name = stream.name.clone();
    let fail = |error| Error::io(&name, error);
    let refuse = |cause: &str| Err(Error::content(&name, None, cause));
    if stream.wrappings.len() > MAX_WRAPPINGS {
        return refuse(&format!("packed more than {MAX_WRAPPINGS} times over; unpack it first"));
    }
    let mut head = Vec::new();
    stream.text.by_ref().take(512).read_to_end(&mut head).map_err(fail)?;
    let text = Cursor::new(head.clone()).chain(stream.text);
    let (wrapping, text): (_, Reader<'_>) = match head[..] {
        [0x1F, 0x8B, ..] => {
            ("gzip", Box::new(Unpacking(flate2::read::MultiGzDecoder::new(text), "gzip")))
        }
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            ("zstd", Box::new(Unpacking(zstd::Decoder::new(text).map_err(fail)?, "zstd")))
        }
        [b'P', b'K', 3 | 5, 4 | 6, ..] => {
            stream.wrappings.push("zip");
            return unzip(&name, seekable(file, text).map_err(fail)?, &stream.wrappings, each);
        }
        #[cfg(feature = "parquet")]
        [b'P', b'A', b'R', b'1', ..] => {
            stream.gauge = Gauge::default();
            ("Parquet", seekable(file, text).and_then(super::parquet::as_json_lines).map_err(fail)?)
        }
        _ => match unsupported(&head) {
            Some(cause) => return refuse(cause),
            None => return each(text::decode(Stream { text: Box::new(text), ..stream }, &head)),
        },
    };
    stream.wrappings.push(wrapping);
    unwrap(Stream { text, ..stream }, None, each)
}

fn unsupported(head: &[u8]) -> Option<&'static str> {
    Some(match head {
        [b'P', b'A', b'R', b'1', ..] => {
            "this build cannot read Parquet; install ninebench again with `--features parquet`"
        }
        [0xFD, b'7', b'z', b'X', b'Z', ..] => "xz is not supported; pipe it in with `xz -dc`",
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => {
            "bzip2 is not supported; pipe it in with `bzip2 -dc`"
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => SPREADSHEET,
        _ if head.get(257..262) == Some(b"ustar") => "tar is not supported; unpack it first",
        _ => return None,
    })
}

const SPREADSHEET: &str =
    "this is a spreadsheet; save it as CSV, with the puzzles formatted as text";

/// Zip and Parquet keep their index at the end, so a stream is first copied to a temporary file.
fn seekable(file: Option<File>, mut stream: impl Read) -> io::Result<File> {
    let mut file = match file {
        Some(file) => file,
        None => tempfile::tempfile()
            .and_then(|mut copy| io::copy(&mut stream, &mut copy).map(|_| copy))?,
    };
    file.rewind()?;
    Ok(file)
}

fn unzip(
    name: &str,
    file: File,
    wrappings: &[&'static str],
    each: &mut dyn FnMut(Stream<'_>) -> Result<()>,
) -> Result<()> {
    let fail = |error| match error {
        zip::result::ZipError::InvalidArchive(_) | zip::result::ZipError::Io(_) => {
            Error::io(name, damaged("zip", error))
        }
        _ => Error::content(name, None, format!("{error}; unpack it first")),
    };
    let mut archive = zip::ZipArchive::new(io::BufReader::new(file)).map_err(fail)?;
    if ["xl/workbook.xml", "content.xml"].iter().any(|part| archive.index_for_name(part).is_some())
    {
        return Err(Error::content(name, None, SPREADSHEET));
    }
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(fail)?;
        let name = format!("{name}/{}", String::from_utf8_lossy(member.name_raw()));
        if !member.is_dir() && !member.name_raw().starts_with(b"__MACOSX/") {
            let size = Some(member.size());
            let (text, gauge) = Gauge::attach(Unpacking(member, "zip"), size);
            unwrap(Stream { name, text, wrappings: wrappings.to_vec(), gauge }, None, each)?;
        }
    }
    Ok(())
}

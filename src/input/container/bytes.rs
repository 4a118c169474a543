//! A source of bytes. It is read in order, or is turned into a file for formats that must seek.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use super::meters::Expansion;
use crate::sys::file_view::FileView;
use crate::sys::os::pipes::InputPipe;

pub(crate) type Reader<'a> = Box<dyn Read + Send + 'a>;

pub(crate) struct Bytes<'a> {
    pub(crate) reader: Reader<'a>,
    /// A regular file that holds exactly these bytes.
    pub(super) file: Option<File>,
    /// The pipe behind the reader, if its rows are wanted as they arrive.
    pub(super) pipe: Option<InputPipe>,
    /// Guards against archive bombs. It is `None` once the reader itself enforces that limit.
    pub(super) expansion: Option<Expansion>,
}

/// What comes after the bytes that have been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    More,
    /// More may come, but a pipe has fallen silent.
    Pause,
    Last,
}

impl<'a> Bytes<'a> {
    /// Adds to `text` until it has `size` bytes, or a pipe is silent for as long as `silence`.
    pub(crate) fn fill(
        &mut self,
        text: &mut Vec<u8>,
        size: usize,
        silence: Duration,
    ) -> io::Result<End> {
        let (mut filled, mut end, mut has_line) = (text.len(), End::More, false);
        text.resize(size.max(filled), 0);
        while filled < size && end == End::More {
            let count = match self.reader.read(&mut text[filled..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result.inspect_err(|_| text.truncate(filled))?,
            };
            if count == 0 {
                end = End::Last;
            } else if let Some(pipe) = &self.pipe {
                has_line |= text[filled..filled + count].contains(&b'\n');
                if has_line && pipe.stays_silent(silence)? {
                    end = End::Pause;
                }
            }
            filled += count;
        }
        text.truncate(filled);
        Ok(end)
    }

    /// The total number of bytes, if they are a regular file.
    pub(crate) fn size(&self) -> io::Result<Option<u64>> {
        self.file.as_ref().map(|file| Ok(file.metadata()?.len())).transpose()
    }

    /// A view of all the bytes from the start, if they are a regular file.
    pub(crate) fn view(&self) -> io::Result<Option<FileView>> {
        self.file.as_ref().map(|file| FileView::new(file.try_clone()?)).transpose()
    }

    /// Puts back bytes that have been read.
    pub(crate) fn unread(self, head: Vec<u8>) -> Self {
        Self { reader: Box::new(io::Cursor::new(head).chain(self.reader)), ..self }
    }

    /// The bytes that come out of a filter, such as a decompressor.
    pub(super) fn through(self, filter: impl FnOnce(Reader<'a>) -> Reader<'a>) -> Self {
        Self { reader: filter(self.reader), file: None, pipe: None, ..self }
    }

    /// Makes the reader fail if the input unpacks to more than the limit.
    pub(super) fn limited(mut self) -> Self {
        if let Some(expansion) = self.expansion.take() {
            self.reader = Box::new(expansion.limit(self.reader));
        }
        self
    }

    /// For a format that is not read in order. A stream is first copied to a temporary file.
    pub(crate) fn into_view(self) -> io::Result<FileView> {
        if let Some(file) = self.file {
            return FileView::new(file);
        }
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut self.limited().reader, &mut copy)?;
        FileView::new(copy)
    }
}

impl<'a> From<Reader<'a>> for Bytes<'a> {
    fn from(reader: Reader<'a>) -> Self {
        Self { reader, file: None, pipe: None, expansion: None }
    }
}

pub(crate) fn damaged(kind: &str, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the {kind} data is truncated or damaged ({cause})"))
}

/// A decompressor and its name. Its errors are reworded to say that the archive is damaged.
pub(super) struct Unpacking<R>(pub(super) R, pub(super) &'static str);

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| blame(self.1, error))
    }
}

pub(super) fn blame(kind: &str, error: io::Error) -> io::Error {
    // libzstd and liblzma show only in their messages that they have run into a memory limit.
    let wants_memory =
        ["too much memory", "memory limit"].iter().any(|words| error.to_string().contains(words));
    if error.kind() == ErrorKind::FileTooLarge {
        error
    } else if wants_memory {
        let command = if kind == "xz" { "xz -dc" } else { "zstd -dc --long=31" };
        let cause = format!("its {kind} window is larger than the limit of 128 MiB");
        io::Error::new(ErrorKind::FileTooLarge, format!("{cause}; pipe it in with `{command}`"))
    } else {
        damaged(kind, error)
    }
}

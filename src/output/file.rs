//! An output file, compressed if its name asks for that.

use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use super::RowFormat;
use crate::base::error::{Error, Result};
use crate::input::Corpus;
use crate::sys::atomic_file::AtomicFile;
use crate::sys::os::files::INSTEAD_OF_A_DASH;

/// It appears only when it is [committed](commit).
pub(crate) struct OutputFile {
    name: String,
    stream: Box<FileSink>,
}

enum FileSink {
    Plain(AtomicFile),
    Gzip(GzEncoder<AtomicFile>),
    Zstd(zstd::Encoder<'static, AtomicFile>),
}

impl OutputFile {
    /// Refuses a file that would replace an input, or whose name promises another format.
    pub(crate) fn create(path: &Path, format: Option<RowFormat>, inputs: &Corpus) -> Result<Self> {
        let name = path.display().to_string();
        let is_unwritten = |ending: String| ["xz", "bz2", "zip", "tar", "tgz"].contains(&&*ending);
        let binary = RowFormat::of_file(path).filter(|named| !named.is_text());
        let refusal = match format {
            _ if name == "-" => Some(INSTEAD_OF_A_DASH),
            _ if RowFormat::extension(path).is_some_and(is_unwritten) => {
                Some("outputs are compressed as .gz or .zst only")
            }
            None if binary.is_some() => Some("this output is text; `convert` can make that of it"),
            Some(_) if binary.is_some() && binary != format => {
                Some("the name is that of another format than was asked for")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(Error::request(format!("{name}: {refusal}")));
        }
        check_not_input(path, inputs)?;
        let file = AtomicFile::create(path)?;
        let stream = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "gz" => {
                FileSink::Gzip(GzEncoder::new(file, Default::default()))
            }
            Some(ending) if ending == "zst" => {
                FileSink::Zstd(zstd(file).map_err(|error| Error::io(&name, error))?)
            }
            _ => FileSink::Plain(file),
        };
        Ok(Self { name, stream: stream.into() })
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut *self.stream {
            FileSink::Plain(file) => file.write_all(bytes),
            FileSink::Gzip(encoder) => encoder.write_all(bytes),
            FileSink::Zstd(encoder) => encoder.write_all(bytes),
        };
        written.map_err(|error| Error::io(&self.name, error))
    }

    fn finish(self) -> Result<AtomicFile> {
        let finished = match *self.stream {
            FileSink::Plain(file) => Ok(file),
            FileSink::Gzip(encoder) => encoder.finish(),
            FileSink::Zstd(encoder) => encoder.finish(),
        };
        finished.map_err(|error| Error::io(self.name, error))
    }
}

fn zstd(file: AtomicFile) -> io::Result<zstd::Encoder<'static, AtomicFile>> {
    let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
    encoder.include_checksum(true).map(|()| encoder)
}

/// Starts a file of text.
pub(crate) fn create_file(path: &Path, inputs: &Corpus) -> Result<OutputFile> {
    OutputFile::create(path, None, inputs)
}

/// Refuses an output that is one of the inputs, under whatever name.
pub(crate) fn check_not_input(path: &Path, inputs: &Corpus) -> Result<()> {
    match inputs.input_at(path) {
        Some(input) => Err(Error::request(format!(
            "{} is the input {input}; choose another name for the output",
            path.display()
        ))),
        None => Ok(()),
    }
}

/// Moves the files that a job was asked for into place together, or none if one cannot be written.
pub(crate) fn commit<const N: usize>(
    files: [Option<OutputFile>; N],
    is_partial: bool,
) -> Result<()> {
    let files = files.into_iter().flatten().map(OutputFile::finish);
    AtomicFile::commit_all(files.collect::<Result<Vec<_>>>()?, is_partial)
}

//! Starting an output file.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::input::Corpus;
use crate::sys::atomic_file::AtomicFile;

/// Starts a file that appears only when it is committed, unless it would replace an input.
pub(crate) fn create_file(path: &Path, inputs: &Corpus) -> Result<AtomicFile> {
    let packed = ["gz", "zst", "xz", "bz2", "zip", "tar", "parquet", "npy", "npz"];
    let is_packed = path.extension().is_some_and(|ending| packed.iter().any(|one| ending == *one));
    if is_packed || path == Path::new("-") {
        return Err(Error::request(format!(
            "{}: outputs are plain text files; name one, or /dev/stdout",
            path.display()
        )));
    }
    check_not_input(path, inputs)?;
    AtomicFile::create(path)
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
    files: [Option<AtomicFile>; N],
    is_partial: bool,
) -> Result<()> {
    AtomicFile::commit_all(files.into_iter().flatten(), is_partial)
}

//! The members of a tar archive.
//!
//! Any worker may read a dataset's next bytes, and the `tar` crate's entries cannot leave their
//! thread. So the crate reads the headers only, and a member takes its bytes from the same tape.

use std::io::{self, Read};
use std::sync::Mutex;

use super::bytes::{Bytes, Reader, blame, damaged};
use super::meters::Gauge;
use super::stream::{Label, Unwrap, Visit, is_resource_fork};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;

/// The crate holds a long name or an extended header in memory.
const MAX_HEADER: u64 = 1 << 20;

struct Tape<'a> {
    reader: Reader<'a>,
    /// The bytes that a member has taken, and the crate has yet to step over.
    lent: u64,
    /// How many more the crate may read before it finds the next member.
    allowance: u64,
}

pub(super) fn for_each_member(
    label: Label,
    bytes: Bytes<'_>,
    each: &mut Visit<'_>,
    unwrap: Unwrap,
) -> Result<()> {
    let fail = |error| Error::io(&label.name, blame("tar", error));
    let expansion = bytes.expansion.clone();
    let tape = Mutex::new(Tape { reader: bytes.limited().reader, lent: 0, allowance: MAX_HEADER });
    let mut archive = tar::Archive::new(Headers(&tape));
    for entry in archive.entries().map_err(fail)? {
        let entry = entry.map_err(fail)?;
        let (kind, path, size) = (entry.header().entry_type(), entry.path_bytes(), entry.size());
        lock(&tape).allowance = size.saturating_add(MAX_HEADER);
        let gauge = Gauge::of_size(Some(size));
        let member = label.member(&path, gauge.clone());
        if kind.is_file() && !is_resource_fork(&path) {
            let reader: Reader<'_> = Box::new(gauge.attach(Member { tape: &tape, left: size }));
            unwrap(member, Bytes { expansion: expansion.clone(), ..reader.into() }, each)?;
        } else if kind.is_symlink() || kind.is_hard_link() || kind.is_gnu_sparse() {
            each(member.stray("links and sparse files are not read"))?;
        }
    }
    // A decompressor checks its sum only at the very end.
    io::copy(&mut lock(&tape).reader, &mut io::sink()).map_err(fail)?;
    Ok(())
}

struct Headers<'t, 'a>(&'t Mutex<Tape<'a>>);

impl Read for Headers<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut tape = lock(self.0);
        let count = match tape.lent.min(buffer.len() as u64) {
            0 => tape.reader.read(buffer)? as u64,
            lent => lent,
        };
        tape.lent = tape.lent.saturating_sub(count);
        // The crate would take an archive that is cut between two members for a whole one.
        if count == 0 && !buffer.is_empty() {
            return Err(io::Error::other("its closing block is missing"));
        }
        let too_long = || io::Error::other("a header is longer than the limit of 1 MiB");
        tape.allowance = tape.allowance.checked_sub(count).ok_or_else(too_long)?;
        Ok(count as usize)
    }
}

struct Member<'t, 'a> {
    tape: &'t Mutex<Tape<'a>>,
    left: u64,
}

impl Read for Member<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut tape = lock(self.tape);
        let count = tape.reader.by_ref().take(self.left).read(buffer)? as u64;
        if count == 0 && self.left > 0 && !buffer.is_empty() {
            return Err(damaged("tar", "it ends inside this member"));
        }
        (self.left, tape.lent) = (self.left - count, tape.lent + count);
        Ok(count as usize)
    }
}

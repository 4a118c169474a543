//! The members of a tar archive.
//!
//! Any worker may read a dataset's next bytes, but the `tar` crate's entries cannot leave their
//! thread. So the crate reads only the headers, and members take their bytes from a shared reader.

use std::io::{self, Read};
use std::sync::Mutex;

use super::bytes::blame;
use super::stream::{Unwrap, Visit, is_resource_fork};
use super::{Bytes, Gauge, Label, Reader, damaged};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;

/// The crate holds a long name or an extended header in memory.
const MAX_HEADER: u64 = 1 << 20;

struct SharedReader<'a> {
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
    let shared =
        Mutex::new(SharedReader { reader: bytes.limited().reader, lent: 0, allowance: MAX_HEADER });
    let mut archive = tar::Archive::new(Headers(&shared));
    for entry in archive.entries().map_err(fail)? {
        let entry = entry.map_err(fail)?;
        let (kind, path, size) = (entry.header().entry_type(), entry.path_bytes(), entry.size());
        lock(&shared).allowance = size.saturating_add(MAX_HEADER);
        let gauge = Gauge::of_size(Some(size));
        let member = label.member(&path, gauge.clone());
        if kind.is_file() && !is_resource_fork(&path) {
            let reader: Reader<'_> =
                Box::new(gauge.attach(MemberReader { shared: &shared, left: size }));
            unwrap(member, Bytes { expansion: expansion.clone(), ..reader.into() }, each)?;
        } else if kind.is_symlink() || kind.is_hard_link() || kind.is_gnu_sparse() {
            each(member.not_read("links and sparse files are not read"))?;
        }
    }
    // A decompressor checks its sum only at the very end.
    io::copy(&mut lock(&shared).reader, &mut io::sink()).map_err(fail)?;
    Ok(())
}

struct Headers<'t, 'a>(&'t Mutex<SharedReader<'a>>);

impl Read for Headers<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut shared = lock(self.0);
        let count = match shared.lent.min(buffer.len() as u64) {
            0 => shared.reader.read(buffer)? as u64,
            lent => lent,
        };
        shared.lent = shared.lent.saturating_sub(count);
        // The crate would take an archive that is cut between two members for a whole one.
        if count == 0 && !buffer.is_empty() {
            return Err(io::Error::other("its closing block is missing"));
        }
        let too_long = || io::Error::other("a header is longer than the limit of 1 MiB");
        shared.allowance = shared.allowance.checked_sub(count).ok_or_else(too_long)?;
        Ok(count as usize)
    }
}

struct MemberReader<'t, 'a> {
    shared: &'t Mutex<SharedReader<'a>>,
    left: u64,
}

impl Read for MemberReader<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut shared = lock(self.shared);
        let count = shared.reader.by_ref().take(self.left).read(buffer)? as u64;
        if count == 0 && self.left > 0 && !buffer.is_empty() {
            return Err(damaged("tar", "it ends inside this member"));
        }
        (self.left, shared.lent) = (self.left - count, shared.lent + count);
        Ok(count as usize)
    }
}

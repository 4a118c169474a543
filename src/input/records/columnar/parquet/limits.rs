//! Refusing a file that would unpack to far more than its size. Parquet can store a repeated value
//! once, so a kilobyte can stand for gigabytes.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parquet::basic::Type as Physical;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;

use crate::input::container::{past_unpacking_limit, unpacking_limit};

/// The most members in the lists of one row and column. An image of 1,000 by 1,000 pixels fits.
const MAX_MEMBERS: usize = 1 << 22;
/// Shorter values are not counted, so that a file may have any number of ordinary rows.
const LONG_VALUE: usize = 1 << 14;

/// Clones share one count of the bytes in long values.
#[derive(Clone)]
pub(super) struct Allowance {
    most: u64,
    used: Arc<AtomicU64>,
}

impl Allowance {
    pub(super) fn for_file_of(size: u64) -> Self {
        Self { most: unpacking_limit(size), used: Arc::default() }
    }

    /// Checks one column of a row group before any of it is decoded.
    pub(super) fn check_column(&self, column: &ColumnChunkMetaData, name: &str) -> Result<()> {
        // A member of a list takes two levels and a value in memory, and all may be in one row.
        let member = match column.column_type() {
            _ if column.column_descr().max_rep_level() == 0 => 0,
            Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => 4 + size_of::<ByteArray>(),
            _ => 8,
        };
        let members = column.num_values().unsigned_abs().saturating_mul(member as u64);
        self.check(members.max(column.uncompressed_size().unsigned_abs()), name)
    }

    /// Counts the lengths of a batch's values that are text or bytes.
    pub(super) fn check_lengths(
        &self,
        lengths: impl Iterator<Item = usize>,
        name: &str,
    ) -> Result<()> {
        match lengths.filter(|&length| length >= LONG_VALUE).sum::<usize>() as u64 {
            0 => Ok(()),
            bytes => self.check(self.used.fetch_add(bytes, Ordering::Relaxed) + bytes, name),
        }
    }

    fn check(&self, bytes: u64, name: &str) -> Result<()> {
        if bytes > self.most { Err(refusal(name, &past_unpacking_limit())) } else { Ok(()) }
    }
}

/// Checks the repetition levels of a batch.
pub(super) fn check_members(repetitions: &[i16], name: &str) -> Result<()> {
    let is_long = |row: &[i16]| row.len() >= MAX_MEMBERS;
    match is_long(repetitions) && repetitions.split(|&level| level == 0).any(is_long) {
        true => Err(refusal(name, "has a row with more than the limit of 4,194,304 values")),
        false => Ok(()),
    }
}

fn refusal(name: &str, fault: &str) -> ParquetError {
    let cause = format!("column {name:.60} {fault}; save the file without that column");
    io::Error::new(io::ErrorKind::FileTooLarge, cause).into()
}

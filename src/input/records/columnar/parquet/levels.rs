//! The two *levels* that Parquet stores with each value of a leaf. The definition level says how
//! much of the leaf's path is not null. The repetition level says in which list a new member starts,
//! and is 0 at the start of a row.

use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};

use super::limits::check_members;

/// pyarrow writes empty pages when it is asked for pages smaller than a row.
const MAX_EMPTY_PAGES: usize = 1024;

/// The levels of a batch of rows. A list that is empty means that all its levels are 0.
#[derive(Default)]
pub(super) struct Levels {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The indices of the next level and of the next value. A null has a level but no value.
    next: (usize, usize),
}

impl Levels {
    /// Reads the next `rows` of the column with that `name`, and returns their values.
    pub(super) fn read<T: DataType, V>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        (rows, name): (usize, &str),
        convert: impl Fn(T::T) -> V,
    ) -> Result<Vec<V>> {
        *self = Self::default();
        let (mut values, Self { definitions, repetitions, .. }) = (Vec::new(), self);
        let (mut read, mut idle) = (0, 0);
        // The reader stops at an empty page just as it does at the end.
        while read < rows {
            let levels = (Some(&mut *definitions), Some(&mut *repetitions));
            let (records, _, levels) =
                reader.read_records(rows - read, levels.0, levels.1, &mut values)?;
            (read, idle) = (read + records, if records + levels == 0 { idle + 1 } else { 0 });
            if idle > MAX_EMPTY_PAGES {
                return Err(ParquetError::General("a column has too few rows".into()));
            }
        }
        check_members(repetitions, name)?;
        Ok(values.into_iter().map(convert).collect())
    }

    /// Whether the next definition level is at least `level`.
    #[inline]
    pub(super) fn is_defined(&self, level: i16) -> bool {
        self.definitions.get(self.next.0).is_none_or(|&next| next >= level)
    }

    pub(super) fn repetition(&self) -> i16 {
        self.repetitions.get(self.next.0).copied().unwrap_or(0)
    }

    /// The index of the next value, unless it is a null. `present` is the leaf's highest definition
    /// level.
    #[inline]
    pub(super) fn peek(&self, present: i16) -> Option<usize> {
        self.is_defined(present).then_some(self.next.1)
    }

    /// As [`peek`](Self::peek), and steps over it.
    #[inline]
    pub(super) fn take(&mut self, present: i16) -> Option<usize> {
        let value = self.peek(present);
        self.next = (self.next.0 + 1, self.next.1 + usize::from(value.is_some()));
        value
    }
}

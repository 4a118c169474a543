//! A file from which several threads can decode at once. With a plain `File` they would all move
//! the same position.

use std::io::BufReader;

use bytes::Bytes;
use parquet::errors::Result;
use parquet::file::reader::{ChunkReader, Length};

use crate::sys::file_view::FileView;

impl Length for FileView {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for FileView {
    type T = BufReader<Self>;

    /// This is for the header of a page, which is short.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::with_capacity(512, self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        Ok(self.bytes(start..start.saturating_add(length as u64))?.into())
    }
}

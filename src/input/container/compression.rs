//! The decompressors.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use liblzma::stream::{CONCATENATED, Stream};

use super::bytes::Unpacking;
use super::{Bytes, Reader};
use crate::base::names::named;

/// The window that zstd allows by default, and room for the rest of an xz decoder.
const MAX_XZ_MEMORY: u64 = 129 << 20;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

named!(Compression, "compressions": Gzip = "gzip", Zstd = "zstd", Xz = "xz", Bzip2 = "bzip2");

impl Compression {
    pub(super) fn undo(self, bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
        let packed = BufReader::with_capacity(1 << 15, bytes.reader);
        let decoder: Reader<'_> = match self {
            Self::Gzip => Box::new(GzipMembers(Some(GzDecoder::new(packed)))),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(packed)?),
            Self::Xz => {
                let stream = Stream::new_stream_decoder(MAX_XZ_MEMORY, CONCATENATED)?;
                Box::new(liblzma::bufread::XzDecoder::new_stream(packed, stream))
            }
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(packed)),
        };
        let unpacked = Bytes { reader: decoder, ..bytes }
            .through(|decoder| Box::new(Unpacking(decoder, self.name())));
        // Only the slow decompressors are limited. Reading gzip or zstd rows is quick, and takes no
        // memory.
        Ok(if matches!(self, Self::Xz | Self::Bzip2) { unpacked.limited() } else { unpacked })
    }
}

/// The members of a gzip file, and the zeros that tapes and some tools pad it with.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Steps over zero bytes, and returns whether anything follows them.
fn skip_zeros(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let rest = packed.fill_buf()?;
        match rest.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!rest.is_empty()),
            zeros => packed.consume(zeros),
        }
    }
}

//! Telling formats by their first bytes.

use super::compression::Compression::{self, Bzip2, Gzip, Xz, Zstd};

/// This many bytes are enough to recognise any of the formats.
pub(super) const HEAD: usize = 512;

pub(super) const SPREADSHEET: &str =
    "this is a spreadsheet; save it as CSV, with the puzzles formatted as text";

pub(super) enum Signature {
    Compressed(Compression),
    Zip,
    Tar,
    NumPy,
    #[cfg(feature = "parquet")]
    Parquet,
    /// A table of data that cannot be read, and what to do about it.
    Unreadable(&'static str),
    /// Something else that is not read, and what to do if it holds puzzles.
    Foreign(&'static str),
    Text,
}

impl Signature {
    pub(super) fn of(head: &[u8]) -> Self {
        match head {
            _ if head.get(257..262) == Some(b"ustar") && head.contains(&0) => Self::Tar,
            [0x1F, 0x8B, ..] => Self::Compressed(Gzip),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Self::Compressed(Zstd),
            [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Self::Compressed(Zstd),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Self::Compressed(Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => Self::Compressed(Bzip2),
            [b'P', b'K', 3 | 5, 4 | 6, ..] => Self::Zip,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::NumPy,
            #[cfg(feature = "parquet")]
            [b'P', b'A', b'R', b'1', ..] => Self::Parquet,
            #[cfg(not(feature = "parquet"))]
            [b'P', b'A', b'R', b'1', ..] => Self::Unreadable(
                "this build cannot read Parquet; install ninebench again with `--features parquet`",
            ),
            [b'A', b'R', b'R', b'O', b'W', b'1', ..] => Self::Unreadable(
                "Arrow files are not read; convert it with `pandas.read_feather(FILE).to_json(OUT)`",
            ),
            [0xFF, 0xFF, 0xFF, 0xFF, _, _, _, 0, 0x10 | 0x14, 0, 0, 0, ..] => Self::Unreadable(
                "Arrow streams are not read; convert it with `pyarrow.ipc.open_stream(FILE).read_pandas().to_json(OUT)`",
            ),
            [b'7', b'z', 0xBC, 0xAF, ..] => {
                Self::Foreign("7z archives are not read; unpack it with `7z x`")
            }
            [b'R', b'a', b'r', b'!', 0x1A, ..] => {
                Self::Foreign("RAR archives are not read; unpack it with `unrar x`")
            }
            [0x80, 2..=5, ..] => {
                Self::Foreign("this is a Python pickle, which is never loaded; save it as CSV")
            }
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Self::Foreign(SPREADSHEET),
            _ => Self::Text,
        }
    }
}

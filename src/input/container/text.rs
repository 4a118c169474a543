//! Bytes to text. Nothing after this knows of encodings or byte-order marks.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Bytes, Label, Payload, Stream};

/// UTF-16 becomes UTF-8. Any other bytes pass as they are, so that a row can be copied unchanged
/// whatever its other columns hold. `head` is the start of the stream.
pub(super) fn decode<'a>(mut label: Label, bytes: Bytes<'a>, head: &[u8]) -> Stream<'a> {
    let unmarked = match head {
        [1..=0x7F, 0, 1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, 0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    };
    let encoding = Encoding::for_bom(head).map(|(encoding, _)| encoding).or(unmarked);
    if encoding.is_some_and(|encoding| encoding != UTF_8) {
        label.wrappings.push("UTF-16");
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    let reader = Box::new(decoder.build(bytes.reader));
    let file = bytes.file.filter(|_| encoding.is_none());
    Stream { label, payload: Payload::Text(Bytes { reader, file, ..bytes }) }
}

/// Text as UTF-8, whatever its byte-order mark says. PowerShell redirects output as UTF-16.
pub(crate) fn without_mark(text: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text)
}

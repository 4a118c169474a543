//! Compression, archives and encodings.

use super::*;

#[test]
fn wrappings_and_encodings_change_nothing() {
    let text: String =
        made(9, 3).iter().map(|(puzzle, solution)| format!("é,{puzzle},{solution}\n")).collect();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let (plain, marked) = (text.as_bytes(), format!("\u{feff}{text}"));
    let latin: Vec<u8> = text.chars().map(|symbol| symbol as u8).collect();
    for bytes in [
        marked.clone().into_bytes(),
        latin,
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text.replace('é', "e"), u16::to_le_bytes),
        [gzip(&plain[..100]), gzip(&plain[100..])].concat(),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        zstd::encode_all(plain, 1).unwrap(),
        zip(&[("README", b"Some puzzles."), ("__MACOSX/._a.csv", b"\0\0"), ("a.csv", plain)]),
    ] {
        assert_eq!(read(bytes), read(plain));
    }
    assert_eq!(read(zip(&[("a", plain), ("b.gz", &gzip(plain))])).unwrap().len(), 6);
}

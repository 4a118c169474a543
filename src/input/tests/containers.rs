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

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    liblzma::encode_all(bytes, 1).unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn lines(count: u64) -> Vec<u8> {
    made(9, count).into_iter().flat_map(|made| (made.0 + "\n").into_bytes()).collect()
}

#[test]
fn an_intact_archive_is_read_however_it_was_padded_or_joined() {
    let plain = lines(9);
    let (start, rest) = plain.split_at(100);
    let long_name = "folder/".repeat(30) + "a.txt";
    for bytes in [
        [gzip(&plain), vec![0; 600]].concat(),
        [xz(start), xz(rest), vec![0; 8]].concat(),
        [bzip2(start), bzip2(rest)].concat(),
        tar(&[("LICENSE", b"Free."), ("logo.png", b"\x89PNG\0\0\0"), (&long_name, &plain)]),
        xz(&tar(&[("a.gz", &gzip(&plain))])),
        gzip(&tar(&[("._a", b"\0\x05"), ("empty", b""), ("a", &plain)])),
        zip(&[("a.tar", &tar(&[("a", &plain)]))]),
    ] {
        assert_eq!(read(bytes), read(&*plain));
    }
}

#[test]
fn an_archive_that_is_cut_anywhere_is_refused() {
    let plain = lines(9);
    let members = [("a", &plain[..]), ("b", &plain[..])];
    let (tape, second_end) = (tar(&members), 2 * (512 + 1024));
    for bytes in [xz(&plain), bzip2(&plain), gzip(&tape), zip(&members), tape[..=second_end].into()]
    {
        for length in (8..bytes.len()).step_by(16) {
            assert!(read(&bytes[..length]).is_err(), "{length} bytes of {:?}", &bytes[..4]);
        }
    }
}

#[test]
fn what_is_not_read_is_named() {
    let puzzle = made(9, 1).remove(0).0;
    for (bytes, cause) in [
        (b"7z\xBC\xAF\x27\x1C\0\x04".to_vec(), "7z x"),
        (b"ARROW1\0\0".into(), "Arrow"),
        (b"\x80\x04\x95".into(), "pickle"),
        ("1,2,3\n".repeat(30).into(), "triples"),
        (tar(&[("README", puzzle.as_bytes())]), "no puzzle found in the archive"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause) && !error.contains("damaged"), "{error}");
    }
}

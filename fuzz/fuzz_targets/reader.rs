//! Any bytes must be read or refused, and give the same rows at any read size.

#![no_main]

use ninebench::{Corpus, unstable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut corpus = Corpus::memory("fuzz", bytes);
    corpus.selection.limit = Some(10_000);
    let [whole, pieces] = [1 << 16, 1 + bytes.len() % 97].map(|read_size| {
        let mut rows = Vec::new();
        let result =
            unstable::read(&mut corpus, read_size, |line, is_good| rows.push((line, is_good)));
        result.ok().map(|()| rows)
    });
    // A damaged archive may be noticed before the limit is reached at one size, and not at another.
    if let (Some(whole), Some(pieces)) = (whole, pieces) {
        assert_eq!(whole, pieces);
    }
});

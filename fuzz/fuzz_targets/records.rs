//! Under any layout, a text must give the same records at any read size.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((layout, text)) = ninebench_fuzz::split(bytes) {
        let [whole, pieces] =
            [1 << 16, 1 + text.len() % 97].map(|size| layout.records(text, size).ok());
        assert_eq!(whole, pieces);
    }
});

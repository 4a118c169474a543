//! Under any layout, any record must make exactly one row.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((layout, record)) = ninebench_fuzz::split(bytes) {
        assert_eq!(layout.rows(record), 1);
    }
});

//! Any text must get a layout or a diagnosis.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = ninebench::unstable::Detected::of(bytes, bytes.len().is_multiple_of(8).then_some("2"));
});

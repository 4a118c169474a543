//! Any bytes must be unwrapped or refused.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = ninebench::unstable::unwrap(bytes);
});

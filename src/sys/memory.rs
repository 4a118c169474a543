//! The allocator.

/// Keeps the memory of one chunk at hand for the next.
///
/// By default glibc gives it back to the kernel, whose page faults then cost a tenth of a quick job
/// and make its threads wait for each other. It stops once it has seen a larger block freed.
pub(crate) fn expect_large_blocks() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}

//! 128 lanes on whatever every processor of the target has: SSE2, NEON or plain integers.

use bytemuck::cast;
use wide::{u8x16, u32x4, u64x2};

use super::{Segment, Vector};

pub(super) type Portable = u64x2;

#[inline(always)]
fn words(vector: Portable) -> u32x4 {
    cast(vector)
}

impl Vector for Portable {
    type Nine = [Self; 9];

    #[inline(never)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        cast([byte; 16])
    }

    #[inline(always)]
    fn shift_up(self, bits: i32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        let (a, b): (u8x16, u8x16) = (cast(self), cast(other));
        [cast(u8x16::unpack_low(a, b)), cast(u8x16::unpack_high(a, b))]
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
        u8x16::new(table).shuffle(u8x16::new(indices)).to_array()
    }

    #[inline(always)]
    fn repeat(segment: Segment) -> Self {
        cast(segment)
    }

    #[inline(always)]
    fn swap_segments(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn turn_words(self) -> Self {
        let [a, b, c, d] = words(self).to_array();
        cast([b, c, a, d])
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        cast(words(self) + words(other))
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        cast(words(self) - words(other))
    }

    #[inline(always)]
    fn words_up(self, bits: i32) -> Self {
        cast(words(self) << bits)
    }

    #[inline(always)]
    fn words_down(self, bits: i32) -> Self {
        cast(words(self) >> bits)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        words(self) == u32x4::ZERO
    }
}

//! 128 lanes on whatever every processor of the target has: SSE2, NEON or plain integers.

use bytemuck::cast;
use wide::{u8x16, u64x2};

use super::Vector;

pub(super) type Portable = u64x2;

impl Vector for Portable {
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
}

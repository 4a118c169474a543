//! 256 lanes on AVX2 and 512 on AVX-512.
//!
//! Every `unsafe` block here rests on one fact. The two types are private to this file, and leave
//! it only through [`available`], which first asks the processor for their instruction sets.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

use super::{Vector, Vectors};

pub(super) fn available() -> impl Iterator<Item = Vectors> {
    let avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    let avx512 =
        avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    let sets = [
        avx2.then(|| Vectors::of::<Avx2>("avx2")),
        avx512.then(|| Vectors::of::<Avx512>("avx512")),
    ];
    sets.into_iter().flatten()
}

/// Evaluates intrinsics of the instruction set that belongs to `Self`.
macro_rules! detected {
    ($intrinsics:expr) => {
        // SAFETY: `Self` is in use, so `available` found its instruction set on this processor.
        // Nothing here takes a pointer, so that is the only requirement.
        unsafe { $intrinsics }
    };
}

macro_rules! operator {
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(detected!($intrinsic(self.0, other.0)))
            }
        }
    };
}

/// Defines a vector type from the names of its intrinsics, and any methods that it overrides.
macro_rules! vector {
    (
        $name:ident($register:ty), $features:literal,
        [$and:ident, $or:ident, $xor:ident, $splat:ident],
        [$up:ident, $down:ident, $low:ident, $high:ident],
        { $($overrides:item)* }
    ) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(transparent)]
        struct $name($register);

        operator!($name, BitAnd, bitand, $and);
        operator!($name, BitOr, bitor, $or);
        operator!($name, BitXor, bitxor, $xor);

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u8::MAX)
            }
        }

        impl Vector for $name {
            #[inline(always)]
            fn enter<R>(kernel: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                fn enter<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // Called through a pointer, each kernel stays a function that a profile can show.
                let enter = std::hint::black_box(enter as unsafe fn(_) -> R);
                detected!(enter(kernel))
            }

            #[inline(always)]
            fn splat(byte: u8) -> Self {
                Self(detected!($splat(byte.cast_signed())))
            }

            #[inline(always)]
            fn shift_up(self, bits: i32) -> Self {
                Self(detected!($up(self.0, _mm_cvtsi32_si128(bits))))
            }

            #[inline(always)]
            fn shift_down(self, bits: i32) -> Self {
                Self(detected!($down(self.0, _mm_cvtsi32_si128(bits))))
            }

            #[inline(always)]
            fn zip_bytes(self, other: Self) -> [Self; 2] {
                detected!([Self($low(self.0, other.0)), Self($high(self.0, other.0))])
            }

            $($overrides)*
        }
    };
}

vector!(
    Avx2(__m256i),
    "avx2,bmi1,popcnt",
    [_mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi8],
    [_mm256_sll_epi64, _mm256_srl_epi64, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8],
    {}
);

/// One instruction for a function of three inputs, given by its truth table.
macro_rules! ternary {
    ($method:ident($a:tt $(: $this:ty)?), $table:literal) => {
        #[inline(always)]
        fn $method($a $(: $this)?, b: Self, c: Self) -> Self {
            Self(detected!(_mm512_ternarylogic_epi64::<$table>($a.0, b.0, c.0)))
        }
    };
}

vector!(
    Avx512(__m512i),
    "avx512f,avx512bw,bmi1,popcnt",
    [_mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_set1_epi8],
    [_mm512_sll_epi64, _mm512_srl_epi64, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8],
    {
        ternary!(any_of(a: Self), 0b1111_1110);
        ternary!(two_of(a: Self), 0b1110_1000);
        ternary!(odd_of(a: Self), 0b1001_0110);
        ternary!(select(self), 0b1100_1010);

        #[inline(always)]
        fn exchange(a: Self, b: Self, lower: Self, distance: i32) -> [Self; 2] {
            [lower.select(a, b.shift_up(distance)), lower.select(a.shift_down(distance), b)]
        }
    }
);

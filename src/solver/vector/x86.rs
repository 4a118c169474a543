//! 256 lanes on AVX2 and 512 on AVX-512.
//!
//! Every `unsafe` block here rests on one fact. The two types are private to this file, and leave
//! it only through a [`Supported`], which is made once the processor is known to have their set.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable, cast};

use super::{ForVectors, Segment, Vector};

#[derive(Clone, Copy)]
pub(super) struct Supported {
    is_avx512: bool,
}

pub(super) fn available() -> impl Iterator<Item = (&'static str, Supported)> {
    let avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    let avx512 =
        avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    let sets = [
        avx2.then_some(("avx2", Supported { is_avx512: false })),
        avx512.then_some(("avx512", Supported { is_avx512: true })),
    ];
    sets.into_iter().flatten()
}

impl Supported {
    #[inline]
    pub(super) fn run<Work: ForVectors>(self, work: Work) -> Work::Output {
        if self.is_avx512 { work.run::<Avx512>() } else { work.run::<Avx2>() }
    }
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

/// Defines methods that are each one expression of intrinsics.
macro_rules! methods {
    ($(fn $name:ident $parameters:tt -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $parameters -> $output {
            detected!($body)
        }
    )*};
}

/// Defines a vector type from the names of its logical intrinsics, and the rest of its methods.
macro_rules! vector {
    (
        $name:ident($register:ty), $features:literal, [$and:ident, $or:ident, $xor:ident],
        { $($rest:item)* }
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
                    // One vector on the stack makes the compiler align the whole frame. Without
                    // that, a spilled register can straddle two pages and slow a kernel threefold.
                    std::hint::black_box(&mut $name::zeroed());
                    kernel()
                }
                // Called through a pointer, each kernel stays a function that a profile can show.
                let enter = std::hint::black_box(enter as unsafe fn(_) -> R);
                detected!(enter(kernel))
            }

            #[inline(always)]
            fn look_up(table: [u8; 16], indices: [u8; 16]) -> [u8; 16] {
                cast(detected!(_mm_shuffle_epi8(cast(table), cast(indices))))
            }

            $($rest)*
        }
    };
}

/// The operand of a shuffle that turns the words `a b c d` into `b c a d`.
const TURN: i32 = 0b11_00_10_01;

vector!(
    Avx2(__m256i),
    "avx2,bmi1,popcnt",
    [_mm256_and_si256, _mm256_or_si256, _mm256_xor_si256],
    {
        type Nine = [Self; 5];

        methods! {
            fn splat(byte: u8) -> Self = Self(_mm256_set1_epi8(byte.cast_signed()));
            fn repeat(segment: Segment) -> Self = Self(_mm256_broadcastsi128_si256(cast(segment)));
            fn shift_up(self, bits: i32) -> Self = Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits)));
            fn shift_down(self, bits: i32) -> Self = Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits)));
            fn words_up(self, bits: i32) -> Self = Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits)));
            fn words_down(self, bits: i32) -> Self = Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits)));
            fn add_words(self, other: Self) -> Self = Self(_mm256_add_epi32(self.0, other.0));
            fn subtract_words(self, other: Self) -> Self = Self(_mm256_sub_epi32(self.0, other.0));
            fn turn_words(self) -> Self = Self(_mm256_shuffle_epi32::<TURN>(self.0));
            fn swap_segments(self, _: usize) -> Self = Self(_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0));
            fn zip_bytes(self, other: Self) -> [Self; 2] =
                [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))];
            fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) == 1;
        }
    }
);

/// One instruction for a function of three inputs, given by its truth table.
macro_rules! ternary {
    ($table:literal, $a:expr, $b:expr, $c:expr) => {
        Self(_mm512_ternarylogic_epi64::<$table>($a.0, $b.0, $c.0))
    };
}

vector!(
    Avx512(__m512i),
    "avx512f,avx512bw,bmi1,popcnt",
    [_mm512_and_si512, _mm512_or_si512, _mm512_xor_si512],
    {
        type Nine = [Self; 3];

        methods! {
            fn splat(byte: u8) -> Self = Self(_mm512_set1_epi8(byte.cast_signed()));
            fn repeat(segment: Segment) -> Self = Self(_mm512_broadcast_i32x4(cast(segment)));
            fn shift_up(self, bits: i32) -> Self = Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits)));
            fn shift_down(self, bits: i32) -> Self = Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits)));
            fn words_up(self, bits: i32) -> Self = Self(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits)));
            fn words_down(self, bits: i32) -> Self = Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits)));
            fn add_words(self, other: Self) -> Self = Self(_mm512_add_epi32(self.0, other.0));
            fn subtract_words(self, other: Self) -> Self = Self(_mm512_sub_epi32(self.0, other.0));
            fn turn_words(self) -> Self = Self(_mm512_shuffle_epi32::<TURN>(self.0));
            fn swap_segments(self, distance: usize) -> Self = Self(match distance {
                1 => _mm512_shuffle_i32x4::<0b10_11_00_01>(self.0, self.0),
                _ => _mm512_shuffle_i32x4::<0b01_00_11_10>(self.0, self.0),
            });
            fn zip_bytes(self, other: Self) -> [Self; 2] =
                [Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))];
            fn is_zero(self) -> bool = _mm512_test_epi32_mask(self.0, self.0) == 0;

            fn any_of(a: Self, b: Self, c: Self) -> Self = ternary!(0b1111_1110, a, b, c);
            fn two_of(a: Self, b: Self, c: Self) -> Self = ternary!(0b1110_1000, a, b, c);
            fn odd_of(a: Self, b: Self, c: Self) -> Self = ternary!(0b1001_0110, a, b, c);
            fn select(self, yes: Self, no: Self) -> Self = ternary!(0b1100_1010, self, yes, no);
        }

        #[inline(always)]
        fn exchange(a: Self, b: Self, lower: Self, distance: i32) -> [Self; 2] {
            [lower.select(a, b.shift_up(distance)), lower.select(a.shift_down(distance), b)]
        }
    }
);

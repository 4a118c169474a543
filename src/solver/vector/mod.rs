//! The vector operations that `propagate` and `sliced` are written in, and the choice of
//! instruction set.

/// Writes a short loop out in full. Left to itself the compiler keeps some of these loops, and with
/// them their arrays of vectors in memory instead of registers.
macro_rules! unroll {
    (for $index:ident in 0..3 $body:block) => { unroll!($index $body 0 1 2) };
    (for $index:ident in 0..6 $body:block) => { unroll!($index $body 0 1 2 3 4 5) };
    (for $index:ident in 0..16 $body:block) => { unroll!($index $body 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    (for $index:ident in 0..8 $body:block) => { unroll!($index $body 0 1 2 3 4 5 6 7) };
    (for $index:ident in 0..9 $body:block) => { unroll!($index $body 0 1 2 3 4 5 6 7 8) };
    ($index:ident $body:block $($value:literal)+) => {{ $({ let $index: usize = $value; $body })+ }};
}

/// Compiles a call, and all that is inlined into it, for the instruction set of the vector `V`.
macro_rules! kernel {
    ($call:expr) => {
        V::enter(
            #[inline(always)]
            || $call,
        )
    };
}

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use crate::base::error::{Error, Result};

/// A segment as four *words*.
pub(super) type Segment = [u32; 4];

/// One bit for each lane, in 128-bit *segments*.
///
/// The provided methods are the three-input functions that AVX-512 does in one instruction.
pub(super) trait Vector:
    bytemuck::Pod
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const LANES: usize = 8 * size_of::<Self>();
    const SEGMENTS: usize = Self::LANES / 128;

    /// As few vectors as have nine segments.
    type Nine: bytemuck::Pod + AsRef<[Self]> + AsMut<[Self]>;

    /// Runs `kernel` compiled for this vector's instruction set. The kernel and all that it calls
    /// must be `#[inline(always)]`, or they are compiled for the baseline and run many times slower.
    fn enter<R>(kernel: impl FnOnce() -> R) -> R;

    fn splat(byte: u8) -> Self;

    /// Shifts towards the top of each byte. Bits may spill into the next byte.
    fn shift_up(self, bits: i32) -> Self;

    /// Shifts towards the bottom of each byte. Bits may spill into the next byte.
    fn shift_down(self, bits: i32) -> Self;

    /// Interleaves the bytes of two vectors within each segment: the low halves, then the high.
    fn zip_bytes(self, other: Self) -> [Self; 2];

    /// Replaces each of 16 bytes, which must be below 16, with that entry of a table.
    fn look_up(table: [u8; 16], indices: [u8; 16]) -> [u8; 16];

    /// The same in every segment.
    fn repeat(segment: Segment) -> Self;

    /// Exchanges each segment with the one whose index differs by `distance`, which is 1 or 2.
    fn swap_segments(self, distance: usize) -> Self;

    /// Turns each segment's words `a b c d` into `b c a d`.
    fn turn_words(self) -> Self;

    fn add_words(self, other: Self) -> Self;

    fn subtract_words(self, other: Self) -> Self;

    fn words_up(self, bits: i32) -> Self;

    fn words_down(self, bits: i32) -> Self;

    fn is_zero(self) -> bool;

    #[inline(always)]
    fn any_of(a: Self, b: Self, c: Self) -> Self {
        a | b | c
    }

    #[inline(always)]
    fn two_of(a: Self, b: Self, c: Self) -> Self {
        a & b | (a | b) & c
    }

    #[inline(always)]
    fn odd_of(a: Self, b: Self, c: Self) -> Self {
        a ^ b ^ c
    }

    /// `yes` in this vector's lanes, and `no` in the others.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (no ^ yes) & self
    }

    /// Exchanges the bits of `a` that lie `distance` above the mask `lower` with those of `b`
    /// within it.
    #[inline(always)]
    fn exchange(a: Self, b: Self, lower: Self, distance: i32) -> [Self; 2] {
        let differing = (a.shift_down(distance) ^ b) & lower;
        [a ^ differing.shift_up(distance), b ^ differing]
    }

    /// The lanes in groups of 64, as stored. [`u64::from_le`] puts a group's bits in lane order.
    #[inline(always)]
    fn groups(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn count(self) -> usize {
        let mut count = 0;
        for group in self.groups() {
            count += group.count_ones() as usize;
        }
        count
    }
}

/// Some work that is written once for all instruction sets.
pub(super) trait ForVectors {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    pub(crate) name: &'static str,
    set: InstructionSet,
}

#[derive(Clone, Copy)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Supported),
}

impl Vectors {
    /// The environment variable that forces an instruction set.
    const VARIABLE: &str = "NINEBENCH_VECTORS";

    /// Every instruction set that can run here, the fastest last.
    pub(crate) fn available() -> Vec<Self> {
        let sets = std::iter::once(Self { name: "portable", set: InstructionSet::Portable });
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain(
            x86::available().map(|(name, set)| Self { name, set: InstructionSet::X86(set) }),
        );
        sets.collect()
    }

    #[inline]
    pub(super) fn run<Work: ForVectors>(self, work: Work) -> Work::Output {
        match self.set {
            InstructionSet::Portable => work.run::<portable::Portable>(),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::X86(set) => set.run(work),
        }
    }

    pub(crate) fn best() -> Self {
        Self::available().pop().expect("the portable set is always there")
    }

    /// The set that the environment names, or else the best.
    pub(crate) fn chosen() -> Result<Self> {
        let Some(name) = std::env::var_os(Self::VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(Self::best());
        };
        let available = Self::available();
        available.iter().find(|set| name == set.name).copied().ok_or_else(|| {
            let names: Vec<&str> = available.iter().map(|set| set.name).collect();
            let (variable, names) = (Self::VARIABLE, names.join(", "));
            Error::request(format!("{variable} is {name:?}, but this processor has: {names}"))
        })
    }

    /// As [`chosen`](Self::chosen), for a caller that cannot fail.
    #[inline]
    pub(crate) fn usual() -> Self {
        static USUAL: LazyLock<Vectors> =
            LazyLock::new(|| Vectors::chosen().unwrap_or_else(|_| Vectors::best()));
        *USUAL
    }
}

//! The vector operations that the engine is written in, and the choice of instruction set.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::base::error::{Error, Result};
use crate::solver::{BatchSolver, Propagate, Solver};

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
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn count(self) -> usize {
        let mut count = 0;
        for word in self.words() {
            count += word.count_ones() as usize;
        }
        count
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    pub(crate) name: &'static str,
    start: fn(Box<dyn Solver>) -> Box<dyn BatchSolver>,
    #[cfg(feature = "unstable")]
    pub(crate) kernels: fn() -> Vec<super::kernels::Kernel>,
}

impl Vectors {
    /// The environment variable that forces an instruction set.
    const VARIABLE: &str = "NINEBENCH_VECTORS";

    fn of<V: Vector>(name: &'static str) -> Self {
        Self {
            name,
            start: |fallback| Box::new(super::lanes::Sliced::<V>::new(fallback)),
            #[cfg(feature = "unstable")]
            kernels: super::kernels::all::<V>,
        }
    }

    /// Every instruction set that can run here, the fastest last.
    pub(crate) fn available() -> Vec<Self> {
        let sets = std::iter::once(Self::of::<portable::Portable>("portable"));
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain(x86::available());
        sets.collect()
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

    pub(crate) fn engine(self) -> Box<dyn BatchSolver> {
        self.engine_with(Box::<Propagate>::default())
    }

    /// `fallback` gets the puzzles that leave the lanes undecided.
    pub(crate) fn engine_with(self, fallback: Box<dyn Solver>) -> Box<dyn BatchSolver> {
        (self.start)(fallback)
    }
}

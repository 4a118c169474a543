//! Arithmetic on a small number in each lane.

use crate::solver::vector::Vector;

/// One plane for each binary digit, the lowest first.
pub(super) type Number<V, const BITS: usize> = [V; BITS];

/// How many of three planes are set.
#[inline(always)]
pub(super) fn add_bits<V: Vector>(a: V, b: V, c: V) -> Number<V, 2> {
    [V::odd_of(a, b, c), V::two_of(a, b, c)]
}

/// How many of nine planes are set.
#[inline(always)]
pub(super) fn total<V: Vector>(p: &[V; 9]) -> Number<V, 4> {
    let (a, b, c) =
        (add_bits(p[0], p[1], p[2]), add_bits(p[3], p[4], p[5]), add_bits(p[6], p[7], p[8]));
    let ([one, two_a], [two_b, four]) = (add_bits(a[0], b[0], c[0]), add_bits(a[1], b[1], c[1]));
    let carry = two_a & two_b;
    [one, two_a ^ two_b, four ^ carry, four & carry]
}

/// The sum of two numbers, which must fit in `SUM` bits.
#[inline(always)]
pub(super) fn add<V: Vector, const A: usize, const B: usize, const SUM: usize>(
    a: Number<V, A>,
    b: Number<V, B>,
) -> Number<V, SUM> {
    let (mut sum, mut carry) = ([V::zeroed(); SUM], V::zeroed());
    for bit in 0..SUM {
        let a = if bit < A { a[bit] } else { V::zeroed() };
        [sum[bit], carry] =
            if bit < B { add_bits(a, b[bit], carry) } else { [a ^ carry, a & carry] };
    }
    sum
}

/// The lanes where `score` is above `best`, and those of `ties` where the two are equal.
#[inline(always)]
pub(super) fn beats<V: Vector, const BITS: usize>(
    score: Number<V, BITS>,
    best: Number<V, BITS>,
    ties: V,
) -> V {
    let mut above = ties;
    for bit in 0..BITS {
        above = V::two_of(score[bit], !best[bit], above);
    }
    above
}

/// Overwrites some planes, in `lanes` only.
#[inline(always)]
pub(super) fn assign<V: Vector, const COUNT: usize>(
    lanes: V,
    to: &mut [V; COUNT],
    from: [V; COUNT],
) {
    for index in 0..COUNT {
        to[index] = lanes.select(from[index], to[index]);
    }
}

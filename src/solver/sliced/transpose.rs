//! Planes to rows and back.

use super::vector::Vector;

/// Planes are transposed in blocks of as many as a segment has lanes.
pub(super) const BLOCK: usize = 128;

/// Transposes the 128 by 128 bits of each segment of a block. Afterwards segment `s` of vector `i`
/// holds all that the block knows about lane `128 * s + i`. Doing it again restores the planes.
#[inline(always)]
pub(super) fn transpose<V: Vector>(block: &mut [V; BLOCK]) {
    // First the 8 by 8 bits within each byte of eight neighbouring vectors.
    for group in block.as_chunks_mut::<8>().0 {
        let mut vectors = *group;
        swap_bits::<V, 1>(&mut vectors, 0x55);
        swap_bits::<V, 2>(&mut vectors, 0x33);
        swap_bits::<V, 4>(&mut vectors, 0x0F);
        *group = vectors;
    }
    // Then the 16 by 16 bytes of every eighth vector, which takes four perfect shuffles.
    for first in 0..8 {
        let mut vectors = [V::zeroed(); 16];
        unroll!(for index in 0..8 {
            vectors[index] = block[first + 8 * index];
            vectors[index + 8] = block[first + 8 * index + 64];
        });
        vectors = shuffle(shuffle(shuffle(shuffle(vectors))));
        unroll!(for index in 0..8 {
            block[first + 8 * index] = vectors[index];
            block[first + 8 * index + 64] = vectors[index + 8];
        });
    }
}

/// Exchanges the upper bits of one vector with the lower bits of the one `DISTANCE` after it.
#[inline(always)]
fn swap_bits<V: Vector, const DISTANCE: usize>(vectors: &mut [V; 8], lower: u8) {
    let lower = V::splat(lower);
    unroll!(for index in 0..8 {
        if index & DISTANCE == 0 {
            let (a, b) = (vectors[index], vectors[index + DISTANCE]);
            [vectors[index], vectors[index + DISTANCE]] = V::exchange(a, b, lower, DISTANCE as i32);
        }
    });
}

#[inline(always)]
fn shuffle<V: Vector>(vectors: [V; 16]) -> [V; 16] {
    let mut shuffled = vectors;
    unroll!(for index in 0..8 {
        [shuffled[2 * index], shuffled[2 * index + 1]] =
            vectors[index].zip_bytes(vectors[index + 8]);
    });
    shuffled
}

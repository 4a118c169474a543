//! Planes to rows and back, in two steps.
//!
//! An *octet* is eight planes: the first eight of a cell, or the ninth planes of eight cells. The
//! first step *folds* each octet, so that every byte belongs to one lane. Member `n` of a folded
//! octet holds the lanes `n`, `n + 8`, `n + 16` and so on, which are called an *eighth*. The second
//! step gathers the bytes of one eighth from all the octets into rows.
//!
//! The planes outgrow the first-level cache. So folding is done by passes that visit each cell
//! anyway, and the rows of an eighth are served while they are in that cache.

use super::planes::{CELLS, Planes};
use crate::solver::vector::Vector;

const OCTETS: usize = 81 + CELLS / 8;
/// Sixteen octets give a row one segment.
const SEGMENTS: usize = OCTETS.div_ceil(16);

/// All that a lane saves. The first 81 bytes are the cells.
pub(super) type RowBits = [[u8; 16]; SEGMENTS];

/// The rows of an eighth. A lane's *slot* is the place of its byte in a folded vector.
pub(super) struct RowVectors<V>([[V; SEGMENTS]; 16]);

/// Transposes the 8 by 8 bits within each byte of a cell's first eight planes. It undoes itself.
#[inline(always)]
pub(super) fn fold<V: Vector>(cell: &mut [V; 9]) {
    swap_bits::<V, 1>(cell, 0x55);
    swap_bits::<V, 2>(cell, 0x33);
    swap_bits::<V, 4>(cell, 0x0F);
}

/// Exchanges the upper bits of one vector with the lower bits of the one `DISTANCE` after it.
#[inline(always)]
fn swap_bits<V: Vector, const DISTANCE: usize>(vectors: &mut [V; 9], lower: u8) {
    let lower = V::splat(lower);
    unroll!(for index in 0..8 {
        if index & DISTANCE == 0 {
            let (a, b) = (vectors[index], vectors[index + DISTANCE]);
            [vectors[index], vectors[index + DISTANCE]] = V::exchange(a, b, lower, DISTANCE as i32);
        }
    });
}

/// Transposes the 16 by 16 bytes within each segment, which takes four perfect shuffles.
#[inline(always)]
fn transpose_bytes<V: Vector>(vectors: [V; 16]) -> [V; 16] {
    shuffle(shuffle(shuffle(shuffle(vectors))))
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

impl<V: Vector> Planes<V> {
    #[inline(always)]
    fn member(&mut self, octet: usize, member: usize) -> &mut V {
        match octet.checked_sub(81) {
            None => &mut self.cells[octet][member % 8],
            Some(ninths) => &mut self.cells[8 * ninths + member % 8][8],
        }
    }

    /// Folds the octets of ninth planes.
    #[inline(always)]
    pub(super) fn fold_ninths(&mut self) {
        for cells in self.cells.as_chunks_mut::<8>().0 {
            let mut octet = [V::zeroed(); 9];
            unroll!(for member in 0..8 {
                octet[member] = cells[member][8];
            });
            fold(&mut octet);
            unroll!(for member in 0..8 {
                cells[member][8] = octet[member];
            });
        }
    }
}

impl<V: Vector> RowVectors<V> {
    pub(super) fn new() -> Self {
        Self([[V::zeroed(); _]; _])
    }

    /// The planes must be folded.
    #[inline(always)]
    pub(super) fn gather(&mut self, planes: &mut Planes<V>, eighth: usize) {
        unroll!(for segment in 0..6 {
            let mut vectors = [V::zeroed(); 16];
            unroll!(for index in 0..16 {
                if 16 * segment + index < OCTETS {
                    vectors[index] = *planes.member(16 * segment + index, eighth);
                }
            });
            vectors = transpose_bytes(vectors);
            unroll!(for index in 0..16 {
                self.0[index][segment] = vectors[index];
            });
        });
    }

    #[inline(always)]
    pub(super) fn scatter(&self, planes: &mut Planes<V>, eighth: usize) {
        unroll!(for segment in 0..6 {
            let mut vectors = [V::zeroed(); 16];
            unroll!(for index in 0..16 {
                vectors[index] = self.0[index][segment];
            });
            vectors = transpose_bytes(vectors);
            unroll!(for index in 0..16 {
                if 16 * segment + index < OCTETS {
                    *planes.member(16 * segment + index, eighth) = vectors[index];
                }
            });
        });
    }

    #[inline(always)]
    fn segment(&mut self, slot: usize, segment: usize) -> &mut [u8; 16] {
        let vector = &mut self.0[slot % 16][segment];
        &mut bytemuck::bytes_of_mut(vector).as_chunks_mut().0[slot / 16 % V::SEGMENTS]
    }

    #[inline(always)]
    pub(super) fn save(&mut self, slot: usize, row: &mut RowBits) {
        unroll!(for segment in 0..6 {
            row[segment] = *self.segment(slot, segment);
        });
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, slot: usize, row: &RowBits) {
        unroll!(for segment in 0..6 {
            *self.segment(slot, segment) = row[segment];
        });
    }

    #[inline(always)]
    pub(super) fn load(&mut self, slot: usize, puzzle: &[u8]) {
        let (whole, last) = puzzle[..81].as_chunks::<16>();
        for segment in 0..5 {
            *self.segment(slot, segment) = whole[segment];
        }
        self.segment(slot, 5)[0] = last[0];
    }
}

/// Some lanes, as a word for each eighth.
#[derive(Clone, Copy, Default)]
pub(super) struct ByEighth(pub(super) [u64; 8]);

/// The slot that a bit of such a word stands for.
#[inline(always)]
pub(super) fn slot_of(bit: u32) -> usize {
    (bit % 8 * 8 + bit / 8 % 8) as usize
}

impl ByEighth {
    #[inline(always)]
    pub(super) fn of<V: Vector>(lanes: V) -> Self {
        let mut words = [0; 8];
        for (word, &group) in words.iter_mut().zip(lanes.groups()) {
            *word = u64::from_le(group);
        }
        Self(words).folded()
    }

    #[inline(always)]
    pub(super) fn lanes<V: Vector>(self) -> V {
        let mut words = self.folded().0;
        for word in &mut words {
            *word = word.to_le();
        }
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&words)[..size_of::<V>()])
    }

    /// As [`fold`], on plain words.
    #[inline(always)]
    fn folded(mut self) -> Self {
        for (distance, lower) in [(1, 0x55), (2, 0x33), (4, 0x0F)] {
            unroll!(for index in 0..8 {
                if index & distance == 0 {
                    let (a, b) = (self.0[index], self.0[index ^ distance]);
                    let differing = (a >> distance ^ b) & u64::from_ne_bytes([lower; 8]);
                    (self.0[index], self.0[index ^ distance]) =
                        (a ^ differing << distance, b ^ differing);
                }
            });
        }
        self
    }
}

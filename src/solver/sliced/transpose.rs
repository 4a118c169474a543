//! Planes to rows and back, in two steps.
//!
//! An *octet* is eight planes: the first eight of a cell, or eight of those that remain. The
//! first step *folds* each octet, so that every byte belongs to one lane. Member `n` of a folded
//! octet holds the lanes `n`, `n + 8`, `n + 16` and so on, which are called an *eighth*. The second
//! step gathers the bytes of one eighth from all the octets into rows.
//!
//! The planes outgrow the first-level cache. So unfolding is done by a pass that visits each cell
//! anyway, and the rows of an eighth are served while they are in that cache.

use wide::u8x16;

use super::planes::{GUESS_PLANES, Planes};
use crate::solver::vector::Vector;

/// Where the planes of the ninth digit start. Those of the guess follow them.
const NINTHS: usize = 8 * 81;
const OCTETS: usize = (9 * 81 + GUESS_PLANES).div_ceil(8);
/// Sixteen octets give a row one segment.
const SEGMENTS: usize = OCTETS.div_ceil(16);

/// All that a lane saves. The first 81 bytes are the cells.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct RowBits(pub(super) [[u8; 16]; SEGMENTS]);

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
        let index = if octet < 81 { 81 * (member % 8) + octet } else { 8 * octet + member % 8 };
        &mut self.digits.as_flattened_mut()[index]
    }

    #[inline(always)]
    pub(super) fn fold_all(&mut self) {
        for cell in 0..81 {
            let mut digits = self.cell(cell);
            fold(&mut digits);
            unroll!(for digit in 0..8 {
                self.digits[digit][cell] = digits[digit];
            });
        }
        self.fold_ninths();
    }

    /// Folds the octets of the ninth digit and of the guess.
    #[inline(always)]
    pub(super) fn fold_ninths(&mut self) {
        for planes in self.digits.as_flattened_mut()[NINTHS..8 * OCTETS].as_chunks_mut::<8>().0 {
            let mut octet = [V::zeroed(); 9];
            unroll!(for member in 0..8 {
                octet[member] = planes[member];
            });
            fold(&mut octet);
            unroll!(for member in 0..8 {
                planes[member] = octet[member];
            });
        }
    }
}

impl<V: Vector> RowVectors<V> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([[V::zeroed(); _]; _]))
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
            row.0[segment] = *self.segment(slot, segment);
        });
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, slot: usize, row: &RowBits) {
        unroll!(for segment in 0..6 {
            *self.segment(slot, segment) = row.0[segment];
        });
    }

    /// Writes a new puzzle's candidates as a row.
    #[inline(always)]
    pub(super) fn load(&mut self, slot: usize, puzzle: &[u8; 81]) {
        // For a blank and for each clue: which of the first eight digits fit, and whether 9 does.
        const FIRST_EIGHT: [u8; 16] = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        const NINE: [u8; 16] = [255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0];
        // The last segment has the byte of the last cell, and then one bit for each cell's 9.
        for (segment, &cells) in puzzle.as_chunks().0.iter().enumerate() {
            *self.segment(slot, segment) = V::look_up(FIRST_EIGHT, cells);
            let nines = u8x16::new(V::look_up(NINE, cells)).to_bitmask() as u16;
            self.segment(slot, 5)[1 + 2 * segment..][..2].copy_from_slice(&nines.to_le_bytes());
        }
        let (tail, last) = (self.segment(slot, 5), usize::from(puzzle[80] % 16));
        (tail[0], tail[11]) = (FIRST_EIGHT[last], NINE[last] & 1);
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

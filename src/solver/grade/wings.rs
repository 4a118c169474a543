//! A pivot of `xy` sees a pincer of `xz` and one of `yz`. One pincer must then be `z`, so no cell
//! that sees both is (XY-wing). A pivot of `xyz` may be the `z` itself, so the cell has to see it
//! too (XYZ-wing).

use super::pencil::{Pencil, Reason};
use super::sets::Sizes;

/// `sizes` are the numbers of candidates that a pivot may have.
pub(super) fn apply(pencil: &mut impl Pencil, sizes: Sizes) {
    let mut pincers = Vec::new();
    for (pivot, peers) in pencil.marks().rules.peers.iter().enumerate() {
        let candidates = &pencil.marks().candidates;
        if !(sizes.0..=sizes.1).contains(&candidates[pivot].count_ones()) {
            continue;
        }
        let is_pincer = |&cell: &usize| {
            candidates[cell] & candidates[pivot] != 0 && candidates[cell].count_ones() == 2
        };
        pincers.clear();
        pincers.extend(peers.iter().copied().filter(is_pincer));
        for (index, &b) in pincers.iter().enumerate() {
            pincers[..index].iter().for_each(|&a| pinch(pencil, pivot, [a, b]));
        }
    }
}

fn pinch(pencil: &mut impl Pencil, pivot: usize, [a, b]: [usize; 2]) {
    let [at_pivot, at_a, at_b] = [pivot, a, b].map(|cell| pencil.marks().candidates[cell]);
    let (z, xy) = (at_a & at_b, at_a ^ at_b);
    if z.is_power_of_two() && xy.count_ones() == 2 && at_pivot & !z == xy {
        let rules = pencil.marks().rules;
        let sees_every_z = |&cell: &usize| {
            rules.are_peers(cell, b) && (at_pivot & z == 0 || rules.are_peers(cell, pivot))
        };
        let reason = Reason::Wing { pivot, pincers: [a, b] };
        pencil.strike(rules.peers[a].iter().copied().filter(sees_every_z), z, reason);
    }
}

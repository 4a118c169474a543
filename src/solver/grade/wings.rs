//! A pivot of `xy` sees a pincer of `xz` and one of `yz`. One pincer must then be `z`, so no cell
//! that sees both is (XY-wing). A pivot of `xyz` may be the `z` itself, so the cell has to see it
//! too (XYZ-wing).

use super::marks::Marks;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let (mut pincers, mut has_changed) = (Vec::new(), false);
    for (pivot, peers) in marks.rules.peers.iter().enumerate() {
        if !matches!(marks.candidates[pivot].count_ones(), 2 | 3) {
            continue;
        }
        let is_pincer = |&cell: &usize| {
            let digits = marks.candidates[cell];
            digits & marks.candidates[pivot] != 0 && digits.count_ones() == 2
        };
        pincers.clear();
        pincers.extend(peers.iter().copied().filter(is_pincer));
        for (index, &a) in pincers.iter().enumerate() {
            for &b in &pincers[..index] {
                has_changed |= pinch(marks, pivot, [a, b]);
            }
        }
    }
    has_changed
}

fn pinch(marks: &mut Marks, pivot: usize, [a, b]: [usize; 2]) -> bool {
    let [at_pivot, at_a, at_b] = [pivot, a, b].map(|cell| marks.candidates[cell]);
    let (z, xy) = (at_a & at_b, at_a ^ at_b);
    if !z.is_power_of_two() || xy.count_ones() != 2 || at_pivot & !z != xy {
        return false;
    }
    let rules = marks.rules;
    let sees_every_z = |&cell: &usize| {
        rules.are_peers(cell, b) && (at_pivot & z == 0 || rules.are_peers(cell, pivot))
    };
    marks.remove(marks.rules.peers[a].iter().copied().filter(sees_every_z), z)
}

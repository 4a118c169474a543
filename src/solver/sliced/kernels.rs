//! The kernels one by one, for the benchmarks. Their time does not depend on the data.

use std::hint::black_box;

use super::planes::Planes;
use super::vector::Vector;

/// A name, the number of lanes, and one run.
pub(crate) type Kernel = (&'static str, usize, Box<dyn FnMut()>);

pub(super) fn all<V: Vector>() -> Vec<Kernel> {
    let named = |name, run: fn(&mut Planes<V>, V)| -> Kernel {
        let mut planes = Planes::new();
        (name, V::LANES, Box::new(move || run(&mut planes, black_box(V::splat(0x55)))))
    };
    vec![
        named("digit pass", |planes, _| _ = black_box(kernel!(planes.digit_pass()))),
        named("cell pass", |planes, _| _ = black_box(kernel!(planes.cell_pass::<true>()))),
        named("choose guesses", |planes, _| kernel!(planes.choose_guesses())),
        named("apply guesses", |planes, lanes| kernel!(planes.apply_guesses(lanes, !lanes))),
        named("transpose", |planes, _| kernel!(planes.transpose())),
        named("unpack puzzles", |planes, lanes| kernel!(planes.unpack_puzzles(lanes))),
        named("pack solutions", |planes, lanes| kernel!(planes.pack_solutions(lanes))),
    ]
}

//! The kernels one by one, for the benchmarks.

use std::hint::black_box;

use super::planes::Planes;
use super::serve::Served;
use super::transpose::RowVectors;
use crate::solver::vector::{ForVectors, Vector, Vectors};

/// A name, the number of lanes, and one run.
pub(crate) type Kernel = (&'static str, usize, Box<dyn FnMut()>);

impl Vectors {
    pub(crate) fn kernels(self) -> Vec<Kernel> {
        self.run(Kernels)
    }
}

struct Kernels;

impl ForVectors for Kernels {
    type Output = Vec<Kernel>;

    fn run<V: Vector>(self) -> Vec<Kernel> {
        let named = |name, run: fn(&mut Planes<V>, &mut RowVectors<V>, V)| -> Kernel {
            let (mut planes, mut rows) = (Planes::new(), RowVectors::new());
            (
                name,
                V::LANES,
                Box::new(move || run(&mut planes, &mut rows, black_box(V::splat(0x55)))),
            )
        };
        vec![
            named("digit pass", |planes, _, _| _ = black_box(kernel!(planes.digit_pass()))),
            named("cell pass", |planes, _, _| _ = black_box(kernel!(planes.cell_pass()))),
            named("pack solutions", |planes, _, lanes| kernel!(planes.pack_solutions(lanes))),
            named("triad pass", |planes, _, _| kernel!(planes.triad_pass())),
            named("check", |planes, _, _| _ = black_box(kernel!(planes.lacks_a_digit()))),
            named("choose triads", |planes, _, _| _ = black_box(kernel!(planes.choose_triads()))),
            named("choose cells", |planes, _, _| _ = black_box(kernel!(planes.choose_cells()))),
            named("fold", |planes, _, _| kernel!(planes.fold_all())),
            named("gather and scatter", |planes, rows, _| {
                for eighth in 0..8 {
                    kernel!(rows.gather(planes, eighth));
                    kernel!(rows.scatter(planes, eighth));
                }
            }),
            named("resume", |planes, _, lanes| {
                kernel!(planes.resume(Served { idle: lanes, pushed: lanes, popped: lanes }));
            }),
        ]
    }
}

//! Ways in for the benchmarks and the fuzzer. Any of this may change in any release.

use crate::exec::{self, Pipeline, Row, Task};
pub use crate::input::unstable::{Detected, unwrap};
use crate::solver::Vectors;
use crate::{Corpus, Result, Runtime};

/// The name, the number of lanes and one run of each kernel, for each instruction set here.
pub fn kernels() -> impl Iterator<Item = (String, usize, Box<dyn FnMut()>)> {
    Vectors::available().into_iter().flat_map(|vectors| {
        let kernels = vectors.kernels().into_iter();
        kernels.map(move |(name, lanes, run)| (format!("{}/{name}", vectors.name), lanes, run))
    })
}

/// Parses a corpus on one thread, `read_size` bytes at a time. `each` gets every row's line, and
/// whether its puzzle and its solution could be read.
pub fn read(
    corpus: &mut Corpus,
    read_size: usize,
    mut each: impl FnMut(u64, bool) + Send,
) -> Result<()> {
    let is_readable =
        |task: Task<'_>| task.row.puzzle().is_ok() && task.row.supplied_solutions().is_ok();
    let sink = exec::each_row(|row: Row<'_, bool>| each(row.line(), *row.value()));
    corpus.read_size = read_size;
    exec::for_each_row(corpus, &Runtime::with_threads(1), &is_readable, &[&sink])
}

/// A function that sends so many items through a pipeline that does nothing with them.
pub fn idle_pipeline(threads: usize) -> Result<impl Fn(usize) -> Result<()>> {
    let pipeline = Pipeline::new(&Runtime::with_threads(threads))?;
    Ok(move |count| {
        let mut items = 0..count;
        pipeline.map(|| Ok(items.next()), std::hint::black_box, |_| Ok(()))
    })
}

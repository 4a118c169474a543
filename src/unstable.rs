//! Ways in for the benchmarks and the fuzzer. Any of this may change in any release.

use crate::pipeline::Pipeline;
use crate::solver::sliced::Vectors;
use crate::{Corpus, Grid, Result, Runtime};

/// The name, the number of lanes and one run of each kernel, for each instruction set here.
pub fn kernels() -> impl Iterator<Item = (String, usize, Box<dyn FnMut()>)> {
    Vectors::available().into_iter().flat_map(|vectors| {
        let kernels = (vectors.kernels)().into_iter();
        kernels.map(move |(name, lanes, run)| (format!("{}/{name}", vectors.name), lanes, run))
    })
}

/// Parses a corpus on this thread, `read_size` bytes at a time. `each` gets every row's line, and
/// whether its puzzle and its solution could be read.
pub fn read(corpus: &mut Corpus, read_size: usize, mut each: impl FnMut(u64, bool)) -> Result<()> {
    corpus.read_size = read_size;
    corpus.for_each_dataset(&Runtime::with_threads(1), |mut dataset| {
        let (source, mut chunks) = dataset.parts();
        let mut solution = Grid::empty(source.layout.shape);
        while let Some(chunk) = chunks()? {
            for row in chunk.parse(&source.layout).0.iter() {
                let supplied = row.read_solution(&source.layout, solution.view_mut());
                each(row.line(), row.puzzle().is_ok() && supplied.is_none_or(|read| read.is_ok()));
            }
        }
        Ok(())
    })
}

/// A function that sends so many items through a pipeline that does nothing with them.
pub fn idle_pipeline(threads: usize) -> Result<impl Fn(usize) -> Result<()>> {
    let pipeline = Pipeline::new(&Runtime::with_threads(threads))?;
    Ok(move |count| {
        let mut items = 0..count;
        pipeline.map(|| Ok(items.next()), std::hint::black_box, |_| Ok(()))
    })
}

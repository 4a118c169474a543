//! Where a job's results go.

use std::sync::{Arc, Mutex};

use super::{Page, Row};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::input::Source;

/// Takes results a page `P` at a time, in two steps. Whatever can be done to a page by itself, such
/// as counting or formatting, is done on the worker that made it. Only the rest waits for its turn.
pub(crate) trait Sink<P>: Sync {
    /// A dataset's pages are about to come.
    fn begin(&self, _: &Source) -> Result<()> {
        Ok(())
    }

    /// The first step, in any order. It returns the second, which runs in the order of the input.
    fn prepare(&self, page: &Arc<P>) -> Delivery<'_>;
}

pub(crate) type Delivery<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

pub(crate) fn prepare<'a, P>(sinks: &[&'a dyn Sink<P>], page: P) -> Vec<Delivery<'a>> {
    let page = Arc::new(page);
    sinks.iter().map(|sink| sink.prepare(&page)).collect()
}

pub(crate) fn deliver(deliveries: Vec<Delivery<'_>>) -> Result<()> {
    deliveries.into_iter().try_for_each(|delivery| delivery())
}

/// Takes everything, and does nothing.
pub(crate) struct Discard;

impl<P> Sink<P> for Discard {
    fn prepare(&self, _: &Arc<P>) -> Delivery<'_> {
        Box::new(|| Ok(()))
    }
}

/// An output that may not have been asked for.
impl<P, S: Sink<P>> Sink<P> for Option<S> {
    fn begin(&self, source: &Source) -> Result<()> {
        self.as_ref().map_or(Ok(()), |sink| sink.begin(source))
    }

    fn prepare(&self, page: &Arc<P>) -> Delivery<'_> {
        match self {
            Some(sink) => sink.prepare(page),
            None => Discard.prepare(page),
        }
    }
}

/// A sink that does all its work in order.
pub(crate) fn in_order<P: Send + Sync + 'static>(
    take: impl FnMut(&P) -> Result<()> + Send,
) -> impl Sink<P> {
    struct InOrder<F>(Mutex<F>);

    impl<P: Send + Sync + 'static, F: FnMut(&P) -> Result<()> + Send> Sink<P> for InOrder<F> {
        fn prepare(&self, page: &Arc<P>) -> Delivery<'_> {
            let page = page.clone();
            Box::new(move || lock(&self.0)(&page))
        }
    }

    InOrder(Mutex::new(take))
}

/// A sink that shows a function every row, in order.
pub(crate) fn each_row<T: Send + Sync + 'static>(
    mut each: impl FnMut(Row<'_, T>) + Send,
) -> impl Sink<Page<T>> {
    in_order(move |page: &Page<T>| {
        page.rows().for_each(&mut each);
        Ok(())
    })
}

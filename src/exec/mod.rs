//! Running a job: on which threads, who hears of it, and the one loop over a corpus's rows.
//!
//! [`rows`] is that loop. It turns each chunk of a dataset into a [`Page`] of typed [`Row`]s, on the
//! workers of a [`Pipeline`], and hands the pages to [`Sink`]s in order.

mod callback;
mod complaints;
mod evaluate;
mod event;
mod page;
mod pipeline;
mod pool;
mod rows;
mod runtime;
mod sink;
mod solving;
mod task;

pub(crate) use callback::{try_each_row, with_callback};
pub(crate) use complaints::Complaints;
pub use event::Event;
pub(crate) use page::Page;
pub use page::Row;
pub(crate) use pipeline::{Pipeline, Worker};
pub(crate) use pool::SolverPool;
pub(crate) use rows::{OpenDataset, for_each_dataset, for_each_row};
pub use runtime::Runtime;
pub(crate) use runtime::cores;
pub(crate) use sink::{Delivery, Discard, Sink, deliver, each_row, in_order, prepare};
pub(crate) use solving::Solving;
pub(crate) use task::{RowJob, SolverChoice, Task};

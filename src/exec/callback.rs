//! Letting a caller's function stop a job with an error of the caller's own type.

use std::sync::Mutex;

use super::page::{Page, Row};
use super::sink::{Sink, in_order};
use crate::base::error::{Error, Result};
use crate::base::sync::{into_inner, lock};

/// Runs a `job`, which passes each result of the caller's function through the function that it is
/// given. The first error then ends the job, and is returned in place of the job's result.
pub(crate) fn with_callback<T, E: From<Error> + Send>(
    job: impl FnOnce(&(dyn Fn(Result<(), E>) -> Result<()> + Sync)) -> Result<T>,
) -> Result<T, E> {
    let first = Mutex::new(None);
    let keep = |error| {
        lock(&first).get_or_insert(error);
        Error::request("the caller's function failed")
    };
    let result = job(&|result| result.map_err(keep));
    into_inner(first).map_or_else(|| Ok(result?), Err)
}

/// Runs a `job` into a sink that shows `each` every row, in order, until `each` fails.
pub(crate) fn try_each_row<V: Send + Sync + 'static, T, E: From<Error> + Send>(
    mut each: impl FnMut(Row<'_, V>) -> Result<(), E> + Send,
    job: impl FnOnce(&dyn Sink<Page<V>>) -> Result<T>,
) -> Result<T, E> {
    with_callback(|check| {
        job(&in_order(|page: &Page<V>| check(page.rows().try_for_each(&mut each))))
    })
}

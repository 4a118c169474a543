//! The counts for each value of a column.

use std::sync::{Arc, Mutex};

use super::{Checked, Counts};
use crate::base::error::Result;
use crate::base::sync::{into_inner, lock};
use crate::exec::{Delivery, Page, Sink};
use crate::input::Source;
use crate::jobs::grouping::Grouping;
use crate::stats::{Group, Groups};

pub(super) struct Grouped<'a>(Grouping<'a>, Mutex<Groups<Counts>>);

impl<'a> Grouped<'a> {
    pub(super) fn new(grouping: Grouping<'a>) -> Self {
        Self(grouping, Mutex::default())
    }

    pub(super) fn finish(self) -> Result<Vec<Group<Counts>>> {
        self.0.finish(into_inner(self.1))
    }
}

impl Sink<Page<Checked>> for Grouped<'_> {
    fn begin(&self, source: &Source) -> Result<()> {
        Sink::<Page<Checked>>::begin(&self.0.required, source)
    }

    fn prepare(&self, page: &Arc<Page<Checked>>) -> Delivery<'_> {
        let (Self(grouping, groups), page) = (self, page.clone());
        let require = grouping.required.prepare(&page);
        let keys: Vec<_> = page.rows().map(|row| grouping.key(row)).collect();
        Box::new(move || {
            require()?;
            let mut groups = lock(groups);
            for (row, key) in page.rows().zip(keys) {
                grouping.entry(&mut groups, &key, (row.file(), row.line()))?.add_row(row.value());
            }
            Ok(())
        })
    }
}

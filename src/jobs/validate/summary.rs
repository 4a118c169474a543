//! Adding up what validation finds.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::finding::{Defect, findings, of_kind};
use super::{Checked, Counts, Finding};
use crate::base::error::Result;
use crate::base::sync::{into_inner, lock};
use crate::exec::{Delivery, Page, Sink};
use crate::input::{Selection, Source};
use crate::stats::{Group, Merge};

/// How many findings a summary lists.
const FIRST_FINDINGS: usize = 10;
/// How many findings of each kind are shown to people.
const EXAMPLES: usize = 5;

/// What validation found. Its JSON form is that of `ninebench validate --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The totals over all datasets.
    #[serde(flatten)]
    pub counts: Counts,
    /// Whether validation was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
    /// Each dataset by itself.
    pub datasets: Vec<DatasetSummary>,
    /// The first ten findings.
    pub findings: Vec<Finding>,
    /// The first few findings of each kind that occurs.
    #[serde(skip)]
    pub(crate) examples: HashMap<Defect, Vec<Finding>>,
    /// Which rows were taken, unless all were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
    /// The column that the rows were grouped by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_by: Option<String>,
    /// The rows with each of its values, over all datasets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group<Counts>>,
}

/// What validation found in one dataset.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DatasetSummary {
    /// The file or archive member.
    pub name: String,
    /// The layout that it was read in, for people.
    pub layout: String,
    /// Its rows by status.
    #[serde(flatten)]
    pub counts: Counts,
}

/// The sink that makes a [`Summary`].
#[derive(Default)]
pub(super) struct Summing(Mutex<Summary>);

impl Summing {
    pub(super) fn finish(self, partial: bool) -> Summary {
        let mut summary = Summary { partial, ..into_inner(self.0) };
        summary.datasets.iter().for_each(|dataset| summary.counts.merge(&dataset.counts));
        summary
    }
}

impl Sink<Page<Checked>> for Summing {
    fn begin(&self, source: &Source) -> Result<()> {
        let (name, layout) = (source.name.clone(), source.description.clone());
        lock(&self.0).datasets.push(DatasetSummary { name, layout, counts: Counts::default() });
        Ok(())
    }

    fn prepare(&self, page: &Arc<Page<Checked>>) -> Delivery<'_> {
        let counts = Counts::of(page);
        let findings = match counts.findings() {
            0 => Vec::new(),
            _ => findings(page, FIRST_FINDINGS - lock(&self.0).findings.len()),
        };
        let of_kind = |(defect, _)| {
            let known = lock(&self.0).examples.get(&defect).map_or(0, Vec::len);
            (defect, of_kind(page, defect, EXAMPLES - known))
        };
        let examples: Vec<_> = counts.defects().filter(|kind| kind.1 > 0).map(of_kind).collect();
        Box::new(move || {
            let mut summary = lock(&self.0);
            for (defect, found) in examples {
                let all = summary.examples.entry(defect).or_default();
                all.extend(found.into_iter().take(EXAMPLES - all.len()));
            }
            summary.findings.extend(findings);
            summary.findings.truncate(FIRST_FINDINGS);
            if let Some(dataset) = summary.datasets.last_mut() {
                dataset.counts.merge(&counts);
            }
            Ok(())
        })
    }
}

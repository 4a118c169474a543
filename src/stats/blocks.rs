//! Intervals that cover noise which neighbouring measurements share.
//!
//! Solves in one stretch of time, or in one process, are all slowed alike, so they are not
//! independent samples. Whole blocks of them nearly are.

use serde::{Deserialize, Serialize};

use super::moments::{Moments, student};

/// Past this many, neighbours are joined. That bounds the record, and in a long run it makes the
/// blocks long enough to cover slow spells.
const MOST: usize = 32;
/// Fewer say next to nothing about their own spread.
const FEWEST: usize = 3;

/// A sum and its weight for each block, in order of time. What they estimate is all the sums over
/// all the weights: a mean if the weights are counts, or a ratio of totals if they are sums too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Blocks(Vec<(f64, f64)>);

impl Blocks {
    pub(crate) fn push(&mut self, sum: f64, weight: f64) {
        if weight > 0.0 {
            self.0.push((sum, weight));
        }
        if self.0.len() > MOST {
            let joint_weight = |&at: &usize| self.0[at].1 + self.0[at + 1].1;
            let lightest = (0..MOST).min_by(|a, b| joint_weight(a).total_cmp(&joint_weight(b)));
            let at = lightest.unwrap_or(0);
            let (sum, weight) = self.0.remove(at + 1);
            self.0[at] = (self.0[at].0 + sum, self.0[at].1 + weight);
        }
    }

    pub(crate) fn merge(&mut self, later: &Self) {
        later.0.iter().for_each(|&(sum, weight)| self.push(sum, weight));
    }

    /// The sums of these blocks, weighted by the sums of another measurement's same blocks.
    pub(crate) fn over(&self, other: &Self) -> Self {
        self.0.iter().zip(&other.0).map(|(ours, theirs)| (ours.0, theirs.0)).collect()
    }

    pub(crate) fn negated(&self) -> Self {
        Self(self.0.iter().map(|&(sum, weight)| (-sum, weight)).collect())
    }

    fn totals(&self) -> (f64, f64) {
        self.0.iter().fold((0.0, 0.0), |all, block| (all.0 + block.0, all.1 + block.1))
    }

    pub(crate) fn estimate(&self) -> Option<f64> {
        let (sum, weight) = self.totals();
        (weight > 0.0).then(|| sum / weight)
    }

    /// How far the estimate may be out, on either side with probability `tail`.
    pub(crate) fn margin(&self, tail: f64) -> Option<f64> {
        self.jackknife(tail, |estimate| estimate)
    }

    /// The same for the logarithm of the estimate.
    pub(crate) fn log_margin(&self, tail: f64) -> Option<f64> {
        self.jackknife(tail, f64::ln)
    }

    /// Leaves out each block in turn. With equal weights this is Student's interval on the blocks'
    /// means. Unequal ones count as fewer (Kish), since a few heavy blocks then decide the result.
    fn jackknife(&self, tail: f64, scale: fn(f64) -> f64) -> Option<f64> {
        if self.0.len() < FEWEST {
            return None;
        }
        let ((sum, weight), count) = (self.totals(), self.0.len() as f64);
        let without = |block: &(f64, f64)| scale((sum - block.0) / (weight - block.1));
        let spread = self.0.iter().map(without).collect::<Moments>().deviation()?;
        let error = spread * (count - 1.0) / count.sqrt();
        let effective = 1.0 / self.0.iter().map(|block| (block.1 / weight).powi(2)).sum::<f64>();
        (error.is_finite() && effective.is_finite()).then(|| student(tail, effective - 1.0) * error)
    }
}

impl FromIterator<(f64, f64)> for Blocks {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(pairs: I) -> Self {
        let mut blocks = Self::default();
        pairs.into_iter().for_each(|(sum, weight)| blocks.push(sum, weight));
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn equal_blocks_give_the_interval_worked_by_hand() {
        let means = [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0];
        let blocks: Blocks = means.into_iter().map(|mean| (10.0 * mean, 10.0)).collect();
        // Mean 5, squares 32: 2.3646 * sqrt(32 / 7 / 8) = 1.7875.
        assert_eq!(blocks.estimate(), Some(5.0));
        assert!((blocks.margin(0.025).unwrap() - 1.7875).abs() < 1e-4);
    }

    #[test]
    fn two_blocks_support_no_claim() {
        assert_eq!(Blocks::from_iter([(1.0, 1.0), (1.0, 1.0)]).margin(0.025), None);
    }

    #[test]
    fn joining_keeps_the_totals_and_evens_the_weights() {
        let blocks: Blocks = (0..10_000).map(|n| (f64::from(n), 1.0)).collect();
        assert_eq!((blocks.0.len(), blocks.estimate()), (MOST, Some(4999.5)));
        assert!(blocks.0.iter().all(|block| block.1 < 1000.0), "{blocks:?}");
    }

    #[test]
    fn noise_that_a_block_shares_misleads_one_time_in_twenty() {
        let mut random = Random::new(5, 0);
        let mut noise = || (0..4).map(|_| random.below(1001) as f64 / 1000.0 - 0.5).sum::<f64>();
        let mut is_misled = || {
            // The true mean is 0. Each block has an offset of its own, and they differ in size.
            let sizes = (1..=16).map(|block| f64::from(50 + 10 * block));
            let blocks: Blocks = sizes.map(|size| (size * noise(), size)).collect();
            blocks.estimate().unwrap().abs() > blocks.margin(0.025).unwrap()
        };
        let misled = (0..2000).filter(|_| is_misled()).count();
        assert!((60..=125).contains(&misled), "{misled}");
    }
}

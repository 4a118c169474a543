//! Running means and variances, and the confidence intervals built on them.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The count, mean and spread of a stream of numbers, kept by Welford's method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub(crate) count: u64,
    pub(crate) mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
}

/// An estimate, and the range that holds the true value with some confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interval {
    /// The measured value.
    pub estimate: f64,
    /// The low end and the high. Absent when the measurements support no claim.
    pub range: Option<(f64, f64)>,
}

impl Moments {
    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        self.count += 1;
        let distance = value - self.mean;
        self.mean += distance / self.count as f64;
        self.squares += distance * (value - self.mean);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        let count = self.count + other.count;
        let (distance, share) = (other.mean - self.mean, other.count as f64 / count.max(1) as f64);
        self.squares += other.squares + distance * distance * self.count as f64 * share;
        self.mean += distance * share;
        self.count = count;
    }

    /// The moments of the same numbers with their signs changed.
    pub(crate) fn negated(self) -> Self {
        Self { mean: -self.mean, ..self }
    }

    /// The sample standard deviation.
    pub(crate) fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares.max(0.0) / (self.count - 1) as f64).sqrt())
    }

    /// The squared standard error of the mean.
    fn error_squared(&self) -> Option<f64> {
        Some(self.deviation()?.powi(2) / self.count as f64)
    }

    /// How far the mean may be out, by Student's t, on either side with probability `tail`.
    pub(crate) fn margin(&self, tail: f64) -> Option<f64> {
        self.error_squared().map(|error| student(tail, (self.count - 1) as f64) * error.sqrt())
    }

    /// The mean with that margin.
    pub(crate) fn bounds(&self, tail: f64) -> Interval {
        Interval::around(self.mean, self.margin(tail))
    }

    /// How far this mean lies above another, with Welch's interval. Each end of the interval is
    /// wrong with probability `tail`.
    pub(crate) fn above(&self, other: &Self, tail: f64) -> Interval {
        let margin = self.error_squared().zip(other.error_squared()).map(|(a, b)| {
            let (free_a, free_b) = ((self.count - 1) as f64, (other.count - 1) as f64);
            let freedom = (a + b).powi(2) / (a * a / free_a + b * b / free_b);
            // Welch's estimate is too generous far in the tail of a small sample, and has no value
            // when neither side varies. The smaller side's own freedom is safe in both cases.
            let freedom = if free_a.min(free_b) < 4.0 || freedom.is_nan() {
                free_a.min(free_b)
            } else {
                freedom
            };
            student(tail, freedom) * (a + b).sqrt()
        });
        Interval::around(self.mean - other.mean, margin)
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

impl Interval {
    pub(crate) fn around(estimate: f64, margin: Option<f64>) -> Self {
        Self { estimate, range: margin.map(|margin| (estimate - margin, estimate + margin)) }
    }

    /// Turns an interval on logarithms into one on ratios. Its ends stay finite, as JSON needs.
    pub(crate) fn exp(self) -> Self {
        let range = self.range.map(|(low, high)| (low.exp(), high.min(300.0).exp()));
        Self { estimate: self.estimate.exp(), range }
    }

    /// Whether the whole range lies above `value`.
    pub(crate) fn exceeds(&self, value: f64) -> bool {
        self.range.is_some_and(|(low, _)| low > value)
    }
}

/// The value that Student's t exceeds with probability `tail`.
pub(super) fn student(tail: f64, freedom: f64) -> f64 {
    // The inverse loses accuracy at huge freedoms, where the value has long stopped changing.
    let distribution = StudentsT::new(0.0, 1.0, freedom.clamp(1.0, 10_000.0));
    distribution.expect("the freedom is positive").inverse_cdf(1.0 - tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_of_any_width_can_be_saved_and_read() {
        let wide = Interval::around(0.0, Some(1e6)).exp();
        assert_eq!(serde_json::from_value(serde_json::json!(wide)).ok(), Some(wide));
    }

    #[test]
    fn critical_values_match_the_printed_tables() {
        for (tail, freedom, table) in
            [(0.025, 1.0, 12.706), (0.025, 9.0, 2.262), (0.001, 20.0, 3.552), (0.025, 1e9, 1.960)]
        {
            assert!((student(tail, freedom) - table).abs() < 1e-3, "{tail} {freedom}");
        }
    }

    #[test]
    fn merged_moments_give_the_interval_worked_by_hand() {
        let mut moments: Moments = [2.0, 4.0, 4.0].into_iter().collect();
        moments.merge(&[4.0, 5.0, 5.0, 7.0, 9.0].into_iter().collect());
        // Mean 5, squares 32: 2.3646 * sqrt(32 / 7 / 8) = 1.7875.
        let (low, high) = moments.bounds(0.025).range.unwrap();
        assert!((low - 3.2125).abs() < 1e-4 && (high - 6.7875).abs() < 1e-4);
    }

    #[test]
    fn one_sample_supports_no_claim() {
        let interval = Moments::from_iter([3.0]).bounds(0.025);
        assert_eq!((interval.estimate, interval.exceeds(0.0)), (3.0, false));
    }
}

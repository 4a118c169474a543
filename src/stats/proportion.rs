//! Shares of rows, and differences between shares of the same rows.

use statrs::distribution::{Binomial, DiscreteCDF};

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a share, which stays sound near 0 and 1.
pub(crate) fn wilson(part: u64, whole: u64) -> Option<[f64; 2]> {
    let (hits, n) = (part as f64, whole as f64);
    let (middle, reach) = (hits + Z * Z / 2.0, Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt());
    let low = if part == 0 { 0.0 } else { (middle - reach) / (n + Z * Z) };
    let high = if part == whole { 1.0 } else { (middle + reach) / (n + Z * Z) };
    (whole > 0).then_some([low, high])
}

/// McNemar's exact test: the chance that two equals split the rows on which they differ so unevenly.
pub(crate) fn mcnemar(only_first: u64, only_second: u64) -> f64 {
    let tosses = Binomial::new(0.5, only_first + only_second).expect("a valid chance");
    (2.0 * tosses.cdf(only_first.min(only_second))).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first three are Newcombe's examples, in Statistics in Medicine 17 (1998).
    #[test]
    fn intervals_match_published_ones() {
        let rounded =
            |(part, whole)| wilson(part, whole).map(|ends| ends.map(|end| (end * 1e4).round()));
        assert_eq!(
            [(81, 263), (0, 20), (1, 29), (0, 0)].map(rounded),
            [Some([2553.0, 3662.0]), Some([0.0, 1611.0]), Some([61.0, 1718.0]), None]
        );
    }

    #[test]
    fn one_against_nine_is_22_in_1024() {
        assert!((mcnemar(9, 1) - 22.0 / 1024.0).abs() < 1e-12);
        assert_eq!([mcnemar(0, 0), mcnemar(5, 5)], [1.0; 2]);
    }
}

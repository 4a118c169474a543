//! Shares of puzzles, and differences between shares of the same puzzles.

use statrs::function::beta::beta_reg;
use statrs::function::factorial::ln_binomial;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a share, which stays sound near 0 and 1.
///
/// An item may be partly a hit. Such items vary less than hits and misses with the same mean, so
/// the interval then errs on the wide side.
pub(crate) fn wilson(hits: f64, whole: u64) -> Option<[f64; 2]> {
    let n = whole as f64;
    let (middle, reach) = (hits + Z * Z / 2.0, Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt());
    let low = if hits == 0.0 { 0.0 } else { (middle - reach) / (n + Z * Z) };
    let high = if hits == n { 1.0 } else { (middle + reach) / (n + Z * Z) };
    (whole > 0).then_some([low, high])
}

/// The chance that paired differences would add up to so much if the sign of each were a coin toss.
///
/// Where all have one size, this is McNemar's exact test. Otherwise they stand for a smaller number
/// of equal tosses, chosen so that their sum has the same mean and variance.
pub(crate) fn sign_flip_test(differences: impl Iterator<Item = f64>) -> f64 {
    let (mut gains, mut losses, mut squares) = (0.0, 0.0, 0.0);
    for difference in differences {
        *(if difference > 0.0 { &mut gains } else { &mut losses }) += difference.abs();
        squares += difference * difference;
    }
    if squares == 0.0 {
        return 1.0;
    }
    let toss = squares / (gains + losses);
    // This is the binomial tail, in the form that allows fractions of a toss.
    let tail = beta_reg(f64::max(gains, losses) / toss, f64::min(gains, losses) / toss + 1.0, 0.5);
    (2.0 * tail).min(1.0)
}

/// The chance that `k` samples drawn from `n` include a correct one. This is the unbiased estimator
/// of Chen and others, in "Evaluating Large Language Models Trained on Code" (2021).
pub(crate) fn pass_at_k(n: u32, correct: u32, k: u32) -> f64 {
    let wrong = n - correct;
    match k {
        _ if k > wrong => 1.0,
        1 => f64::from(correct) / f64::from(n),
        _ => 1.0 - (ln_binomial(wrong.into(), k.into()) - ln_binomial(n.into(), k.into())).exp(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    /// The first three are Newcombe's examples, in Statistics in Medicine 17 (1998).
    #[test]
    fn intervals_match_published_ones() {
        let rounded =
            |(part, whole)| wilson(part, whole).map(|ends| ends.map(|end| (end * 1e4).round()));
        assert_eq!(
            [(81.0, 263), (0.0, 20), (1.0, 29), (0.0, 0)].map(rounded),
            [Some([2553.0, 3662.0]), Some([0.0, 1611.0]), Some([61.0, 1718.0]), None]
        );
    }

    #[test]
    fn one_against_nine_is_22_in_1024() {
        let test = |size: f64, gains, losses| {
            sign_flip_test(
                [vec![size; gains], vec![-size; losses], vec![0.0; 3]].concat().into_iter(),
            )
        };
        assert!([1.0, 0.25].iter().all(|&size| (test(size, 9, 1) - 22.0 / 1024.0).abs() < 1e-12));
        assert_eq!([test(1.0, 0, 0), test(1.0, 5, 5)], [1.0; 2]);
    }

    /// Counting only the puzzles that each wins would favour the model with more samples.
    #[test]
    fn equal_models_with_unequal_samples_are_seldom_told_apart() {
        let mut random = Random::new(1, 0);
        let mut share = |samples: usize, chance: usize| {
            (0..samples).filter(|_| random.below(100) < chance).count() as f64 / samples as f64
        };
        let mut p_value =
            |chance| sign_flip_test((0..200).map(|_| share(16, chance) - share(1, 20)));
        assert!((0..400).filter(|_| p_value(20) < 0.05).count() <= 28);
        assert!((0..100).filter(|_| p_value(35) < 0.05).count() >= 95);
    }

    #[test]
    fn pass_at_k_is_the_share_of_draws_with_a_correct_sample() {
        // Of the ten pairs among five samples, three have neither of the two correct ones.
        assert!((pass_at_k(5, 2, 2) - 0.7).abs() < 1e-12);
        assert_eq!([pass_at_k(4, 1, 1), pass_at_k(4, 1, 4), pass_at_k(4, 0, 3)], [0.25, 1.0, 0.0]);
    }
}

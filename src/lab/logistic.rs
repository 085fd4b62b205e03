//! Logistic regression among alternatives, by Newton's method.

use nalgebra::{DMatrix, DVector};

use crate::attribute::calibration::softmax;
use crate::numeric::lanes::dot;
use crate::numeric::{Strided, add_product};

/// One observation: the terms of each alternative, and which alternative is right.
#[derive(Clone)]
pub struct Choice {
    pub alternatives: Vec<Vec<f32>>,
    pub right: usize,
    pub weight: f32,
}

/// Yes or no, as a choice between `terms` and zeros.
pub fn binary(terms: Vec<f32>, is_yes: bool) -> Choice {
    Choice { alternatives: vec![vec![0.0; terms.len()], terms], right: is_yes.into(), weight: 1.0 }
}

/// Fits the weights. `penalty` is the strength of L2 regularisation, on standardised terms.
pub fn fit(choices: &[Choice], penalty: f64) -> Vec<f32> {
    let size = choices[0].alternatives[0].len();
    let padded = size.next_multiple_of(16);
    let column = |term: usize| {
        DVector::from_iterator(
            choices.len(),
            choices.iter().map(|c| f64::from(c.alternatives[c.alternatives.len() - 1][term])),
        )
    };
    let penalties = DVector::from_fn(size, |term, _| penalty * column(term).variance() + 1e-3);
    let mut weights = vec![0.0; size];
    for _ in 0..8 {
        let mut gradient = DVector::from_fn(size, |term, _| penalties[term] * f64::from(weights[term]));
        let mut hessian = DMatrix::from_diagonal(&penalties);
        for choices in choices.chunks(256) {
            // The Hessian is the product of these rows with themselves.
            let mut rows = Vec::new();
            for Choice { alternatives, right, weight } in choices {
                let weight = f64::from(*weight);
                let shares = softmax(alternatives.iter().map(|terms| dot(terms, &weights)));
                let expected = |term: usize| {
                    alternatives.iter().zip(&shares).map(|(a, share)| f64::from(a[term]) * share).sum::<f64>()
                };
                let expected = DVector::from_fn(size, |term, _| expected(term));
                gradient += expected.map_with_location(|term, _, mean| {
                    weight * (mean - f64::from(alternatives[*right][term]))
                });
                for (terms, share) in alternatives.iter().zip(shares) {
                    rows.extend(
                        terms
                            .iter()
                            .zip(&expected)
                            .map(|(&term, mean)| ((f64::from(term) - mean) * (weight * share).sqrt()) as f32),
                    );
                    rows.resize(rows.len().next_multiple_of(padded), 0.0);
                }
            }
            let (count, mut product) = (rows.len() / padded, vec![0.0; size * padded]);
            let turned = DMatrix::from_column_slice(padded, count, &rows).transpose();
            let (a, b) = (
                Strided { values: turned.as_slice(), stride: count },
                Strided { values: &rows, stride: padded },
            );
            add_product(&mut product, padded, a, b, [size, count, padded]);
            hessian += DMatrix::from_fn(size, size, |a, b| f64::from(product[a * padded + b]));
        }
        let Some(step) = hessian.lu().solve(&gradient) else { break };
        weights.iter_mut().zip(&step).for_each(|(weight, step)| *weight -= *step as f32);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_the_log_odds_of_weighted_observations() {
        // The odds of yes are 1 to 2 at x = 0, and 3 to 1 at x = 1.
        let points = [(0.0, true, 100.0), (0.0, false, 200.0), (1.0, true, 300.0), (1.0, false, 100.0)];
        let weights =
            fit(&points.map(|(x, is_yes, weight)| Choice { weight, ..binary(vec![x, 1.0], is_yes) }), 0.0);
        assert!(
            (weights[0] - 6f32.ln()).abs() < 1e-3 && (weights[1] - 0.5f32.ln()).abs() < 1e-3,
            "{weights:?}"
        );
    }
}

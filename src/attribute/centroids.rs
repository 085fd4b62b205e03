//! Each candidate as the mean of their texts' vectors, and how an unknown text's vector lies among them.

use nalgebra::{DMatrix, DVector};

use crate::numeric::{mean, pairs};

/// Words beyond which a longer text counts for no more in its candidate's mean.
const ENOUGH: usize = 3000;
/// The texts of one candidate that the spreads are measured on.
const MOST_LEFT_OUT: usize = 40;
/// The spread that products are taken to have until the known texts show theirs.
const USUAL_SPREAD: f32 = 0.04;

/// A text's words, and its vector, whose length is 1.
pub type Weighted<'a> = (usize, &'a DVector<f32>);

/// The standard deviation of a score within `groups`, such as candidates. It is drawn towards a `usual` one,
/// and no large group dominates it.
pub fn pooled_spread(groups: impl Iterator<Item = Vec<f32>>, usual: f32) -> f32 {
    let (mut squares, mut weights) = (3.0 * usual * usual, 3.0);
    // Two texts, each scored against the other, agree by construction.
    for group in groups.filter(|group| group.len() > 2).map(DVector::from_vec) {
        let (size, weight) = (group.len() as f32, (group.len() - 2).min(12) as f32);
        squares += weight * group.add_scalar(-group.mean()).norm_squared() / (size - 1.0);
        weights += weight;
    }
    (squares / weights).sqrt()
}

pub struct Centroid {
    pub mean: DVector<f32>,
    /// The mean product of two different texts. Unlike the mean's own square, it does not depend on their number.
    pub within: Option<f32>,
    /// Each text's share of the mean.
    shares: Vec<f32>,
}

impl Centroid {
    /// From at least one text.
    pub fn new(texts: &[Weighted]) -> Self {
        let weights = texts.iter().map(|&(words, _)| (words.clamp(1, ENOUGH) as f32).sqrt());
        let total: f32 = weights.clone().sum();
        let shares: Vec<_> = weights.map(|weight| weight / total).collect();
        let (mut mean, mut squares, mut diagonal) = (DVector::zeros(texts[0].1.len()), 0.0, 0.0);
        for (&share, (_, vector)) in shares.iter().zip(texts) {
            mean.axpy(share, vector, 1.0);
            squares += share * share;
            diagonal += share * share * vector.norm_squared();
        }
        Self {
            within: (texts.len() > 1).then(|| (mean.norm_squared() - diagonal) / (1.0 - squares)),
            mean,
            shares,
        }
    }
}

/// Two or more candidates in one space.
pub struct Centroids {
    pub all: Vec<Centroid>,
    /// Of each mean with each.
    products: DMatrix<f32>,
    /// For each candidate: the mean product with the others, and that between their own texts, or a guess at it.
    across: Vec<f32>,
    within: Vec<f32>,
    /// How much a candidate's texts vary: in their product with the rest of them, in that with another
    /// candidate, and in the margin of the first over the second.
    spreads: [f32; 3],
}

impl Centroids {
    /// From the texts of each candidate.
    pub fn new(texts: &[Vec<Weighted>]) -> Self {
        let all: Vec<_> = texts.iter().map(|own| Centroid::new(own)).collect();
        let mut products =
            DMatrix::from_diagonal(&Vec::from_iter(all.iter().map(|c| c.mean.norm_squared())).into());
        for (a, b) in pairs(all.len()) {
            products[(a, b)] = all[a].mean.dot(&all[b].mean);
            products[(b, a)] = products[(a, b)];
        }
        let others = (all.len() - 1) as f32;
        let across: Vec<_> =
            (0..all.len()).map(|c| (products.column(c).sum() - products[(c, c)]) / others).collect();
        let usual =
            mean(all.iter().zip(&across).filter_map(|(c, across)| Some(f64::from(c.within? - across))));
        let within =
            |(c, across): (&Centroid, &f32)| c.within.unwrap_or(across + usual.unwrap_or(0.0) as f32);
        let left_out = |(c, own): (usize, &Vec<Weighted>)| {
            let of_text = |(&share, (_, vector)): (&f32, &Weighted)| {
                let with: Vec<_> = all.iter().map(|centroid| centroid.mean.dot(vector)).collect();
                let own = (with[c] - share * vector.norm_squared()) / (1.0 - share);
                [own, with[(c + 1) % all.len()], own - (with.iter().sum::<f32>() - with[c]) / others]
            };
            all[c].shares.iter().zip(own).take(MOST_LEFT_OUT).map(of_text).collect::<Vec<_>>()
        };
        let left_out: Vec<_> = texts.iter().enumerate().map(left_out).collect();
        let of_kind =
            |kind: usize| left_out.iter().map(move |own| own.iter().map(|text| text[kind]).collect());
        let spreads = [0, 1, 2].map(|kind| pooled_spread(of_kind(kind), USUAL_SPREAD));
        Self { within: all.iter().zip(&across).map(within).collect(), all, products, across, spreads }
    }

    /// How alike a candidate's texts are to the other candidates', how much more so to each other, and the spreads.
    pub fn context(&self, candidate: usize) -> [f32; 5] {
        let (gain, [own, _, margin]) = (self.within[candidate] - self.across[candidate], self.spreads);
        [self.across[candidate], gain, gain / margin, libm::logf(own), libm::logf(margin)]
    }

    /// How near `vector` is to each candidate, in several ways.
    pub fn scores(&self, vector: &DVector<f32>) -> Vec<[f32; 8]> {
        let with = DVector::from_iterator(self.all.len(), self.all.iter().map(|c| c.mean.dot(vector)));
        let (count, with_centre, of_centre) = (with.len() as f32, with.mean(), self.products.mean());
        let usual_within = self.within.iter().sum::<f32>() / count;
        let length = |square: f32| square.max(1e-6).sqrt();
        let scores = |c: usize| {
            let (square, to_centre) = (self.products[(c, c)], self.products.column(c).mean());
            let lengths =
                length(1.0 - 2.0 * with_centre + of_centre) * length(square - 2.0 * to_centre + of_centre);
            let (within, across, margin) =
                (self.within[c], self.across[c], (with[c] - with_centre) * count / (count - 1.0));
            [
                // The cosine, and the same as seen from the centre of the candidates.
                with[c] / length(square),
                (with[c] - with_centre - to_centre + of_centre) / lengths,
                // The rest do not depend on the amount of text. The lead in squared distance, and how much
                // nearer the text is to this candidate than the other candidates are.
                with[c] - with_centre - (within - usual_within) / 2.0,
                with[c] - across,
                // Z-scores among the candidate's own texts, and among outsiders'.
                libm::asinhf((with[c] - within) / self.spreads[0]),
                libm::asinhf((margin - (within - across)) / self.spreads[2]),
                libm::asinhf((with[c] - across) / self.spreads[1]),
                libm::asinhf(margin / self.spreads[2]),
            ]
        };
        (0..with.len()).map(scores).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeness_of_a_candidates_texts_does_not_depend_on_their_number() {
        // Each text shares 0.36 with the others, and has the rest to itself.
        let text =
            |own: usize| DVector::from_fn(9, |at, _| if at == 0 { 0.6 } else { 0.8 * f32::from(at == own) });
        let texts: Vec<_> = (1..9).map(text).collect();
        let within =
            |count| Centroid::new(&Vec::from_iter((1..).map(|size| 100 * size).zip(&texts[..count]))).within;
        assert_eq!(within(1), None);
        assert!([2, 8].iter().all(|&count| (within(count).unwrap() - 0.36).abs() < 1e-5));
    }
}

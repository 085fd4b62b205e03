//! Our method for two or more candidates. Three kinds of evidence become the terms that a network reads:
//! ridge regression on n-grams, cosine Delta and, in English, style vectors with a cohort of outsiders.

use super::calibration::{fitted, softmax};
use super::centroids::{Centroids, pooled_spread};
use super::cohort::{Outsiders, unit};
use super::delta::{Delta, MOST_WORDS};
use super::profile::TextProfile;
use super::ranking::{Known, Progress, Ranking, candidates};
use super::ridge::{Baseline, Match, RidgeModel};
use crate::numeric::mean;

/// No word counts for more standard deviations than this.
const LARGEST_Z: f32 = 3.0;
/// Delta is also taken on this many of the commonest words alone, which the subject hardly moves.
const FUNCTION_WORDS: usize = 200;

/// The last terms of a row, which hold only in English.
#[cfg(feature = "lab")]
pub const ENGLISH_TERMS: usize = 25;

/// A text with what was counted in it.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub text: &'a str,
    pub profile: &'a TextProfile,
}

/// What is read of one unknown text.
pub struct Terms {
    /// A row for each candidate. The terms that hold in any language come first.
    pub rows: Vec<Vec<f32>>,
    pub is_english: bool,
}

impl Terms {
    /// With `open_set`, "none of these" is ranked too, and is taken to have written two texts in five.
    pub fn ranking(&self, open_set: bool) -> Ranking {
        let network = if self.is_english { &fitted().english } else { &fitted().any_language };
        let logits = self.rows.iter().map(|row| network.log_odds(row)).chain(open_set.then_some(0.0));
        let candidates = (0..self.rows.len()).map(Some).chain([None]);
        Ranking::new(candidates.zip(softmax(logits)))
    }
}

pub struct Lineup<'a> {
    pub ridge: RidgeModel<'a>,
    /// For each unknown text.
    pub terms: Vec<Terms>,
}

/// The logarithm of an amount.
pub fn log(amount: usize) -> f32 {
    libm::logf(amount.max(1) as f32)
}

/// Compresses large scores, which are not much more reliable.
fn eased(score: f64) -> f32 {
    4.0 * libm::asinhf(score as f32 / 4.0)
}

/// Adds each candidate's `scores` to their row, and then the best that any other candidate has of each.
fn add_with_rivals<const N: usize>(rows: &mut [Vec<f32>], scores: &[[f32; N]]) {
    let best_two: [[f32; 2]; N] = std::array::from_fn(|kind| {
        let top = |[first, second]: [f32; 2], own: &[f32; N]| {
            [first.max(own[kind]), second.max(first.min(own[kind]))]
        };
        scores.iter().fold([f32::MIN; 2], top)
    });
    for (row, own) in rows.iter_mut().zip(scores) {
        row.extend(own);
        row.extend(
            own.iter().zip(best_two).map(|(&own, [first, second])| if own < first { first } else { second }),
        );
    }
}

impl<'a> Lineup<'a> {
    /// Each known text comes with its candidate.
    pub fn new(
        known: &[(usize, Counted<'a>)],
        unknown: &[Counted<'a>],
        outsiders: &Outsiders,
        progress: Progress,
    ) -> Self {
        let plain: Vec<_> =
            known.iter().map(|&(candidate, Counted { text, .. })| Known { candidate, text }).collect();
        let ridge = RidgeModel::fit(&plain, &Vec::from_iter(unknown.iter().map(|text| text.text)), progress);
        let profiles: Vec<_> = known.iter().map(|(_, text)| text.profile).collect();
        let mut own = vec![Vec::new(); candidates(&plain)];
        known.iter().for_each(|(candidate, text)| own[*candidate].push(text.profile));

        let delta = Delta::new(&profiles, MOST_WORDS).smoothed(&profiles);
        let z_scores = |text: &TextProfile| {
            let scores = delta.z_scores(text).map(|z| z.clamp(-LARGEST_Z, LARGEST_Z));
            [unit(scores.rows(0, scores.len().min(FUNCTION_WORDS)).into_owned()), unit(scores)]
        };
        let scored: Vec<Vec<_>> =
            own.iter().map(|own| own.iter().map(|text| (text.words, z_scores(text))).collect()).collect();
        let by_words = [0, 1].map(|size| {
            Centroids::new(&Vec::from_iter(
                scored.iter().map(|own| own.iter().map(|(words, z)| (*words, &z[size])).collect()),
            ))
        });
        let by_style = Centroids::new(&Vec::from_iter(
            own.iter().map(|own| own.iter().map(|text| text.weighted()).collect()),
        ));
        let of_candidates = by_style.all.iter().zip(&own);
        let standing: Vec<_> =
            of_candidates.map(|(centroid, own)| outsiders.standing(&centroid.mean, own)).collect();

        let (baselines, are_english) = (ridge.baselines(), TextProfile::are_english(&profiles));
        let usual_lead = mean(baselines.iter().filter_map(Baseline::lead));
        let spread = pooled_spread(
            baselines.iter().map(|own| own.own.iter().map(|&score| score as f32).collect()),
            1.0,
        );
        let context = context(&own, &baselines, usual_lead);

        let terms = |(Counted { profile, .. }, (pieces, matches)): (&Counted, (usize, Vec<Match>))| {
            let mut rows = context.clone();
            rows.iter_mut().for_each(|row| row.extend([log(profile.words), log(pieces), libm::logf(spread)]));
            let of_ridge = |(found, baseline): (&Match, &Baseline)| {
                let [nearest, mean] =
                    [found.nearest, found.mean].map(|ratio| libm::log(ratio.max(0.1)) as f32);
                let (score, lead) =
                    (found.score - baseline.others, baseline.lead().or(usual_lead).unwrap_or(0.0));
                [
                    eased(found.score),
                    eased(score),
                    libm::asinhf((score - lead) as f32 / spread),
                    nearest,
                    mean,
                ]
            };
            add_with_rivals(&mut rows, &Vec::from_iter(matches.iter().zip(&baselines).map(of_ridge)));
            for (space, vector) in
                by_words.iter().zip(&z_scores(profile)).chain([(&by_style, &profile.style)])
            {
                add_with_rivals(&mut rows, &space.scores(vector));
                rows.iter_mut().enumerate().for_each(|(candidate, row)| row.extend(space.context(candidate)));
            }
            let of_text = outsiders.standing(&profile.style, &[profile]);
            rows.iter_mut()
                .zip(&standing)
                .for_each(|(row, of_candidate)| row.extend(of_text.iter().chain(of_candidate)));
            Terms { rows, is_english: are_english && profile.is_english }
        };
        Self { terms: unknown.iter().zip(ridge.matches()).map(terms).collect(), ridge }
    }
}

/// For each candidate, the terms that no unknown text changes: the amounts of text, and how plainly the known
/// texts show their authors.
fn context(own: &[Vec<&TextProfile>], baselines: &[Baseline], usual_lead: Option<f64>) -> Vec<Vec<f32>> {
    let amounts = |(texts, baseline): (&Vec<&TextProfile>, &Baseline)| {
        [texts.iter().map(|text| text.words).sum(), texts.len(), baseline.pieces].map(log)
    };
    let amounts: Vec<_> = own.iter().zip(baselines).map(amounts).collect();
    let usual = [0, 1, 2].map(|kind| amounts.iter().map(|own| own[kind]).sum::<f32>() / own.len() as f32);
    let row = |(amounts, baseline): (&[f32; 3], &Baseline)| {
        let more = [0, 1, 2].map(|kind| amounts[kind] - usual[kind]);
        let flags = [own.len() == 2, baseline.lead().is_some(), usual_lead.is_some()].map(f32::from);
        let leads = [baseline.lead().or(usual_lead), usual_lead].map(|lead| lead.map_or(0.0, eased));
        [&[log(own.len())][..], &usual, &more, &flags, &leads].concat()
    };
    amounts.iter().zip(baselines).map(row).collect()
}

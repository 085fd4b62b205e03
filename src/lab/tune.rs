//! Fits the settings of one of PAN's profiles. Each example is read by the networks that did not see it.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::case::Case;
use super::decoding;
use super::encoding::EncodedTexts;
use super::examples::{Example, Examples, FOLDS};
use super::profile_file::{calibrate_boundaries, platt};
use crate::detect::probabilities::windows;
use crate::detect::{BySensitivity, Profile};
use crate::model::Settings;
use crate::model::training::{Network, Scorers};

pub fn tune(
    profile: Profile,
    examples: &Examples,
    scorers: &Scorers,
    networks: &[Network],
    work: &Path,
) -> Result<Settings> {
    let (encoded, window) = (EncodedTexts::new(profile, examples, scorers, work)?, profile.window());
    let score = |example: &&Example| {
        let run = |at| {
            Network::mean(
                networks.iter().skip(example.fold.unwrap_or(0)).step_by(FOLDS),
                &encoded.window(&example.places[at]),
            )
        };
        Case {
            authors: example.authors(),
            window,
            logits: windows(example.places.len(), window).map(run).collect(),
        }
    };
    let usable: Vec<_> = examples.all.iter().filter(|example| example.places.len() >= 2).collect();
    let cases: Vec<_> = usable.par_iter().map(score).collect();

    let mut settings = calibrate_boundaries(&cases);
    set_verdict(profile, &cases, &mut settings);
    let texts =
        |example: &&Example| example.places.iter().map(|place| examples.texts[place.text].as_str()).collect();
    let value;
    (settings.decoding, value) = match profile.id() {
        "pan17" => {
            let measure = |answers: &[_]| decoding::gain_over_no_change(answers, usable.iter().map(texts));
            // Its threshold is searched for too, since a wrong change costs much in WindowDiff.
            let tried = [0.5, 1.0, 1.5, 2.0, 2.5].map(|standard| {
                settings.thresholds =
                    BySensitivity { cautious: standard + 1.0, standard, sensitive: standard - 1.0 };
                (settings.thresholds, decoding::search(&cases, &settings, measure))
            });
            let best = tried.into_iter().reduce(|best, next| if next.1.1 > best.1.1 { next } else { best });
            let found;
            (settings.thresholds, found) = best.expect("some thresholds were tried");
            found
        }
        "pan21" => decoding::search(&cases, &settings, decoding::changes_and_authors),
        _ => decoding::search(&cases, &settings, decoding::changes),
    };
    eprintln!("{}: {value:.4} on the held documents", profile.id());
    Ok(settings)
}

fn set_verdict(profile: Profile, cases: &[Case], settings: &mut Settings) {
    if !profile.presumes_several() {
        let strongest =
            |case: &Case| case.logits.iter().map(|logits| logits.several).fold(f32::MIN, f32::max);
        settings.verdict = platt(cases.iter().map(|case| (strongest(case), case.is_mixed(), 1.0)));
    }
    let (cautious, standard, sensitive);
    ([cautious, standard, sensitive], settings.length_cost, settings.decoding.most_authors) =
        match profile.id() {
            // For macro F1 with three documents in four mixed, the best threshold lies a little above 50%.
            "pan21" => ([2.0, 0.3, -0.8], 1.0, Some(4)),
            // In these two, the longer a document, the likelier it is to be mixed.
            "pan17" => ([0.0; 3], 0.0, None),
            "pan18" => ([2.0, 0.0, -0.8], 0.0, Some(3)),
            "pan22" => ([0.0; 3], 0.0, Some(2)),
            _ => ([0.0; 3], 0.0, Some(4)),
        };
    settings.thresholds = BySensitivity { cautious, standard, sensitive };
}

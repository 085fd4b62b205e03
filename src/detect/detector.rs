//! The detector: a document to its [`Analysis`].

use std::ops::Range;

use super::analysis::{Analysis, HeatMap, Options, Reason, Verdict};
use super::decode::{decode, divide};
use super::language::is_english;
use super::link;
use super::prepared::PreparedDocument;
use super::probabilities::{PairProbabilities, windows};
use crate::document::Document;
use crate::model::{
    EncodedUnit, Files, Kernel, LARGEST_WINDOW, Logits, Model, ModelError, Sensitivity, Settings, Unit,
    UnitKind,
};
use crate::numeric::sigmoid;

/// With fewer words than this to compare, no verdict is given.
const FEWEST_WORDS: usize = 25;
/// Bytes of a document that are used to identify its language.
const LANGUAGE_SAMPLE: usize = 4000;
/// A document with more units has a heat map of a sample.
const LARGEST_HEAT_MAP: usize = LARGEST_WINDOW;
/// The units in that sample.
const HEAT_MAP_SAMPLE: usize = 40;

/// Finds changes of author. It holds the loaded model, so make one and reuse it.
pub struct Detector {
    pub(crate) model: Model,
}

impl Detector {
    /// Loads the model that is built into the program.
    ///
    /// # Errors
    /// If the program was built with weight files that do not fit its code.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Result<Self, ModelError> {
        Ok(Self { model: Model::load(&Files::built_in(), Kernel::default())? })
    }

    /// The names of the weight files.
    pub fn files() -> impl Iterator<Item = &'static str> {
        Model::files().map(|(name, _)| name)
    }

    /// Loads the model from the name and contents of each of the [`Self::files`].
    ///
    /// # Errors
    /// If a file is missing or damaged, or the files do not belong together or to this code.
    pub fn load<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Self, ModelError> {
        Ok(Self { model: Model::load(&Files::from_iter(files), Kernel::default())? })
    }

    /// Whether this document was in the model's training data.
    pub fn trained_on(&self, document: &Document) -> bool {
        self.model.was_trained_on(document.blocks.iter().map(|block| block.text.as_str()))
    }

    /// Analyses the blocks of `document` as they are. To have a text split into sentences where that is
    /// needed, use [`PreparedDocument::read`] and [`Self::analyse_prepared`].
    pub fn analyse(&self, document: &Document, options: Options) -> Analysis {
        self.analyse_prepared(&PreparedDocument::new(document.clone(), options))
    }

    /// Analyses a document, on all cores where there are threads.
    pub fn analyse_prepared(&self, prepared: &PreparedDocument) -> Analysis {
        self.analyse_encoded(prepared, &map_all(&prepared.units, |unit| self.model.encode(&unit.text)))
    }

    /// As [`Self::analyse_prepared`], when its units are encoded already.
    pub(crate) fn analyse_encoded(&self, prepared: &PreparedDocument, encoded: &[EncodedUnit]) -> Analysis {
        let (profile, units) = (prepared.profile(), &prepared.units);
        let score =
            |at: &Range<usize>| self.model.score_window(profile, &units[at.clone()], &encoded[at.clone()]);
        let logits = map_all(&windows(units.len(), profile.window()).collect::<Vec<_>>(), score);
        self.conclude(prepared, encoded, &logits)
    }

    /// The last step of an analysis, when all units are encoded and all [`windows`] are scored.
    pub(crate) fn conclude(
        &self,
        prepared: &PreparedDocument,
        encoded: &[EncodedUnit],
        logits: &[Logits],
    ) -> Analysis {
        let PreparedDocument { ref document, ref units, options } = *prepared;
        let mut analysis = Analysis {
            verdict: Verdict::CantTell,
            reason: obstacle(document, units),
            probability: None,
            thresholds: None,
            paragraph_authors: vec![1; document.blocks.len()],
            change_probabilities: vec![0.0; document.blocks.len().saturating_sub(1)],
            heat_map: HeatMap::default(),
            options,
        };
        if units.len() < 2 {
            return analysis;
        }
        let profile = options.profile;
        let settings = self.model.settings(profile);
        let score_sample = |sample: &[usize]| {
            let (units, encoded): (Vec<_>, Vec<_>) =
                sample.iter().map(|&u| (units[u].clone(), encoded[u].clone())).unzip();
            PairProbabilities::new(
                sample.len(),
                profile.window(),
                &[self.model.score_window(profile, &units, &encoded)],
                settings,
            )
        };
        let probabilities = PairProbabilities::new(units.len(), profile.window(), logits, settings);
        let probability = sigmoid(probabilities.several);
        if !profile.presumes_several() {
            analysis.probability = Some(probability);
            analysis.thresholds = Some(probabilities.thresholds.map(|&threshold| sigmoid(threshold)));
        }
        for (unit, change) in units[1..].iter().zip(&probabilities.changes) {
            analysis.change_probabilities[unit.block - 1] = probability * change;
        }
        analysis.heat_map = heat_map(&probabilities, units, score_sample);
        if analysis.reason.is_none() {
            let authors = assign(&probabilities, encoded, settings, options, score_sample);
            let ends = units[1..].iter().map(|unit| unit.block).chain([document.blocks.len()]);
            for ((unit, end), author) in units.iter().zip(ends).zip(authors) {
                analysis.paragraph_authors[unit.block..end].fill(author);
            }
            let several = analysis.author_count() > 1;
            analysis.verdict = if several { Verdict::SeveralAuthors } else { Verdict::NoChangeFound };
        }
        analysis
    }
}

/// The author of each unit. `score_sample` scores any units as a separate document, to link distant stretches.
fn assign(
    probabilities: &PairProbabilities,
    encoded: &[EncodedUnit],
    settings: &Settings,
    options: Options,
    score_sample: impl Fn(&[usize]) -> PairProbabilities,
) -> Vec<u32> {
    let (units, weights) = (probabilities.units(), &settings.decoding);
    let given = options.authors.map(|count| count.clamp(1, units as u32));
    if given.map_or(!probabilities.reaches(options.sensitivity), |count| count == 1) {
        return vec![1; units];
    }
    let exactly = |count: u32| decode(probabilities, weights, count..=count);
    if units <= probabilities.window {
        return given.map_or_else(|| divide(probabilities, weights), exactly);
    }
    // The verdict is already "several", so less evidence is enough to keep two stretches apart.
    let is_one_author = |sample: &[usize]| !score_sample(sample).reaches(Sensitivity::Sensitive);
    let sample = if options.profile.unit_kind() == UnitKind::Paragraphs {
        probabilities.window / 4
    } else {
        probabilities.window / 2
    };
    let linked = link::link(&divide(probabilities, weights), encoded, probabilities, sample, is_one_author);
    match given {
        Some(count) if !linked.contains(&count) => exactly(count),
        Some(count) => link::reduce(&linked, encoded, count as usize),
        None => linked,
    }
}

/// What, if anything, rules out a verdict.
fn obstacle(document: &Document, units: &[Unit]) -> Option<Reason> {
    // Every so many blocks, so that the sample spans the document.
    let size: usize = document.blocks.iter().map(|block| block.text.len()).sum();
    let spread = document.blocks.iter().step_by(1 + size / (2 * LANGUAGE_SAMPLE));
    let parts = spread.map(|block| &block.text[..block.text.floor_char_boundary(LANGUAGE_SAMPLE)]);
    let sample = parts.collect::<Vec<_>>().join("\n");
    if !is_english(&sample) {
        return Some(Reason::NotEnglish);
    }
    let words = units.iter().flat_map(|unit| unit.text.split_whitespace()).take(FEWEST_WORDS).count();
    (units.len() < 2 || words < FEWEST_WORDS).then_some(Reason::TooLittleText)
}

fn heat_map(
    probabilities: &PairProbabilities,
    units: &[Unit],
    score_sample: impl Fn(&[usize]) -> PairProbabilities,
) -> HeatMap {
    let draw = |probabilities: &PairProbabilities, blocks: Vec<usize>| {
        let several = sigmoid(probabilities.several);
        let cell = |a, b| {
            if a == b { Some(1.0) } else { probabilities.same(a, b).map(|same| 1.0 - several * (1.0 - same)) }
        };
        let row = |a| (0..blocks.len()).map(|b| cell(a, b)).collect();
        HeatMap { same: (0..blocks.len()).map(row).collect(), blocks }
    };
    if units.len() <= LARGEST_HEAT_MAP {
        return draw(probabilities, units.iter().map(|unit| unit.block).collect());
    }
    let stretch = |i: usize| i * units.len() / HEAT_MAP_SAMPLE..(i + 1) * units.len() / HEAT_MAP_SAMPLE;
    let longest = (0..HEAT_MAP_SAMPLE).filter_map(|i| stretch(i).max_by_key(|&unit| units[unit].text.len()));
    let longest: Vec<_> = longest.collect();
    draw(&score_sample(&longest), longest.iter().map(|&unit| units[unit].block).collect())
}

/// Maps `items` on all cores, where there are threads.
fn map_all<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    cfg_select! {
        target_arch = "wasm32" => { items.iter().map(map).collect() }
        _ => {
            use rayon::prelude::*;
            items.par_iter().map(map).collect()
        }
    }
}

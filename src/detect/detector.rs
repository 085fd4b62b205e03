//! The detector: a document to its [`Analysis`].

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::analysis::{Analysis, HeatMap, Options, Reason, Verdict};
use super::decode::{decode, divide};
use super::language::are_english;
use super::link;
use super::prepared::PreparedDocument;
use super::probabilities::{PairProbabilities, windows};
use super::{chatbot, stretches};
use crate::document::Document;
use crate::model::{
    EncodedUnit, LARGEST_WINDOW, Logits, Model, Pass, Sensitivity, Settings, Stretch, Unit, UnitKind,
};
#[cfg(not(target_arch = "wasm32"))]
use crate::model::{Files, ModelError, download, download::DownloadError};
use crate::numeric::sigmoid;

/// Bytes of text that are encoded together: enough to keep the language model's kernels busy.
const BATCH: usize = 1500;
/// A boundary is a change of subject from this probability on.
const NEW_SUBJECT: f32 = 0.5;
/// With fewer words than this to compare, no verdict is given.
const FEWEST_WORDS: usize = 25;
/// A document with more units has a heat map of a sample.
const LARGEST_HEAT_MAP: usize = LARGEST_WINDOW;
/// The units in that sample.
const HEAT_MAP_SAMPLE: usize = 40;

/// Finds changes of author. It holds the loaded model, so make one and reuse it.
pub struct Detector {
    pub(crate) model: Model,
}

impl Detector {
    /// Loads every model. The language model comes from the user's cache, and the first use downloads it
    /// (271 MB). If it cannot be had, `prose-light` answers in place of `prose`, and the
    /// [`Analysis::options`] say so.
    ///
    /// # Errors
    /// If the program was built with weight files that do not fit its code.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Result<Self, ModelError> {
        let mut detector = Self::without_language_model()?;
        detector.add_language_model(None, &|_, _| {}).ok();
        Ok(detector)
    }

    /// Loads only the models that are built into the program, and never uses the network.
    ///
    /// # Errors
    /// As [`Self::built_in`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn without_language_model() -> Result<Self, ModelError> {
        let mut model = Model::default();
        Files::built_in().into_iter().try_for_each(|(name, bytes)| model.add(name, bytes))?;
        Ok(Self { model })
    }

    /// Adds the language model from `folder`, or else from the user's cache. The first use of the cache
    /// downloads 271 MB from the model hub, and tells `progress` how many bytes have come, of how many.
    ///
    /// # Errors
    /// If its files cannot be read or downloaded, or are not the right ones.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn add_language_model(
        &mut self,
        folder: Option<&std::path::Path>,
        progress: &dyn Fn(usize, usize),
    ) -> Result<(), DownloadError> {
        let files = download::get(folder, progress)?;
        Ok(files.into_iter().try_for_each(|(name, bytes)| self.model.add(name, &bytes))?)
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
        self.analyse_reporting(prepared, &|_, _| {})
    }

    /// As [`Self::analyse_prepared`], and tells `progress` how many units are encoded, of how many. It starts
    /// again when the language model reads parts of a long text.
    pub(crate) fn analyse_reporting(
        &self,
        prepared: &PreparedDocument,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Analysis {
        let profile = prepared.profile();
        if profile.reads_language_model() && !self.model.has(profile) {
            return self.analyse_reporting(&prepared.clone().light(), progress);
        }
        if prepared.long.is_none() {
            return self.compare_units(prepared, progress);
        }
        let scan = self.compare_units(&prepared.clone().light(), progress);
        let read_closely = || self.compare_units(&prepared.clone().around_changes(&scan), progress);
        self.conclude_long(prepared, &scan, profile.reads_language_model().then(read_closely).as_ref())
    }

    fn compare_units(
        &self,
        prepared: &PreparedDocument,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Analysis {
        let (profile, done) = (prepared.profile(), AtomicUsize::new(0));
        let encode = |texts: &Vec<&str>| {
            let encoded = self.model.encode_units(profile, texts);
            progress(done.fetch_add(texts.len(), Ordering::Relaxed) + texts.len(), prepared.units.len());
            encoded
        };
        let batches = batches(prepared.units.iter().map(|unit| unit.text.as_str()), BATCH);
        self.analyse_encoded(prepared, &map_all(&batches, encode).concat())
    }

    /// As [`Self::analyse_prepared`], when its units are encoded already.
    pub(crate) fn analyse_encoded(&self, prepared: &PreparedDocument, encoded: &[EncodedUnit]) -> Analysis {
        let (profile, units) = (prepared.profile(), &prepared.units);
        let score =
            |at: &Range<usize>| self.model.score_window(profile, &units[at.clone()], &encoded[at.clone()]);
        let logits = map_all(&windows(units.len(), profile.window()).collect::<Vec<_>>(), score);
        let reading = self.doubtful_stretches(prepared, encoded, &logits).map(|[first, second]| {
            let texts = [first.followed_by(&second), second.followed_by(&first)];
            let passes = map_all(&texts, |text| self.model.read(text));
            ([first, second], [passes[0].clone(), passes[1].clone()])
        });
        self.conclude(prepared, encoded, &logits, reading.as_ref())
    }

    /// The two stretches for the language model to read, if the `logits` leave the verdict in doubt.
    pub(crate) fn doubtful_stretches(
        &self,
        prepared: &PreparedDocument,
        encoded: &[EncodedUnit],
        logits: &[Logits],
    ) -> Option<[Stretch; 2]> {
        let (profile, units) = (prepared.profile(), &prepared.units);
        let settings = self.model.settings(profile);
        let stage = settings.gain.as_ref().filter(|_| obstacle(&prepared.document, units).is_none())?;
        let probabilities = PairProbabilities::new(units.len(), profile.window(), logits, settings);
        let choose = || stretches::at_likeliest_change(&probabilities, units, encoded);
        stage.doubtful.contains(&probabilities.several).then(choose)
    }

    /// The last step of an analysis: all units are encoded, all [`windows`] are scored, and any
    /// [`Self::doubtful_stretches`] are read in both orders.
    pub(crate) fn conclude(
        &self,
        prepared: &PreparedDocument,
        encoded: &[EncodedUnit],
        logits: &[Logits],
        reading: Option<&([Stretch; 2], [Pass; 2])>,
    ) -> Analysis {
        let PreparedDocument { ref document, ref units, mut options, long } = *prepared;
        // In a long text, a given number of authors is shared out later.
        options.authors.take_if(|_| long.is_some());
        let mut compared = vec![false; document.blocks.len()];
        units.iter().for_each(|unit| compared[unit.block] = true);
        let mut analysis = Analysis {
            coverage: document.coverage(|index, _| compared[index]),
            compared,
            verdict: Verdict::CantTell,
            reason: obstacle(document, units),
            probability: None,
            thresholds: None,
            paragraph_authors: vec![1; document.blocks.len()],
            change_probabilities: vec![0.0; document.blocks.len().saturating_sub(1)],
            subject_changes: Vec::new(),
            chatbot_authors: Vec::new(),
            heat_map: HeatMap::default(),
            overview: None,
            options,
        };
        if analysis.reason.is_some() {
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
        let mut probabilities = PairProbabilities::new(units.len(), profile.window(), logits, settings);
        if let Some((stage, (stretches, passes))) = settings.gain.as_ref().zip(reading) {
            probabilities.several =
                stage.apply(&self.model.gain_terms(stretches, passes), probabilities.several);
        }
        let probability = sigmoid(probabilities.several);
        if !profile.presumes_several() {
            analysis.probability = Some(probability);
            analysis.thresholds = Some(probabilities.thresholds.map(|&threshold| sigmoid(threshold)));
        }
        for (unit, change) in units[1..].iter().zip(&probabilities.changes) {
            analysis.change_probabilities[unit.block - 1] = probability * change;
        }
        if long.is_none() {
            analysis.heat_map = heat_map(&probabilities, units, score_sample);
        }
        let authors = assign(&probabilities, encoded, settings, options, score_sample);
        let ends = units[1..].iter().map(|unit| unit.block).chain([document.blocks.len()]);
        for ((unit, end), &author) in units.iter().zip(ends).zip(&authors) {
            analysis.paragraph_authors[unit.block..end].fill(author);
        }
        analysis.verdict = Verdict::of(&authors, analysis.probability);
        let boundaries = units[1..].iter().map(|unit| unit.block - 1).zip(&probabilities.subjects);
        let is_subject_alone = |&(boundary, &subject): &(usize, &f32)| {
            subject >= NEW_SUBJECT
                && analysis.change_probabilities[boundary] < 0.5
                && !analysis.changes_at(boundary)
        };
        analysis.subject_changes =
            boundaries.filter(is_subject_alone).map(|(boundary, _)| boundary).collect();
        if let Some(rule) = settings.chatbot.filter(|_| probabilities.reaches(options.sensitivity)) {
            analysis.chatbot_authors = chatbot::authors(&chatbot::contrasts(&authors, units, encoded), rule);
        }
        analysis
    }
}

/// Groups `texts`, in order, so that each group but the last has at least `bytes`.
pub(crate) fn batches<T: AsRef<str>>(texts: impl IntoIterator<Item = T>, bytes: usize) -> Vec<Vec<T>> {
    let (mut batches, mut filled) = (Vec::<Vec<T>>::new(), bytes);
    for text in texts {
        let length = text.as_ref().len();
        match batches.last_mut().filter(|_| filled < bytes) {
            Some(batch) => batch.push(text),
            None => {
                batches.push(vec![text]);
                filled = 0;
            }
        }
        filled += length;
    }
    batches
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
    // The text that is compared decides, unless there is none.
    let mut texts: Vec<_> = units.iter().map(|unit| unit.text.as_str()).collect();
    if texts.is_empty() {
        texts.extend(document.blocks.iter().map(|block| block.text.as_str()));
    }
    if !are_english(&texts) {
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

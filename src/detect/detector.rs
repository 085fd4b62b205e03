//! The detector: a document to its [`Analysis`].

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, HeatMap, Options, Reason, Verdict};
use super::band::{Band, windows};
use super::decode::decode;
use super::link;
use super::network::{Network, Odds};
use super::profile::{Fitted, Profile, Sensitivity, Settings};
use super::window::{Scorers, WINDOW};
use crate::document::Document;
use crate::numeric::{ModelError, sigmoid};
use crate::style::{Embedding, Encoder, FeatureModel, Features, Kernel, document_hash, is_common, words};

/// With fewer words than this to compare, no verdict is given.
const FEWEST_WORDS: usize = 25;
/// Bytes of a document from which its language is told.
const LANGUAGE_SAMPLE: usize = 4000;
/// A document with more units has a heat map of a sample.
const LARGEST_HEAT_MAP: usize = 60;

/// In the order of [`Detector::files`]. The page uses only their sizes, and so does not hold them.
pub const BUILT_IN: [&[u8]; 4] = [
    include_bytes!("../../models/encoder.safetensors"),
    include_bytes!("../../models/features.safetensors"),
    include_bytes!("../../models/prose.safetensors"),
    include_bytes!("../../models/pan21.safetensors"),
];

/// The models, loaded.
pub struct Detector {
    scorers: Scorers,
    profiles: Vec<Fitted>,
}

impl Detector {
    /// The bytes in all weight files together.
    pub const SIZE: usize = BUILT_IN[0].len() + BUILT_IN[1].len() + BUILT_IN[2].len() + BUILT_IN[3].len();

    /// The names of the weight files, in the order in which [`Self::load`] takes them.
    pub fn files() -> Vec<String> {
        let shared = [Encoder::FILE, FeatureModel::FILE].map(String::from);
        shared.into_iter().chain(Profile::ALL.map(Profile::file)).collect()
    }

    /// Loads the contents of the [`Self::files`].
    ///
    /// # Errors
    /// If one is missing or damaged, or they do not belong together or to this code.
    pub fn load(files: &[&[u8]], kernel: Kernel) -> Result<Self, ModelError> {
        let file = |index: usize| files.get(index).copied().unwrap_or_default();
        let scorers = Scorers::load(file(0), file(1), kernel)?;
        let profile = |&profile: &Profile| Fitted::load(profile, file(2 + profile as usize), scorers.digest);
        Ok(Self { profiles: Profile::ALL.iter().map(profile).collect::<Result<_, _>>()?, scorers })
    }

    /// Loads the models that are built into the program.
    ///
    /// # Errors
    /// If the program was built with weight files that do not fit its code.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Result<Self, ModelError> {
        Self::load(&BUILT_IN, Kernel::default())
    }

    pub fn encoder(&self) -> &Encoder {
        &self.scorers.encoder
    }

    /// Whether this is one of the documents that the models learned from.
    pub fn trained_on(&self, document: &Document) -> bool {
        self.scorers.features.has_seen(document_hash(document.blocks.iter().map(|block| block.text.as_str())))
    }

    /// Analyses a document, on all cores where there are threads.
    pub fn analyse(&self, document: &Document, options: Options) -> Analysis {
        let embeddings = map_all(&options.profile.units(document), |unit| self.encoder().encode(unit));
        self.analyse_encoded(document, &embeddings, options)
    }

    /// As [`Self::analyse`], with an embedding for each of the profile's [`Profile::units`].
    pub fn analyse_encoded(
        &self,
        document: &Document,
        embeddings: &[Embedding],
        options: Options,
    ) -> Analysis {
        let texts = options.profile.units(document);
        let weigh = |window: &Range<usize>| {
            self.weigh(options.profile, &texts[window.clone()], &embeddings[window.clone()])
        };
        self.conclude(
            document,
            embeddings,
            &map_all(&windows(texts.len()).collect::<Vec<_>>(), weigh),
            options,
        )
    }

    /// Runs a profile's networks on the units of one of a document's [`windows`].
    pub fn weigh(&self, profile: Profile, texts: &[String], embeddings: &[Embedding]) -> Odds {
        let features: Vec<_> = texts.iter().map(|text| features_of(text)).collect();
        let features: Vec<_> = features.iter().map(Rc::as_ref).collect();
        let window = self.scorers.window(&features, &embeddings.iter().collect::<Vec<_>>());
        Network::mean(&self.profiles[profile as usize].networks, &window)
    }

    /// The analysis, from the embeddings of all units and the odds of all windows.
    pub fn conclude(
        &self,
        document: &Document,
        embeddings: &[Embedding],
        odds: &[Odds],
        options: Options,
    ) -> Analysis {
        let texts = options.profile.units(document);
        let blocks = (0..document.blocks.len()).filter(|&b| options.profile.compares(&document.blocks[b]));
        let blocks: Vec<_> = blocks.collect();
        let mut analysis = Analysis {
            verdict: Verdict::CantTell,
            reason: obstacle(document, &texts),
            probability: None,
            thresholds: None,
            paragraph_authors: vec![1; document.blocks.len()],
            change_probabilities: vec![0.0; document.blocks.len().saturating_sub(1)],
            heat_map: HeatMap::default(),
            options,
        };
        if texts.len() < 2 {
            return analysis;
        }
        let settings = &self.profiles[options.profile as usize].settings;
        let weigh = |units: &[usize]| {
            let (texts, embeddings): (Vec<_>, Vec<_>) =
                units.iter().map(|&u| (texts[u].clone(), embeddings[u].clone())).unzip();
            Band::new(units.len(), &[self.weigh(options.profile, &texts, &embeddings)], settings)
        };
        let band = Band::new(texts.len(), odds, settings);
        let probability = sigmoid(band.several);
        analysis.probability = Some(probability);
        analysis.thresholds = Some(band.thresholds.map(sigmoid));
        for (&block, change) in blocks[1..].iter().zip(&band.changes) {
            analysis.change_probabilities[block - 1] = probability * change;
        }
        analysis.heat_map = heat_map(&band, &blocks, &texts, weigh);
        if analysis.reason.is_none() {
            let authors = assign(&band, embeddings, settings, options, weigh);
            let ends = blocks[1..].iter().copied().chain([document.blocks.len()]);
            for ((&start, end), author) in blocks.iter().zip(ends).zip(authors) {
                analysis.paragraph_authors[start..end].fill(author);
            }
            let several = analysis.author_count() > 1;
            analysis.verdict = if several { Verdict::SeveralAuthors } else { Verdict::NoChangeFound };
        }
        analysis
    }
}

/// The author of each unit. `weigh` reads any units as a document of their own, to link distant stretches.
pub fn assign(
    band: &Band,
    embeddings: &[Embedding],
    settings: &Settings,
    options: Options,
    weigh: impl Fn(&[usize]) -> Band,
) -> Vec<u32> {
    let (units, weights) = (band.units(), &settings.decoding);
    let given = options.authors.map(|count| (count as usize).clamp(1, units));
    if given.map_or(band.several < band.thresholds[options.sensitivity as usize], |count| count == 1) {
        return vec![1; units];
    }
    let exactly = |count: usize| decode(band, weights, count as u32..=count as u32);
    let free =
        || decode(band, weights, 2..=weights.most_authors.filter(|_| units <= WINDOW).unwrap_or(u32::MAX));
    if units <= WINDOW {
        return given.map_or_else(free, exactly);
    }
    // The verdict stands already, so two stretches are kept apart on less evidence than it needed.
    let linked = link::link(&free(), embeddings, band, |sample| {
        let band = weigh(sample);
        band.several < band.thresholds[Sensitivity::Sensitive as usize]
    });
    match given {
        Some(count) if link::count(&linked) < count => exactly(count),
        Some(count) => link::reduce(&linked, embeddings, count),
        None => linked,
    }
}

/// What, if anything, rules out a verdict.
fn obstacle(document: &Document, units: &[String]) -> Option<Reason> {
    // Every so many blocks, so that the sample spans the document.
    let size: usize = document.blocks.iter().map(|block| block.text.len()).sum();
    let spread = document.blocks.iter().step_by(1 + size / (2 * LANGUAGE_SAMPLE));
    let parts = spread.map(|block| &block.text[..block.text.floor_char_boundary(LANGUAGE_SAMPLE)]);
    let sample = parts.collect::<Vec<_>>().join("\n");
    let words = words(&sample);
    let alphabetic = words.iter().filter(|word| word.is_alphabetic());
    let english = alphabetic.clone().filter(|word| word.lower.len() > 1 && is_common(&word.lower)).count();
    let is_foreign = || whatlang::detect(&sample).is_some_and(|found| found.lang() != whatlang::Lang::Eng);
    if sample.len() > 100 && 4 * english < alphabetic.count() && is_foreign() {
        return Some(Reason::NotEnglish);
    }
    let words = units.iter().flat_map(|unit| unit.split_whitespace()).take(FEWEST_WORDS).count();
    (units.len() < 2 || words < FEWEST_WORDS).then_some(Reason::TooLittleText)
}

fn heat_map(band: &Band, blocks: &[usize], texts: &[String], weigh: impl Fn(&[usize]) -> Band) -> HeatMap {
    let draw = |band: &Band, blocks: Vec<usize>| {
        let several = sigmoid(band.several);
        let cell =
            |a, b| if a == b { Some(1.0) } else { band.same(a, b).map(|same| 1.0 - several * (1.0 - same)) };
        let row = |a| (0..blocks.len()).map(|b| cell(a, b)).collect();
        HeatMap { same: (0..blocks.len()).map(row).collect(), blocks }
    };
    if blocks.len() <= LARGEST_HEAT_MAP {
        return draw(band, blocks.to_vec());
    }
    let stretch = |i: usize| i * blocks.len() / WINDOW..(i + 1) * blocks.len() / WINDOW;
    let longest: Vec<_> =
        (0..WINDOW).filter_map(|i| stretch(i).max_by_key(|&unit| texts[unit].len())).collect();
    draw(&weigh(&longest), longest.iter().map(|&unit| blocks[unit]).collect())
}

/// A unit's features. Recent ones are kept, since windows overlap and an edit changes few units.
fn features_of(text: &str) -> Rc<Features> {
    thread_local! {
        static RECENT: RefCell<FxHashMap<u128, Rc<Features>>> = RefCell::default();
    }
    RECENT.with_borrow_mut(|recent| {
        if recent.len() > 8 * WINDOW {
            recent.clear();
        }
        let key = xxhash_rust::xxh3::xxh3_128(text.as_bytes());
        Rc::clone(recent.entry(key).or_insert_with(|| Rc::new(Features::of(text))))
    })
}

/// Maps `items` on all cores, where there are threads.
fn map_all<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(not(target_arch = "wasm32"))]
    return items.par_iter().map(map).collect();
    #[cfg(target_arch = "wasm32")]
    items.iter().map(map).collect()
}

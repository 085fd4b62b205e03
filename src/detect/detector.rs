//! The detector: a document to its [`Analysis`].

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, HeatMap, Options, Reason, Verdict};
use super::band::{Band, windows};
use super::decode::{decode, divide};
use super::language::is_english;
use super::link;
use super::network::{Network, Odds};
use super::profile::{Grain, Profile, Unit};
use super::settings::{Fitted, Sensitivity, Settings};
use super::window::{LARGEST_WINDOW, Measured, Scorers};
use crate::document::Document;
use crate::numeric::{ModelError, sigmoid};
use crate::style::{Embedding, Encoder, Features, Kernel, document_hash};

/// With fewer words than this to compare, no verdict is given.
const FEWEST_WORDS: usize = 25;
/// Bytes of a document from which its language is told.
const LANGUAGE_SAMPLE: usize = 4000;
/// A document with more units has a heat map of a sample.
const LARGEST_HEAT_MAP: usize = LARGEST_WINDOW;
/// The units in that sample.
const HEAT_MAP_SAMPLE: usize = 40;

/// The files of the [`Scorers`]. The page uses only their sizes, and so does not hold them.
pub(super) const SHARED: [&[u8]; 3] = [
    include_bytes!("../../models/encoder.safetensors"),
    include_bytes!("../../models/features.safetensors"),
    include_bytes!("../../models/turns.safetensors"),
];

/// The models, loaded.
pub struct Detector {
    scorers: Scorers,
    profiles: Vec<Fitted>,
}

impl Detector {
    /// The bytes in all weight files together.
    pub const SIZE: usize = size_of_all(&SHARED) + size_of_all(&Profile::BUILT_IN);

    /// The names of the weight files, in the order in which [`Self::load`] takes them.
    pub fn files() -> Vec<String> {
        Scorers::FILES.map(String::from).into_iter().chain(Profile::ALL.map(Profile::file)).collect()
    }

    /// Loads the contents of the [`Self::files`].
    ///
    /// # Errors
    /// If one is missing or damaged, or they do not belong together or to this code.
    pub fn load(files: &[&[u8]], kernel: Kernel) -> Result<Self, ModelError> {
        let file = |index: usize| files.get(index).copied().unwrap_or_default();
        let scorers = Scorers::load([0, 1, 2].map(file), kernel)?;
        let profile = |&p: &Profile| Fitted::load(p, file(SHARED.len() + p as usize), scorers.digest(p));
        Ok(Self { profiles: Profile::ALL.iter().map(profile).collect::<Result<_, _>>()?, scorers })
    }

    /// Loads the models that are built into the program.
    ///
    /// # Errors
    /// If the program was built with weight files that do not fit its code.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Result<Self, ModelError> {
        Self::load(&[&SHARED[..], &Profile::BUILT_IN].concat(), Kernel::default())
    }

    pub fn encoder(&self) -> &Encoder {
        &self.scorers.encoder
    }

    pub(crate) fn scorers(&self) -> &Scorers {
        &self.scorers
    }

    /// Whether this is one of the documents that the models learned from.
    pub fn trained_on(&self, document: &Document) -> bool {
        self.scorers.features.has_seen(document_hash(document.blocks.iter().map(|block| block.text.as_str())))
    }

    /// Analyses a document that the profile has [`read`](Profile::read), on all cores where there are threads.
    pub fn analyse(&self, document: &Document, options: Options) -> Analysis {
        let units = options.profile.units(document);
        let embeddings = map_all(&units, |unit| self.encoder().encode(&unit.text));
        self.analyse_encoded(document, &units, &embeddings, options)
    }

    /// As [`Self::analyse`], with the profile's [`Profile::units`] and an embedding for each.
    pub fn analyse_encoded(
        &self,
        document: &Document,
        units: &[Unit],
        embeddings: &[Embedding],
        options: Options,
    ) -> Analysis {
        let weigh =
            |at: &Range<usize>| self.weigh(options.profile, &units[at.clone()], &embeddings[at.clone()]);
        let odds = map_all(&windows(units.len(), options.profile.window()).collect::<Vec<_>>(), weigh);
        self.conclude(document, units, embeddings, &odds, options)
    }

    /// Runs a profile's networks on the units of one of a document's [`windows`].
    pub fn weigh(&self, profile: Profile, units: &[Unit], embeddings: &[Embedding]) -> Odds {
        let features: Vec<_> = units.iter().map(|unit| features_of(&unit.text)).collect();
        let measured = units.iter().zip(&features).zip(embeddings);
        let measured: Vec<_> = measured
            .map(|((unit, features), embedding)| Measured { features, embedding, continues: unit.continues })
            .collect();
        Network::mean(&self.profiles[profile as usize].networks, &self.scorers.window(profile, &measured))
    }

    /// The analysis, from the embeddings of all units and the odds of all windows.
    pub fn conclude(
        &self,
        document: &Document,
        units: &[Unit],
        embeddings: &[Embedding],
        odds: &[Odds],
        options: Options,
    ) -> Analysis {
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
        let settings = &self.profiles[profile as usize].settings;
        let weigh = |sample: &[usize]| {
            let (units, embeddings): (Vec<_>, Vec<_>) =
                sample.iter().map(|&u| (units[u].clone(), embeddings[u].clone())).unzip();
            Band::new(sample.len(), profile.window(), &[self.weigh(profile, &units, &embeddings)], settings)
        };
        let band = Band::new(units.len(), profile.window(), odds, settings);
        let probability = sigmoid(band.several);
        if !profile.presumes_several() {
            analysis.probability = Some(probability);
            analysis.thresholds = Some(band.thresholds.map(sigmoid));
        }
        for (unit, change) in units[1..].iter().zip(&band.changes) {
            analysis.change_probabilities[unit.block - 1] = probability * change;
        }
        analysis.heat_map = heat_map(&band, units, weigh);
        if analysis.reason.is_none() {
            let authors = assign(&band, embeddings, settings, options, weigh);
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

const fn size_of_all(files: &[&[u8]]) -> usize {
    match files {
        [] => 0,
        [first, rest @ ..] => first.len() + size_of_all(rest),
    }
}

/// The author of each unit. `weigh` reads any units as a document of their own, to link distant stretches.
fn assign(
    band: &Band,
    embeddings: &[Embedding],
    settings: &Settings,
    options: Options,
    weigh: impl Fn(&[usize]) -> Band,
) -> Vec<u32> {
    let (units, weights) = (band.units(), &settings.decoding);
    let given = options.authors.map(|count| count.clamp(1, units as u32));
    if given.map_or(!band.reaches(options.sensitivity), |count| count == 1) {
        return vec![1; units];
    }
    let exactly = |count: u32| decode(band, weights, count..=count);
    if units <= band.window {
        return given.map_or_else(|| divide(band, weights), exactly);
    }
    // The verdict stands already, so two stretches are kept apart on less evidence than it needed.
    let is_one_author = |sample: &[usize]| !weigh(sample).reaches(Sensitivity::Sensitive);
    let sample = if options.profile.grain() == Grain::Paragraphs { band.window / 4 } else { band.window / 2 };
    let linked = link::link(&divide(band, weights), embeddings, band, sample, is_one_author);
    match given {
        Some(count) if !linked.contains(&count) => exactly(count),
        Some(count) => link::reduce(&linked, embeddings, count as usize),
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

fn heat_map(band: &Band, units: &[Unit], weigh: impl Fn(&[usize]) -> Band) -> HeatMap {
    let draw = |band: &Band, blocks: Vec<usize>| {
        let several = sigmoid(band.several);
        let cell =
            |a, b| if a == b { Some(1.0) } else { band.same(a, b).map(|same| 1.0 - several * (1.0 - same)) };
        let row = |a| (0..blocks.len()).map(|b| cell(a, b)).collect();
        HeatMap { same: (0..blocks.len()).map(row).collect(), blocks }
    };
    if units.len() <= LARGEST_HEAT_MAP {
        return draw(band, units.iter().map(|unit| unit.block).collect());
    }
    let stretch = |i: usize| i * units.len() / HEAT_MAP_SAMPLE..(i + 1) * units.len() / HEAT_MAP_SAMPLE;
    let longest = (0..HEAT_MAP_SAMPLE).filter_map(|i| stretch(i).max_by_key(|&unit| units[unit].text.len()));
    let longest: Vec<_> = longest.collect();
    draw(&weigh(&longest), longest.iter().map(|&unit| units[unit].block).collect())
}

/// A unit's features. Recent ones are kept, since windows overlap and an edit changes few units.
fn features_of(text: &str) -> Rc<Features> {
    thread_local! {
        static RECENT: RefCell<FxHashMap<u128, Rc<Features>>> = RefCell::default();
    }
    RECENT.with_borrow_mut(|recent| {
        if recent.len() > 8 * LARGEST_WINDOW {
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

//! The analysis of one document, spread over the pool.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use futures::future::try_join;
use gloo::timers::future::TimeoutFuture;
use rustc_hash::FxHashMap;
use yew::{AttrValue, Callback};

use crate::detect::probabilities::windows;
use crate::detect::{Analysis, Detector, Profile, batches};
use crate::document::Document;
use crate::model::{EncodedUnit, Pass, Unit};
use crate::numeric::sorted_by;
use crate::pan::{Answers, Format};
use crate::web::Shared;
use crate::web::draft::{Draft, Origin, Settings};
use crate::web::pool::Pool;
use crate::web::services::Services;
use crate::web::task::Reporter;
use crate::web::worker::detector::{
    Conclude, Encode, FindStretches, Parse, Parsed, ReadStretches, ScoreWindow, key,
};

/// Milliseconds without typing before the analysis starts.
const PAUSE: u32 = 450;
/// Bytes of text in one job, at least and at most.
const BATCH: (usize, usize) = (700, 10_000);

/// Scoring a window takes about as long as encoding this many bytes.
const WINDOW_AS_BYTES: usize = 1_000;

#[derive(Clone, PartialEq)]
pub struct Outcome {
    pub origin: Shared<Origin>,
    pub document: Shared<Document>,
    pub analysis: Shared<Analysis>,
    /// PAN 2021’s three answers, as a file.
    pub solution: AttrValue,
}

impl Outcome {
    pub fn new(draft: &Draft, document: Document, analysis: Analysis) -> Self {
        let solution = Answers::from_authors(&analysis.paragraph_authors).to_json(Format::PAN_2021).into();
        Self {
            origin: draft.origin.clone(),
            document: Shared::new(document),
            analysis: Shared::new(analysis),
            solution,
        }
    }
}

/// What the model made of recent texts, so that an edit costs only what it changed.
#[derive(Default)]
pub struct Cache {
    encoded: RefCell<FxHashMap<u64, EncodedUnit>>,
    passes: RefCell<FxHashMap<u64, Pass>>,
}

/// `None` for a blank text. With a profile that reads the language model, `on_first_look` first gets what
/// the light one makes of the text.
pub async fn analyse(
    services: &Services,
    cache: &Cache,
    draft: Draft,
    settings: Settings,
    progress: &Reporter,
    on_first_look: Callback<Outcome>,
) -> Result<Option<Outcome>, String> {
    if draft.is_blank() {
        cache.encoded.take();
        cache.passes.take();
        return Ok(None);
    }
    if draft.typed {
        TimeoutFuture::new(PAUSE).await;
    }
    let mut light = settings;
    light.options.profile = settings.options.profile.light();
    let (first, scan) = analyse_with(services, cache, &draft, light, None, progress).await?;
    if light == settings || !first.analysis.can_be_read_closely() {
        return Ok(Some(first));
    }
    on_first_look.emit(Outcome { analysis: Shared::new(first.analysis.undivided()), ..first });
    Ok(Some(
        analyse_with(services, cache, &draft, settings, scan, &progress.named("Reading closely")).await?.0,
    ))
}

/// For a long text, the first call also gives a scan, which tells the second where to read.
async fn analyse_with(
    services: &Services,
    cache: &Cache,
    draft: &Draft,
    Settings { options, split }: Settings,
    scan: Option<Rc<Analysis>>,
    progress: &Reporter,
) -> Result<(Outcome, Option<Rc<Analysis>>), String> {
    let pool = &services.detectors_for(&[options.profile], progress).await?;
    let known = cache.encoded.borrow().keys().copied().collect();
    let Parsed { prepared, fresh } = pool
        .run(Parse {
            reading: draft.reading(),
            choices: draft.choices.clone(),
            split,
            options,
            known,
            scan: scan.clone(),
        })
        .await?;
    let prepared = Rc::new(prepared);
    let (profile, units) = (prepared.profile(), &prepared.units);
    let fresh = fresh.into_iter().map(|(index, encoded)| (key(profile, &units[index].text), encoded));
    cache.encoded.borrow_mut().extend(fresh);

    let encode = async |texts: Vec<&str>| {
        let encoded =
            pool.run(Encode { profile, texts: texts.iter().map(|&text| text.to_owned()).collect() }).await?;
        cache.encoded.borrow_mut().extend(texts.iter().map(|text| key(profile, text)).zip(encoded));
        Ok::<_, String>(())
    };
    let batches = cache.missing(profile, units, pool.size);
    let scoring = WINDOW_AS_BYTES * windows(units.len(), profile.window()).count();
    let (first, second) = progress.split(batches.iter().flatten().map(|text| text.len()).sum(), scoring);
    services.each(batches, &first, encode).await.into_iter().collect::<Result<(), _>>()?;
    let encoded =
        units.iter().filter_map(|unit| cache.encoded.borrow().get(&key(profile, &unit.text)).cloned());
    let encoded = Rc::new(encoded.collect::<Vec<_>>());

    let score = async |window: Range<usize>| {
        let (units, encoded) = (units[window.clone()].to_vec(), encoded[window].to_vec());
        pool.run(ScoreWindow { profile, units, encoded }).await
    };
    let logits = services.each(windows(units.len(), profile.window()).collect(), &second, score).await;
    let logits = Rc::new(logits.into_iter().collect::<Result<Vec<_>, _>>()?);

    let mut reading = None;
    if profile.reads_language_model() {
        let job = FindStretches {
            prepared: Rc::clone(&prepared),
            encoded: Rc::clone(&encoded),
            logits: Rc::clone(&logits),
        };
        if let Some([first, second]) = pool.run(job).await? {
            let read = |text| cache.pass(pool, profile, text);
            let passes = try_join(read(first.followed_by(&second)), read(second.followed_by(&first))).await?;
            reading = Some(([first, second], passes.into()));
        }
    }
    let (analysis, scan) =
        pool.run(Conclude { scan, prepared: Rc::clone(&prepared), encoded, logits, reading }).await?;
    Ok((Outcome::new(draft, Rc::unwrap_or_clone(prepared).document, analysis), scan))
}

impl Cache {
    /// The texts that are not encoded yet, in batches that keep `workers` equally busy. It forgets
    /// the others once they are many.
    fn missing<'a>(&self, profile: Profile, units: &'a [Unit], workers: usize) -> Vec<Vec<&'a str>> {
        let mut cache = self.encoded.borrow_mut();
        let wanted: FxHashMap<_, _> =
            units.iter().map(|unit| (key(profile, &unit.text), unit.text.as_str())).collect();
        if cache.len() > 4 * wanted.len() + 200 {
            cache.retain(|key, _| wanted.contains_key(key));
            self.passes.take();
        }
        let missing: Vec<_> =
            wanted.into_iter().filter(|(key, _)| !cache.contains_key(key)).map(|(_, text)| text).collect();
        let missing = sorted_by(&missing, |a, b| b.len().cmp(&a.len()));
        let size = missing.iter().map(|text| text.len()).sum::<usize>() / (12 * workers);
        batches(missing, size.clamp(BATCH.0, BATCH.1))
    }

    async fn pass(&self, pool: &Pool<Detector>, profile: Profile, text: String) -> Result<Pass, String> {
        let key = key(profile, &text);
        if let Some(known) = self.passes.borrow().get(&key) {
            return Ok(known.clone());
        }
        let pass = pool.run(ReadStretches { text }).await?;
        self.passes.borrow_mut().insert(key, pass.clone());
        Ok(pass)
    }
}

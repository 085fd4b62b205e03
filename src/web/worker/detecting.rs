//! The worker that holds the models.

use std::ops::Range;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};

use super::{Job, listen, perform};
use crate::detect::{Analysis, Detector, Evidence, Focus, Odds, Options, Profile, Trait};
use crate::document::{Document, Split};
use crate::pan;
use crate::report::{self, Summary};
use crate::style::{Embedding, Kernel};

/// The first message, whose job is a list with the bytes of each weight file.
pub const LOAD: &str = "load";

/// Runs in a worker as its program.
pub fn serve(kernel: Kernel) {
    let mut loaded = None;
    listen(move |name, job| match (name, &loaded) {
        (LOAD, _) => {
            let files: Vec<_> = job
                .unchecked_into::<Array>()
                .iter()
                .map(|f| f.unchecked_into::<Uint8Array>().to_vec())
                .collect();
            let files: Vec<_> = files.iter().map(Vec::as_slice).collect();
            loaded = Some(Detector::load(&files, kernel).map_err(|error| error.to_string())?);
            Ok(JsValue::NULL)
        }
        (Parse::NAME, Some(detector)) => perform::<Parse>(job, detector),
        (Encode::NAME, Some(detector)) => perform::<Encode>(job, detector),
        (Weigh::NAME, Some(detector)) => perform::<Weigh>(job, detector),
        (Conclude::NAME, Some(detector)) => perform::<Conclude>(job, detector),
        (Explain::NAME, Some(detector)) => perform::<Explain>(job, detector),
        (Count::NAME, Some(detector)) => perform::<Count>(job, detector),
        (Export::NAME, Some(detector)) => perform::<Export>(job, detector),
        (Summarise::NAME, Some(detector)) => perform::<Summarise>(job, detector),
        (Solve::NAME, Some(detector)) => perform::<Solve>(job, detector),
        _ => Err(format!("the detector is not ready for a job called {name}")),
    });
}

/// Declares a job of this worker: its fields, its output, and how it is done.
macro_rules! job {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $output:ty, |$detector:pat_param| $body:block) => {
        $(#[$doc])*
        #[derive(Serialize, Deserialize)]
        pub struct $name { $(pub $field: $type),* }

        impl Job for $name {
            const NAME: &str = stringify!($name);
            type Tool = Detector;
            type Output = $output;

            fn run(self, $detector: &Detector) -> Result<$output, String> {
                let Self { $($field),* } = self;
                Ok($body)
            }
        }
    };
}

/// What the page knows a unit's embedding by.
pub fn key(unit: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(unit.as_bytes())
}

/// At most this many bytes of new units are an edit, and are not worth a job of their own.
const EDIT: usize = 2_000;

#[derive(Serialize, Deserialize)]
pub struct Parsed {
    pub document: Document,
    /// Those that the profile compares.
    pub units: Vec<String>,
    /// After an edit, the embeddings of the new units, by index.
    pub fresh: Vec<(usize, Embedding)>,
}

job! {
    /// `known` has the [`key`] of each unit that is encoded already, as bytes.
    Parse { text: Rc<String>, split: Split, profile: Profile, known: ByteBuf } -> Parsed, |detector| {
        let document = Document::new(&text, split).map_err(|error| error.to_string())?;
        let units = profile.units(&document);
        let known: FxHashSet<u64> = bytemuck::pod_collect_to_vec(&known).into_iter().collect();
        let new: Vec<_> = (0..units.len()).filter(|&i| !known.contains(&key(&units[i]))).collect();
        let is_edit = new.iter().map(|&i| units[i].len()).sum::<usize>() <= EDIT;
        let fresh = new.into_iter().filter(|_| is_edit).map(|i| (i, detector.encoder().encode(&units[i]))).collect();
        Parsed { document, units, fresh }
    }
}

job! {
    Encode { units: Vec<String> } -> Vec<Embedding>, |detector| {
        units.iter().map(|unit| detector.encoder().encode(unit)).collect()
    }
}

job! {
    Weigh { profile: Profile, units: Vec<String>, embeddings: Vec<Embedding> } -> Odds, |detector| {
        detector.weigh(profile, &units, &embeddings)
    }
}

job! {
    Conclude { document: Rc<Document>, embeddings: Vec<Embedding>, odds: Vec<Odds>, options: Options } -> Analysis, |detector| {
        detector.conclude(&document, &embeddings, &odds, options)
    }
}

/// For each difference of some evidence: the blocks and bytes at which it shows.
pub type Places = Vec<Vec<(usize, Range<usize>)>>;

job! {
    Explain { document: Rc<Document>, analysis: Rc<Analysis>, focus: Focus } -> (Evidence, Places), |_| {
        let evidence = Evidence::new(&document, &analysis, focus);
        let places = |what: &Trait| {
            let within = |&block: &usize| what.places(&document.blocks[block].text).into_iter().map(move |at| (block, at));
            evidence.sides.iter().flatten().flat_map(within).collect()
        };
        let places = evidence.differences.iter().map(|difference| places(&difference.what)).collect();
        (evidence, places)
    }
}

job! {
    /// For each block, how often a trait shows and in how many words.
    Count { document: Rc<Document>, what: Trait } -> Vec<(u32, u32)>, |_| {
        document.blocks.iter().map(|block| what.count(&block.text)).collect()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Format {
    Report,
    Json,
    Csv,
}

job! {
    Export { name: String, document: Rc<Document>, analysis: Rc<Analysis>, format: Format } -> String, |_| {
        match format {
            Format::Report => report::page(&name, &document, &analysis),
            Format::Json => format!("{:#}\n", report::json(&document, &analysis)),
            Format::Csv => report::paragraphs_csv(&document, &analysis),
        }
    }
}

job! {
    Summarise { text: String, split: Split, options: Options } -> Summary, |detector| {
        Summary::of(&detector.analyse(&Document::new(&text, split).map_err(|error| error.to_string())?, options))
    }
}

/// Our answer to one of PAN's problems.
#[derive(Serialize, Deserialize)]
pub struct Solved {
    pub authors: Vec<u32>,
    pub trained_on: bool,
}

job! {
    Solve { problem: ByteBuf, options: Options } -> Solved, |detector| {
        let document = pan::problem(&problem).map_err(|error| error.to_string())?;
        Solved { authors: detector.analyse(&document, options).paragraph_authors, trained_on: detector.trained_on(&document) }
    }
}

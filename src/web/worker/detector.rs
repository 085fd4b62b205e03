//! The worker that holds the models.

use std::ops::Range;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;

use super::protocol::{jobs, listen, text as reason};
use crate::attribute::{Case, Study};
use crate::detect::{Analysis, Detector, Evidence, Focus, Marker, Options, PreparedDocument, Profile};
use crate::document::{Document, Reading, Split};
use crate::model::{EncodedUnit, Kernel, Logits, Model, ModelError, Unit};
use crate::pan;
use crate::report::{self, Summary};

/// Runs as a worker's program, in any browser.
pub fn serve() {
    serve_with(Kernel::default());
}

/// Runs as a worker's program, in a browser that has relaxed SIMD.
pub fn serve_relaxed() {
    serve_with(Kernel::relaxed());
}

/// The first message is a list with the bytes of each of [`Model::files`].
fn serve_with(kernel: Kernel) {
    let mut loaded = None;
    listen(move |message| match &loaded {
        Some(detector) => perform(&serde_wasm_bindgen::from_value(message).map_err(reason)?, detector),
        None => {
            loaded = Some(load(&message.unchecked_into(), kernel).map_err(reason)?);
            Ok(Vec::new())
        }
    });
}

fn load(contents: &Array, kernel: Kernel) -> Result<Detector, ModelError> {
    let contents: Vec<_> = contents.iter().map(|file| file.unchecked_into::<Uint8Array>().to_vec()).collect();
    let files = || Detector::files().zip(&contents).map(|(name, bytes)| (name, bytes.as_slice()));
    files().try_for_each(|(name, bytes)| Model::verify_file(name, bytes))?;
    Ok(Detector { model: Model::load(&files().collect(), kernel)? })
}

/// The key of an encoded unit in the page's cache.
pub fn key(unit: &Unit) -> u64 {
    xxhash_rust::xxh3::xxh3_64(unit.text.as_bytes())
}

/// At most this many bytes of new units are an edit, and are not worth a job of their own.
const EDIT: usize = 2_000;

#[derive(Serialize, Deserialize)]
pub struct Parsed {
    pub prepared: PreparedDocument,
    /// After an edit, the embeddings of the new units, by index.
    pub fresh: Vec<(usize, EncodedUnit)>,
}

/// For each difference of some evidence: the blocks and bytes at which it shows.
pub type Places = Vec<Vec<(usize, Range<usize>)>>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Format {
    Report,
    Json,
    Csv,
}

jobs! {
    Detector;

    /// `known` has the [`key`] of each unit that is encoded already.
    Parse { reading: Reading, split: Split, options: Options, known: Vec<u64> } -> Parsed, |detector| {
        let prepared = PreparedDocument::of_reading(&reading, split, options).map_err(reason)?;
        let (units, known) = (&prepared.units, FxHashSet::from_iter(known));
        let new: Vec<_> = (0..units.len()).filter(|&i| !known.contains(&key(&units[i]))).collect();
        let is_edit = new.iter().map(|&i| units[i].text.len()).sum::<usize>() <= EDIT;
        let fresh = new.into_iter().filter(|_| is_edit).map(|i| (i, detector.model.encode(&units[i].text))).collect();
        Parsed { prepared, fresh }
    }

    Encode { units: Vec<Unit> } -> Vec<EncodedUnit>, |detector| {
        units.iter().map(|unit| detector.model.encode(&unit.text)).collect()
    }

    ScoreWindow { profile: Profile, units: Vec<Unit>, encoded: Vec<EncodedUnit> } -> Logits, |detector| {
        detector.model.score_window(profile, &units, &encoded)
    }

    /// With the solution file.
    Conclude { prepared: Rc<PreparedDocument>, encoded: Vec<EncodedUnit>, logits: Vec<Logits> } -> (Analysis, String), |detector| {
        let analysis = detector.conclude(&prepared, &encoded, &logits);
        let solution = pan::Answers::from_authors(&analysis.paragraph_authors).to_json(pan::Format::PAN_2021);
        (analysis, solution)
    }

    Explain { document: Rc<Document>, analysis: Rc<Analysis>, focus: Focus } -> (Evidence, Places), |_| {
        let evidence = Evidence::new(&document, &analysis, focus);
        let places = |what: &Marker| {
            let within = |&block: &usize| what.places(&document.blocks[block].text).into_iter().map(move |at| (block, at));
            evidence.sides.iter().flatten().flat_map(within).collect()
        };
        let places = evidence.differences.iter().map(|difference| places(&difference.what)).collect();
        (evidence, places)
    }

    /// For each block, how often a marker occurs and in how many words.
    Count { document: Rc<Document>, what: Marker } -> Vec<(u32, u32)>, |_| {
        document.blocks.iter().map(|block| what.count(&block.text)).collect()
    }

    Export { name: String, document: Rc<Document>, analysis: Rc<Analysis>, format: Format } -> String, |_| {
        match format {
            Format::Report => report::page(&name, &document, &analysis),
            Format::Json => format!("{:#}\n", report::json(&document, &analysis)),
            Format::Csv => report::paragraphs_csv(&document, &analysis),
        }
    }

    Summarise { reading: Reading, split: Split, options: Options } -> Summary, |detector| {
        Summary::of(&detector.analyse_prepared(&PreparedDocument::of_reading(&reading, split, options).map_err(reason)?))
    }

    Solve { text: ByteBuf, job: pan::run::ProblemJob } -> pan::run::Solution, |detector| { job.detect(detector, &text).map_err(reason)? }

    /// For a single candidate.
    Verify { case: Case } -> Study, |detector| { case.study(Some(detector), &super::protocol::report).map_err(reason)? }
}

//! The worker that holds the models.

use std::ops::Range;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;
use web_sys::FileReaderSync;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::protocol::{jobs, listen, text as reason};
use crate::attribute::Study;
use crate::detect::{Analysis, Detector, Evidence, Focus, Marker, Options, PreparedDocument, Profile};
use crate::document::{Choices, Document, Reading, Split};
use crate::model::{EncodedUnit, Kernel, Logits, Model, Pass, Stretch, Unit};
use crate::pan;
use crate::report::book::{Book, Figure, attribution_figure};
use crate::report::{self, Summary};

/// Runs as a worker's program, in any browser.
pub fn serve() {
    serve_with(Kernel::default());
}

/// Runs as a worker's program, in a browser that has relaxed SIMD.
pub fn serve_relaxed() {
    serve_with(Kernel::relaxed());
}

/// A message is a job, or a list of a model file's name and contents.
fn serve_with(kernel: Kernel) {
    let mut detector = Detector { model: Model::new(kernel) };
    listen(move |message| match message.dyn_ref::<Array>() {
        Some(file) => {
            let contents = FileReaderSync::new()
                .and_then(|reader| reader.read_as_array_buffer(file.get(1).unchecked_ref()));
            let bytes = Uint8Array::new(&contents.map_err(crate::web::browser::message)?.into()).to_vec();
            detector.model.add(&file.get(0).as_string().unwrap_or_default(), &bytes).map_err(reason)?;
            Ok(Uint8Array::default())
        }
        None => perform(&serde_wasm_bindgen::from_value(message).map_err(reason)?, &detector),
    });
}

/// The key of a text in the page's caches.
pub fn key(profile: Profile, text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), xxh3_64(profile.id().as_bytes()))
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

    /// `known` has the [`key`] of each unit that is encoded already. With the `scan` of a long text, only the
    /// units around its changes are kept.
    Parse { reading: Reading, choices: Choices, split: Split, options: Options, known: Vec<u64>, scan: Option<Rc<Analysis>> } -> Parsed, |detector| {
        let mut prepared = PreparedDocument::with_choices(&reading, &choices, split, options).map_err(reason)?;
        if let Some(scan) = scan {
            prepared = prepared.around_changes(&scan);
        }
        let (units, known) = (&prepared.units, FxHashSet::from_iter(known));
        let new: Vec<_> = (0..units.len()).filter(|&i| !known.contains(&key(prepared.profile(), &units[i].text))).collect();
        let mut texts: Vec<_> = new.iter().map(|&i| units[i].text.as_str()).collect();
        if texts.iter().map(|text| text.len()).sum::<usize>() > EDIT {
            texts.clear();
        }
        let fresh = new.into_iter().zip(detector.model.encode_units(prepared.profile(), &texts)).collect();
        Parsed { prepared, fresh }
    }

    Encode { profile: Profile, texts: Vec<String> } -> Vec<EncodedUnit>, |detector| {
        detector.model.encode_units(profile, &texts.iter().map(String::as_str).collect::<Vec<_>>())
    }

    FindStretches { prepared: Rc<PreparedDocument>, encoded: Rc<Vec<EncodedUnit>>, logits: Rc<Vec<Logits>> } -> Option<[Stretch; 2]>, |detector| {
        detector.doubtful_stretches(&prepared, &encoded, &logits)
    }

    ReadStretches { text: String } -> Pass, |detector| { detector.model.read(&text) }

    ScoreWindow { profile: Profile, units: Vec<Unit>, encoded: Vec<EncodedUnit> } -> Logits, |detector| {
        detector.model.score_window(profile, &units, &encoded)
    }

    /// For a long text, also the analysis of its units alone, which is the `scan` for the next reading.
    Conclude { scan: Option<Rc<Analysis>>, prepared: Rc<PreparedDocument>, encoded: Rc<Vec<EncodedUnit>>, logits: Rc<Vec<Logits>>, reading: Option<([Stretch; 2], [Pass; 2])> } -> (Analysis, Option<Rc<Analysis>>), |detector| {
        let by_unit = detector.conclude(&prepared, &encoded, &logits, reading.as_ref());
        match scan {
            _ if prepared.long.is_none() => (by_unit, None),
            Some(scan) => (detector.conclude_long(&prepared, &scan, Some(&by_unit)), None),
            None => (detector.conclude_long(&prepared, &by_unit, None), Some(Rc::new(by_unit))),
        }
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

    /// The figures of a long text, and its table of contents.
    DrawBook { document: Rc<Document>, analysis: Rc<Analysis> } -> (Vec<Figure>, Vec<(usize, String)>), |_| {
        Book::new(&document, &analysis).map(|book| (book.figures(), book.contents())).unwrap_or_default()
    }

    DrawAttribution { document: Rc<Document>, analysis: Rc<Analysis>, study: Study } -> Option<Figure>, |_| {
        Book::new(&document, &analysis).map(|book| attribution_figure(book, &study))
    }

    Export { cover: report::Cover, document: Rc<Document>, analysis: Rc<Analysis>, format: Format } -> String, |_| {
        match format {
            Format::Report => report::page(&cover, &document, &analysis),
            Format::Json => format!("{:#}\n", report::json(&document, &analysis)),
            Format::Csv => report::paragraphs_csv(&document, &analysis),
        }
    }

    Summarise { reading: Reading, split: Split, options: Options } -> Summary, |detector| {
        let prepared = PreparedDocument::of_reading(&reading, split, options).map_err(reason)?;
        Summary::of(&prepared.document, &detector.analyse_prepared(&prepared))
    }

    /// A whole analysis in one job, for one document among many.
    Examine { reading: Reading, choices: Choices, split: Split, options: Options } -> (Document, Analysis), |detector| {
        let prepared = PreparedDocument::with_choices(&reading, &choices, split, options).map_err(reason)?;
        let analysis = detector.analyse_prepared(&prepared);
        (prepared.document, analysis)
    }

    Solve { text: ByteBuf, job: pan::run::ProblemJob } -> pan::run::Solution, |detector| { job.detect(detector, &text).map_err(reason)? }
}

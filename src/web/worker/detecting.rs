//! The worker that holds the models.

use std::ops::Range;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;

use super::{listen, text as reason};
use crate::attribute::{Case, Study};
use crate::baselines::Solver;
use crate::detect::{Analysis, Detector, Evidence, Focus, Odds, Options, Profile, Trait, Unit};
use crate::document::{Document, Split};
use crate::pan::{self, Problem};
use crate::report::{self, Summary};
use crate::style::{Embedding, Kernel};

/// Runs in a worker as its program. Its first message is a list with the bytes of each weight file.
pub fn serve(kernel: Kernel) {
    let mut loaded = None;
    listen(move |message| match &loaded {
        Some(detector) => perform(&serde_wasm_bindgen::from_value(message).map_err(reason)?, detector),
        None => {
            let files = message.unchecked_into::<Array>();
            let files: Vec<_> =
                files.iter().map(|file| file.unchecked_into::<Uint8Array>().to_vec()).collect();
            loaded = Some(
                Detector::load(&files.iter().map(Vec::as_slice).collect::<Vec<_>>(), kernel)
                    .map_err(reason)?,
            );
            Ok(Vec::new())
        }
    });
}

/// What the page knows a unit's embedding by.
pub fn key(unit: &Unit) -> u64 {
    xxhash_rust::xxh3::xxh3_64(unit.text.as_bytes())
}

/// At most this many bytes of new units are an edit, and are not worth a job of their own.
const EDIT: usize = 2_000;

#[derive(Serialize, Deserialize)]
pub struct Parsed {
    pub document: Document,
    /// The one to analyse it with.
    pub profile: Profile,
    pub units: Vec<Unit>,
    /// After an edit, the embeddings of the new units, by index.
    pub fresh: Vec<(usize, Embedding)>,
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
    Parse { text: Rc<String>, split: Split, profile: Profile, known: Vec<u64> } -> Parsed, |detector| {
        let (document, profile) = profile.read(&text, split).map_err(reason)?;
        let (units, known) = (profile.units(&document), FxHashSet::from_iter(known));
        let new: Vec<_> = (0..units.len()).filter(|&i| !known.contains(&key(&units[i]))).collect();
        let is_edit = new.iter().map(|&i| units[i].text.len()).sum::<usize>() <= EDIT;
        let fresh = new.into_iter().filter(|_| is_edit).map(|i| (i, detector.encoder().encode(&units[i].text))).collect();
        Parsed { document, profile, units, fresh }
    }

    Encode { units: Vec<Unit> } -> Vec<Embedding>, |detector| {
        units.iter().map(|unit| detector.encoder().encode(&unit.text)).collect()
    }

    Weigh { profile: Profile, units: Vec<Unit>, embeddings: Vec<Embedding> } -> Odds, |detector| {
        detector.weigh(profile, &units, &embeddings)
    }

    /// With the solution file.
    Conclude {
        document: Rc<Document>,
        units: Vec<Unit>,
        embeddings: Vec<Embedding>,
        odds: Vec<Odds>,
        options: Options
    } -> (Analysis, String), |detector| {
        let analysis = detector.conclude(&document, &units, &embeddings, &odds, options);
        let solution = pan::Answers::from_authors(&analysis.paragraph_authors).to_json(pan::Format::PAN_2021);
        (analysis, solution)
    }

    Explain { document: Rc<Document>, analysis: Rc<Analysis>, focus: Focus } -> (Evidence, Places), |_| {
        let evidence = Evidence::new(&document, &analysis, focus);
        let places = |what: &Trait| {
            let within = |&block: &usize| what.places(&document.blocks[block].text).into_iter().map(move |at| (block, at));
            evidence.sides.iter().flatten().flat_map(within).collect()
        };
        let places = evidence.differences.iter().map(|difference| places(&difference.what)).collect();
        (evidence, places)
    }

    /// For each block, how often a trait shows and in how many words.
    Count { document: Rc<Document>, what: Trait } -> Vec<(u32, u32)>, |_| {
        document.blocks.iter().map(|block| what.count(&block.text)).collect()
    }

    Export { name: String, document: Rc<Document>, analysis: Rc<Analysis>, format: Format } -> String, |_| {
        match format {
            Format::Report => report::page(&name, &document, &analysis),
            Format::Json => format!("{:#}\n", report::json(&document, &analysis)),
            Format::Csv => report::paragraphs_csv(&document, &analysis),
        }
    }

    Summarise { text: String, split: Split, options: Options } -> Summary, |detector| {
        let (document, profile) = options.profile.read(&text, split).map_err(reason)?;
        Summary::of(&detector.analyse(&document, Options { profile, ..options }))
    }

    /// Our solution file for one of PAN's problems, and whether we were trained on it.
    Solve { problem: ByteBuf, format: pan::Format, profile: Profile } -> (String, bool), |detector| {
        let problem = Problem::new(&problem, format, profile).map_err(reason)?;
        ((detector, Options::default()).solve(&problem).to_json(format), detector.trained_on(&problem.document))
    }

    /// For a single candidate.
    Verify { case: Case } -> Study, |detector| { case.study(Some(detector), &super::report)? }
}

//! The task worker, for all work that needs no model. It is a separate program, loaded when it is first needed.

use std::rc::Rc;

use serde_bytes::ByteBuf;

use super::protocol::{jobs, listen, report, text};
use crate::attribute::{self, Case, FileTexts, Sample, Study};
use crate::case;
use crate::class::{Overlap, overlaps};
use crate::document::{self, FileInfo, Reading, Split};
use crate::files::{self, Budget, Contents, FileError, PathError};
use crate::pan::build::{self, Built, Plan, Source};
use crate::pan::metrics::{Assessment, Material, Resampling, SideBySide};
use crate::pan::run::{ProblemJob, Solution};
use crate::pan::{self, Format, Guess, Lineup, Loaded};
use crate::report::table::{Export, Table};
use crate::report::{StudyFiles, published};
use crate::web::demo;

/// Runs in a worker as its program.
pub fn serve() {
    listen(|question| perform(&serde_wasm_bindgen::from_value(question).map_err(text)?, &()));
}

jobs! {
    ();

    /// For the text box. A text of too many paragraphs is refused here, since the box takes seconds to lay one out.
    Open { name: String, bytes: ByteBuf } -> (Reading, FileInfo), |_| {
        let reading = document::read(&name, &bytes).map_err(text)?;
        reading.document(Split::Auto).map_err(text)?;
        (reading, FileInfo::of(&name, &bytes))
    }

    /// A zip to the paths and bytes in it, and what is left of the budget.
    Unpack { path: String, bytes: ByteBuf, budget: Budget } -> (Vec<(String, Contents)>, Budget), |_| {
        let mut left = budget;
        let files = files::unpack(&path, &bytes, pan::is_input, &mut left).map_err(text)?;
        (files.into_iter().map(|entry| (entry.path, entry.handle)).collect(), left)
    }

    /// Names and contents to a zip.
    Pack { files: Vec<(String, String)> } -> ByteBuf, |_| { files::pack(files).map_err(text)?.into() }

    /// The paths and contents of the demo's files in a folder.
    Demo { folder: String } -> Vec<(String, String)>, |_| { demo::files(&folder) }

    /// A dataset's edition and, of a collection, its problems.
    Recognise { name: String, info: Rc<Loaded>, truth: Rc<Loaded> } -> (Option<Guess>, Result<Vec<Lineup>, PathError>), |_| {
        (pan::guess(&name, &info, &truth), Lineup::all(&info))
    }

    /// With the published results of the edition.
    Assess {
        format: Format,
        truth: Rc<Loaded>,
        info: Rc<Loaded>,
        texts: Rc<Loaded>,
        runs: Vec<(String, Rc<Loaded>)>,
        resampling: Resampling
    } -> (Assessment, Vec<Table>), |_| {
        let runs: Vec<_> = runs.iter().map(|(name, files)| (name.as_str(), &**files)).collect();
        let material = Material { format, truth: &truth, info: &info, texts: &texts };
        (Assessment::new(material, &runs, resampling)?, published(format.edition))
    }

    /// One document with the files of its truth and of some runs.
    Compare { format: Format, text: Option<Contents>, sides: Vec<Option<Contents>> } -> SideBySide, |_| {
        SideBySide::new(format, text.as_ref(), &sides)
    }

    RunBaseline { text: ByteBuf, job: ProblemJob } -> Solution, |_| { job.run_baseline(&text).map_err(super::protocol::text)? }

    /// The answers file for one problem of a collection.
    AnswerLineup { lineup: Lineup, texts: Loaded, method: attribute::Method, open_set: bool } -> String, |_| {
        pan::answer_lineup(&lineup, &texts, method, open_set).map_err(text)?
    }

    Attribute { case: Case } -> Study, |_| { case.study(&report).map_err(text)? }

    Review { case: Case } -> (Study, StudyFiles), |_| {
        let (study, resemblance) = case.review(&report).map_err(text)?;
        let files = StudyFiles::new(&study, resemblance.as_ref());
        (study, files)
    }

    SplitWorks { sample: Sample } -> Option<Vec<Sample>>, |_| { sample.works() }

    ReadTexts { path: String, bytes: ByteBuf } -> Result<FileTexts, FileError>, |_| { FileTexts::read(&path, &bytes) }

    Build { sources: Rc<Vec<Source>>, plan: Plan } -> Built, |_| { build::build(Rc::unwrap_or_clone(sources), plan).map_err(text)? }

    /// A file's name and contents.
    ExportTable { table: Table, export: Export } -> (String, String), |_| { table.export(export) }

    /// From each text's name, and where its paragraphs end.
    FindOverlaps { texts: Vec<(String, Reading, Split)>, prompt: String } -> Vec<Overlap>, |_| {
        let documents: Vec<_> = texts.iter().map(|(_, reading, split)| reading.document(*split).unwrap_or_default()).collect();
        overlaps(&texts.iter().map(|text| text.0.as_str()).zip(&documents).collect::<Vec<_>>(), &prompt)
    }

    WriteCase { case: case::Case } -> ByteBuf, |_| { case::write(&case).map_err(text)?.into() }

    ReadCase { bytes: ByteBuf } -> case::Case, |_| { case::read(&bytes).map_err(text)? }
}

//! What a report says besides the analysis, so that a colleague can check it.

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::attribute::Study;
use crate::class::{EarlierCheck, Overlap};
use crate::document::FileInfo;
use crate::model::Model;

/// Which Seamline made something, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    /// That of the program, and a hash of its models' hashes.
    pub version: String,
    /// In ISO 8601.
    pub date: String,
}

impl Stamp {
    pub fn at(date: String) -> Self {
        Self { version: format!("{} (models {:08x})", env!("CARGO_PKG_VERSION"), Model::fingerprint()), date }
    }

    pub fn sentence(&self) -> String {
        format!("Analysed on {} by Seamline {}.", super::readable_date(&self.date), self.version)
    }
}

/// What an attribution said, in words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attributions {
    pub answers: Vec<Attribution>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    /// The name of the text or the voice.
    pub name: String,
    pub answer: String,
    pub sentence: String,
}

impl Attributions {
    pub fn of(study: &Study) -> Self {
        let answers = study.findings.iter().map(|finding| Attribution {
            name: finding.name.clone(),
            answer: study.answer(finding),
            sentence: study.sentence(finding),
        });
        Self {
            answers: answers.collect(),
            warnings: study.warnings.iter().map(ToString::to_string).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cover {
    pub name: String,
    pub summary: Summary,
    pub made: Stamp,
    pub file: Option<FileInfo>,
    /// The text, if it is not simply the file's: it was pasted, or edited.
    pub own_text: Option<String>,
    pub notes: String,
    pub voices: Option<Attributions>,
    pub earlier: Option<EarlierCheck>,
    pub overlap: Option<Overlap>,
    /// The author whom the others are to read like.
    pub kept_voice: Option<u32>,
}

impl Cover {
    pub fn new(name: String, summary: Summary, made: Stamp) -> Self {
        let (file, own_text, voices, earlier, overlap, kept_voice) = Default::default();
        Self {
            name,
            summary,
            made,
            file,
            own_text,
            notes: String::new(),
            voices,
            earlier,
            overlap,
            kept_voice,
        }
    }
}

//! Between the types of the case file and those that the program works with.

use super::format as saved;
use crate::attribute::Sample;
use crate::class::{EarlierCheck, Excerpt, Overlap, Passage};
use crate::detect::{
    Analysis, BySensitivity, HeatMap, LongRates, Options, Overview, Profile, RollingPoint, Section, UnitKind,
};
use crate::document::{
    Block, Choices, Coverage, Document, FileInfo, Metadata, Notice, Reading, Split, TypedSpan,
};
use crate::report::{Attribution, Attributions, Stamp, Summary};

/// Converts both ways between two structs that hold the same. Each field has its saved name, and then its own.
macro_rules! same_as {
    ($($own:ident = $saved:ident { $($saved_field:ident: $field:ident),* })*) => {$(
        impl From<$own> for saved::$saved {
            fn from(own: $own) -> Self {
                Self { $($saved_field: own.$field),* }
            }
        }

        impl From<saved::$saved> for $own {
            fn from(saved: saved::$saved) -> Self {
                Self { $($field: saved.$saved_field),* }
            }
        }
    )*};
}

same_as! {
    Stamp = Stamp { seamline: version, date: date }
    Attribution = Answer { name: name, answer: answer, summary: sentence }
    EarlierCheck = EarlierWork { student: student, files: files, answer: consistency, summary: sentence }
    Excerpt = Excerpt { paragraph: paragraph, pieces: pieces }
    HeatMap = HeatMap { units: blocks, same_author: same }
    RollingPoint = Point { unit: block, word: word, style: style, contrast: contrast }
}

pub fn each<A, B: From<A>>(all: Vec<A>) -> Vec<B> {
    all.into_iter().map(B::from).collect()
}

impl From<Section> for saved::Section {
    fn from(Section { blocks, heading, words }: Section) -> Self {
        Self { units: [blocks.start, blocks.end], heading, words: [words.start, words.end] }
    }
}

impl From<saved::Section> for Section {
    fn from(saved::Section { units, heading, words }: saved::Section) -> Self {
        Self { blocks: units[0]..units[1], heading, words: words[0]..words[1] }
    }
}

impl From<Overview> for saved::LongText {
    fn from(own: Overview) -> Self {
        let Overview { language, is_narrative: narrative, seams, words_read_closely, .. } = own;
        let (sections, windows, rolling) = (each(own.sections), each(own.windows), each(own.rolling));
        let rates = own.rates.map(|rates| [rates.false_alarms, rates.found]);
        Self { language, narrative, seams, sections, windows, rolling, words_read_closely, rates }
    }
}

impl From<saved::LongText> for Overview {
    fn from(long: saved::LongText) -> Self {
        Self {
            language: long.language,
            is_narrative: long.narrative,
            seams: long.seams,
            sections: each(long.sections),
            windows: each(long.windows),
            rolling: each(long.rolling),
            words_read_closely: long.words_read_closely,
            rates: long.rates.map(|[false_alarms, found]| LongRates { false_alarms, found }),
        }
    }
}

impl From<Attributions> for saved::Answers {
    fn from(Attributions { answers, warnings }: Attributions) -> Self {
        Self { answers: each(answers), warnings }
    }
}

impl From<saved::Answers> for Attributions {
    fn from(saved::Answers { answers, warnings }: saved::Answers) -> Self {
        Self { answers: each(answers), warnings }
    }
}

impl From<Overlap> for saved::Shared {
    fn from(Overlap { words, passages }: Overlap) -> Self {
        let passage = |Passage { other, wording, words, excerpts }| saved::Passage {
            other,
            wording,
            words,
            excerpts: excerpts.map(Into::into),
        };
        Self { words, passages: passages.into_iter().map(passage).collect() }
    }
}

impl From<saved::Shared> for Overlap {
    fn from(saved::Shared { words, passages }: saved::Shared) -> Self {
        let passage = |saved::Passage { other, wording, words, excerpts }| Passage {
            other,
            wording,
            words,
            excerpts: excerpts.map(Into::into),
        };
        Self { words, passages: passages.into_iter().map(passage).collect() }
    }
}

impl From<FileInfo> for saved::File {
    fn from(FileInfo { sha256, metadata }: FileInfo) -> Self {
        let Metadata { author, last_saved_by, created, modified, editing_minutes, program } = metadata;
        Self { sha256, author, last_saved_by, created, modified, editing_minutes, program }
    }
}

impl From<saved::File> for FileInfo {
    fn from(file: saved::File) -> Self {
        let saved::File { sha256, author, last_saved_by, created, modified, editing_minutes, program } = file;
        Self {
            sha256,
            metadata: Metadata { author, last_saved_by, created, modified, editing_minutes, program },
        }
    }
}

impl From<Sample> for saved::Text {
    fn from(Sample { name, owner, text }: Sample) -> Self {
        Self { name, author: owner, text: String::clone(&text) }
    }
}

impl From<saved::Text> for Sample {
    fn from(saved::Text { name, author, text }: saved::Text) -> Self {
        Self { name, owner: author, text: text.into() }
    }
}

/// The default stands in for a profile that no longer exists.
fn profile(id: &str, units: UnitKind) -> Profile {
    id.parse().unwrap_or_else(|_| Profile::default().with_unit_kind(units))
}

impl saved::Settings {
    pub fn new(Options { profile, sensitivity, authors }: Options, split: Split) -> Self {
        Self { profile: profile.id().to_owned(), compare: profile.unit_kind(), sensitivity, authors, split }
    }

    pub fn options(&self) -> Options {
        Options {
            profile: profile(&self.profile, self.compare),
            sensitivity: self.sensitivity,
            authors: self.authors,
        }
    }
}

impl saved::Paper {
    /// With no name, notes or result.
    pub fn new(reading: Reading, choices: &Choices, settings: saved::Settings) -> Self {
        let span =
            |typed: &TypedSpan| saved::Span { bytes: [typed.span.start, typed.span.end], role: typed.role };
        let chosen =
            |(paragraph, &choice): (&String, _)| saved::Chosen { paragraph: paragraph.clone(), choice };
        Self {
            name: None,
            file: None,
            edited: false,
            roles: reading.typed.iter().map(span).collect(),
            breaks_guessed: reading.guessed,
            notices: reading.notices.iter().map(ToString::to_string).collect(),
            text: reading.text,
            choices: choices.0.iter().map(chosen).collect(),
            settings,
            notes: String::new(),
            kept_voice: None,
            result: None,
        }
    }

    pub fn reading(&self) -> Reading {
        let typed =
            |&saved::Span { bytes: [start, end], role }: &saved::Span| TypedSpan { span: start..end, role };
        Reading {
            text: self.text.clone(),
            typed: self.roles.iter().map(typed).collect(),
            guessed: self.breaks_guessed,
            notices: self.notices.iter().cloned().map(Notice::Saved).collect(),
        }
    }

    pub fn choices(&self) -> Choices {
        Choices(self.choices.iter().map(|chosen| (chosen.paragraph.clone(), chosen.choice)).collect())
    }

    /// Its result, as it stood.
    pub fn analysis(&self) -> Option<(Document, Analysis, Summary)> {
        let found = self.result.clone()?;
        let (units, profile) = (&found.units, profile(&found.profile, found.compare));
        let block = |unit: &saved::Unit| {
            let saved::Unit { text, bytes: [start, end], role, continues, choice, .. } = unit.clone();
            Block { text, role, span: start..end, continues, choice }
        };
        let blocks = units.iter().map(block).collect();
        let document = Document { blocks, guessed: found.breaks_guessed, notices: self.reading().notices };
        let analysis = Analysis {
            verdict: found.verdict,
            reason: found.reason,
            probability: found.probability,
            thresholds: found.thresholds.map(|[cautious, standard, sensitive]| BySensitivity {
                cautious,
                standard,
                sensitive,
            }),
            paragraph_authors: units.iter().map(|unit| unit.author).collect(),
            compared: units.iter().map(|unit| unit.compared).collect(),
            coverage: Coverage {
                compared: found.words_compared as usize,
                set_aside: found.words_set_aside as usize,
            },
            change_probabilities: units.iter().skip(1).map(|unit| unit.change_probability).collect(),
            subject_changes: (1..units.len()).filter(|&at| units[at].new_subject).map(|at| at - 1).collect(),
            chatbot_authors: found.chatbot_authors,
            heat_map: found.heat_map.into(),
            overview: found.long_text.map(Into::into),
            options: Options { profile, ..self.settings.options() },
        };
        let summary = Summary {
            verdict: found.verdict,
            sentence: found.summary,
            warnings: found.warnings,
            chatbot_note: found.chatbot_note,
            about: found.about,
            ..Summary::of(&document, &analysis)
        };
        Some((document, analysis, summary))
    }
}

impl saved::Findings {
    pub fn new(document: &Document, analysis: &Analysis, summary: Summary, made: Stamp) -> Self {
        let unit = |(index, block): (usize, &Block)| {
            let before = index.checked_sub(1);
            saved::Unit {
                text: block.text.clone(),
                bytes: [block.span.start, block.span.end],
                role: block.role,
                continues: block.continues,
                choice: block.choice,
                compared: analysis.compared[index],
                author: analysis.paragraph_authors[index],
                change_probability: before.map_or(0.0, |boundary| analysis.change_probabilities[boundary]),
                new_subject: before
                    .is_some_and(|boundary| analysis.subject_changes.binary_search(&boundary).is_ok()),
            }
        };
        Self {
            made: made.into(),
            profile: analysis.options.profile.id().to_owned(),
            compare: analysis.options.profile.unit_kind(),
            verdict: summary.verdict,
            reason: analysis.reason,
            probability: analysis.probability,
            thresholds: analysis.thresholds.map(|all| [all.cautious, all.standard, all.sensitive]),
            summary: summary.sentence,
            about: summary.about,
            warnings: summary.warnings,
            chatbot_note: summary.chatbot_note,
            chatbot_authors: analysis.chatbot_authors.clone(),
            words_compared: analysis.coverage.compared as u32,
            words_set_aside: analysis.coverage.set_aside as u32,
            breaks_guessed: document.guessed,
            units: document.blocks.iter().enumerate().map(unit).collect(),
            heat_map: analysis.heat_map.clone().into(),
            long_text: analysis.overview.clone().map(Into::into),
            voices: None,
        }
    }
}

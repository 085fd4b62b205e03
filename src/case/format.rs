//! Version 1 of the case file. A change to what these types read or write needs a new version.
//!
//! The enums that they borrow are written by the names that `detect --json` has released.

use serde::{Deserialize, Serialize};

use crate::attribute::Consistency;
use crate::class::Wording;
use crate::detect::{Language, Options, Reason, Sensitivity, UnitKind, Verdict};
use crate::document::{Choice, MAX_BLOCKS, Role, Split};

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub struct $name { $($(#[$field_doc])* pub $field: $type),* }
    )*};
}

records! {
    Case {
        saved: Stamp,
        document: Option<Paper>,
        class: Option<Class>,
        attribution: Option<Attribution>,
    }

    Stamp { seamline: String, date: String }

    /// A document, with all that was chosen, noted and found for it.
    Paper {
        name: Option<String>,
        file: Option<File>,
        text: String,
        /// The text is no longer that of the file.
        edited: bool,
        /// The paragraphs whose roles the file gave.
        roles: Vec<Span>,
        breaks_guessed: bool,
        notices: Vec<String>,
        choices: Vec<Chosen>,
        settings: Settings,
        notes: String,
        kept_voice: Option<u32>,
        result: Option<Findings>,
    }

    File {
        sha256: String,
        author: Option<String>,
        last_saved_by: Option<String>,
        created: Option<String>,
        modified: Option<String>,
        editing_minutes: Option<u32>,
        program: Option<String>,
    }

    Span { bytes: [usize; 2], role: Role }

    Chosen {
        /// Its text without whitespace.
        paragraph: String,
        choice: Choice,
    }

    Settings { profile: String, compare: UnitKind, sensitivity: Sensitivity, authors: Option<u32>, split: Split }

    /// A result, with the words in which it was given.
    Findings {
        made: Stamp,
        /// The one that answered.
        profile: String,
        compare: UnitKind,
        verdict: Verdict,
        reason: Option<Reason>,
        probability: Option<f32>,
        /// Cautious, standard and sensitive.
        thresholds: Option<[f32; 3]>,
        summary: String,
        about: String,
        warnings: Vec<String>,
        chatbot_note: Option<String>,
        chatbot_authors: Vec<u32>,
        words_compared: u32,
        words_set_aside: u32,
        breaks_guessed: bool,
        units: Vec<Unit>,
        heat_map: HeatMap,
        long_text: Option<LongText>,
        voices: Option<Answers>,
    }

    /// A paragraph or a sentence. The last two fields are of the boundary before it.
    Unit {
        text: String,
        bytes: [usize; 2],
        role: Role,
        continues: bool,
        choice: Option<Choice>,
        compared: bool,
        author: u32,
        change_probability: f32,
        new_subject: bool,
    }

    HeatMap { units: Vec<usize>, same_author: Vec<Vec<Option<f32>>> }

    /// What a long text has besides. Its heat map is of the sections.
    LongText {
        language: Language,
        narrative: bool,
        /// Boundaries, each by the unit before it.
        seams: Vec<usize>,
        sections: Vec<Section>,
        windows: Vec<Section>,
        rolling: Vec<Point>,
        words_read_closely: Option<usize>,
        /// False alarms, and the share found.
        rates: Option<[f32; 2]>,
    }

    Section { units: [usize; 2], heading: Option<usize>, words: [usize; 2] }

    Point { unit: usize, word: usize, style: f32, contrast: f32 }

    Answers { answers: Vec<Answer>, warnings: Vec<String> }

    Answer { name: String, answer: String, summary: String }

    Class { settings: Settings, prompt: String, essays: Vec<Essay>, earlier: Vec<Text> }

    Essay {
        path: String,
        /// Why it was not read or analysed.
        error: Option<String>,
        document: Paper,
        earlier_work: Option<EarlierWork>,
        shared: Option<Shared>,
    }

    EarlierWork { student: String, files: Vec<String>, answer: Consistency, summary: String }

    Shared { words: usize, passages: Vec<Passage> }

    Passage { other: String, wording: Wording, words: usize, excerpts: [Excerpt; 2] }

    Excerpt { paragraph: usize, pieces: Vec<(String, Option<Wording>)> }

    Text { name: String, author: Option<String>, text: String }

    Attribution { texts: Vec<Text>, method: String, open_set: bool, result: Option<(Stamp, Answers)> }
}

impl Case {
    pub fn papers(&self) -> impl Iterator<Item = &Paper> {
        let essays = self.class.iter().flat_map(|class| &class.essays);
        self.document.iter().chain(essays.map(|essay| &essay.document))
    }

    /// Whether all its numbers are in range, as the views take for granted.
    pub(super) fn is_sound(&self) -> bool {
        let is_count =
            |settings: &Settings| settings.authors.is_none_or(|n| (1..=Options::MAX_AUTHORS).contains(&n));
        let is_sound = |paper: &Paper| {
            let bytes = paper.roles.iter().flat_map(|span| span.bytes);
            bytes.clone().is_sorted()
                && bytes.into_iter().all(|at| paper.text.is_char_boundary(at))
                && is_count(&paper.settings)
                && paper.result.as_ref().is_none_or(Findings::is_sound)
        };
        self.class.iter().all(|class| is_count(&class.settings)) && self.papers().all(is_sound)
    }
}

impl Findings {
    fn is_sound(&self) -> bool {
        let (units, map) = (&self.units, &self.heat_map);
        let cells = map.same_author.iter().flatten().flatten().copied();
        let mut probabilities =
            units.iter().map(|unit| unit.change_probability).chain(cells).chain(self.probability);
        (1..=MAX_BLOCKS).contains(&units.len())
            && units.iter().all(|unit| (1..=units.len()).contains(&(unit.author as usize)))
            // Sums of probabilities can pass 1 by a rounding error.
            && probabilities.all(|p| (-0.001..=1.001).contains(&p))
            && self.words_compared.max(self.words_set_aside) as usize <= crate::document::MAX_TEXT_BYTES
            && map.units.iter().all(|&unit| unit < units.len())
            && map.same_author.len() == map.units.len()
            && map.same_author.iter().all(|row| row.len() == map.units.len())
            && self.long_text.as_ref().is_none_or(|long| long.is_sound(units.len(), map.units.len()))
    }
}

impl LongText {
    fn is_sound(&self, units: usize, mapped: usize) -> bool {
        let is_inside = |section: &Section| {
            let Section { units: [start, end], heading, words } = *section;
            start <= end && end <= units && heading.is_none_or(|heading| heading < units) && words.is_sorted()
        };
        (self.sections.len() == mapped || self.sections.len() == 1)
            && !self.sections.is_empty()
            && self.sections.iter().chain(&self.windows).all(is_inside)
            && self.seams.iter().all(|&boundary| boundary < units - 1)
            && self.rolling.iter().all(|point| point.unit < units)
    }
}

//! A training document, in one form for all datasets.

/// The kind of text that a set holds. Training samples by kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pan21,
    /// Stack Exchange paragraphs, or sentences, whose writers have no ids.
    ForumParagraphs,
    ForumSentences,
    RedditParagraphs,
    RedditSentences,
    /// `prose/train.jsonl`.
    Prose,
    /// `prose/more.jsonl`.
    Technical,
}

/// The domain whose texts all have one writer, whatever their `author` says.
pub const MACHINE_DOMAIN: &str = "llm-essays";

/// A paragraph or a sentence with its writer.
#[derive(Clone)]
pub struct Unit {
    pub text: String,
    /// Names a person in `Pan21`, `Prose` and `Technical`; elsewhere it is valid only inside one document.
    pub writer: u64,
    /// It is in the same paragraph as the unit before.
    pub continues: bool,
    /// The unit before it was removed.
    pub after_gap: bool,
}

impl Unit {
    pub fn new(text: &str, writer: u64) -> Self {
        Self { text: text.trim().to_owned(), writer, continues: false, after_gap: false }
    }
}

/// A training document.
#[derive(Clone)]
pub struct Source {
    pub kind: Kind,
    /// The id of its PAN profile, or its file under the data folder.
    pub set: &'static str,
    /// The prose domain, the forum, or else the set.
    pub domain: String,
    pub held: bool,
    /// The hash of the whole document, before any unit was removed.
    pub hash: u64,
    /// If false, `writer` counts runs of units, and only neighbouring runs are known to differ.
    pub complete: bool,
    pub units: Vec<Unit>,
}

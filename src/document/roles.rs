//! Tells the writer's own running text from what stands around it.

use serde::{Deserialize, Serialize};

use super::citations::{is_reference, opens_references};
use super::lines::{ends_sentence, has_bullet, has_number};
use super::paragraphs::Paragraph;
use super::{fold, scripts, sentences};

/// What a block is. In prose, only [`Role::Body`] is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Body,
    Heading,
    ListItem,
    Quotation,
    Code,
    Table,
    Reference,
    /// A footnote, a caption, or a page's header or number.
    Note,
    /// A line of dialogue, or another with too few words to show a style.
    Short,
    /// What a publisher or a web site put around the text, such as a licence.
    Boilerplate,
    /// Letters that a PDF stores in a wrong encoding.
    Garbled,
}

impl Role {
    /// Its name for readers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Body => "paragraph",
            Self::Heading => "heading",
            Self::ListItem => "list item",
            Self::Quotation => "quotation",
            Self::Code => "code",
            Self::Table => "table",
            Self::Reference => "reference",
            Self::Note => "note",
            Self::Short => "short line",
            Self::Boilerplate => "publisher’s or site’s text",
            Self::Garbled => "unreadable text",
        }
    }
}

/// The training texts have no shorter paragraphs, except for whole sentences of [`FEWEST_WORDS`].
pub const SHORT: usize = 100;
const FEWEST_WORDS: usize = 12;

/// The role that each paragraph has in its file, or else the one that it looks like.
pub fn assign(paragraphs: &[Paragraph]) -> Vec<Role> {
    let size = |keep: &dyn Fn(usize) -> bool| -> usize {
        (0..paragraphs.len()).filter(|&i| keep(i)).map(|i| paragraphs[i].text.len()).sum()
    };
    let total = size(&|_| true);
    let is_inset = |i: usize| paragraphs[i].indent >= if paragraphs[i].lines > 1 { 2.0 } else { 4.0 };
    // Where many paragraphs are indented, that is just the layout.
    let insets_quote = 5 * size(&is_inset) < 2 * total;
    let numbered = |i: usize| paragraphs.get(i).is_some_and(|p| has_number(&p.text));

    let mut roles = Vec::with_capacity(paragraphs.len());
    let (mut in_references, mut read) = (false, 0);
    for (i, paragraph) in paragraphs.iter().enumerate() {
        let text = fold(&paragraph.text);
        let introduced = i > 0 && paragraphs[i - 1].text.ends_with(':');
        let role = match paragraph.role.or_else(|| marked_role(&paragraph.text)) {
            Some(role) => role,
            None if is_reference(&text, in_references) => Role::Reference,
            None if paragraph.numbered => Role::ListItem,
            None if numbered(i) && (numbered(i + 1) || numbered(i.wrapping_sub(1))) => Role::ListItem,
            None if is_heading(&text, i == 0) => Role::Heading,
            None if is_short(&text) => Role::Short,
            None if insets_quote && is_inset(i) || introduced && is_all_quoted(&text) => Role::Quotation,
            None => Role::Body,
        };
        // A table of contents names the references too, early on.
        in_references |= opens_references(&text) && 4 * read > total;
        in_references &= !(role == Role::Heading && text.to_lowercase().contains("appendix"));
        read += paragraph.text.len();
        roles.push(role);
    }

    // A text that is laid out as one list, table or quotation is still somebody's writing.
    let is_long = |i: usize| paragraphs[i].text.len() > 2 * SHORT;
    let has_body = 10 * size(&|i| roles[i] == Role::Body) > total;
    for frame in [Role::ListItem, Role::Table, Role::Quotation] {
        if !has_body && 2 * size(&|i| roles[i] == frame && is_long(i)) > total {
            let framed = roles.iter_mut().enumerate().filter(|(i, role)| **role == frame && is_long(*i));
            framed.for_each(|(_, role)| *role = Role::Body);
        }
    }
    roles
}

/// The role that a leading mark or the characters themselves give away.
fn marked_role(text: &str) -> Option<Role> {
    let share = |test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count() as f32 / text.len() as f32;
    let caption = ["Figure ", "Fig. ", "Table "].iter().filter_map(|word| text.strip_prefix(word));
    let mut after_number = caption.map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    let columns = text.matches('\t').count() + text.matches(" | ").count();
    Some(match text {
        _ if text.starts_with('#') && text.trim_start_matches('#').starts_with(' ') => Role::Heading,
        _ if text.starts_with('>') => Role::Quotation,
        _ if text.starts_with('†') || after_number.any(|r| r.starts_with(": ") || r.starts_with(". ")) => {
            Role::Note
        }
        _ if has_bullet(text) => Role::ListItem,
        _ if text.starts_with('|') || columns >= 2 && text.len() < 60 * columns => Role::Table,
        _ if text.len() > 20 && share(|c| c.is_ascii_digit()) > 0.3 => Role::Table,
        _ if text.contains(['=', '{', '}']) && share(|c| "{}[]();=<>_\\".contains(c)) > 0.08 => Role::Code,
        _ => return None,
    })
}

fn is_heading(text: &str, first: bool) -> bool {
    if scripts::is_caseless(text) {
        return !ends_sentence(text) && scripts::latin_length(text) < SHORT;
    }
    let words: Vec<_> = text.split(' ').collect();
    let long = words.iter().filter(|word| word.len() > 3);
    let title_case = 4 * long.clone().filter(|w| w.starts_with(char::is_lowercase)).count() < long.count();
    let unnumbered = text.trim_start_matches(|c: char| !c.is_alphabetic());
    let open_ended =
        !ends_sentence(text) && !text.ends_with([',', ';', '"', '-']) && sentences(unnumbered).len() == 1;
    let chatty = text.starts_with(char::is_lowercase) || words.contains(&"i");
    words.len() <= 30
        && text.contains(char::is_alphabetic)
        && !chatty
        && (title_case && !text.ends_with(['.', '"', '!']) || open_ended && (first || text.len() < SHORT))
}

pub fn is_short(text: &str) -> bool {
    if scripts::is_caseless(text) {
        return scripts::latin_length(text) < 60;
    }
    let spoken = text.contains('"') || text.starts_with(['\'', '-']);
    text.chars().count() < SHORT && (spoken || text.len() < 60 || text.split(' ').count() < FEWEST_WORDS)
}

/// One quotation, with at most a citation after it.
fn is_all_quoted(text: &str) -> bool {
    let rest = text.strip_prefix('"').and_then(|inside| inside.split_once('"'));
    rest.is_some_and(|(quoted, after)| after.len() < 50.min(quoted.len()))
}

/// Whether `text` is long enough for running text, and ends as running text does.
pub fn is_prose(text: &str) -> bool {
    let length = scripts::latin_length(text);
    ends_sentence(text) && (length > 2 * SHORT || length >= SHORT && sentences(text).len() > 1)
}

//! Parses HTML with html5ever, in time and memory that stay linear.
//!
//! HTML's rules make a parser search all open elements at most tags, and copy each unclosed `<font>` into
//! every later paragraph. So, as browsers do, this limits how deep elements nest.

use std::cell::Cell;

use dom_query::{Document, NodeId};
use html5ever::TokenizerResult;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::{Tracer, TreeBuilder};

use super::element;
use crate::document::read::writer::Element;
use crate::document::{MAX_BLOCKS, ReadError};

const MAX_DEPTH: usize = 96;
const MAX_NODES: usize = 6 * MAX_BLOCKS;
/// The elements that the parser copies until they are closed. It keeps three at most that are alike.
const FORMATTING: [&str; 13] =
    ["b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"];
/// These hold no other elements, so they may stand at any depth.
const LEAVES: [&str; 6] = ["br", "hr", "script", "style", "textarea", "title"];

pub fn parse(text: &str) -> Result<Document, ReadError> {
    let builder = TreeBuilder::new(Document::default(), Default::default());
    let (tokenizer, input) = (Tokenizer::new(Limits(builder), Default::default()), BufferQueue::default());
    input.push_back(text.into());
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    tokenizer.end();
    let document = tokenizer.sink.0.sink;
    if document.tree.len() > MAX_NODES { Err(ReadError::TooMuchMarkup) } else { Ok(document) }
}

struct Limits(TreeBuilder<NodeId, Document>);

impl Limits {
    /// The tag to open in place of `tag`, if any.
    fn allow(&self, mut tag: Tag) -> Option<Tag> {
        let name = &*tag.name;
        // In XHTML, `<script/>` is empty. HTML's rules would put the rest of the page inside it.
        if tag.self_closing && !matches!(name, "br" | "hr" | "img" | "meta") {
            return None;
        }
        let depth = Counter::default();
        self.0.trace_handles(&depth);
        if FORMATTING.contains(&name) {
            let is_hidden =
                tag.attrs.iter().any(|attribute| super::css::hides(&attribute.name.local, &attribute.value));
            tag.attrs.truncate(usize::from(is_hidden));
            if let Some(attribute) = tag.attrs.first_mut() {
                (attribute.name.local, attribute.value) = ("hidden".into(), "".into());
            }
            (depth.0.get() < MAX_DEPTH / 2).then_some(tag)
        } else if depth.0.get() < MAX_DEPTH || LEAVES.contains(&name) {
            Some(tag)
        } else {
            // One `<p>` closes the one before.
            (element(name) != Element::Inline).then(|| Tag { name: "p".into(), ..tag })
        }
    }
}

impl TokenSink for Limits {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        let token = match token {
            _ if self.0.sink.tree.len() > MAX_NODES => None,
            Token::ParseError(_) => None,
            Token::TagToken(tag) if tag.kind == TagKind::StartTag => self.allow(tag).map(Token::TagToken),
            token => Some(token),
        };
        token.map_or(TokenSinkResult::Continue, |token| self.0.process_token(token, line))
    }

    fn end(&self) {
        self.0.end();
    }
}

#[derive(Default)]
struct Counter(Cell<usize>);

impl Tracer for Counter {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.update(|count| count + 1);
    }
}

//! Tells a web page's article from the rest of it, through dom_smoothie, a port of Mozilla's Readability.

use dom_query::Document;
use dom_smoothie::{Config, Readability};
use rustc_hash::FxHashSet;

use super::{paragraphs, parse};
use crate::document::Role;
use crate::document::read::styled::Styled;
use crate::document::roles::SHORT;

/// A longer page is a book, and is read whole.
const MAX_ELEMENTS: usize = 30_000;
/// A page with none of these is a document that was saved as HTML.
const SITE_PARTS: &str = "article, main, nav, aside, footer, form, script[src], [role]";

/// Sets aside the paragraphs of `page` that are outside its article, and drops its menus and labels.
pub fn keep_article(page: Document, mut all: Vec<Styled>) -> Vec<Styled> {
    let is_site = page.select(SITE_PARTS).exists();
    let Some((title, article)) = article(page) else { return all };
    let known: FxHashSet<_> = article.iter().flat_map(|paragraph| ends(&paragraph.text)).collect();
    let inside: Vec<_> =
        all.iter().map(|one| ends(&one.text).iter().any(|end| known.contains(end))).collect();

    let is_long = |index: &usize| all[*index].text.len() >= SHORT;
    let kept: Vec<_> = (0..all.len()).filter(|&index| inside[index]).filter(is_long).collect();
    let (Some(&first), Some(&last)) = (kept.first(), kept.last()) else { return all };
    if !is_site && 2 * kept.len() <= (0..all.len()).filter(is_long).count() {
        return all;
    }
    // Readability takes the title out, and a short line of a menu may equal one of the article.
    let is_title = |one: &Styled| one.format.role == Some(Role::Heading) && title.contains(&one.text);
    let title = all[..first].iter().rposition(is_title);
    let end = (last..all.len()).find(|&index| !inside[index]).unwrap_or(all.len());
    let start = (0..first)
        .rfind(|&index| !inside[index] && (is_site || all[index].format.role != Some(Role::Heading)))
        .map_or(0, |before| before + 1);
    let mut index = 0;
    all.retain_mut(|paragraph| {
        let is_heading = paragraph.format.role == Some(Role::Heading);
        let is_article =
            (start..end).contains(&index) && (inside[index] || is_heading) || title == Some(index);
        index += 1;
        if !is_article {
            paragraph.format.role = Some(Role::Boilerplate);
        }
        is_article || paragraph.text.len() >= SHORT
    });
    all
}

/// The title and the paragraphs.
fn article(page: Document) -> Option<(String, Vec<Styled>)> {
    let config = Config { max_elements_to_parse: MAX_ELEMENTS, disable_json_ld: true, ..Config::default() };
    let article = Readability::with_document(page, None, Some(config)).ok()?.parse().ok()?;
    Some((article.title, paragraphs(&parse(&article.content).ok()?).ok()?))
}

/// A paragraph is known by either end, since Readability may take something out of it.
fn ends(text: &str) -> [String; 2] {
    let visible = text.chars().filter(|c| !c.is_whitespace());
    [visible.clone().take(60).collect(), visible.rev().take(60).collect()]
}

//! The little of CSS that hides or indents text: `style` attributes, and rules for one class or one id.

use rustc_hash::FxHashMap;

use crate::document::read::styles::{Style, points};

/// Whether an attribute hides its element.
pub fn hides(attribute: &str, value: &str) -> bool {
    let mut style = Style::default();
    match attribute {
        "hidden" => style.hidden = Some(true),
        "aria-hidden" => style.hidden = Some(value == "true"),
        "style" => declare(&mut style, value),
        _ => {}
    }
    style.hidden == Some(true)
}

fn declare(style: &mut Style, declarations: &str) {
    for (property, value) in
        declarations.to_ascii_lowercase().split(';').filter_map(|one| one.split_once(':'))
    {
        let value = value.trim().trim_suffix("!important").trim_end();
        match property.trim() {
            "display" => style.hidden = Some(value == "none"),
            "visibility" if value == "hidden" => style.hidden = Some(true),
            "margin-left" | "padding-left" => style.left = points(value),
            // Top, right, bottom and left, of which the last ones may be left out.
            "margin" => {
                let sides: Vec<_> = value.split_whitespace().collect();
                style.left = sides.get(3).or(sides.get(1)).or(sides.first()).and_then(|side| points(side));
            }
            "text-indent" => style.first_line = points(value),
            "text-align" => style.centred = Some(value == "center"),
            _ => {}
        }
    }
}

/// The style of each `.class` and `#id`.
#[derive(Default)]
pub struct StyleSheet(FxHashMap<String, Style>);

impl StyleSheet {
    pub fn add(&mut self, css: &str) {
        let mut parts = css.split("/*");
        let before_comments = parts.next().into_iter();
        let css: String =
            before_comments.chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect();
        // Rules inside `@media` hold only on some screens.
        let mut depth = 0_usize;
        for rule in css.split('}') {
            let opened = rule.matches('{').count();
            if let (0, 1, Some((selectors, declarations))) = (depth, opened, rule.split_once('{')) {
                let mut declared = Style::default();
                declare(&mut declared, declarations);
                selectors
                    .rsplit(';')
                    .take(1)
                    .flat_map(|all| all.split(','))
                    .for_each(|one| self.set(one.trim(), &declared));
            }
            depth = (depth + opened).saturating_sub(1);
        }
    }

    fn set(&mut self, selector: &str, declared: &Style) {
        let is_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let key = selector.trim_start_matches(is_name);
        if key.strip_prefix(['.', '#']).is_some_and(|name| name.chars().all(is_name)) {
            overlay(self.0.entry(key.to_owned()).or_default(), declared);
        } else if declared.hidden == Some(false) {
            // `.tab.open` shows some of what `.tab` hides, so none of it is taken for hidden.
            for class in selector.split('.').skip(1).filter_map(|rest| rest.split(|c| !is_name(c)).next()) {
                self.0.entry(format!(".{class}")).and_modify(|style| style.hidden = None);
            }
        }
    }

    /// The style of an element with these attributes.
    pub fn style(&self, classes: &str, id: &str, inline: &str) -> Style {
        let mut style = Style::default();
        let keys = classes.split_whitespace().map(|class| format!(".{class}")).chain([format!("#{id}")]);
        keys.filter_map(|key| self.0.get(&key)).for_each(|declared| overlay(&mut style, declared));
        declare(&mut style, inline);
        style
    }
}

fn overlay(style: &mut Style, declared: &Style) {
    style.hidden = declared.hidden.or(style.hidden);
    style.left = declared.left.or(style.left);
    style.first_line = declared.first_line.or(style.first_line);
    style.centred = declared.centred.or(style.centred);
}

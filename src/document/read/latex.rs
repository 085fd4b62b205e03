//! LaTeX: the text of the document's body. Macros are not expanded.

use unicode_normalization::UnicodeNormalization;

use super::styled::Styled;
use super::writer::{Element, Writer};
use super::{MAX_DEPTH, ReadError, too_deep};
use crate::document::{Role, is_in};

/// Stands for a formula, or for the number that LaTeX would give a cross-reference.
const PLACEHOLDER: &str = "X";
/// Commands whose arguments are not text, by how many they take.
const NOT_TEXT: [&str; 3] = [
    "addbibresource bibliography bibliographystyle color documentclass graphicspath href hspace \
     hyphenation include includegraphics index input label nocite pagenumbering pagestyle selectlanguage \
     textcolor thispagestyle todo usepackage vspace foreignlanguage",
    "addtocounter newcommand providecommand renewcommand setcounter setlength multicolumn multirow",
    "addcontentsline newenvironment renewenvironment",
];
const NOT_TEXT_ENVIRONMENTS: &str = "align alignat comment displaymath eqnarray equation filecontents gather math multline picture tikzpicture";

pub fn read(text: &str) -> Result<Vec<Styled>, ReadError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let body = text.split_once("\\begin{document}").map_or(&*text, |(_, body)| body);
    let mut scanner = Scanner { rest: body, writer: Writer::default(), next_group: Element::Inline };
    while !scanner.rest.is_empty() {
        scanner.step();
        if scanner.writer.depth() > MAX_DEPTH {
            return Err(too_deep());
        }
    }
    scanner.writer.finish()
}

struct Scanner<'a> {
    rest: &'a str,
    writer: Writer,
    /// What the last command makes of the braces that follow it.
    next_group: Element,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.ceil_char_boundary(bytes));
        taken
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(test).len())
    }

    /// The text before `end`, which is passed too.
    fn take_until(&mut self, end: &str) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        taken
    }

    fn skip(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// The next few hundred bytes, so that a search for something that is never closed stays short.
    fn ahead(&self) -> &'a str {
        &self.rest[..self.rest.floor_char_boundary(300)]
    }

    fn skip_options(&mut self) {
        self.skip("*");
        while self.rest.starts_with('[') && self.ahead().contains(']') {
            self.take_until("]");
        }
    }

    /// What is inside the next braces.
    fn argument(&mut self) -> &'a str {
        self.skip_options();
        if !self.skip("{") {
            return "";
        }
        let (mut depth, mut escaped) = (1, false);
        let end = self.rest.find(|c| {
            depth += i32::from(c == '{' && !escaped) - i32::from(c == '}' && !escaped);
            escaped = c == '\\' && !escaped;
            depth == 0
        });
        let inside = self.take(end.unwrap_or(self.rest.len()));
        self.take(1);
        inside
    }

    fn step(&mut self) {
        let ligatures =
            [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("`", "‘"), ("~", " "), ("&", " | ")];
        if let Some((_, text)) = ligatures.iter().find(|(typed, _)| self.skip(typed)) {
            return self.writer.flowing_text(text);
        }
        match self.take(1) {
            "%" => {
                self.take_until("\n");
                self.line_start();
            }
            "\n" => {
                self.writer.flowing_text(" ");
                self.line_start();
            }
            "{" => self.writer.open(std::mem::replace(&mut self.next_group, Element::Inline)),
            "}" => self.writer.close(),
            "$" if self.skip("$") => _ = self.take_until("$$"),
            "$" if self.ahead().contains('$') => self.formula("$"),
            "\\" => self.command(),
            "(" if self.is_at_cross_reference() => {
                self.take_until(")");
                self.writer.trim_end();
            }
            text => self.writer.flowing_text(text),
        }
    }

    fn line_start(&mut self) {
        self.take_while(|c| c == ' ' || c == '\t');
        if self.rest.starts_with('\n') {
            self.writer.end_paragraph();
        }
    }

    /// `(see Section~\ref{x})` says nothing without its number.
    fn is_at_cross_reference(&self) -> bool {
        let inside = self.ahead().split_once(')').map_or("", |(inside, _)| inside);
        inside.ends_with('}') && inside.contains("ref{") && inside.split_whitespace().count() <= 3
    }

    fn formula(&mut self, end: &str) {
        let formula = self.take_until(end);
        let is_simple = formula.chars().all(|c| c.is_alphanumeric() || ".,".contains(c));
        self.writer.text(if is_simple { formula } else { PLACEHOLDER });
    }

    fn command(&mut self) {
        let word = self.take_while(|c| c.is_ascii_alphabetic());
        let name = if word.is_empty() { self.take(1) } else { word };
        if let Some(accent) = accent(name) {
            self.take_while(|c| c == ' ');
            let letter = if self.rest.starts_with('{') { self.argument() } else { self.take(1) };
            return self
                .writer
                .text(&letter.trim_prefix('\\').chars().chain([accent]).nfc().collect::<String>());
        }
        match name {
            "begin" => self.begin(),
            "end" if self.argument() == "document" => self.rest = "",
            "end" => self.writer.close(),
            "iffalse" => _ = self.take_until("\\fi"),
            "[" => _ = self.take_until("\\]"),
            "(" => self.formula("\\)"),
            "par" | "item" => {
                self.skip_options();
                self.writer.end_paragraph();
            }
            "\\" | "newline" => {
                self.skip_options();
                self.writer.text(if self.writer.is_in(Role::Table) { "\n\n" } else { " " });
            }
            "verb" => {
                let mark = self.take(1);
                let code = self.take_until(mark);
                self.writer.text(code);
            }
            "url" | "enquote" | "textquote" => {
                let (text, mark) = (self.argument(), if name == "url" { "" } else { "\"" });
                self.writer.flowing_text(&format!("{mark}{text}{mark}"));
            }
            "part" | "chapter" | "section" | "subsection" | "subsubsection" | "paragraph" | "title"
            | "author" | "date" => self.group(Role::Heading.into()),
            "footnote" | "caption" | "thanks" | "marginpar" | "endnote" => {
                self.group(Element::Aside(Role::Note))
            }
            "blockquote" | "epigraph" => self.group(Role::Quotation.into()),
            "%" | "&" | "$" | "#" | "_" | "{" | "}" => self.writer.text(name),
            "ref" | "eqref" | "pageref" | "autoref" | "cref" | "Cref" | "citet" | "textcite"
            | "citeauthor" => {
                self.argument();
                self.writer.text(PLACEHOLDER);
            }
            _ if name.contains("cite") || name == "bibitem" => {
                self.argument();
                if name == "bibitem" { self.writer.end_paragraph() } else { self.writer.trim_end() }
            }
            _ => {
                for _ in 0..NOT_TEXT.iter().position(|names| is_in(names, name)).map_or(0, |index| index + 1)
                {
                    self.argument();
                }
                self.writer.flowing_text(symbol(name));
            }
        }
    }

    fn group(&mut self, element: Element) {
        self.skip_options();
        if self.rest.starts_with('{') {
            self.next_group = element;
        }
    }

    fn begin(&mut self) {
        let full_name = self.argument();
        let (name, end) = (full_name.trim_suffix('*'), format!("\\end{{{full_name}}}"));
        if is_in(NOT_TEXT_ENVIRONMENTS, name) {
            self.take_until(&end);
            return;
        }
        self.skip_options();
        if is_in("tabular tabularx longtable thebibliography minipage multicols minted spacing", name) {
            while self.rest.starts_with('{') {
                self.argument();
            }
        }
        self.writer.open(match name {
            "quote" | "quotation" | "verse" | "displayquote" | "quoting" => Role::Quotation.into(),
            "itemize" | "description" => Role::ListItem.into(),
            "enumerate" => Element::numbered(),
            "tabular" | "tabularx" | "longtable" => Role::Table.into(),
            "figure" | "table" | "titlepage" => Element::Aside(Role::Note),
            "thebibliography" => Role::Reference.into(),
            "verbatim" | "lstlisting" | "minted" => Role::Code.into(),
            _ => Element::paragraph(),
        });
        if self.writer.is_in(Role::Code) {
            let code = self.take_until(&end);
            self.writer.text(code);
            self.writer.close();
        }
    }
}

fn accent(command: &str) -> Option<char> {
    Some(match command {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "=" => '\u{304}',
        "u" => '\u{306}',
        "." => '\u{307}',
        "\"" => '\u{308}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        "c" => '\u{327}',
        _ => return None,
    })
}

/// The text of a command. Of any other, only what is in its braces remains.
fn symbol(command: &str) -> &str {
    match command {
        " " | "\n" | "," | ";" | "quad" | "qquad" => " ",
        "dots" | "ldots" | "textellipsis" => "…",
        "textemdash" => "—",
        "textendash" => "–",
        "textquotesingle" | "textquoteright" => "’",
        "pounds" | "textsterling" => "£",
        "euro" | "texteuro" => "€",
        "S" => "§",
        "ss" => "ß",
        "ae" => "æ",
        "oe" => "œ",
        "o" => "ø",
        "aa" => "å",
        "l" => "ł",
        "TeX" | "LaTeX" => command,
        _ => "",
    }
}

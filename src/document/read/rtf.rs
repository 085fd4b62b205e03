//! Rich Text, through rtf-parser-tt.

use rtf_parser_tt::{Alignment, ControlWord, Lexer, Parser, Part, RtfDocument, Token};

use super::styled::{Format, Styled};
use super::writer::{Element, Writer};
use super::{ReadError, damaged};
use crate::document::Role;

/// Stands for a line break, which the parser would not tell from the end of a paragraph.
const LINE_BREAK: &str = "\u{2028}";

/// The parser holds all commands and groups in memory at once.
const MAX_COMMANDS: usize = 5_000_000;

pub fn parse(text: &str) -> Result<RtfDocument, ReadError> {
    if text.bytes().filter(|byte| matches!(byte, b'\\' | b'{')).nth(MAX_COMMANDS).is_some() {
        return Err(ReadError::TooMuchMarkup);
    }
    let malformed = || damaged("its Rich Text is not well formed");
    let mut tokens = Lexer::scan(text.trim_end_matches('\0')).map_err(|_| malformed())?;
    for token in &mut tokens {
        match token {
            Token::ControlSymbol((ControlWord::Line, _)) => *token = Token::PlainText(LINE_BREAK),
            Token::ControlSymbol((word @ ControlWord::Unknown("\\deleted"), _)) => {
                *word = ControlWord::Hidden
            }
            _ => {}
        }
    }
    Parser::new(tokens).parse().map_err(|_| malformed())
}

pub fn read(text: &str) -> Result<Vec<Styled>, ReadError> {
    let (mut writer, mut is_open) = (Writer::default(), false);
    for run in parse(text)?.body {
        let role = match run.part {
            _ if run.painter.hidden => continue,
            Part::Body => None,
            Part::Note(_) => Some(Role::Note),
            _ => continue,
        };
        let indent = run.paragraph.indent;
        let (left, first_line) = (indent.left as f32 / 20.0, indent.first_line as f32 / 20.0);
        let centred = run.paragraph.alignment == Alignment::Center;
        for piece in run.text.split_inclusive('\n') {
            if !std::mem::replace(&mut is_open, true) {
                writer.open(Element::Block(Format { role, left, first_line, centred, numbered: false }));
            }
            writer.text(&piece.replace(LINE_BREAK, "\n"));
            if piece.ends_with('\n') {
                writer.close();
                is_open = false;
            }
        }
    }
    writer.finish()
}

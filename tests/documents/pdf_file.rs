//! The least that makes a PDF file with text.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub const WIDTH: f32 = 612.0;
pub const HEIGHT: f32 = 792.0;

/// ASCII text, at a place in points from the top left.
pub struct Text {
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub text: String,
}

/// Roughly as in Times, in thousandths of the size.
fn advance(c: char) -> u32 {
    match c {
        ' ' | '.' | ',' | '\'' | 'i' | 'j' | 'l' | 't' => 260,
        'f' | 'r' | 's' | 'I' | '(' | ')' | '-' => 340,
        'm' | 'w' | 'A'..='Z' => 700,
        _ => 480,
    }
}

pub fn width(text: &str, size: f32) -> f32 {
    text.chars().map(advance).sum::<u32>() as f32 * size / 1000.0
}

/// The commands that draw `texts`.
pub fn content(texts: &[Text]) -> String {
    let draw = |Text { x, y, size, text }: &Text| {
        let hex: String = text.bytes().map(|byte| format!("{byte:02x}")).collect();
        format!("BT /F {size} Tf {x} {} Td <{hex}> Tj ET\n", HEIGHT - y)
    };
    texts.iter().map(draw).collect()
}

/// A file with a page for each of `contents`. `entries` go into each page's dictionary.
pub fn file(contents: &[String], entries: &str) -> Vec<u8> {
    let widths: String = (' '..='~').map(|c| format!("{} ", advance(c))).collect();
    let kids: String = (0..contents.len()).map(|index| format!("{} 0 R ", 4 + 2 * index)).collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Count {}/Kids[{kids}]/MediaBox[0 0 {WIDTH} {HEIGHT}]>>", contents.len()).into(),
        format!("<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding/FirstChar 32/LastChar 126/Widths[{widths}]>>").into(),
    ];
    for content in contents {
        let stream = objects.len() + 2;
        objects.push(
            format!(
                "<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {stream} 0 R{entries}>>"
            )
            .into(),
        );
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(content.as_bytes()).unwrap();
        let packed = encoder.finish().unwrap();
        let head = format!("<</Filter/FlateDecode/Length {}>>\nstream\n", packed.len());
        objects.push([head.as_bytes(), &packed, b"\nendstream"].concat());
    }
    let (mut bytes, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", bytes.len());
        bytes.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (count, start) = (objects.len() + 1, bytes.len());
    write!(
        bytes,
        "xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n"
    )
    .unwrap();
    bytes
}

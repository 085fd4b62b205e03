//! Generated essays give the same compared paragraphs as .docx, .odt and PDF.

mod essay;
mod office;
mod pdf;

use seamline::document::{Split, fold, read};

use self::essay::{Essay, Kind, Layout};

#[test]
fn a_hundred_essays_give_the_same_paragraphs_in_each_format() {
    let mut mismatches = Vec::new();
    for seed in 0..100 {
        let essay = Essay::new(seed, [Layout::Apa, Layout::Mla, Layout::Default][seed as usize % 3]);
        let own = essay.paragraphs.iter().filter(|paragraph| paragraph.kind == Kind::Body);
        let expected: Vec<_> = own.map(|paragraph| fold(&paragraph.text)).collect();
        let files = [("docx", office::docx(&essay)), ("odt", office::odt(&essay)), ("pdf", pdf::pdf(&essay))];
        for (format, bytes) in files {
            let document = read("essay", &bytes).unwrap().document(Split::Auto).unwrap();
            let compared = document.blocks.iter().filter(|block| block.is_running_text());
            let found: Vec<_> = compared.map(|block| fold(&block.text)).collect();
            if found != expected {
                let wrong: Vec<_> = found.iter().filter(|text| !expected.contains(text)).collect();
                assert!(format == "pdf" && document.guessed, "essay {seed} as {format}: {wrong:#?}");
                mismatches.push(seed);
            }
        }
    }
    assert!(mismatches.len() <= 3, "essays {mismatches:?}");
}

//! Essays made of the demo's sentences, in the layouts that students are asked for.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use seamline::document::{fold, sentence_units};

macro_rules! demo {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../demo/authors/", $name, ".txt"))),*] };
}

const SOURCES: [&str; 9] = demo!(
    "Diarist/allotment",
    "Diarist/bicycle",
    "Diarist/choir",
    "Essayist/clocks",
    "Essayist/maps",
    "Essayist/queues",
    "Reporter/ferry",
    "Reporter/library",
    "Reporter/market"
);
const NAMES: [(&str, &str); 5] =
    [("Okafor", "Nia"), ("Marsh", "Tom"), ("van Dijk", "Els"), ("Lindqvist", "Per"), ("Abara-Quinn", "Ife")];
const TITLES: [&str; 4] = [
    "Waiting in line",
    "What the clock did to the working day, and why it is still with us",
    "Maps of small towns: A survey of what they leave out",
    "How ferries, markets and libraries are paid for when a council has no money left to spend on them",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Apa,
    Mla,
    /// Word's own: no indents, and a gap after each paragraph.
    Default,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Body,
    Heading,
    Quotation,
    Reference,
}

/// Lengths are in points.
pub struct Paragraph {
    pub kind: Kind,
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub first_line: f32,
    pub centred: bool,
    pub new_page: bool,
}

pub struct Essay {
    pub layout: Layout,
    pub paragraphs: Vec<Paragraph>,
}

impl Layout {
    /// The size of type, the step between lines, and the gap after a paragraph.
    pub fn spacing(self) -> (f32, f32, f32) {
        if self == Self::Default { (11.0, 14.5, 8.0) } else { (12.0, 27.6, 0.0) }
    }
}

impl Essay {
    pub fn new(seed: u64, layout: Layout) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let texts = SOURCES.iter().flat_map(|source| source.lines()).map(fold);
        let mut sentences: Vec<_> = texts
            .flat_map(|text| sentence_units(&text).into_iter().map(move |range| text[range].to_owned()))
            .collect();
        sentences.retain(|sentence| sentence.is_ascii() && sentence.ends_with(['.', '?', '!']));
        sentences.shuffle(&mut random);
        let mut passage = |least: usize| {
            let mut text = sentences.pop().unwrap();
            while text.len() < least {
                text = format!("{text} {}", sentences.pop().unwrap());
            }
            text
        };

        let mut essay = Self { layout, paragraphs: Vec::new() };
        if layout == Layout::Mla {
            for line in ["Sam Doe", "Professor Hart", "English 101", "4 March 2026"] {
                essay.add(Kind::Heading, line.into()).centred = false;
            }
        }
        essay.add(Kind::Heading, "The Uses of a Slow Town".into());
        let (count, mut after_quotation) = (random.random_range(6..=11), false);
        let first_quotation = random.random_range(0..count);
        for index in 0..count {
            if !after_quotation && random.random_bool(0.2) {
                essay.add(Kind::Heading, "The Next Argument".into()).centred = layout == Layout::Apa;
            }
            let quotes = index == first_quotation || random.random_bool(0.15);
            let mut text = passage(random.random_range(120..700));
            if quotes && random.random_bool(0.6) {
                text += " As one writer has put it:";
            }
            // After a quotation, the paragraph around it may go on without an indent.
            essay.add(Kind::Body, text).first_line *= f32::from(!after_quotation || random.random_bool(0.5));
            if quotes {
                let citation = if layout == Layout::Mla { " (Marsh 12)" } else { " (Marsh, 2019, p. 12)" };
                let text = passage([0, 100, 300, 800][random.random_range(0..4)]);
                let quotation =
                    essay.add(Kind::Quotation, text + if random.random_bool(0.8) { citation } else { "" });
                // Word's own style for quotations.
                if layout == Layout::Default && random.random_bool(0.5) {
                    (quotation.left, quotation.right, quotation.centred) = (43.2, 43.2, true);
                }
            }
            after_quotation = quotes;
        }
        let heading = if layout == Layout::Mla { "Works Cited" } else { "References" };
        essay.add(Kind::Heading, heading.into()).new_page = layout != Layout::Default;
        for _ in 0..random.random_range(1..=20) {
            essay.add(Kind::Reference, reference(layout, &mut random));
        }
        essay
    }

    fn add(&mut self, kind: Kind, text: String) -> &mut Paragraph {
        let (left, first_line) = match kind {
            Kind::Quotation => (36.0, 0.0),
            _ if self.layout == Layout::Default => (0.0, 0.0),
            Kind::Body => (0.0, 36.0),
            Kind::Reference => (36.0, -36.0),
            Kind::Heading => (0.0, 0.0),
        };
        let centred = kind == Kind::Heading && self.layout != Layout::Default;
        self.paragraphs.push_mut(Paragraph {
            kind,
            text,
            left,
            right: 0.0,
            first_line,
            centred,
            new_page: false,
        })
    }
}

fn reference(layout: Layout, random: &mut Pcg64) -> String {
    let ((surname, name), title) =
        (NAMES[random.random_range(0..NAMES.len())], TITLES[random.random_range(0..TITLES.len())]);
    let year = random.random_range(1960..2026);
    match (layout, random.random_range(0..3)) {
        (Layout::Mla, 0) => format!("{surname}, {name}. {title}. Harbour Press, {year}."),
        (Layout::Mla, 1) => format!("\"{title}.\" Town Affairs, 3 May {year}, www.example.org/town."),
        (Layout::Mla, _) => {
            format!("{surname}, {name}, et al. \"{title}.\" Town Affairs, vol. 8, {year}, pp. 37-47.")
        }
        (_, 0) => format!("{surname}, {}. ({year}). {title}. Harbour Press.", &name[..1]),
        (_, 1) => format!("Board of Local Trade. (n.d.). {title}. https://example.org/town"),
        _ => format!("{surname}, {}., & Hale, B. ({year}). {title}. Town Affairs, 8(3), 37-47.", &name[..1]),
    }
}

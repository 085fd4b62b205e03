//! A table of results, and its exports. Users' text in it stays text in each of them.

mod chart;
mod text;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use self::text::escaped;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Text(String),
    Count(usize),
    /// Shown to three places.
    Number(f64),
    /// A run's value, with the ends of its interval if it has one.
    Score(f64, Option<[f64; 2]>, Coverage),
}

/// What a score rests on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub answered: usize,
    pub documents: usize,
    /// PAN's script would score the run.
    pub is_official: bool,
}

impl Coverage {
    pub fn is_whole(self) -> bool {
        self.is_official && self.answered == self.documents
    }
}

/// The mark that follows a number or a run's name. It is empty if nothing is lacking.
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { answered, documents, is_official } = *self;
        match (is_official, answered == documents) {
            (true, true) => Ok(()),
            (true, false) => write!(f, " ({answered} of {documents} answered)"),
            (false, true) => f.write_str(" (unofficial)"),
            (false, false) => write!(f, " (unofficial, {answered} of {documents} answered)"),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Option<f64>> for Cell {
    fn from(value: Option<f64>) -> Self {
        value.map_or(Self::Text(String::new()), Self::Number)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Count(count) => write!(f, "{count}"),
            Self::Number(value) => write!(f, "{value:.3}"),
            Self::Score(value, None, coverage) => write!(f, "{value:.3}{coverage}"),
            Self::Score(value, Some([low, high]), coverage) => {
                write!(f, "{value:.3} [{low:.3}, {high:.3}]{coverage}")
            }
        }
    }
}

/// Rows, each named by its first cell and as long as the header.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// How to read it, or where it is from.
    pub note: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// A kind of file that a table is exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(const_into_str)]
pub enum Export {
    #[strum(serialize = "CSV")]
    Csv,
    Markdown,
    #[strum(serialize = "LaTeX")]
    Latex,
    #[strum(serialize = "SVG")]
    Svg,
}

impl Export {
    pub const TABLES: [Self; 3] = [Self::Csv, Self::Markdown, Self::Latex];

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.into_str()
    }
}

impl Table {
    pub fn new(title: &str, header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let header = header.iter().copied().map(String::from).collect();
        Self { title: title.to_owned(), note: String::new(), header, rows: rows.into_iter().collect() }
    }

    /// A plain name for its file, and the contents.
    pub fn export(&self, export: Export) -> (String, String) {
        let words = self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        let (ending, contents) = match export {
            Export::Csv => ("csv", self.to_csv()),
            Export::Markdown => ("md", self.to_markdown()),
            Export::Latex => ("tex", self.to_latex()),
            Export::Svg => ("svg", self.to_svg()),
        };
        (format!("{}.{ending}", &stem[..stem.floor_char_boundary(150)]), contents)
    }
}

/// The range among `limits` that `value` falls in: its place among them, and its name.
pub(crate) fn range(value: usize, limits: &[usize]) -> (usize, String) {
    let place = limits.partition_point(|&limit| limit <= value);
    let name = match (place.checked_sub(1).map(|before| limits[before]), limits.get(place)) {
        (None, _) => format!("under {}", limits[0]),
        (Some(from), Some(to)) if from + 1 == *to => from.to_string(),
        (Some(from), Some(to)) => format!("{from}–{}", to - 1),
        (Some(from), None) => format!("{from} or more"),
    };
    (place, name)
}

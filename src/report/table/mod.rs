//! A table of results, and its exports. Users' text in it stays text in each of them.

mod chart;
mod text;

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Text(String),
    Count(usize),
    /// Shown to three places.
    Number(f64),
    /// With the ends of its interval.
    Interval(f64, [f64; 2]),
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
            Self::Interval(value, [low, high]) => write!(f, "{value:.3} [{low:.3}, {high:.3}]"),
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

//! The files that PAN's scripts write.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::measures::Measure;
use super::score::{Tally, rounded};
use super::truth::Truth;
use crate::pan::Edition;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputFile {
    pub path: String,
    pub contents: String,
    /// PAN's script adds to a file of this name, and does not replace it.
    pub appends: bool,
}

#[cfg(not(target_arch = "wasm32"))]
impl OutputFile {
    /// Whether a file that starts like this was written by PAN's scripts or by us.
    pub fn is_start(text: &str) -> bool {
        let text: String = text.split_whitespace().collect();
        text.starts_with("measure{key:") || text.starts_with("{\"overall_score\":")
    }
}

/// A run's files, from its tally on each measure. Nothing is written for a measure at which the script has `halted`.
pub fn files(truth: &Truth, measures: &[Measure], tallies: &[&Tally], halted: &[bool]) -> Vec<OutputFile> {
    let edition = truth.format.edition;
    let written = measures.iter().zip(tallies).zip(halted);
    let written = written.filter(|((measure, _), halted)| measure.about.is_official && !**halted);
    let name = if matches!(edition, Edition::Y2020 | Edition::Y2021) {
        "evaluation.txt"
    } else {
        "evaluation.prototext"
    };
    let mut files: Vec<OutputFile> = Vec::new();
    for ((measure, tally), _) in written {
        let value =
            tally.score.value.filter(|_| tally.score.is_complete).map_or("None".to_owned(), python_float);
        let path = measure.about.folder.as_ref().map_or(name.to_owned(), |folder| format!("{folder}/{name}"));
        let (key, is_first) = (&measure.about.key, files.last().is_none_or(|file| file.path != path));
        let record = format!("measure{{\n  key: \"{key}\"\n  value: \"{value}\"\n}}");
        let record = match edition {
            _ if edition.is_attribution() => {
                format!("measure {{\n key: \"{key}\"\n value: \"{value}\"\n}}\n")
            }
            Edition::Y2017 | Edition::Y2018 if !is_first => format!("\n{record}"),
            _ if edition.is_early() => record,
            _ => record + "\n",
        };
        match files.last_mut().filter(|_| !is_first) {
            Some(file) => file.contents += &record,
            None => {
                let appends = (Edition::Y2020..=Edition::Y2024).contains(&edition);
                files.push(OutputFile { path, contents: record, appends });
            }
        }
    }
    if edition.is_attribution() && !files.is_empty() {
        files.push(OutputFile {
            path: "out.json".to_owned(),
            contents: out_json(truth, measures, tallies),
            appends: false,
        });
    }
    files
}

fn out_json(truth: &Truth, measures: &[Measure], tallies: &[&Tally]) -> String {
    let problem = |(group, lineup): (usize, &crate::pan::Lineup)| {
        let items = || (0..truth.items.len()).filter(move |&item| truth.items[item].group == group);
        let figure = |(measure, tally): (&Measure, &&Tally)| {
            (measure.about.key.replace("mean ", ""), rounded(tally.value(items()).unwrap_or(0.0)).into())
        };
        let shown = if truth.format.edition == Edition::Attribution2018 { 4 } else { 3 };
        let mut figures: Map<_, _> = measures.iter().zip(tallies).take(shown).map(figure).collect();
        figures.insert("problem-name".to_owned(), lineup.name.clone().into());
        figures
    };
    let problems: Vec<_> = truth.lineups.iter().enumerate().map(problem).collect();
    let whole: Value = json!({"overall_score": tallies[0].score.value, "problems": problems});
    let mut writer = serde_json::Serializer::with_formatter(
        Vec::new(),
        serde_json::ser::PrettyFormatter::with_indent(b"    "),
    );
    whole
        .serialize(&mut writer)
        .map(|()| String::from_utf8_lossy_owned(writer.into_inner()))
        .unwrap_or_default()
}

/// As Python prints a float, which differs from Rust only in its exponent of at least two digits.
fn python_float(value: f64) -> String {
    let text = format!("{value:?}");
    text.split_once("e-").map_or(text.clone(), |(digits, exponent)| format!("{digits}e-{exponent:0>2}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn prints_floats_as_python_does() {
        assert_eq!(
            [0.0, 0.0001, 0.00005, 5.5e-17].map(super::python_float),
            ["0.0", "0.0001", "5e-05", "5.5e-17"]
        );
    }
}

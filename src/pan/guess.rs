//! Guesses a dataset's edition from its truth files and its path.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::answers::{json, label};
use super::collection::NONE_OF_THEM;
use super::edition::{Edition, Format, Level};
use super::layout::{COLLECTION_INFO, DATASET_INFO, Id, Loaded};
use crate::detect::Profile;

/// The truth files that are looked at.
const SAMPLE: usize = 500;
/// 2025's documents have about 13 sentences on average, and 2026's more than this.
const LONG: usize = 25;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// What a dataset seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    /// Its level is for problems that lie in no level's folder.
    pub format: Format,
    /// The profile that the dataset itself records.
    pub profile: Option<Profile>,
    /// The truth is like PAN's own, so that published results are worth showing beside it.
    pub is_from_pan: bool,
}

/// The contents of [`DATASET_INFO`].
#[derive(Serialize, Deserialize)]
pub(super) struct Info {
    pub edition: String,
    pub profile: Profile,
    #[serde(default)]
    pub seed: u64,
}

/// `None` if neither `info` nor `truth` shows an edition.
pub fn guess(name: &str, info: &Loaded, truth: &Loaded) -> Option<Guess> {
    let found =
        |edition, level, is_from_pan| Guess { format: Format { edition, level }, profile: None, is_from_pan };
    if info.contains_key(&Id::Path(COLLECTION_INFO.to_owned())) {
        let is_open =
            truth.values().flatten().any(|file| String::from_utf8_lossy(file).contains(NONE_OF_THEM));
        return Some(found(
            if is_open { Edition::Attribution2019 } else { Edition::Attribution2018 },
            None,
            true,
        ));
    }
    let recorded =
        info.get(&Id::Path(DATASET_INFO.to_owned())).and_then(|file| json(file.as_ref().ok()?).ok());
    if let Some(Info { edition, profile, .. }) = recorded {
        return Some(Guess { profile: Some(profile), ..found(Edition::from_id(&edition)?, None, false) });
    }

    let sample = truth.values().step_by(1 + truth.len() / SAMPLE).flatten();
    let files: Vec<Map<_, _>> = sample.filter_map(|file| json(file).ok()).collect();
    let most = |test: &dyn Fn(&Map<String, Value>) -> bool| {
        2 * files.iter().filter(|f| test(f)).count() > files.len()
    };
    let has = |key: &str| most(&|file| file.contains_key(key));
    let lists = files.iter().filter_map(|file| file.get("changes")?.as_array());
    let changes: Vec<_> =
        lists.map(|list| (list.iter().filter(|c| label(c) == Some(1)).count(), list.len())).collect();
    let (changed, boundaries) = changes.iter().fold((0, 0), |(a, b), (c, d)| (a + c, b + d));
    let rate = changed as f32 / boundaries.max(1) as f32;

    let level = truth.keys().find_map(Id::level);
    let name = name.to_lowercase();
    let years = editions_named(&name);
    let named = |editions: &[Edition]| years.iter().copied().rfind(|edition| editions.contains(edition));
    use Edition::*;
    let edition = match () {
        () if files.is_empty() => return None,
        () if has("borders") => Y2017,
        () if most(&|file| file.get("changes").is_some_and(|changes| !changes.is_array())) => Y2018,
        () if has("authors") && !has("changes") && !has("paragraph-authors") => Y2019,
        () if has("multi-author") && !has("paragraph-authors") => Y2020,
        () if has("paragraph-authors") => {
            let is_2022 = name.contains("dataset") && level.is_some() || has("site") && !has("structure");
            let by_keys = if is_2022 && most(&is_from_stack_exchange) { Y2022 } else { Y2021 };
            if has("structure") { Y2021 } else { named(&[Y2021, Y2022]).unwrap_or(by_keys) }
        }
        // Sentences seldom change author, and only 2023 has no folders for its levels.
        () => named(&[Y2022, Y2023, Y2024, Y2025, Y2026]).unwrap_or(match level {
            _ if rate < 0.33 && boundaries > LONG * changes.len() => Y2026,
            _ if rate < 0.33 => Y2025,
            Some(_) if !name.contains("dataset") => Y2024,
            _ => Y2023,
        }),
    };
    // Each level is known by the mean changes and boundaries of its training documents.
    let nearest = |levels: [[f32; 2]; 3]| {
        let apart = |sum: usize, mean: f32| libm::logf(sum.max(1) as f32 / changes.len() as f32 / mean).abs();
        let distances = levels.map(|level| apart(changed, level[0]) + apart(boundaries, level[1]));
        (0..).zip(distances).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(level, _)| level)
    };
    let likeliest = match edition {
        Y2022 => u8::from(changes.iter().any(|&(changed, _)| changed != 1)),
        Y2023 => nearest([[2.69, 3.06], [3.16, 6.73], [2.15, 4.55]]),
        Y2024 => nearest([[2.39, 2.62], [2.98, 5.2], [2.12, 4.52]]),
        Y2025 | Y2026 => nearest([[2.45, 11.57], [2.98, 13.98], [2.1, 12.19]]),
        _ => 1,
    };
    let level = level.or(Some(Level(likeliest))).filter(|_| edition.levels().next().is_some());
    Some(found(edition, level, !matches!(edition, Y2020 | Y2021) || most(&is_from_stack_exchange)))
}

/// The editions that a path in lower case names, as `pan24` or as a year that is not part of a date.
fn editions_named(path: &str) -> Vec<Edition> {
    let is_of_date = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word))
    };
    let mut editions = Vec::new();
    for name in path.split('/') {
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        for (index, word) in words.iter().enumerate() {
            let digits = word.trim_start_matches(char::is_alphabetic);
            let (letters, before) = (&word[..word.len() - digits.len()], words[..index].last());
            let is_dated =
                is_of_date(&letters) || before.into_iter().chain(words.get(index + 1)).any(is_of_date);
            let is_pan = letters.ends_with("pan") || letters.is_empty() && before == Some(&"pan");
            editions.extend(match digits.len() {
                2 if is_pan => Edition::from_id(&format!("20{digits}")),
                _ => Edition::from_id(digits).filter(|_| is_pan || !is_dated),
            });
        }
    }
    editions
}

fn is_from_stack_exchange(file: &Map<String, Value>) -> bool {
    file.get("site").and_then(Value::as_str).is_some_and(|site| site.ends_with(".7z"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pan::levels::level_of;

    #[test]
    fn keys_decide_and_the_path_breaks_ties() {
        let cases = [
            ("a", r#"{"borders": []}"#, "2017", None),
            ("pan21", r#"{"changes": false, "positions": []}"#, "2018", None),
            ("a", r#"{"authors": 2, "switches": [5]}"#, "2019", None),
            ("a/dataset-wide", r#"{"multi-author": 1, "changes": [1]}"#, "2020", Some(2)),
            ("a", r#"{"multi-author": 1, "changes": [1], "paragraph-authors": [1, 2]}"#, "2021", None),
            ("a", r#"{"site": "a.7z", "changes": [1], "paragraph-authors": [1, 2]}"#, "2022", Some(1)),
            ("a", r#"{"authors": 2, "changes": [1, 1]}"#, "2023", Some(1)),
            ("a", r#"{"authors": 2, "changes": [1, 0, 0, 1]}"#, "2023", Some(3)),
            ("a", r#"{"authors": 2, "changes": [1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]}"#, "2025", Some(3)),
            ("a/hard", r#"{"authors": 2, "changes": [1, 0]}"#, "2024", Some(3)),
            ("pan24/PAN23/hard", r#"{"authors": 2, "changes": [1, 0]}"#, "2023", Some(3)),
            ("a/easy/train", r#"{"authors": 2, "changes": [0, 0, 0, 1]}"#, "2025", Some(1)),
        ];
        for (name, file, edition, level) in cases {
            let truth = Loaded::from([(Id::from(1).at(level_of(name)), Ok(file.as_bytes().to_vec().into()))]);
            let format = guess(name, &Loaded::new(), &truth).unwrap().format;
            assert_eq!(
                (format.edition.id(), format.level.map(Level::number)),
                (edition, level),
                "{name} {file}"
            );
        }
        assert_eq!(guess("pan24/hard", &Loaded::new(), &Loaded::new()), None);
    }

    fn edition(name: &str, changes: &str) -> &'static str {
        let file = format!(r#"{{"changes": [{changes}]}}"#);
        let truth = Loaded::from([(Id::from(1), Ok(file.into_bytes().into()))]);
        guess(name, &Loaded::new(), &truth).unwrap().format.edition.id()
    }

    #[test]
    fn true_and_false_are_changes_too() {
        assert_eq!(["1, 0", "true, false", "1.0, 0.0"].map(|changes| edition("a", changes)), ["2023"; 3]);
    }

    #[test]
    fn a_date_is_not_an_edition() {
        for name in
            ["set-2025-03-01.zip", "download-20250301T1200.zip/a", "1.3.2025", "set_March_2025", "mar2025"]
        {
            assert_eq!(edition(name, "1, 0"), "2023", "{name}");
        }
        for name in ["2024/1", "set 2024 (2)", "pan-2024-1", "pan24-2025-03-01.zip", "style2024"] {
            assert_eq!(edition(name, "1, 0"), "2024", "{name}");
        }
    }

    #[test]
    fn long_documents_of_sentences_are_2026() {
        assert_eq!([12, 60].map(|length| edition("a", &("0, ".repeat(length) + "1"))), ["2025", "2026"]);
    }
}

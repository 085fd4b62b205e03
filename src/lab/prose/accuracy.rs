//! The accuracy tables of real writing: the product's own detector on the test folders.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Deserialize;
use strum::IntoEnumIterator;

use crate::detect::{
    Analysis, BySensitivity, Detector, PreparedDocument, Profile, Rates, Sensitivity, UnitKind, Verdict,
    WritingRates,
};
use crate::document::Split;
use crate::lab::statistics::{auc, calibration_error, percentage, print_table, share};
use crate::report::table::{Cell, Table};

/// The folders whose documents have one author, and those whose documents have several.
const SINGLE: [&str; 7] = ["subjects", "school", "chatbot", "single", "short", "long", "topic-shift"];
const MIXED: [&str; 8] =
    ["strangers", "classmate", "rewritten", "continued", "mixed", "insert", "llm-insert", "contrast"];
/// Those with a chatbot's text in them.
const WITH_CHATBOT: [&str; 4] = ["chatbot", "rewritten", "continued", "llm-insert"];

#[derive(Deserialize)]
struct Truth {
    site: String,
    #[serde(rename = "paragraph-authors")]
    authors: Vec<u32>,
}

struct Case {
    site: String,
    /// The true author of each block.
    authors: Vec<u32>,
    analysis: Analysis,
}

impl Case {
    fn reaches(&self, sensitivity: Sensitivity) -> bool {
        self.analysis.probability.zip(self.analysis.thresholds).is_some_and(|(p, all)| p >= all[sensitivity])
    }

    fn is_flagged(&self) -> bool {
        self.analysis.verdict == Verdict::SeveralAuthors
    }
}

struct Folders(BTreeMap<&'static str, Vec<Case>>);

/// At most `sample` documents of a folder, evenly spread, as a user would paste them.
fn analyse(detector: &Detector, profile: Profile, folder: &Path, sample: usize) -> Result<Vec<Case>> {
    let count = fs::read_dir(folder).with_context(|| folder.display().to_string())?.count() / 2;
    let separator = if profile.unit_kind() == UnitKind::Sentences { " " } else { "\n\n" };
    let case = |index: usize| -> Result<Case> {
        let number = 1 + index * count / sample.min(count);
        let truth: Truth =
            serde_json::from_slice(&fs::read(folder.join(format!("truth-problem-{number}.json")))?)?;
        let lines = fs::read_to_string(folder.join(format!("problem-{number}.txt")))?;
        let (mut text, mut ends) = (String::new(), Vec::new());
        for line in lines.lines() {
            text.extend([line, separator]);
            ends.push(text.len());
        }
        let prepared = PreparedDocument::read(&text, Split::Auto, profile)?;
        let middles = prepared.document.blocks.iter().map(|block| block.span.start.midpoint(block.span.end));
        let authors =
            middles.map(|middle| truth.authors[ends.partition_point(|&end| end <= middle)]).collect();
        Ok(Case { site: truth.site, authors, analysis: detector.analyse_prepared(&prepared) })
    };
    (0..sample.min(count)).into_par_iter().progress().map(case).collect()
}

/// Prints the tables of a prose profile. For one that compares sentences, all line breaks are removed.
pub fn report(
    detector: &Detector,
    profile: Profile,
    data: &Path,
    sample: usize,
) -> Result<BySensitivity<Rates>> {
    let mut folders = Folders(BTreeMap::new());
    for name in SINGLE.into_iter().chain(MIXED) {
        // Its lines are sentences, and not paragraphs.
        if name != "continued" || profile.unit_kind() == UnitKind::Sentences {
            let folder = ["writing/check", "prose/check"].map(|set| data.join(set).join(name));
            let folder = folder.iter().find(|folder| folder.is_dir()).context(name)?;
            folders.0.insert(name, analyse(detector, profile, folder, sample)?);
        }
    }
    folders.print_verdicts();
    folders.print_measures();
    let rates = BySensitivity::from_fn(|sensitivity| folders.rates(sensitivity));
    let row = |sensitivity: Sensitivity| {
        let flagged = |name| percentage(share(folders.of(&[name]).map(|case| case.reaches(sensitivity))));
        [sensitivity.to_string().into()]
            .into_iter()
            .chain(["school", "subjects", "classmate", "strangers", "rewritten"].map(flagged))
            .collect()
    };
    let header = ["Sensitivity", "school", "subjects", "classmate", "strangers", "rewritten"];
    print_table(&Table::new("", &header, Sensitivity::iter().map(row)));
    Ok(rates)
}

impl Folders {
    fn of(&self, names: &[&str]) -> std::vec::IntoIter<&Case> {
        names.iter().filter_map(|name| self.0.get(*name)).flatten().collect::<Vec<_>>().into_iter()
    }

    fn by_people(&self) -> impl Iterator<Item = &Case> {
        self.0.iter().filter(|(name, _)| !WITH_CHATBOT.contains(name)).flat_map(|(_, cases)| cases)
    }

    fn rates(&self, sensitivity: Sensitivity) -> Rates {
        let flagged = |names: &[&str]| share(self.of(names).map(|case| case.reaches(sensitivity)));
        let learners = self.of(&["school"]).filter(|case| case.site == "learners");
        let has_chatbot = |case: &Case| !case.analysis.chatbot_authors.is_empty();
        let writing = WritingRates {
            subjects: flagged(&["subjects"]),
            learners: share(learners.map(|case| case.reaches(sensitivity))),
            chatbot_false_alarms: share(self.by_people().map(has_chatbot)),
            chatbot_found: share(self.of(&["rewritten"]).map(has_chatbot)),
        };
        Rates {
            false_alarms: flagged(&["school", "single"]),
            found: flagged(&["classmate", "strangers"]),
            writing: Some(writing),
        }
    }

    fn print_verdicts(&self) {
        let row = |(name, cases): (&str, &Vec<Case>)| {
            let sites: BTreeSet<_> = cases.iter().map(|case| case.site.as_str()).collect();
            let of_site = |site: &str| {
                let flagged = share(cases.iter().filter(|case| case.site == site).map(Case::is_flagged));
                format!("{site} {:.0}%", 100.0 * flagged)
            };
            let given =
                |verdict| percentage(share(cases.iter().map(|case| case.analysis.verdict == verdict)));
            vec![
                name.into(),
                Cell::Count(cases.len()),
                given(Verdict::SeveralAuthors),
                given(Verdict::NotEnoughEvidence),
                percentage(share(cases.iter().map(|case| !case.analysis.subject_changes.is_empty()))),
                sites.into_iter().map(of_site).collect::<Vec<_>>().join(", ").into(),
            ]
        };
        let rows =
            SINGLE.into_iter().chain(MIXED).filter_map(|name| Some((name, self.0.get(name)?))).map(row);
        let header = [
            "Folder",
            "Documents",
            "Several authors",
            "Not enough evidence",
            "Change of subject",
            "Several, by source",
        ];
        print_table(&Table::new("", &header, rows));
    }

    fn print_measures(&self) {
        let probabilities =
            |names: &[&str]| self.of(names).map(|case| case.analysis.probability.unwrap_or(0.0));
        let auc_of = |mixed, single| {
            let [mixed, single] = [mixed, single].map(|name| probabilities(&[name]).collect::<Vec<_>>());
            Cell::Number(auc(&mixed, &single).into())
        };
        let foreign = |name| {
            let blocks =
                self.of(&[name]).flat_map(|case| case.analysis.paragraph_authors.iter().zip(&case.authors));
            percentage(share(blocks.filter(|(given, _)| **given > 1).map(|(_, &right)| right > 1)))
        };
        let strongest = self.of(&["mixed"]).map(|case| {
            let boundaries = case.analysis.change_probabilities.iter().zip(case.authors.array_windows());
            boundaries.max_by(|a, b| a.0.total_cmp(b.0)).is_some_and(|(_, [a, b])| a != b)
        });
        // Equal numbers of documents by one author and by several, evenly spread over the folders.
        let sides = [(&SINGLE[..], false), (&MIXED[..], true)].map(|(names, is_mixed)| {
            self.of(names).filter_map(|case| Some((case.analysis.probability?, is_mixed))).collect::<Vec<_>>()
        });
        let fewer = sides[0].len().min(sides[1].len());
        let balanced =
            sides.iter().flat_map(|side| (0..fewer).map(move |index| side[index * side.len() / fewer]));
        let sure =
            balanced.clone().filter(|(probability, _)| *probability >= 0.95).map(|(_, is_mixed)| is_mixed);
        let chatbot = self
            .rates(Sensitivity::Standard)
            .writing
            .map_or([f32::NAN; 2], |rates| [rates.chatbot_false_alarms, rates.chatbot_found]);
        let rows = [
            ("AUC of strangers against subjects", auc_of("strangers", "subjects")),
            ("AUC of classmate against school", auc_of("classmate", "school")),
            ("AUC of rewritten against school", auc_of("rewritten", "school")),
            ("Units given to a further author that are foreign: classmate", foreign("classmate")),
            ("The same: rewritten", foreign("rewritten")),
            ("The same: insert", foreign("insert")),
            ("The strongest boundary is a true change: mixed", percentage(share(strongest))),
            ("Calibration error", Cell::Number(calibration_error(balanced).into())),
            ("Mixed, of the documents given 95% or more", percentage(share(sure))),
            ("A part reads like a chatbot's: documents wholly by people", percentage(chatbot[0])),
            ("The same: rewritten", percentage(chatbot[1])),
        ];
        print_table(&Table::new(
            "",
            &["Measure", "Value"],
            rows.map(|(name, value)| vec![name.into(), value]),
        ));
    }
}

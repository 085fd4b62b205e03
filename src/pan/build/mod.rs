//! Builds a dataset in PAN's format from texts of known authors.

mod prose;
mod sources;
#[cfg_attr(
    not(feature = "lab"),
    allow(dead_code, reason = "training uses more of the splicer than the builder")
)]
pub mod splice;
mod statistics;
#[cfg(test)]
mod tests;
mod threads;
mod topics;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::sources::Source;
#[cfg(feature = "lab")]
pub(crate) use self::sources::Text;
pub(crate) use self::statistics::change_places;
use super::answers::object;
use super::guess::Info;
use super::layout::DATASET_INFO;
use super::{Answers, FileKind, Format, Id, Task};
use crate::detect::Profile;
use crate::files::{Budget, MAX_UNPACKED_BYTES};
use crate::numeric::number_by_appearance;
use crate::report::table::Table;

pub const MAX_DOCUMENTS: usize = 50_000;
const SPLITS: [&str; 3] = ["train", "validation", "test"];
/// After this many failed draws in a row, a split is considered full.
const MOST_FAILED_DRAWS: usize = 400;

/// How documents are put together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(const_into_str)]
pub enum DatasetRecipe {
    /// PAN 2021's: the shuffled paragraphs of one to four authors
    #[default]
    #[cfg_attr(not(target_arch = "wasm32"), value(name = "2021"))]
    #[strum(serialize = "PAN 2021: shuffled paragraphs")]
    Pan21,
    /// PAN 2018's: up to three changes, also inside paragraphs
    #[cfg_attr(not(target_arch = "wasm32"), value(name = "2018"))]
    #[strum(serialize = "PAN 2018: changes inside paragraphs too")]
    Pan18,
    /// The splices that the prose profile is trained on
    #[strum(serialize = "Prose splices")]
    Prose,
}

impl DatasetRecipe {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.into_str()
    }

    fn profile(self) -> Profile {
        match self {
            Self::Pan21 => Format::PAN_2021.profile(),
            Self::Pan18 => Format::PAN_2018.profile(),
            Self::Prose => Profile::default(),
        }
    }

    /// Of the splits, in hundredths.
    fn shares(self) -> [usize; 3] {
        if self == Self::Pan18 { [50, 25, 25] } else { [70, 15, 15] }
    }

    /// What each split must have for a round of documents.
    fn needs(self) -> &'static str {
        match self {
            Self::Pan21 => {
                "four authors (in one thread, if threads are given) with 1,000 characters in paragraphs of 100 or more"
            }
            Self::Pan18 => "three authors on one topic, with 300 tokens each",
            Self::Prose => "two authors with texts of two paragraphs or more",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub recipe: DatasetRecipe,
    /// In all splits together, at most.
    pub documents: usize,
    pub seed: u64,
}

/// A document that was put together.
#[derive(Default)]
pub(crate) struct BuiltDocument {
    /// Paragraphs or sentences, each with its author and whether it starts a paragraph.
    pub units: Vec<(String, usize, bool)>,
    site: Option<String>,
}

impl BuiltDocument {
    fn authors(&self) -> Vec<u32> {
        number_by_appearance(self.units.iter().map(|unit| unit.1))
    }

    /// The author of each stretch.
    fn order(&self) -> Vec<u32> {
        let mut order = self.authors();
        order.dedup();
        order
    }

    /// The text, and the code point at which each new author starts.
    fn text(&self, paragraph_break: &str) -> (String, Vec<i64>) {
        let (mut text, mut borders) = (String::new(), Vec::new());
        for (index, (unit, author, starts_paragraph)) in self.units.iter().enumerate() {
            if let Some((_, before, _)) = index.checked_sub(1).map(|before| &self.units[before]) {
                text += if *starts_paragraph { paragraph_break } else { " " };
                borders.extend((before != author).then(|| text.chars().count() as i64));
            }
            text += unit;
        }
        (text, borders)
    }

    /// Its text and its truth.
    fn files(&self, format: Format) -> [String; 2] {
        let (text, borders) = self.text(if format.edition.is_early() { "\n\n" } else { "\n" });
        let answers = Answers::from_authors(&self.authors()).with(Task::Borders, borders);
        let mut values = answers.values(&[&[Task::AuthorCount], format.tasks()].concat(), format.edition);
        values.push(("structure", self.order().iter().map(|author| format!("A{author}")).collect()));
        values.extend(self.site.clone().map(|site| ("site", Value::from(site))));
        [text, object(values)]
    }
}

/// Makes the documents of one split from its sources.
trait Maker {
    /// The number of documents in which each kind has its share.
    fn round(&self) -> usize;

    /// A document of the kind that stands at `place` in a round, or `None` if this draw does not fit the recipe.
    fn draw(&mut self, place: usize, rng: &mut Pcg64) -> Option<BuiltDocument>;
}

/// A built dataset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Built {
    /// Paths and contents.
    pub files: Vec<(String, String)>,
    pub statistics: Vec<Table>,
    pub notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("there are too few source texts: each split needs {}. {}", .0.needs(), advice(*.1))]
pub struct TooFewSources(DatasetRecipe, Option<DatasetRecipe>);

/// What to do, given another recipe that the sources allow.
fn advice(other: Option<DatasetRecipe>) -> String {
    match other {
        Some(recipe) => format!("The recipe “{}” works with these texts", recipe.title()),
        None => format!(
            "The recipe that needs least, “{}”, needs {}",
            DatasetRecipe::Prose.title(),
            DatasetRecipe::Prose.needs()
        ),
    }
}

/// No source lands in two splits, and the same sources and plan give the same files in any order.
///
/// # Errors
/// If the sources are too few for any document.
pub fn build(sources: Vec<Source>, plan: Plan) -> Result<Built, TooFewSources> {
    // The rest is for the files that describe the splits.
    let attempt = |plan| build_within(sources.clone(), plan, Budget::FULL.share(99));
    attempt(plan).map_err(|_| {
        let works = |&recipe: &DatasetRecipe| {
            recipe != plan.recipe && attempt(Plan { recipe, documents: 1, ..plan }).is_ok()
        };
        TooFewSources(plan.recipe, DatasetRecipe::ALL.iter().rev().copied().find(works))
    })
}

/// The files fit the `budget`, so that Seamline can open their zip.
fn build_within(sources: Vec<Source>, plan: Plan, budget: Budget) -> Result<Built, TooFewSources> {
    let (recipe, rng) = (plan.recipe, &mut Pcg64::seed_from_u64(plan.seed));
    let format = Format::of(recipe.profile());
    let info = Info { edition: format.edition.id().to_owned(), profile: recipe.profile(), seed: plan.seed };
    let info = serde_json::to_string_pretty(&info).expect("names and a number can always be written as JSON");
    let (mut built, mut splits) =
        (Built { files: Vec::new(), statistics: Vec::new(), notes: Vec::new() }, Vec::new());
    for ((name, share), texts) in
        SPLITS.into_iter().zip(recipe.shares()).zip(sources::split(sources, recipe, rng))
    {
        let wanted = (plan.documents.min(MAX_DOCUMENTS) * share).div_ceil(100);
        let mut room = Some(budget.share(share));
        let fits = &mut |draft: &BuiltDocument| {
            room = room.and_then(|room| {
                draft.files(format).iter().try_fold(room, |room, file| room.after(file.len() as u64))
            });
            room.is_some()
        };
        let mut drafts = documents(&texts, Plan { documents: wanted, ..plan }, fits, rng);
        drafts.shuffle(rng);
        if room.is_none() {
            built.notes.push(format!(
                "Only {} of the {wanted} documents of {name} were made, since Seamline opens zips of up to {} MB of text.",
                drafts.len(),
                MAX_UNPACKED_BYTES / 1_000_000
            ));
        } else if drafts.len() + 4 <= wanted || drafts.is_empty() {
            built.notes.push(format!(
                "The sources allow only {} of the {wanted} documents of {name}. Each split needs {}.",
                drafts.len(),
                recipe.needs()
            ));
        }
        built.files.extend((!drafts.is_empty()).then(|| (format!("{name}/{DATASET_INFO}"), info.clone())));
        for (draft, number) in drafts.iter().zip(1..) {
            let paths = [FileKind::Text, FileKind::Truth]
                .map(|kind| format!("{name}/{}", kind.path(&Id::from(number), format.edition)));
            built.files.extend(paths.into_iter().zip(draft.files(format)));
        }
        splits.push(drafts);
    }
    if built.files.is_empty() {
        return Err(TooFewSources(recipe, None));
    }
    let made: usize = splits.iter().map(Vec::len).sum();
    if made != plan.documents {
        let reason = if built.notes.is_empty() {
            " Each split holds whole rounds, so that every kind of document has its share."
        } else {
            ""
        };
        built.notes.insert(
            0,
            format!(
                "You asked for {}, and {made} were made.{reason}",
                crate::count(plan.documents, "document")
            ),
        );
    }
    built.statistics = statistics::tables(&splits, recipe);
    Ok(built)
}

/// The documents of one split, as long as each one `fits`.
pub(crate) fn documents(
    texts: &[sources::Text],
    Plan { recipe, documents: wanted, seed }: Plan,
    fits: &mut impl FnMut(&BuiltDocument) -> bool,
    rng: &mut Pcg64,
) -> Vec<BuiltDocument> {
    match recipe {
        DatasetRecipe::Pan21 => fill(threads::ThreadMaker::new(texts), wanted, fits, rng),
        DatasetRecipe::Pan18 => fill(topics::SegmentMaker::new(texts), wanted, fits, rng),
        DatasetRecipe::Prose => prose::with_splices(texts, seed, |maker| fill(maker, wanted, fits, rng)),
    }
}

/// Whole rounds of distinct documents, as near to `wanted` as the sources allow, and as long as each one `fits`.
fn fill(
    mut maker: impl Maker,
    wanted: usize,
    fits: &mut impl FnMut(&BuiltDocument) -> bool,
    rng: &mut Pcg64,
) -> Vec<BuiltDocument> {
    let (mut drafts, mut seen, round) = (Vec::new(), rustc_hash::FxHashSet::default(), maker.round());
    while drafts.len() < (wanted / round).max(1) * round {
        let mut draws = (0..MOST_FAILED_DRAWS).filter_map(|_| maker.draw(drafts.len() % round, rng));
        match draws.find(|draft| seen.insert(xxhash_rust::xxh3::xxh3_64(draft.text("\n").0.as_bytes()))) {
            Some(draft) if fits(&draft) => drafts.push(draft),
            _ => break,
        }
    }
    drafts.truncate(drafts.len() / round * round);
    drafts
}

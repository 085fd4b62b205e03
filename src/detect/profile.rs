//! Profiles: what kind of text this is, and so which units are compared and by which weights.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::document::{Block, Document, ReadError, Role, Split, fold};

/// What a profile compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grain {
    Paragraphs,
    Sentences,
}

impl Grain {
    /// The name of one unit.
    pub fn noun(self) -> &'static str {
        ["paragraph", "sentence"][self as usize]
    }

    /// What stands before a unit's number.
    pub fn mark(self) -> &'static str {
        ["¶", "s"][self as usize]
    }
}

/// Which blocks are compared, and in which form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// Running text alone, with its typography folded.
    Edited,
    /// Every block, as it is.
    Raw,
    /// As `Raw`, from documents that all have several authors, so that nothing was learned of one.
    Mixed,
}

struct About {
    id: &'static str,
    title: &'static str,
    grain: Grain,
    reading: Reading,
    /// The most units whose pairs are all scored together.
    window: usize,
    /// Its head in the turn model.
    head: Option<usize>,
    /// The nearest profile of the other grain.
    other: Profile,
}

macro_rules! profiles {
    ($($name:ident $id:literal $title:literal $grain:ident $reading:ident $window:literal $head:expr, $other:ident;)*) => {
        /// A kind of text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
        pub enum Profile {
            $(#[doc = $title] #[serde(rename = $id)] #[cfg_attr(not(target_arch = "wasm32"), value(name = $id))] $name,)*
        }

        const ABOUT: &[About] = &[$(About {
            id: $id,
            title: $title,
            grain: Grain::$grain,
            reading: Reading::$reading,
            window: $window,
            head: $head,
            other: Profile::$other,
        },)*];

        impl Profile {
            pub const ALL: [Self; ABOUT.len()] = [$(Self::$name,)*];
            /// The weight files, in the order of [`Self::ALL`].
            pub(super) const BUILT_IN: [&[u8]; ABOUT.len()] =
                [$(include_bytes!(concat!("../../models/", $id, ".safetensors")),)*];
        }
    };
}

profiles! {
    Prose "prose" "Essay, article or report" Paragraphs Edited 40 None, ProseSentences;
    ProseSentences "prose-sentences" "Essay, article or report, by sentence" Sentences Edited 64 Some(0), Prose;
    Pan17 "pan17" "Web articles, by sentence (PAN 2017)" Sentences Raw 64 Some(0), Prose;
    Pan18 "pan18" "Forum posts, by sentence (PAN 2018)" Sentences Raw 64 Some(1), Pan21;
    Pan21 "pan21" "Forum posts (PAN 2021)" Paragraphs Raw 40 None, Pan18;
    Pan22 "pan22" "Two forum posts (PAN 2022)" Paragraphs Mixed 40 Some(2), Pan18;
    Pan23Easy "pan23-easy" "Reddit, many subjects (PAN 2023 easy)" Paragraphs Mixed 40 Some(3), Pan25Easy;
    Pan23Medium "pan23-medium" "Reddit, near subjects (PAN 2023 medium)" Paragraphs Mixed 40 Some(4), Pan25Medium;
    Pan23Hard "pan23-hard" "Reddit, one subject (PAN 2023 hard)" Paragraphs Mixed 40 Some(5), Pan25Hard;
    Pan24Easy "pan24-easy" "Reddit, many subjects (PAN 2024 easy)" Paragraphs Mixed 40 Some(6), Pan25Easy;
    Pan24Medium "pan24-medium" "Reddit, near subjects (PAN 2024 medium)" Paragraphs Mixed 40 Some(7), Pan25Medium;
    Pan24Hard "pan24-hard" "Reddit, one subject (PAN 2024 hard)" Paragraphs Mixed 40 Some(8), Pan25Hard;
    Pan25Easy "pan25-easy" "Reddit by sentence, many subjects (PAN 2025 easy)" Sentences Mixed 40 Some(9), Pan24Easy;
    Pan25Medium "pan25-medium" "Reddit by sentence, near subjects (PAN 2025 medium)" Sentences Mixed 40 Some(10), Pan24Medium;
    Pan25Hard "pan25-hard" "Reddit by sentence, one subject (PAN 2025 hard)" Sentences Mixed 40 Some(11), Pan24Hard;
}

/// A block as the models read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Its index in the document.
    pub block: usize,
    pub text: String,
    /// It is in the same paragraph as the unit before.
    pub continues: bool,
}

/// A shorter sentence can recur by chance.
const SHORTEST_REPEAT: usize = 20;

impl Profile {
    fn about(self) -> &'static About {
        &ABOUT[self as usize]
    }

    /// Its name on the command line and in JSON.
    pub fn id(self) -> &'static str {
        self.about().id
    }

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.about().title
    }

    /// The name of its weight file.
    pub fn file(self) -> String {
        format!("{}.safetensors", self.id())
    }

    pub fn grain(self) -> Grain {
        self.about().grain
    }

    /// This profile, or the nearest one that has `grain`.
    pub fn with_grain(self, grain: Grain) -> Self {
        if grain == self.grain() { self } else { self.about().other }
    }

    /// The most units whose pairs are all scored together.
    pub fn window(self) -> usize {
        self.about().window
    }

    pub(crate) fn head(self) -> Option<usize> {
        self.about().head
    }

    /// It takes several authors as given, and says only where they change.
    pub fn presumes_several(self) -> bool {
        self.about().reading == Reading::Mixed
    }

    /// Whether `block` is compared with the others, and not set aside.
    pub fn compares(self, block: &Block) -> bool {
        self.about().reading != Reading::Edited || block.role == Role::Body
    }

    /// Splits `text` into this profile's blocks. A text with no paragraph breaks goes to sentences, so
    /// the profile to analyse it with is given back too.
    ///
    /// # Errors
    /// As [`Document::new`].
    pub fn read(self, text: &str, split: Split) -> Result<(Document, Self), ReadError> {
        let document = Document::new(text, split)?;
        let compared = document.blocks.iter().filter(|block| self.compares(block));
        let profile = if compared.count() == 1 { self.with_grain(Grain::Sentences) } else { self };
        Ok(match profile.grain() {
            Grain::Paragraphs => (document, profile),
            Grain::Sentences => (document.by_sentence(text, |block| profile.compares(block))?, profile),
        })
    }

    /// The blocks that are compared, as the models read them.
    pub fn units(self, document: &Document) -> Vec<Unit> {
        let prepare = if self.about().reading == Reading::Edited { fold } else { str::to_owned };
        // A sentence said twice shows how a text was put together, and not who wrote it.
        let skips_repeats = self.grain() == Grain::Sentences && !self.presumes_several();
        let mut seen = FxHashSet::default();
        let blocks = document.blocks.iter().enumerate().filter(|(_, block)| self.compares(block));
        blocks
            .filter(|(_, block)| {
                !skips_repeats || block.text.len() < SHORTEST_REPEAT || seen.insert(&block.text)
            })
            .map(|(block, Block { text, continues, .. })| Unit {
                block,
                text: prepare(text),
                continues: *continues,
            })
            .collect()
    }
}

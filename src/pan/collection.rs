//! Attribution collections: their problems, their truth and their answers files.

use serde::{Deserialize, Serialize};

use super::answers::json;
use super::layout::{COLLECTION_INFO, Files, Id, Loaded};
use crate::files::{FileError, PathError, tidy_name};

/// The author of a text that none of the candidates wrote.
pub const NONE_OF_THEM: &str = "<UNK>";

/// One problem of a collection: candidates with their known texts, and texts to attribute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub name: String,
    pub language: String,
    pub candidates: Vec<String>,
    unknown_folder: String,
    encoding: String,
}

/// An unknown text with its true or its predicted author.
#[derive(Serialize, Deserialize)]
pub struct Attribution {
    #[serde(rename = "unknown-text")]
    pub text: String,
    #[serde(rename = "predicted-author", alias = "true-author")]
    pub author: String,
}

/// Reads the JSON file at `path`. An error names it.
fn read<T: serde::de::DeserializeOwned>(files: &Loaded, path: &str) -> Result<T, PathError> {
    let file = files.get(&Id::Path(path.to_lowercase())).or(files.get(&Id::Path(path.to_owned())));
    let file = file.ok_or(FileError::Missing);
    file.and_then(|file| json(file.as_ref().map_err(Clone::clone)?)).map_err(|error| error.at(path))
}

impl Lineup {
    /// The problems that a collection's `info` files list.
    ///
    /// # Errors
    /// The file at fault, and why.
    pub fn all(info: &Loaded) -> Result<Vec<Self>, PathError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        struct Listed {
            problem_name: String,
            #[serde(default)]
            language: String,
            #[serde(default)]
            encoding: String,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        struct Info {
            unknown_folder: String,
            candidate_authors: Vec<Candidate>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        struct Candidate {
            author_name: String,
        }
        let lineup = |Listed { problem_name: name, language, encoding }| {
            // The name becomes part of a file's name.
            if name.contains(['/', '\\', ':']) || name.contains(char::is_control) {
                return Err(FileError::WrongFormat(format!("the problem name {name:?} is not a plain name"))
                    .at(COLLECTION_INFO));
            }
            let name = tidy_name(&name);
            let Info { unknown_folder, candidate_authors } =
                read(info, &format!("{name}/problem-info.json"))?;
            let candidates = candidate_authors.into_iter().map(|candidate| candidate.author_name).collect();
            Ok(Self { name, language, candidates, unknown_folder, encoding })
        };
        read::<Vec<Listed>>(info, COLLECTION_INFO)?.into_iter().map(lineup).collect()
    }

    /// One of its texts, in the encoding that the collection states, or else in UTF-8.
    pub fn text(&self, bytes: &[u8]) -> String {
        let encoding =
            encoding_rs::Encoding::for_label(self.encoding.as_bytes()).unwrap_or(encoding_rs::UTF_8);
        encoding.decode(bytes).0.replace("\r\n", "\n")
    }

    /// The name of its file in a run.
    pub fn answers_file(&self) -> String {
        format!("answers-{}.json", self.name)
    }

    /// The id of an unknown text.
    pub fn unknown_id(&self, text: &str) -> Id {
        Id::Path(tidy_name(&(format!("{}/{}/", self.name, self.unknown_folder).to_lowercase() + text)))
    }

    /// Those of `texts` that belong to it.
    pub fn own<'a, H>(&self, texts: &'a Files<H>) -> impl Iterator<Item = (&'a Id, &'a H)> + use<'a, H> {
        under(texts, format!("{}/", self.name))
    }

    /// The known texts of a candidate.
    pub fn known<'a, H>(
        &self,
        candidate: &str,
        texts: &'a Files<H>,
    ) -> impl Iterator<Item = (&'a Id, &'a H)> + use<'a, H> {
        under(texts, format!("{}/{}/", self.name, tidy_name(candidate)))
    }

    pub fn unknown<'a, H>(&self, texts: &'a Files<H>) -> impl Iterator<Item = (&'a Id, &'a H)> + use<'a, H> {
        self.known(&self.unknown_folder, texts)
    }

    pub fn truth(&self, files: &Loaded) -> Result<Vec<Attribution>, PathError> {
        #[derive(Deserialize)]
        struct Truth {
            ground_truth: Vec<Attribution>,
        }
        read::<Truth>(files, &format!("{}/ground-truth.json", self.name)).map(|truth| truth.ground_truth)
    }

    pub fn answers(&self, run: &Loaded) -> Result<Vec<Attribution>, PathError> {
        read(run, &self.answers_file())
    }
}

fn under<H>(texts: &Files<H>, folder: String) -> impl Iterator<Item = (&Id, &H)> {
    let folder = folder.to_lowercase();
    let is_inside = {
        let folder = folder.clone();
        move |(id, _): &(&Id, &H)| matches!(id, Id::Path(path) if path.starts_with(&folder))
    };
    texts.range(Id::Path(folder)..).take_while(is_inside)
}

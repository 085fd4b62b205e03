//! The worker that opens files. It is a program of its own, loaded only when a file needs it.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Job, listen, perform};
use crate::document::{self, Reading};
use crate::pan;

/// Runs in a worker as its program.
pub fn serve() {
    listen(|name, job| match name {
        Read::NAME => perform::<Read>(job, &()),
        Paragraphs::NAME => perform::<Paragraphs>(job, &()),
        Unpack::NAME => perform::<Unpack>(job, &()),
        Pack::NAME => perform::<Pack>(job, &()),
        _ => Err(format!("the reader has no job called {name}")),
    });
}

/// A file's name and bytes to its text.
#[derive(Serialize, Deserialize)]
pub struct Read(pub String, pub ByteBuf);

impl Job for Read {
    const NAME: &str = "read";
    type Tool = ();
    type Output = Reading;

    fn run(self, _: &()) -> Result<Reading, String> {
        document::read(&self.0, &self.1).map_err(|error| error.to_string())
    }
}

/// The bytes of a `problem-X.txt` to its paragraphs.
#[derive(Serialize, Deserialize)]
pub struct Paragraphs(pub ByteBuf);

impl Job for Paragraphs {
    const NAME: &str = "paragraphs";
    type Tool = ();
    type Output = Vec<String>;

    fn run(self, _: &()) -> Result<Vec<String>, String> {
        let document = pan::problem(&self.0).map_err(|error| error.to_string())?;
        Ok(document.blocks.into_iter().map(|block| block.text).collect())
    }
}

/// A zip's path and bytes to the paths and bytes in it.
#[derive(Serialize, Deserialize)]
pub struct Unpack(pub String, pub ByteBuf);

impl Job for Unpack {
    const NAME: &str = "unpack";
    type Tool = ();
    type Output = Vec<(String, Result<ByteBuf, String>)>;

    fn run(self, _: &()) -> Result<Self::Output, String> {
        let entries = pan::unpack(&self.0, &self.1).map_err(|error| error.to_string())?;
        Ok(entries.into_iter().map(|entry| (entry.path, entry.handle.map(ByteBuf::from))).collect())
    }
}

/// Names and contents to a zip.
#[derive(Serialize, Deserialize)]
pub struct Pack(pub Vec<(String, String)>);

impl Job for Pack {
    const NAME: &str = "pack";
    type Tool = ();
    type Output = ByteBuf;

    fn run(self, _: &()) -> Result<ByteBuf, String> {
        pan::pack(self.0).map(ByteBuf::from).map_err(|error| error.to_string())
    }
}

//! `seamline build`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Seed, attribute, notice, print, printable};
use crate::count;
use crate::document::decode;
use crate::files::disk::write;
use crate::files::{is_zip, pack};
use crate::pan::build::{DatasetRecipe, MAX_DOCUMENTS, Plan, Source, build, json_lines};
use crate::pan::{disk, is_json_lines};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with a sub-folder of texts for each author, or JSON Lines with author, text, and perhaps thread or topic
    #[arg(short, long, value_name = "SOURCES")]
    input: PathBuf,
    /// The zip to write, which must not exist yet
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    recipe: DatasetRecipe,
    /// Documents in all splits together
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=MAX_DOCUMENTS as i64))]
    documents: u32,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(Arguments { input, output, recipe, documents, seed }: &Arguments) -> Result<()> {
    ensure!(
        is_zip(&output.to_string_lossy()) && !output.exists(),
        "{}: give the name of a new .zip file",
        output.display()
    );
    let layout = disk::layout(input)?;
    let mut sources = Vec::new();
    for file in layout.others.iter().filter(|file| is_json_lines(&file.path)) {
        let bytes = file.handle.read().map_err(|error| error.at(&file.path))?;
        sources.extend(json_lines(&decode(&bytes)).with_context(|| file.path.clone())?);
    }
    for sample in attribute::samples(&layout.documents)? {
        match sample.owner {
            Some(author) => {
                sources.push(Source { author, thread: None, topic: None, text: sample.text.to_string() })
            }
            None => notice(&format!("{}: it is left out, since its path shows no author.", sample.name)),
        }
    }
    let built = build(sources, Plan { recipe: *recipe, documents: *documents as usize, seed: seed.seed });
    let built = built.with_context(|| input.display().to_string())?;
    built.notes.iter().for_each(|note| notice(note));
    let files = built.files.len();
    write(output, pack(built.files)?)?;
    notice(&format!("Wrote {} to {} (seed {}).", count(files, "file"), output.display(), seed.seed));
    print(&printable(&built.statistics.iter().map(|table| table.to_text()).collect::<Vec<_>>().join("\n\n")))
}

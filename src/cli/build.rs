//! `seamline build`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::corpus::CorpusReader;
use super::{Seed, notice, print, printable};
use crate::count;
use crate::files::output::write;
use crate::files::{is_zip, pack};
use crate::pan::build::{DatasetRecipe, MAX_DOCUMENTS, Plan, Source, build};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with a sub-folder of texts for each author, or CSV or JSON Lines with author, text, and perhaps thread or topic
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
    let (mut reader, mut notes) = (CorpusReader::default(), Vec::new());
    let sources = Source::all(reader.read(input)?, &mut notes);
    notes.iter().for_each(|note| notice(note));
    let built = build(sources, Plan { recipe: *recipe, documents: *documents as usize, seed: seed.seed });
    let built = built.with_context(|| input.display().to_string())?;
    built.notes.iter().for_each(|note| notice(note));
    let files = built.files.len();
    write(output, pack(built.files)?, |_| false)?;
    notice(&format!("Wrote {} to {} (seed {}).", count(files, "file"), output.display(), seed.seed));
    print(&printable(
        &built.statistics.iter().map(|table| table.to_text()).collect::<Vec<_>>().join("\n\n"),
    ))?;
    reader.finish()
}

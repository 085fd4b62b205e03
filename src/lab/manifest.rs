//! Updates the parts of `manifest.json` that are computed: sizes, hashes and measured rates.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::detect::{BySensitivity, Profile, Rates};
use crate::model::download::Packed;
use crate::model::training::{FileEntry, Manifest, Measured};

const FILE: &str = "manifest.json";

fn edit(models: &Path, change: impl FnOnce(&mut Manifest) -> Result<()>) -> Result<()> {
    let file = models.join(FILE);
    let mut manifest = serde_json::from_slice(&fs::read(&file).with_context(|| file.display().to_string())?)?;
    change(&mut manifest)?;
    Ok(fs::write(file, serde_json::to_string_pretty(&manifest)? + "\n")?)
}

/// Lists every file in `models`, and every packed file of the language model, with its size and hash.
pub fn write_hashes(models: &Path, packed: &Packed) -> Result<()> {
    edit(models, |manifest| {
        manifest.language_model.packed =
            packed.iter().map(|(name, bytes)| ((*name).to_owned(), FileEntry::of(bytes))).collect();
        manifest.files.clear();
        for file in fs::read_dir(models)? {
            let file = file?;
            if file.file_name() != FILE {
                let name = file.file_name().to_string_lossy().into_owned();
                manifest.files.insert(name, FileEntry::of(&fs::read(file.path())?));
            }
        }
        Ok(())
    })
}

/// Records a profile's `rates`, with the hash of the file that they were measured on.
pub fn write_rates(models: &Path, profile: Profile, rates: BySensitivity<Rates>) -> Result<()> {
    edit(models, |manifest| {
        let entry = manifest.profiles.iter_mut().find(|entry| entry.id == profile.id());
        let file_hash = FileEntry::of(&fs::read(models.join(profile.file()))?).hash;
        entry.context("the manifest lacks the profile")?.measured = Some(Measured { file_hash, rates });
        Ok(())
    })
}

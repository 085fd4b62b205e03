//! Gets the language model's files: from the cache, from a folder that the user names, or from the model hub.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use super::pack::pack;
use crate::model::ModelError;
use crate::model::manifest::{FileEntry, Manifest, PublishedFile};

/// How long the hub may be silent.
const PATIENCE: Duration = Duration::from_secs(20);

/// Why the language model cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0} could not be downloaded ({1})")]
    Network(String, ureq::Error),
    #[error("{0} is damaged, or is not from the revision of SmolLM2-135M that Seamline needs")]
    Checksum(String),
    #[error("it could not be packed ({0})")]
    Packing(Box<dyn std::error::Error + Send + Sync>),
    #[error("there is no cache folder to keep it in. Name one in SEAMLINE_CACHE")]
    NoCache,
    #[error(transparent)]
    Model(#[from] ModelError),
}

/// The name and the contents of each packed file, in the order in which they are loaded.
pub type Packed = Vec<(&'static str, Vec<u8>)>;

/// The packed files, if `folder` has them all, undamaged.
fn read_packed(folder: &Path) -> Option<Packed> {
    let read = |(name, entry): (&'static String, &FileEntry)| {
        Some((
            name.as_str(),
            fs::read(folder.join(name)).ok().filter(|bytes| FileEntry::of(bytes) == *entry)?,
        ))
    };
    Manifest::built_in().language_model.packed.iter().map(read).collect()
}

/// Checks and packs the published files, which `get` gives by name.
fn pack_published(
    mut get: impl FnMut(&str, &PublishedFile) -> Result<Vec<u8>, DownloadError>,
) -> Result<Packed, DownloadError> {
    let entry = &Manifest::built_in().language_model;
    let mut checked = |name: &str| {
        let bytes = get(name, &entry.published[name])?;
        (crate::document::sha256(&bytes) == entry.published[name].sha256)
            .then_some(bytes)
            .ok_or(DownloadError::Checksum(name.to_owned()))
    };
    let tokenizer = checked("tokenizer.json")?;
    let files = pack(&checked("model.safetensors")?, &tokenizer).map_err(DownloadError::Packing)?;
    Ok(entry.packed.keys().map(String::as_str).zip(files).collect())
}

/// From `folder` if there is one, and otherwise from the user's cache, which is first filled from the hub if
/// need be. `progress` gets the bytes that have been downloaded, and their total.
pub fn get(folder: Option<&Path>, progress: &dyn Fn(usize, usize)) -> Result<Packed, DownloadError> {
    folder.map_or_else(|| cached(progress), from_folder)
}

/// From a folder that holds either the packed files or the published ones.
fn from_folder(folder: &Path) -> Result<Packed, DownloadError> {
    let read = |name: &str, _: &PublishedFile| {
        fs::read(folder.join(name)).map_err(|error| DownloadError::File(folder.join(name), error))
    };
    read_packed(folder).map_or_else(|| pack_published(read), Ok)
}

fn cached(progress: &dyn Fn(usize, usize)) -> Result<Packed, DownloadError> {
    let named = std::env::var_os("SEAMLINE_CACHE").map(PathBuf::from);
    let folder = named.or_else(|| Some(dirs::cache_dir()?.join("seamline"))).ok_or(DownloadError::NoCache)?;
    if let Some(packed) = read_packed(&folder) {
        return Ok(packed);
    }
    fs::create_dir_all(&folder).map_err(|error| DownloadError::File(folder.clone(), error))?;
    let entry = &Manifest::built_in().language_model;
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
    let (total, mut before) = (entry.published.values().map(|file| file.size).sum(), 0);
    let packed = pack_published(|name, file| {
        let url =
            format!("{}/{}/resolve/{}/{name}", hub.trim_end_matches('/'), entry.repository, entry.revision);
        let bytes = download(&url, file.size, |received| progress(before + received, total));
        before += file.size;
        bytes.map_err(|error| DownloadError::Network(name.to_owned(), error))
    })?;
    write(&packed, &folder)?;
    Ok(packed)
}

/// Writes each file whole or not at all, so that another process never reads a part of one.
pub fn write(packed: &Packed, folder: &Path) -> Result<(), DownloadError> {
    packed.iter().try_for_each(|(name, bytes)| {
        let write = || {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
            file.write_all(bytes)?;
            file.persist(folder.join(name)).map(drop).map_err(io::Error::from)
        };
        write().map_err(|error| DownloadError::File(folder.join(name), error))
    })
}

fn download(url: &str, size: usize, progress: impl Fn(usize)) -> Result<Vec<u8>, ureq::Error> {
    #[expect(deprecated, reason = "public files with pinned checksums need no post-quantum key exchange")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let request = ureq::get(url).config().tls_config(tls.build());
    let response = request.timeout_connect(Some(PATIENCE)).timeout_per_read(Some(PATIENCE)).build().call()?;
    let (mut body, mut bytes) =
        (response.into_body().into_reader().take(size as u64), Vec::with_capacity(size));
    while body.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {
        progress(bytes.len());
    }
    Ok(bytes)
}

//! Keeps costly outputs on disk, so that a step can be stopped and run again.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use crate::model::training::Cache;

/// A file of records: a hash of the kind and the text, a count, and that many numbers.
pub struct DiskCache(Mutex<(FxHashMap<u128, Vec<f32>>, File)>);

impl DiskCache {
    /// The file's name must identify the model whose outputs it holds.
    pub fn open(path: &Path) -> Result<Self> {
        let (stored, mut known) = (fs::read(path).unwrap_or_default(), FxHashMap::default());
        let mut rest = &stored[..];
        while let Some((key, values, after)) = record(rest) {
            known.insert(key, bytemuck::pod_collect_to_vec(values));
            rest = after;
        }
        let file = OpenOptions::new().create(true).append(true).open(path)?;
        if !rest.is_empty() {
            file.set_len((stored.len() - rest.len()) as u64)?;
        }
        Ok(Self(Mutex::new((known, file))))
    }
}

fn record(bytes: &[u8]) -> Option<(u128, &[u8], &[u8])> {
    let (key, rest) = bytes.split_first_chunk()?;
    let (count, rest) = rest.split_first_chunk()?;
    let (values, rest) = rest.split_at_checked(4 * u32::from_le_bytes(*count) as usize)?;
    Some((u128::from_le_bytes(*key), values, rest))
}

impl Cache for DiskCache {
    fn get(&self, kind: &str, texts: &[&str], compute: &dyn Fn(&[&str]) -> Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        let key = |text: &str| xxh3_128(format!("{kind} {text}").as_bytes());
        let lock = || self.0.lock().expect("no thread has panicked");
        let new: Vec<_> = texts.iter().copied().filter(|text| !lock().0.contains_key(&key(text))).collect();
        let outputs = compute(&new);
        let (known, file) = &mut *lock();
        for (text, values) in new.into_iter().zip(outputs) {
            let count = (values.len() as u32).to_le_bytes();
            let record = [&key(text).to_le_bytes()[..], &count, bytemuck::cast_slice(&values)].concat();
            file.write_all(&record).expect("the work folder has room");
            known.insert(key(text), values);
        }
        texts.iter().map(|text| known[&key(text)].clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_run_computes_only_what_the_first_did_not_finish() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let constant = |value: f32| move |texts: &[&str]| vec![vec![value; 2]; texts.len()];
        DiskCache::open(file.path()).unwrap().get("kind", &["whole", "cut off"], &constant(1.0));
        file.as_file().set_len(file.as_file().metadata().unwrap().len() - 3).unwrap();
        let again = DiskCache::open(file.path()).unwrap().get("kind", &["whole", "cut off"], &constant(2.0));
        assert_eq!(again, [[1.0; 2], [2.0; 2]]);
    }
}

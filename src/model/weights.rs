//! Weight files: safetensors, stamped with a hash of the inputs that they were fitted to.

use bytemuck::Pod;
use safetensors::SafeTensors;

/// A weight file that is damaged, or was made for other code or other weights.
#[derive(Debug, thiserror::Error)]
#[error("the model file {file} cannot be used: {reason}")]
pub struct ModelError {
    file: String,
    reason: String,
}

impl ModelError {
    pub(super) fn new(file: &str, reason: impl ToString) -> Self {
        Self { file: file.to_owned(), reason: reason.to_string() }
    }
}

/// The contents of weight files, by name.
#[cfg(not(target_arch = "wasm32"))]
pub struct Files<'a>(Vec<(&'a str, &'a [u8])>);

#[cfg(not(target_arch = "wasm32"))]
impl<'a> Files<'a> {
    /// The files that are compiled into the program. `build.rs` lists them.
    pub fn built_in() -> Self {
        const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/weight_files.rs"));
        Self(FILES.to_vec())
    }

    #[cfg(any(feature = "lab", all(test, not(target_arch = "wasm32"))))]
    pub fn get(&self, name: &str) -> Result<&'a [u8], ModelError> {
        let file = self.0.iter().find(|file| file.0 == name);
        file.map(|file| file.1).ok_or_else(|| ModelError::new(name, "it is missing"))
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl<'a> IntoIterator for Files<'a> {
    type Item = (&'a str, &'a [u8]);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl<'a> FromIterator<(&'a str, &'a [u8])> for Files<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a [u8])>>(files: I) -> Self {
        Self(files.into_iter().collect())
    }
}

/// An opened weight file.
pub struct Weights<'a> {
    name: &'a str,
    tensors: SafeTensors<'a>,
}

impl<'a> Weights<'a> {
    pub fn read(name: &'a str, bytes: &'a [u8]) -> Result<Self, ModelError> {
        Ok(Self {
            name,
            tensors: SafeTensors::deserialize(bytes).map_err(|error| ModelError::new(name, error))?,
        })
    }

    /// Opens the file, if its `schema` is the one given.
    pub fn open(name: &'a str, bytes: &'a [u8], schema: u64) -> Result<Self, ModelError> {
        let file = Self::read(name, bytes)?;
        if file.array::<u64>("schema", 1)? != [schema] {
            return Err(file.error("it belongs to another version of Seamline"));
        }
        Ok(file)
    }

    pub fn error(&self, reason: impl ToString) -> ModelError {
        ModelError::new(self.name, reason)
    }

    pub fn has(&self, name: &str) -> bool {
        self.tensors.tensor(name).is_ok()
    }

    /// An array of any length.
    pub fn list<T: Pod>(&self, name: &str) -> Result<Vec<T>, ModelError> {
        let tensor = self.tensors.tensor(name).map_err(|error| self.error(error))?;
        if tensor.dtype().bitsize() != 8 * size_of::<T>() {
            return Err(self.error(format!("its array {name} has the wrong type")));
        }
        Ok(bytemuck::pod_collect_to_vec(tensor.data()))
    }

    /// An array of exactly `length` numbers.
    pub fn array<T: Pod>(&self, name: &str, length: usize) -> Result<Vec<T>, ModelError> {
        let values = self.list(name)?;
        if values.len() != length {
            return Err(self.error(format!("its array {name} has the wrong size")));
        }
        Ok(values)
    }

    /// The matrix `name.weight`. With `name.step` beside it, it is stored in 8 bits, with a step
    /// for each row.
    pub fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Vec<f32>, ModelError> {
        let (weight, step) = (format!("{name}.weight"), format!("{name}.step"));
        if !self.has(&step) {
            return self.array(&weight, rows * columns);
        }
        let levels: Vec<i8> = self.array(&weight, rows * columns)?;
        let rows = levels.chunks(columns).zip(self.array::<f32>(&step, rows)?);
        Ok(rows.flat_map(|(row, step)| row.iter().map(move |&w| f32::from(w) * step)).collect())
    }

    /// An array of bytes that holds UTF-8.
    pub fn text(&self, name: &str) -> Result<String, ModelError> {
        String::from_utf8(self.list(name)?).map_err(|error| self.error(error))
    }
}

//! Named arrays, written as a safetensors file for the training code to read.

use std::path::Path;

use anyhow::Result;
use bytemuck::Pod;
use safetensors::{Dtype, tensor::TensorView};

/// A number type that the file format has.
pub trait Element: Pod {
    const DTYPE: Dtype;
}

impl Element for u8 {
    const DTYPE: Dtype = Dtype::U8;
}
impl Element for i32 {
    const DTYPE: Dtype = Dtype::I32;
}
impl Element for i64 {
    const DTYPE: Dtype = Dtype::I64;
}
impl Element for u64 {
    const DTYPE: Dtype = Dtype::U64;
}
impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;
}

/// Flat arrays that grow as values are added to them by name.
#[derive(Default)]
pub struct Arrays(std::collections::BTreeMap<&'static str, (Dtype, Vec<u8>)>);

impl Arrays {
    pub fn extend<T: Element>(&mut self, name: &'static str, values: impl IntoIterator<Item = T>) {
        let (_, bytes) = self.0.entry(name).or_insert((T::DTYPE, Vec::new()));
        for value in values {
            bytes.extend_from_slice(bytemuck::bytes_of(&value));
        }
    }

    pub fn push<T: Element>(&mut self, name: &'static str, value: T) {
        self.extend(name, [value]);
    }

    pub fn write(&self, file: &Path) -> Result<()> {
        let mut views = Vec::new();
        for (name, (dtype, bytes)) in &self.0 {
            let length = bytes.len() * 8 / dtype.bitsize();
            views.push((name, TensorView::new(*dtype, vec![length], bytes)?));
        }
        Ok(safetensors::serialize_to_file(views, None, file)?)
    }
}

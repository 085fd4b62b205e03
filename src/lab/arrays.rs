//! Named arrays, written as a safetensors file for the training code to read.

use std::path::Path;

use anyhow::Result;
use bytemuck::Pod;
use safetensors::{Dtype, tensor::TensorView};

use super::examples::Example;
use crate::model::training::{Token, Window};
use crate::stylometry::Features;

/// The views that the boundary model learns from: cased words, pairs of words, characters and masked words.
const BOUNDARY_VIEWS: [usize; 4] = [1, 2, 5, 7];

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

    /// Adds one unit's tokens.
    pub fn push_tokens(&mut self, tokens: &[Token]) {
        self.push("tokens", tokens.len() as i32);
        self.extend("piece", tokens.iter().map(|token| i32::from(token.piece)));
        self.extend("shape", tokens.iter().map(|token| token.shape));
    }

    /// Adds one unit's n-grams and habits.
    pub fn push_features(&mut self, features: &Features) {
        self.push("grams", features.grams.len() as i32);
        self.extend("slot", features.grams.iter().map(|gram| gram.slot() as i32));
        self.extend("rates", features.rates.iter().copied());
    }

    /// Adds what the boundary model reads of one unit.
    pub fn push_boundary_features(&mut self, features: &Features) {
        let grams = features.grams.iter().filter(|gram| BOUNDARY_VIEWS.contains(&gram.view()));
        let slots: Vec<_> = grams.map(|gram| gram.slot()).chain(features.edges.iter().copied()).collect();
        self.push("grams", slots.len() as i32);
        self.extend("slot", slots.into_iter().map(|slot| slot as i32));
        self.extend("rates", features.rates.iter().copied());
    }

    /// Adds who wrote each unit of an example.
    pub fn push_labels(&mut self, example: &Example) {
        self.push("complete", u8::from(example.complete));
        self.extend("authors", example.places.iter().map(|place| place.author as u8));
    }

    /// Adds what the networks read of one window.
    pub fn push_window(&mut self, window: &Window) {
        self.push("length", window.size as i32);
        self.extend("units", window.units.values.iter().copied());
        self.extend("pairs", window.pairs.values.iter().copied());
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

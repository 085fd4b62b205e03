//! The language model: SmolLM2-135M, with 7-bit weights and 8-bit activations.

mod attention;
#[cfg(not(target_arch = "wasm32"))]
mod calibrate;
#[cfg(not(target_arch = "wasm32"))]
pub mod download;
mod kernel;
mod layer;
mod linear;
#[cfg(not(target_arch = "wasm32"))]
mod pack;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tile;
mod tokenizer;

use self::attention::Positions;
pub use self::kernel::Kernel;
use self::layer::{BATCH, Buffers, Layer, WIDTH};
use self::linear::Linear;
use self::tile::{Row, gather, log_sum_exp, normalise, rotate};
pub use self::tokenizer::Token;
use self::tokenizer::Tokenizer;
use super::weights::{ModelError, Weights};
use crate::numeric::lanes::{self, LANES};

/// Changes with the layout of the files.
const SCHEMA: u64 = 1;
const LAYERS: usize = 30;
const LAYERS_IN_FILE: usize = 6;
const VOCABULARY: usize = 49_152;
/// The vocabulary starts with the commonest tokens, and the output layer is computed for only this many.
const FREQUENT: usize = 3072;

/// The layers after which hidden states are pooled. Later ones tell writers apart no better.
const POOLED_LAYERS: [usize; 2] = [4, 8];
/// The length of the result of [`LanguageModel::pooled_states`].
pub const POOLED_WIDTH: usize = POOLED_LAYERS.len() * 2 * WIDTH;
/// A longer text is pooled in equal parts, so that the cost of attention stays linear.
const LONGEST_POOLED: usize = 256;
/// The most such parts in one pass.
const PARTS_IN_PASS: usize = 32;

pub struct LanguageModel {
    tokenizer: Tokenizer,
    /// Of the [`FREQUENT`] tokens, then of the others. They are also the weights of the output layer.
    embeddings: Vec<Linear>,
    /// What the channels of the embeddings were divided by.
    embedding_factors: Vec<f32>,
    layers: Vec<Layer>,
    norm: Vec<f32>,
    kernel: Kernel,
}

impl LanguageModel {
    /// Starts from the first file. The others follow through [`Self::add`], one at a time to save memory.
    pub fn new(name: &str, bytes: &[u8], kernel: Kernel) -> Result<Self, ModelError> {
        let file = Weights::open(name, bytes, SCHEMA)?;
        if !kernel.is_exact() {
            return Err(file.error("this machine's integer arithmetic failed a self-test"));
        }
        Ok(Self {
            tokenizer: Tokenizer::load(&file)?,
            embeddings: vec![Linear::load(&file, "frequent", WIDTH, FREQUENT)?],
            embedding_factors: file.array("embedding_factors", WIDTH)?,
            layers: Vec::new(),
            norm: file.array("norm", WIDTH)?,
            kernel,
        })
    }

    /// Adds the next file: the rest of the embeddings, and then some layers at a time.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ModelError> {
        let file = Weights::open(name, bytes, SCHEMA)?;
        if self.embeddings.len() == 1 {
            self.embeddings.push(Linear::load(&file, "infrequent", WIDTH, VOCABULARY - FREQUENT)?);
        } else {
            let layers = (self.layers.len()..).take(LAYERS_IN_FILE).map(|index| Layer::load(&file, index));
            self.layers.extend(layers.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(())
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        self.tokenizer.tokens(text)
    }

    /// The embeddings of at most [`LANES`] tokens, still divided by their factors.
    fn embed(&self, tokens: &[Token]) -> Vec<Row> {
        let embedding = |token: &Token| match usize::from(token.id) {
            id @ ..FREQUENT => self.embeddings[0].row(id),
            id => self.embeddings[1].row(id - FREQUENT),
        };
        let mut tile = gather(tokens.iter().map(embedding), WIDTH);
        rotate(&mut tile);
        tile
    }

    /// Reads each of `texts` on its own, through the first `depth` layers. After each layer, `observe`
    /// gets the number of layers so far and the tiles of all tokens, which are also the result.
    fn forward(&self, texts: &[&[Token]], depth: usize, mut observe: impl FnMut(usize, &[Row])) -> Vec<Row> {
        let positions = Positions::of(&texts.iter().map(|text| text.len()).collect::<Vec<_>>());
        let mut x: Vec<_> = texts.concat().chunks(LANES).flat_map(|tokens| self.embed(tokens)).collect();
        for (row, &factor) in x.iter_mut().zip(self.embedding_factors.iter().cycle()) {
            lanes::scale(row, factor);
        }
        let mut buffers = Buffers::new(positions.len(), self.kernel);
        for (done, layer) in (1..).zip(&self.layers[..depth]) {
            layer.apply(&mut x, &positions, &mut buffers);
            observe(done, &x);
        }
        x
    }

    /// For each text and each of the [`POOLED_LAYERS`]: the sum of the normalised hidden states of its
    /// other tokens, then that of its common ones, both over the number of all its tokens.
    pub fn pooled_states(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        let tokens: Vec<_> = texts.iter().map(|text| self.tokens(text)).collect();
        let mut parts = Vec::new();
        for (text, tokens) in tokens.iter().enumerate().filter(|(_, tokens)| !tokens.is_empty()) {
            let length = tokens.len().div_ceil(tokens.len().div_ceil(LONGEST_POOLED));
            parts.extend(tokens.chunks(length).map(|part| (text, part)));
        }
        let mut sums = vec![vec![0.0; POOLED_WIDTH]; texts.len()];
        let mut normalised = vec![[0.0; LANES]; WIDTH];
        for parts in parts.chunks(PARTS_IN_PASS) {
            let owners = parts.iter().flat_map(|&(text, part)| part.iter().map(move |token| (text, token)));
            let (owners, parts) = (Vec::from_iter(owners), Vec::from_iter(parts.iter().map(|part| part.1)));
            self.forward(&parts, POOLED_LAYERS[POOLED_LAYERS.len() - 1], |done, x| {
                let Ok(pooled) = POOLED_LAYERS.binary_search(&done) else { return };
                for (tile, owners) in x.chunks(WIDTH).zip(owners.chunks(LANES)) {
                    normalise(tile, &[1.0; WIDTH], &mut normalised);
                    for (lane, &(text, token)) in owners.iter().enumerate() {
                        let sum = &mut sums[text][(2 * pooled + usize::from(token.is_common)) * WIDTH..];
                        sum.iter_mut().zip(&normalised).for_each(|(sum, row)| *sum += row[lane]);
                    }
                }
            });
        }
        for (sum, tokens) in sums.iter_mut().zip(&tokens) {
            lanes::scale(sum, 1.0 / tokens.len().max(1) as f32);
        }
        sums
    }

    /// For each token but the first: the logarithm of its probability, among itself and the [`FREQUENT`]
    /// tokens. That takes a sixteenth of the output layer, and the subject's rare words do not crowd out
    /// the writer's common ones.
    pub fn log_probabilities(&self, tokens: &[Token]) -> Vec<f32> {
        let Some((_, context)) = tokens.split_last() else { return Vec::new() };
        let x = self.forward(&[context], LAYERS, |_, _| {});
        let (mut buffers, mut normalised) = (Buffers::new(0, self.kernel), vec![[0.0; LANES]; WIDTH]);
        let mut result = Vec::with_capacity(context.len());
        for (x, targets) in x.chunks(BATCH * WIDTH).zip(tokens[1..].chunks(BATCH * LANES)) {
            buffers.project(x, &self.norm, &self.embeddings[0]);
            let tiles = x.chunks(WIDTH).zip(buffers.wide.chunks(FREQUENT));
            for ((tile, logits), targets) in tiles.zip(targets.chunks(LANES)) {
                let (embeddings, mut totals) = (self.embed(targets), [0.0; LANES]);
                normalise(tile, &self.norm, &mut normalised);
                log_sum_exp(logits, &mut totals);
                result.extend(targets.iter().enumerate().map(|(lane, target)| {
                    if let Some(logit) = logits.get(usize::from(target.id)) {
                        return logit[lane] - totals[lane];
                    }
                    let logit: f32 = normalised.iter().zip(&embeddings).map(|(x, e)| x[lane] * e[lane]).sum();
                    -libm::log1pf(libm::expf((totals[lane] - logit).min(80.0)))
                }));
            }
        }
        result
    }
}

//! The neural style encoder: a unit's text to its [`Embedding`], and two of those to scores.

mod gist;
mod kernel;
mod layer;
mod linear;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use self::gist::GIST_SCORES;
pub use self::kernel::Kernel;
use self::layer::{Buffers, Layer, Norm, WIDTH, add_and_normalise};
use super::common::COMMON_WORDS;
use super::schema;
use super::tokens::{Token, Vocabulary};
use super::words::words;
use crate::numeric::lanes::{self, LANES};
use crate::numeric::{Dense, ModelError, Weights};

const LAYERS: usize = 3;
/// Tokens attend to each other within a chunk of at most this many.
const CHUNK: usize = 128;
const SHAPES: usize = 12;
const VECTOR: usize = 128;
const PAIR_HIDDEN: usize = 48;
/// The pair head's outputs: log-odds of one author on a forum, on Reddit and in prose.
const KINDS: usize = 3;

/// The scores of a pair: two cosines, then the pair head's outputs.
pub const ENCODER_SCORES: usize = 2 + KINDS;

/// A unit's style as two vectors of length 1, end to end. The first was trained to hold across an
/// author's texts, the second inside one document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "ByteBuf", into = "ByteBuf")]
pub struct Embedding(pub Vec<f32>);

// As bytes, an embedding crosses to a worker in one copy and not number by number.
impl From<ByteBuf> for Embedding {
    fn from(bytes: ByteBuf) -> Self {
        Self(bytemuck::pod_collect_to_vec(&bytes))
    }
}

impl From<Embedding> for ByteBuf {
    fn from(embedding: Embedding) -> Self {
        Self::from(bytemuck::cast_slice(&embedding.0))
    }
}

impl Embedding {
    /// The vector that holds across an author's texts.
    pub fn author(&self) -> &[f32] {
        &self.0[..VECTOR]
    }

    fn voice(&self) -> &[f32] {
        &self.0[VECTOR..]
    }
}

/// A three-layer transformer with 8-bit weights.
pub struct Encoder {
    vocabulary: Vocabulary,
    pieces: Vec<i8>,
    piece_steps: Vec<f32>,
    shapes: Vec<f32>,
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
    project: Dense,
    pair_hidden: Dense,
    pair_out: Dense,
    slopes: Vec<f32>,
    /// The mean piece of the commonest words.
    common: Vec<f32>,
}

impl Encoder {
    /// The name of the encoder's weight file.
    pub const FILE: &str = "encoder.safetensors";

    /// Reads the encoder from the bytes of its weight file.
    pub fn load(bytes: &[u8], kernel: Kernel) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, schema::of_tokens())?;
        if !kernel.is_exact() {
            return Err(file.error("this machine's integer arithmetic failed a self-test"));
        }
        let vocabulary = file.text("vocabulary")?;
        let count = vocabulary.lines().count().max(Vocabulary::SPECIAL.len());
        let layer = |i| Layer::load(&file, &format!("body.layers.{i}"), kernel);
        let encoder = Self {
            vocabulary: Vocabulary::new(vocabulary.lines()),
            pieces: file.array("piece.weight", count * WIDTH)?,
            piece_steps: file.array("piece.step", count)?,
            shapes: file.matrix("shape", SHAPES, WIDTH)?,
            positions: file.matrix("position", CHUNK, WIDTH)?,
            norm: Norm::load(&file, "body.norm")?,
            layers: (0..LAYERS).map(layer).collect::<Result<_, _>>()?,
            project: Dense::load(&file, "project", LAYERS * WIDTH, 2 * VECTOR)?,
            pair_hidden: Dense::load(&file, "pair_hidden", 4 * VECTOR, PAIR_HIDDEN)?,
            pair_out: Dense::load(&file, "pair_out", PAIR_HIDDEN, KINDS)?,
            slopes: file.array("slope", KINDS)?,
            common: Vec::new(),
        };
        Ok(Self { common: encoder.mean_piece(COMMON_WORDS), ..encoder })
    }

    /// The tokens that [`Self::encode`] makes of `text`.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        self.vocabulary.tokens(&words(text))
    }

    /// Encodes all of `text`, in chunks of equal length if it is long.
    pub fn encode(&self, text: &str) -> Embedding {
        let tokens = self.tokens(text);
        let length = tokens.len().div_ceil(tokens.len().div_ceil(CHUNK));
        let mut buffers = Buffers::new(length);
        let mut sums = [0.0; LAYERS * WIDTH];
        for chunk in tokens.chunks(length) {
            let mut x = self.embed(chunk);
            for (layer, sum) in self.layers.iter().zip(sums.chunks_mut(WIDTH)) {
                layer.apply(&mut x, &mut buffers);
                x.chunks(WIDTH).for_each(|row| lanes::add(sum, row));
            }
        }
        lanes::scale(&mut sums, 1.0 / tokens.len() as f32);
        let mut vectors = self.project.apply(&sums);
        vectors.chunks_mut(VECTOR).for_each(lanes::to_unit_length);
        Embedding(vectors)
    }

    fn piece(&self, piece: usize) -> impl Iterator<Item = f32> {
        let step = self.piece_steps[piece];
        self.pieces[piece * WIDTH..][..WIDTH].iter().map(move |&level| f32::from(level) * step)
    }

    fn embed(&self, tokens: &[Token]) -> Vec<f32> {
        let mut x = Vec::with_capacity(tokens.len() * WIDTH);
        for token in tokens {
            let shape = &self.shapes[usize::from(token.shape) * WIDTH..];
            x.extend(self.piece(token.piece.into()).zip(shape).map(|(piece, shape)| piece + shape));
        }
        add_and_normalise(&mut x, &self.positions, &self.norm);
        x
    }

    /// The scores of `a` against each of `others`.
    pub fn compare(&self, a: &Embedding, others: &[&Embedding]) -> Vec<[f32; ENCODER_SCORES]> {
        let unit = (VECTOR as f32).sqrt();
        let mut inputs = Vec::with_capacity(others.len() * 4 * VECTOR);
        for b in others {
            inputs.extend(a.0.iter().zip(&b.0).map(|(a, b)| a * b * VECTOR as f32));
            inputs.extend(a.0.iter().zip(&b.0).map(|(a, b)| (a - b).abs() * unit));
        }
        let outputs = self.pair_out.apply(&self.pair_hidden.rectified(&inputs));
        let scores = |(b, out): (&&Embedding, &[f32])| {
            let voice = lanes::dot(a.voice(), b.voice());
            let kind = |k: usize| out[k] + self.slopes[k] * voice;
            [lanes::dot(a.author(), b.author()), voice, kind(0), kind(1), kind(2)]
        };
        others.iter().zip(outputs.chunks(LANES)).map(scores).collect()
    }
}

//! The neural style encoder: it turns a unit's text into an [`EncodedUnit`], and scores pairs of those.

mod kernel;
mod layer;
mod linear;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use self::kernel::Kernel;
pub use self::layer::WIDTH;
use self::layer::{Buffers, Layer, Norm, add_and_normalise};
use super::dense::Dense;
use super::schema;
use super::tokens::{Token, Vocabulary};
use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::lanes::{self, LANES};
use crate::stylometry::words;

const LAYERS: usize = 3;
/// Tokens attend to each other within a chunk of at most this many.
const CHUNK: usize = 128;
const SHAPES: usize = 12;
const VECTOR: usize = 128;
const PAIR_HIDDEN: usize = 48;
/// The pair head's outputs: log-odds of one author on a forum, on Reddit and in prose.
const KINDS: usize = 3;

/// The scores of a pair: two cosines, then the pair head's outputs.
const PAIR_COLUMNS: [&str; 5] =
    ["encoder.author_cosine", "encoder.document_cosine", "encoder.forum", "encoder.reddit", "encoder.prose"];

/// A unit's style as two vectors of length 1, end to end. The first was trained to be similar across an
/// author's texts, and the second within one author's part of a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "ByteBuf", into = "ByteBuf")]
pub struct EncodedUnit(pub(super) Vec<f32>);

// As bytes, an embedding crosses to a worker in one copy and not number by number.
impl From<ByteBuf> for EncodedUnit {
    fn from(bytes: ByteBuf) -> Self {
        Self(bytemuck::pod_collect_to_vec(&bytes))
    }
}

impl From<EncodedUnit> for ByteBuf {
    fn from(embedding: EncodedUnit) -> Self {
        Self::from(bytemuck::cast_slice(&embedding.0))
    }
}

impl EncodedUnit {
    /// The vector that is similar across an author's texts.
    fn author(&self) -> &[f32] {
        &self.0[..VECTOR]
    }

    fn document(&self) -> &[f32] {
        &self.0[VECTOR..]
    }
}

/// The mean style of one or more units.
#[derive(Clone)]
pub struct Centroid(Vec<f32>);

impl Centroid {
    pub fn of(unit: &EncodedUnit) -> Self {
        Self(unit.author().to_vec())
    }

    pub fn add(&mut self, other: &Self) {
        lanes::add(&mut self.0, &other.0);
    }

    /// The cosine of the two.
    pub fn similarity(&self, other: &Self) -> f32 {
        let (a, b) = (&self.0, &other.0);
        lanes::dot(a, b) / (lanes::dot(a, a) * lanes::dot(b, b)).sqrt()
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
        Ok(Self {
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
        })
    }

    /// The tokens that [`Self::encode`] makes of `text`.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        self.vocabulary.tokens(&words(text))
    }

    /// Encodes all of `text`, in chunks of equal length if it is long.
    pub fn encode(&self, text: &str) -> EncodedUnit {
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
        EncodedUnit(vectors)
    }

    /// The embedding of one word piece.
    pub fn piece(&self, piece: usize) -> impl Iterator<Item = f32> {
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

    /// Fills the `encoder` columns.
    pub fn fill(&self, window: &mut Window, units: &[&EncodedUnit]) {
        window.pairs.fill(PAIR_COLUMNS, (1..units.len()).flat_map(|i| self.compare(units[i], &units[..i])));
    }

    /// The scores of `a` against each of `others`.
    fn compare(&self, a: &EncodedUnit, others: &[&EncodedUnit]) -> Vec<[f32; 2 + KINDS]> {
        let unit = (VECTOR as f32).sqrt();
        let mut inputs = Vec::with_capacity(others.len() * 4 * VECTOR);
        for b in others {
            inputs.extend(a.0.iter().zip(&b.0).map(|(a, b)| a * b * VECTOR as f32));
            inputs.extend(a.0.iter().zip(&b.0).map(|(a, b)| (a - b).abs() * unit));
        }
        let outputs = self.pair_out.apply(&self.pair_hidden.rectified(&inputs));
        let scores = |(b, out): (&&EncodedUnit, &[f32])| {
            let document = lanes::dot(a.document(), b.document());
            let kind = |k: usize| out[k] + self.slopes[k] * document;
            [lanes::dot(a.author(), b.author()), document, kind(0), kind(1), kind(2)]
        };
        others.iter().zip(outputs.chunks(LANES)).map(scores).collect()
    }
}

//! The neural style encoder: it turns a unit's text into an [`EncodedUnit`], and scores pairs of those.

mod kernel;
mod layer;
mod linear;

pub use self::kernel::Kernel;
pub use self::layer::WIDTH;
use self::layer::{Buffers, Layer, Norm, add_and_normalise};
use super::dense::Dense;
use super::schema;
use super::tokens::{Token, Vocabulary};
use super::unit::{AUTHOR_WIDTH, EncodedUnit};
use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::lanes::{self, LANES};
use crate::stylometry::words;

const LAYERS: usize = 3;
/// Tokens attend to each other within a chunk of at most this many.
const CHUNK: usize = 128;
const SHAPES: usize = 12;
const VECTOR: usize = AUTHOR_WIDTH;
const PAIR_HIDDEN: usize = 48;
/// The pair head's outputs: log-odds of one author on a forum, on Reddit and in prose.
const KINDS: usize = 3;

/// The scores of a pair: two cosines, then the pair head's outputs.
const PAIR_COLUMNS: [&str; 5] =
    ["encoder.author_cosine", "encoder.document_cosine", "encoder.forum", "encoder.reddit", "encoder.prose"];

/// The encoder gives two vectors of length 1. The first was trained to be similar across an author's texts,
/// and the second within one author's part of a document.
fn document(unit: &EncodedUnit) -> &[f32] {
    &unit.0[VECTOR..]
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
            let document = lanes::dot(document(a), document(b));
            let kind = |k: usize| out[k] + self.slopes[k] * document;
            [lanes::dot(a.author(), b.author()), document, kind(0), kind(1), kind(2)]
        };
        others.iter().zip(outputs.chunks(LANES)).map(scores).collect()
    }
}

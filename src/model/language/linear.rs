//! A linear layer with 7-bit weights, applied to tiles.

use bytemuck::{Zeroable, cast_slice_mut};

use super::kernel::{Kernel, Line, OFFSET, Panel, STRIP, Sums, place};
use super::tile::{BLOCK, INPUT_LIMITS, Quantised, Row, quantise, rotate};
use crate::model::weights::{ModelError, Weights};
use crate::numeric::lanes::LANES;
use crate::numeric::vectorised;

/// A linear layer, quantised or not.
pub trait Projection {
    /// Writes a tile to `out` for each of `tiles` tiles of inputs, which `fill` writes, given their index.
    fn apply(
        &self,
        tiles: usize,
        fill: impl FnMut(usize, &mut [Row]),
        scratch: &mut Scratch,
        out: &mut Vec<Row>,
    );
}

/// A matrix whose rows are [rotated](rotate), with a step for each.
pub struct Linear {
    /// Strip by strip.
    panels: Vec<Panel>,
    steps: Vec<f32>,
    inputs: usize,
}

/// Working memory that the layers of one pass share.
pub struct Scratch {
    kernel: Kernel,
    tile: Vec<Row>,
    quantised: Quantised,
    lines: Vec<Line>,
}

impl Scratch {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, tile: Vec::new(), quantised: Quantised::default(), lines: Vec::new() }
    }
}

impl Projection for Linear {
    fn apply(
        &self,
        tiles: usize,
        mut fill: impl FnMut(usize, &mut [Row]),
        scratch: &mut Scratch,
        out: &mut Vec<Row>,
    ) {
        let Scratch { kernel, tile, quantised, lines } = scratch;
        tile.resize(tile.len().max(self.inputs), [0.0; LANES]);
        out.resize(out.len().max(tiles * self.steps.len()), [0.0; LANES]);
        lines.clear();
        let tile = &mut tile[..self.inputs];
        let arrange = |index| {
            fill(index, tile);
            rotate(tile);
            quantise(tile, INPUT_LIMITS, quantised);
            (kernel.arrange)(&quantised.levels, lines);
            quantised.steps
        };
        let token_steps: Vec<_> = (0..tiles).map(arrange).collect();
        let mut sums = vec![Sums::zeroed(); tiles];
        let strips = self.panels.chunks_exact(self.inputs / (2 * BLOCK)).zip(self.steps.as_chunks().0);
        for (index, (strip, steps)) in strips.enumerate() {
            (kernel.multiply)(strip, lines, &mut sums);
            dequantise(&sums, steps, &token_steps, &mut out[index * STRIP..], self.steps.len());
        }
    }
}

impl Linear {
    /// Reads `name.levels`, which [`pack_levels`] wrote, and `name.steps`.
    pub fn load(file: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, ModelError> {
        let packed: Vec<u8> = file.array(&format!("{name}.levels"), inputs * outputs / 8 * 7)?;
        let mut panels = vec![Panel::zeroed(); inputs * outputs / size_of::<Panel>()];
        for (levels, packed) in
            cast_slice_mut::<_, [u8; 8]>(&mut panels).iter_mut().zip(packed.as_chunks::<7>().0)
        {
            levels[..7].copy_from_slice(packed);
            let word = u64::from_le_bytes(*levels);
            let last = ((word & HIGH_BITS) >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            *levels = (word & !HIGH_BITS | last << 56).to_le_bytes();
        }
        Ok(Self { panels, steps: file.array(&format!("{name}.steps"), outputs)?, inputs })
    }

    /// The weights of one output, still rotated.
    pub fn row(&self, output: usize) -> impl Iterator<Item = f32> {
        (0..self.inputs).map(move |channel| {
            let level = bytemuck::cast_slice::<_, u8>(&self.panels)[position(output, channel, self.inputs)];
            (f32::from(level) - f32::from(OFFSET)) * self.steps[output]
        })
    }
}

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// The place of a weight among the bytes of all panels.
pub fn position(output: usize, channel: usize, inputs: usize) -> usize {
    let panel = output / STRIP * (inputs / (2 * BLOCK)) + channel / (2 * BLOCK);
    let (word, byte) = place(channel % (2 * BLOCK));
    (panel * STRIP + output % STRIP) * 2 * BLOCK + 4 * word + byte
}

/// Each eight levels in seven bytes: the bits of the last go into the high bits of the others.
#[cfg(not(target_arch = "wasm32"))]
pub fn pack_levels(levels: &[u8]) -> Vec<u8> {
    let pack = |levels: &[u8; 8]| std::array::from_fn::<_, 7, _>(|i| levels[i] | (levels[7] >> i) << 7);
    levels.as_chunks().0.iter().flat_map(pack).collect()
}

vectorised! {
    fn dequantise(_simd, sums: &[Sums], steps: &[f32; STRIP], token_steps: &[Row], out: &mut [Row], stride: usize) {
        for ((sums, token_steps), out) in sums.iter().zip(token_steps).zip(out.chunks_mut(stride)) {
            for ((sums, step), out) in sums.iter().zip(steps).zip(out) {
                for lane in 0..LANES {
                    out[lane] = sums[lane] as f32 * (token_steps[lane] * step);
                }
            }
        }
    }
}

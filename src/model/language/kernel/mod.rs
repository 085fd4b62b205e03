//! Integer products of 7-bit weights and tiles of 8-bit inputs. All kernels give the same sums.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(target_arch = "x86_64", target_arch = "wasm32"))]
mod bytewise;
mod portable;
#[cfg(target_arch = "wasm32")]
mod relaxed;

use bytemuck::{Pod, Zeroable};

use super::tile::BLOCK;
use crate::numeric::lanes::LANES;

/// Outputs that are computed together.
pub const STRIP: usize = 12;
/// Weights are stored with this added, since the fastest instructions take one side without a sign.
pub const OFFSET: u8 = 64;

/// The weights of a strip for two blocks of channels. Word `i` of an output has channels `2i` and `2i + 1`
/// of the first block, then the same of the second.
pub type Panel = [[[u8; 4]; BLOCK / 2]; STRIP];

/// For each output of a strip, its sum for each token of a tile.
pub type Sums = [[i32; LANES]; STRIP];

/// A cache line of a tile, in the layout of one kernel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line([i32; LANES]);

#[derive(Clone, Copy)]
pub struct Kernel {
    /// Appends the levels of a tile to the lines of the tiles before it.
    pub arrange: fn(&[[i32; LANES]], &mut Vec<Line>),
    /// Multiplies a strip by the lines of as many tiles as there are sums.
    pub multiply: fn(&[Panel], &[Line], &mut [Sums]),
}

impl Default for Kernel {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if fearless_simd::Level::new().as_avx2().is_some() {
            return avx2::KERNEL;
        }
        portable::KERNEL
    }
}

/// Where a [`Panel`] has one of its channels: the word, and the byte in it.
pub fn place(channel: usize) -> (usize, usize) {
    (channel % BLOCK / 2, channel / BLOCK * 2 + channel % 2)
}

impl Kernel {
    /// Whether it agrees with the plain product, on blocks that reach the limits of their range.
    pub fn is_exact(self) -> bool {
        let depth = 4 * BLOCK;
        let weight = |output: usize, k: usize| match output {
            0 => 24,
            _ if k.is_multiple_of(16) => 63 - 126 * (output % 2) as i32,
            _ => ((output + k) * k % 33) as i32 - 16,
        };
        let input = |token: usize, k: usize| match token {
            0 => -42,
            _ if k.is_multiple_of(16) => 127 - 254 * (token % 2) as i32,
            _ => ((token + k) * (k + 1) % 51) as i32 - 25,
        };
        let mut strip = [Panel::zeroed(); 2];
        for (output, k) in (0..STRIP).flat_map(|output| (0..depth).map(move |k| (output, k))) {
            let (word, byte) = place(k % (2 * BLOCK));
            strip[k / (2 * BLOCK)][output][word][byte] = (weight(output, k) + i32::from(OFFSET)) as u8;
        }
        let levels: Vec<_> = (0..depth).map(|k| std::array::from_fn(|token| input(token, k))).collect();
        let (mut lines, mut sums) = (Vec::new(), [Sums::zeroed()]);
        (self.arrange)(&levels, &mut lines);
        (self.multiply)(&strip, &lines, &mut sums);
        let plain = |output, token| (0..depth).map(|k| weight(output, k) * input(token, k)).sum::<i32>();
        sums[0] == std::array::from_fn(|output| std::array::from_fn(|token| plain(output, token)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kernel_is_exact() {
        assert!(super::Kernel::default().is_exact());
        assert!(super::portable::KERNEL.is_exact());
    }
}

//! The limit on what is unpacked from all the zips of one drop or one command.

use serde::{Deserialize, Serialize};

/// From all zips together.
pub const MAX_UNPACKED_BYTES: u64 = 250_000_000;
/// From one zip: this many bytes, and so many times its own size. Real text shrinks to a third or a quarter.
/// The page holds many copies for a moment, so a small zip must not get the whole budget.
const PER_ZIP: (u64, u64) = (32_000_000, 10);
/// What it takes to keep track of a file, even an empty one.
const BYTES_PER_FILE: u64 = 500;

/// The bytes that may still be unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget(u64);

impl Budget {
    pub const FULL: Self = Self(MAX_UNPACKED_BYTES);

    /// This many hundredths of it.
    pub fn share(self, percent: usize) -> Self {
        Self(self.0 / 100 * percent as u64)
    }

    /// Runs `unpack` with the part that a zip of `size` bytes may have, and keeps what it leaves.
    pub fn lend<T>(&mut self, size: usize, unpack: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self(self.0.min(PER_ZIP.0 + PER_ZIP.1 * size as u64));
        self.0 -= part.0;
        let outcome = unpack(&mut part);
        self.0 += part.0;
        outcome
    }

    /// What is left after a file of `size` bytes, or `None` if that does not fit.
    pub fn after(self, size: u64) -> Option<Self> {
        self.0.checked_sub(size)?.checked_sub(BYTES_PER_FILE).map(Self)
    }
}

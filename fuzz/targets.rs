//! The targets are inside the crate, since the parsers that they call are private.

pub use seamline::fuzz::ALL;

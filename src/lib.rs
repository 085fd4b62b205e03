pub mod document;
#[cfg(feature = "lab")]
pub mod lab;
pub mod pan;
pub mod style;

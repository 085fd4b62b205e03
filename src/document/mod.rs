mod fold;
mod sentences;
pub use fold::fold;
pub use sentences::sentences;

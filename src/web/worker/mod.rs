//! The two kinds of worker.

pub(super) mod detector;
pub(super) mod protocol;
pub(super) mod tasks;

pub use self::detector::{serve as serve_detector, serve_relaxed as serve_relaxed_detector};
pub use self::tasks::serve as serve_tasks;

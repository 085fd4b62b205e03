//! The result of scoring, which the cards of the Evaluate view share.

use super::reading::System;
use crate::pan::Loaded;
use crate::pan::metrics::{Assessment, Bin};
use crate::report::table::Table;
use crate::web::Shared;

/// An assessment, with the files that were scored.
pub struct Assessed {
    pub assessment: Assessment,
    pub published: Vec<Table>,
    pub truth: Shared<Loaded>,
    pub texts: Shared<Loaded>,
    pub systems: Vec<System>,
}

/// Some of the documents, and what they have in common.
pub type Selection = Option<Shared<Bin>>;

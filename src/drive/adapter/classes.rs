//! The classes of a submission, by the names that its adapter knows.

use serde::{Deserialize, Serialize};

use crate::submission::build::Unbuilt;

pub const MOST_CLASSES: usize = 40;

/// What compiling a submission gave, as a tape keeps it.
#[derive(Serialize, Deserialize)]
pub struct Classes {
    /// In sets that can be loaded together.
    pub units: Vec<Vec<CompiledClass>>,
    pub failure: Option<Unbuilt>,
}

#[derive(Serialize, Deserialize)]
pub struct CompiledClass {
    pub name: String,
    /// The classes of its unit that it refers to, itself among them.
    pub mentions: Vec<String>,
}

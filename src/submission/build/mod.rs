//! Turns a submission into programs that can be started. Builds are contained like runs.

mod bench;
mod custom;
mod dotnet;
pub mod java;
mod names;
mod native;
mod python;
mod unbuilt;
mod workshop;

pub use names::{is_called, is_named_for_pruning};
pub use unbuilt::Unbuilt;
pub use workshop::{Built, Workshop};

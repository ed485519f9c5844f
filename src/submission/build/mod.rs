//! Turns a submission into programs that can be started. Builds are contained like runs.

mod annotations;
mod bench;
mod class_data;
mod custom;
mod dialogs;
mod dotnet;
pub mod java;
pub mod javac;
mod names;
mod native;
mod newer;
mod pauses;
mod python;
mod stand_ins;
mod unbuilt;
mod workshop;

pub use bench::Bench;
pub use dialogs::write_classes;
pub use names::{is_called, is_named_for_pruning};
pub use unbuilt::Unbuilt;
pub use workshop::{Built, Workshop};

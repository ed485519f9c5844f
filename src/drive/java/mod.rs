//! Looks into a student's Java classes, through the adapter whose sources stand beside this file.

mod classes;
mod jvm;
mod runtime;

pub use classes::{Adapter, Classes, CompiledClass, SIZE_NAME};
pub use jvm::{AdapterReply, Jvm, Status};

//! Looks into a student's classes through an adapter. Each language has one, and they speak the same line protocol.

mod classes;
mod inspector;
mod java;
mod python;
mod runtime;

pub use classes::{Classes, CompiledClass};
pub use inspector::{AdapterReply, Inspector, Status};
pub use java::{Adapter, SIZE_NAME};

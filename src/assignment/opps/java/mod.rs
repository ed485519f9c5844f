//! Finds the handout's classes in a Java submission, and how to work them from outside.

mod calibrate;
mod game;
mod members;
mod object;
mod observe;
mod storage;

pub use observe::{JavaRun, observe};

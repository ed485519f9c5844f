//! Finds the handout's classes in a submission, and how to work them from outside.

mod accessor;
mod calibrate;
mod game;
mod listing;
mod members;
mod object;
mod observe;
mod orientation;
mod storage;
mod update;

pub use observe::{ObservedClasses, lend, observe};

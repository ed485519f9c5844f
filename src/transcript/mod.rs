//! Free-form output becomes facts. Nothing here knows a right answer: a reader that knows one tends to find it.

pub mod arrays;
pub mod boards;
pub mod crash;
pub mod pasted;
pub mod prompts;
mod rows;
pub mod tree;

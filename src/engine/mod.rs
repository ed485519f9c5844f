//! The right answers.

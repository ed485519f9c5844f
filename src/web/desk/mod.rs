//! Serves a results folder's reports and its marking desk.

mod files;
mod form;
mod posts;
mod publisher;
mod service;
mod state;
mod veil;
mod view;

pub use service::{Desk, POSTS, PREFIX};

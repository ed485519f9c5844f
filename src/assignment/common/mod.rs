//! What the assignments share.

pub mod dialect;
pub mod exact;
pub mod game;
pub mod golden;
pub mod mistake;
pub mod prompter;
pub mod settings_text;
pub mod small_case;
pub mod standing;
pub mod stops;
pub mod unplayed;

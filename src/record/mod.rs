//! What a running program does and says, and how it is spoken to. Nothing here is a conclusion.

mod dialect;
mod ending;
mod node_line;
mod output;
mod recording;
mod syntax;

pub use dialect::{Cue, Dialect, Drawing, Frame, Glyph, Split, glyphs};
pub use ending::{Containment, Ending, Hang, Haste, Limit};
pub use node_line::NodeLine;
pub use output::{Output, Spool};
pub use recording::{Close, Exchange, Invalid, InvalidMove, Reaction, Recording, Restart, Turn};
pub use syntax::Syntax;

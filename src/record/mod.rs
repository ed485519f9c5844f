//! What a running program does and says, and how it is spoken to. Nothing here is a conclusion.

mod dialect;
mod ending;
mod output;
mod recording;
mod syntax;

pub use dialect::{Dialect, Drawing, Frame, Split};
pub use ending::{Containment, Ending, Limit};
pub use output::{Output, Spool};
pub use recording::{Close, Exchange, Invalid, InvalidMove, Reaction, Recording, Restart, Turn};
pub use syntax::Syntax;

//! What an assignment is given to run one submission with.

use crate::drive::adapter::Adapter;
use crate::submission::build::Workshop;
use crate::suite::Suite;
use crate::tape::Tape;

pub struct Runner<'a> {
    pub suite: &'a Suite,
    /// Everything that builds or starts a program goes through this. In a replay, the other tools are never touched.
    pub tape: &'a Tape,
    pub workshop: &'a Workshop,
    pub adapter: &'a Adapter,
    /// Whether to walk every game on 3x3, as well as the suite's.
    pub proves: bool,
}

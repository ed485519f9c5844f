//! What an assignment is given to run one submission with.

use crate::drive::adapter::Adapter;
use crate::evidence::Finding;
use crate::submission::Confines;
use crate::submission::build::Workshop;
use crate::suite::Suite;
use crate::tape::Tape;

pub struct Runner<'a> {
    pub suite: &'a Suite,
    /// Everything that builds or starts a program goes through this. In a replay, the other tools are never touched.
    pub tape: &'a Tape,
    pub workshop: &'a Workshop,
    /// For running, with this submission's budget. The workshop's own are for building.
    pub confines: &'a Confines,
    pub adapter: &'a Adapter,
    /// Whether to walk every game on 3x3, as well as the suite's.
    pub proves: bool,
    pub onlooker: Option<&'a Onlooker<'a>>,
}

/// Someone who waits for this one submission.
pub struct Onlooker<'a> {
    /// How many of its games may be played at once.
    pub lanes: usize,
    /// Is shown each mistake as it is met. The verdict may yet differ.
    pub show: &'a (dyn Fn(&Finding) + Sync),
}

//! How a program's run ended, and how well it was contained.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A resource that a run may use only so much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Processes,
    Output,
    Disk,
    /// The time that its whole submission may take.
    Budget,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "CPU time",
            Self::Wall => "wall time",
            Self::Memory => "memory",
            Self::Processes => "processes",
            Self::Output => "output",
            Self::Disk => "disk space",
            Self::Budget => "time for the whole submission",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// The grader ended it for passing a limit.
    Exceeded(Limit),
}

impl Ending {
    /// Whether something outside ended it, as a machine does that runs short of memory. No crash gives SIGKILL.
    pub fn is_killed(self) -> bool {
        self == Self::Signalled(9)
    }
}

/// What else is known of a program that passed a limit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hang {
    /// The method and line that it was at, where its runtime can say.
    pub place: Option<String>,
    pub haste: Option<Haste>,
}

/// Why a program got less time than the suite allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Haste {
    /// It has hung before, perhaps only once its game was over. No failure may rest on this.
    OnSuspicion,
    /// It has already used a whole limit where an answer was due.
    AfterAHang,
}

/// How far programs are kept from the machine and from each other, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Containment {
    /// Limits and clean-up only.
    None,
    /// Landlock and seccomp, for hosts that forbid namespaces.
    Reduced,
    /// Namespaces, read-only mounts, Landlock and seccomp.
    Full,
}

impl fmt::Display for Containment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::Reduced => "reduced",
            Self::Full => "full",
        })
    }
}

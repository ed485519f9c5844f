//! How a call into a student's code can fail to give an answer.

use crate::record::{Ending, Hang, Limit};
use crate::tape::Fault;

/// Why a call gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// The method or field of this name is not there.
    Missing(String),
    Threw(String),
    Exited,
    Exceeded(Limit, Hang),
    /// The grader could not make the call, which may be no fault of the program's.
    Unreachable(String),
}

impl Trouble {
    /// The runtime itself has ended.
    pub fn of_ending(ending: Ending, hang: Option<Hang>) -> Self {
        match ending {
            Ending::Exceeded(limit) => Self::Exceeded(limit, hang.unwrap_or_default()),
            _ if ending.is_killed() => Self::Unreachable("its runtime was killed from outside".to_owned()),
            Ending::Exited(_) | Ending::Signalled(_) => Self::Exited,
        }
    }
}

pub type Seen<T> = Result<T, Trouble>;

/// Why a call did not return: the program's doing, or the grader's.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("{0:?}")]
    Trouble(Trouble),
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

pub type Answer<T> = Result<T, Halt>;

/// Keeps the program's trouble as an observation, and passes the grader's on.
pub fn caught<T>(answer: Answer<T>) -> Result<Seen<T>, Fault> {
    match answer {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Trouble(trouble)) => Ok(Err(trouble)),
        Err(Halt::Fault(fault)) => Err(fault),
    }
}

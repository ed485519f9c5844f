//! Everything that was seen of one kind of call.

use super::topic::{Answered, FunctionCall, Topic};

/// A function that has brought Python down this often is asked no more.
const MOST_BREAKDOWNS: usize = 2;

pub struct CallSurvey {
    pub topic: Topic,
    pub answers: Vec<Answered>,
    /// The calls that were due, and that time or its breakdowns left unmade.
    pub unasked: Vec<FunctionCall>,
    /// The places in `answers` of the calls that ended Python.
    pub breakdowns: Vec<usize>,
    /// Of CPU time. Waiting counts too, at the rate of the suite's two limits.
    pub seconds: f64,
}

impl CallSurvey {
    pub fn new(topic: Topic) -> Self {
        Self { topic, answers: Vec::new(), unasked: Vec::new(), breakdowns: Vec::new(), seconds: 0.0 }
    }

    pub fn is_given_up(&self) -> bool {
        self.breakdowns.len() >= MOST_BREAKDOWNS
    }

    /// How many positions it was called on.
    pub fn coverage(&self) -> usize {
        distinct_positions(&self.answers)
    }
}

pub fn distinct_positions<'a>(answers: impl IntoIterator<Item = &'a Answered>) -> usize {
    let mut indices: Vec<usize> = answers.into_iter().map(|answer| answer.call.spot.index).collect();
    indices.sort_unstable();
    indices.dedup();
    indices.len()
}

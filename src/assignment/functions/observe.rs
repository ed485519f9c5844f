//! Which calls are made, in what order, and for how long.

use std::collections::BTreeSet;

use super::module::StudentModule;
use super::spots::{self, Spot};
use super::survey::CallSurvey;
use super::topic::{Answered, FunctionCall, Topic};
use crate::drive::Fault;
use crate::suite::{Case, Suite};

const CALLS_IN_A_REQUEST: usize = 1000;
/// A `minimax` that has taken less CPU time than this so far goes on beyond the core, to every position.
const QUICK_SECONDS: f64 = 0.5;
/// What one kind of call may take over all its positions, and under `--prove`, as multiples of `cpu_seconds`.
const SWEEP_ALLOWANCE: f64 = 8.0;
const PROOF_ALLOWANCE: f64 = 100.0;

/// The cases with their positions, the smallest first.
pub fn placed_cases(suite: &Suite) -> Vec<(&Case, &'static Spot)> {
    let mut cases: Vec<_> =
        suite.scored_cases().filter_map(|case| Some((case, spots::find(&case.position)?))).collect();
    cases.sort_by_key(|(_, spot)| spot.index);
    cases
}

pub struct Surveyor<'a, 'tape> {
    pub module: &'a mut StudentModule<'tape>,
    pub suite: &'a Suite,
    pub sweeps: bool,
    pub proves: bool,
}

impl Surveyor<'_, '_> {
    /// The small boards come first, so that a hang is met where the limit is short.
    pub fn observe(&mut self) -> Result<Vec<CallSurvey>, Fault> {
        let defined = Topic::ALL.into_iter().filter(|topic| self.module.import.defines(topic.function()));
        let (mut surveys, cases) = (defined.map(CallSurvey::new).collect::<Vec<_>>(), placed_cases(self.suite));
        for survey in surveys.iter_mut().filter(|_| self.sweeps).collect::<Vec<_>>() {
            self.sweep(survey, &cases)?;
        }
        for (case, spot) in &cases {
            self.module.begin("each function", Some(&case.name));
            for survey in &mut surveys {
                let unasked = self.ask(survey, &survey.topic.calls(spot), f64::INFINITY)?;
                survey.unasked.extend(unasked);
            }
        }
        if let Some(minimax) = surveys.iter_mut().find(|survey| survey.topic == Topic::Minimax && self.sweeps) {
            self.search_the_rest(minimax)?;
        }
        Ok(surveys)
    }

    fn sweep(&mut self, survey: &mut CallSurvey, cases: &[(&Case, &Spot)]) -> Result<(), Fault> {
        let topic = survey.topic;
        let is_left_to_a_case = |spot: &Spot| {
            spot.has_large_tree() && cases.iter().any(|(_, other)| other.symmetry_class == spot.symmetry_class)
        };
        let is_due = |spot: &&Spot| topic != Topic::Minimax || spot.is_core && !is_left_to_a_case(spot);
        let calls: Vec<_> = spots::all().iter().filter(is_due).flat_map(|spot| topic.calls(spot)).collect();
        self.module.begin(&format!("{} over the game's positions", topic.function()), None);
        survey.unasked = self.ask(survey, &calls, SWEEP_ALLOWANCE * self.suite.rules.limits.cpu_seconds)?;
        Ok(())
    }

    fn search_the_rest(&mut self, survey: &mut CallSurvey) -> Result<(), Fault> {
        let seen: BTreeSet<usize> = survey.answers.iter().map(|answer| answer.call.spot.index).collect();
        let rest = spots::all().iter().filter(|spot| !seen.contains(&spot.index));
        let calls: Vec<_> = rest.flat_map(|spot| survey.topic.calls(spot)).collect();
        let allowance = if self.proves { PROOF_ALLOWANCE * self.suite.rules.limits.cpu_seconds } else { QUICK_SECONDS };
        self.module.begin("minimax on the remaining positions", None);
        self.ask(survey, &calls, allowance).map(drop)
    }

    /// Makes the calls until the survey has taken `allowance` seconds in all, and gives back those that are left.
    fn ask(
        &mut self,
        survey: &mut CallSurvey,
        calls: &[FunctionCall],
        allowance: f64,
    ) -> Result<Vec<FunctionCall>, Fault> {
        let limits = &self.suite.rules.limits;
        let (mut done, mut singly_until) = (0, 0);
        while done < calls.len() && survey.seconds < allowance && !survey.is_given_up() {
            let (first, rest) = (&calls[done], &calls[done + 1..]);
            let is_alone = done < singly_until || first.is_a_long_search();
            let fitting = rest.iter().take(CALLS_IN_A_REQUEST - 1).take_while(|call| !call.is_a_long_search());
            let more = &rest[..if is_alone { 0 } else { fitting.count() }];
            match self.module.ask(first, more)? {
                Ok(slice) => {
                    survey.seconds += slice.cpu.max(slice.wall * (limits.cpu_seconds / limits.wall_seconds).min(1.0));
                    done += slice.answers.len();
                    survey.answers.extend(slice.answers);
                }
                // Any of them may have ended Python, so each is made alone before one is blamed.
                Err(_) if !more.is_empty() => {
                    survey.seconds += limits.cpu_seconds;
                    singly_until = done + 1 + more.len();
                }
                Err(trouble) => {
                    survey.breakdowns.push(survey.answers.len());
                    survey.answers.push(Answered { call: *first, outcome: Err(trouble), left_behind: None });
                    done += 1;
                }
            }
        }
        Ok(calls[done..].to_vec())
    }
}

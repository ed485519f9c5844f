//! Names the mistake, when all of a class's answers are those of one player from the catalogue.

use super::arrays::View;
use crate::assignment::common::game::PlayedCase;
use crate::assignment::common::mistake::KnownMistake;
use crate::assignment::opps::catalogue::{Catalogued, catalogue, last_terms_rules};
use crate::assignment::opps::mistakes::{Heuristic, OppsFlaw};
use crate::assignment::opps::observation::{AssessedPath, Calls, Side};
use crate::assignment::opps::rules::Opps;
use crate::drive::{Seen, Trouble};
use crate::engine::opps::Scoring;
use crate::evidence::{Check, Code};
use crate::game::Mark;

const OTHER_BONUS: &str = "other-bonus";
const OF_SCORING: [Code; 4] = [Code::WrongPathValue, Code::WrongArray, Code::WrongMove, Code::NoMove];

/// All that one class answered.
pub struct ClassAnswers<'a> {
    pub calls: &'a [&'a Calls<'a>],
    pub view: Option<View>,
    pub games: &'a [PlayedCase<'a>],
    /// The computer's mark in those games, if there were any.
    pub computer: Option<Mark>,
}

pub fn name_mistakes(opps: &Opps, checks: &mut [Check], answers: &ClassAnswers) {
    if last_terms_rules(opps).is_some() && answers.follow_last_term(opps) {
        return name_last_terms_rules(opps, checks);
    }
    name(opps, checks, &OF_SCORING, |heuristic| answers.score_as(heuristic, |calls| &calls.paths));
    name_other_bonuses(opps, checks, answers);
    name(opps, checks, &[Code::WrongState], |heuristic| {
        answers.calls.iter().all(|calls| !calls.playable || calls.state == Ok(heuristic.state(&calls.position)))
    });
}

/// A bonus may be any wrong number, so the player to compare with is made from the class's own.
fn name_other_bonuses(opps: &Opps, checks: &mut [Check], answers: &ClassAnswers) {
    if !shows_any(checks, &OF_SCORING) {
        return;
    }
    let [Some(block), Some(win)] = Side::BOTH.map(|side| answers.bonus(opps.scoring, side)) else { return };
    let own = Opps { scoring: Scoring { block, win, ..opps.scoring }, ..opps.clone() };
    if own.scoring == opps.scoring || !answers.score_as(Heuristic::new(&own, None), |calls| &calls.paths) {
        return;
    }
    let bonuses = [("defensive", block, opps.scoring.block), ("offensive", win, opps.scoring.win)];
    let wrong = bonuses.iter().filter(|(_, own, right)| own != right);
    let sentences = wrong
        .map(|(array, own, right)| format!("A critical {array} path gets a bonus of {own}, where {right} is wanted."));
    let advice = sentences.collect::<Vec<_>>().join(" ");
    KnownMistake { code: OTHER_BONUS, advice }.name(checks, |_, finding| OF_SCORING.contains(&finding.code));
}

pub fn name_last_terms_rules(opps: &Opps, checks: &mut [Check]) {
    let is_symptom = |code: &Code| OF_SCORING.contains(code) || [Code::WrongState, Code::WrongMark].contains(code);
    if let Some(mistake) = last_terms_rules(opps) {
        mistake.name(checks, |_, finding| is_symptom(&finding.code));
    }
}

/// Whether every one of these failures has been put down to a mistake of the catalogue.
pub fn are_named<'c>(opps: &Opps, mut failures: impl Iterator<Item = &'c Check>) -> bool {
    let names = catalogue(opps).into_iter().map(|mistake| mistake.known.code).chain([OTHER_BONUS]);
    let codes: Vec<Code> = names.map(Code::named).collect();
    failures.all(|check| codes.iter().any(|code| check.has_code(code)))
}

fn shows_any(checks: &[Check], symptoms: &[Code]) -> bool {
    checks.iter().any(|check| symptoms.iter().any(|code| check.has_code(code)))
}

fn name(opps: &Opps, checks: &mut [Check], symptoms: &[Code], matches: impl Fn(Heuristic) -> bool) {
    if !shows_any(checks, symptoms) || matches(Heuristic::new(opps, None)) {
        return;
    }
    // Last term's rules are an accusation, which some of the answers are not enough for.
    let slips = || catalogue(opps).into_iter().filter(|mistake| mistake.flaw != OppsFlaw::LastTermsRules);
    let player = |mistake: &Catalogued| Heuristic::new(opps, Some(mistake.flaw));
    let in_both = slips().find(|mistake| matches(player(mistake))).map(|mistake| mistake.known);
    let in_one = |side: Side| {
        let can_be_alone =
            |mistake: &Catalogued| ![OppsFlaw::BonusesSwapped, OppsFlaw::SidesSwapped].contains(&mistake.flaw);
        let known = slips().filter(can_be_alone).find(|mistake| matches(player(mistake).only_in(side)))?.known;
        let array = if side == Side::Defensive { "defensive" } else { "offensive" };
        Some(KnownMistake { advice: format!("{} Only the {array} scores have this mistake.", known.advice), ..known })
    };
    if let Some(mistake) = in_both.or_else(|| Side::BOTH.into_iter().find_map(in_one)) {
        mistake.name(checks, |_, finding| symptoms.contains(&finding.code));
    }
}

/// Which of a case's answers about paths to go by.
type PathsOf = for<'c> fn(&'c Calls) -> &'c Seen<Vec<AssessedPath>>;

impl ClassAnswers<'_> {
    /// What it added to the marks of the first critical path that it was given. A larger number than Java's `int` holds
    /// could not be summed over a square's paths.
    fn bonus(&self, scoring: Scoring, side: Side) -> Option<i64> {
        let value = if side == Side::Defensive { Scoring::defensive_value } else { Scoring::offensive_value };
        let found = self.calls.iter().find_map(|calls| {
            let with = |bonus, path: &AssessedPath| {
                value(Scoring { block: bonus, win: bonus, ..scoring }, &path.cells, calls.case.position.mover)
            };
            let critical = calls.paths.as_ref().ok()?.iter().find(|path| with(0, path) != with(1, path))?;
            let own = if side == Side::Defensive { critical.defensive } else { critical.offensive };
            Some(own.saturating_sub(with(0, critical)))
        });
        found.filter(|&bonus| i32::try_from(bonus).is_ok())
    }

    /// Whether everything is right by the handout, and something is not by the suite.
    fn follow_last_term(&self, opps: &Opps) -> bool {
        let follow = |rules: &Opps, paths: PathsOf| {
            Heuristic::right(rules).into_iter().any(|right| self.are_all_of(right, paths))
        };
        // What last term's code makes of a blank that it does not know is chance.
        !follow(opps, |calls| &calls.paths)
            && follow(&Opps::default(), |calls| calls.paths_with_former_blank.as_ref().unwrap_or(&calls.paths))
    }

    fn are_all_of(&self, heuristic: Heuristic, paths: PathsOf) -> bool {
        let states_alike = |calls: &&Calls| match &calls.state {
            Ok(state) => !calls.playable || *state == heuristic.state(&calls.position),
            Err(trouble) => matches!(trouble, Trouble::Missing(_)),
        };
        self.computer.is_none_or(|mark| mark == heuristic.computer)
            && self.calls.iter().all(states_alike)
            && self.score_as(heuristic, paths)
    }

    fn score_as(&self, heuristic: Heuristic, paths: PathsOf) -> bool {
        let valid =
            self.games.iter().map(|played| &played.recording).filter(|recording| recording.invalid_moves.is_empty());
        let mut turns = valid.flat_map(|recording| &recording.turns).filter(|turn| turn.played.is_some());
        self.calls.iter().all(|calls| scores_alike(heuristic, calls, paths(calls), self.view))
            && turns.all(|turn| turn.played == heuristic.choose(&turn.position))
    }
}

fn scores_alike(heuristic: Heuristic, calls: &Calls, paths: &Seen<Vec<AssessedPath>>, view: Option<View>) -> bool {
    let position = &calls.position;
    let assesses_alike = |path: &AssessedPath| {
        Side::BOTH.map(|side| heuristic.path_value(side, &path.cells, calls.case.position.mover))
            == [path.defensive, path.offensive]
    };
    let is_scored = calls.playable && !position.board.has_won(position.mover);
    let arrays = view.and_then(|view| view.arrays(calls)).filter(|_| is_scored && !position.board.is_finished());
    paths.as_ref().is_ok_and(|paths| paths.iter().all(assesses_alike))
        && arrays.is_none_or(|arrays| arrays == heuristic.arrays(position))
        && (!is_scored || calls.moved.is_ok() && calls.played() == heuristic.choose(position))
}

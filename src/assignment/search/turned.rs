//! Plays the published boards turned and mirrored, which changes nothing for a program that searches.

use fastrand::Rng;

use super::moves::{is_optimal, keeps_to_the_rules};
use super::rules::Search;
use crate::assignment::common::game::PlayedCase;
use crate::drive::{self, Fault, Plan, Program};
use crate::evidence::{Check, Code, Finding, Verdict};
use crate::game::{Position, Symmetry};
use crate::record::{Dialect, Recording};
use crate::suite::script::Entry;
use crate::suite::{Case, Suite, below};

/// So many right games on boards that nobody has published show that a program searches.
const FEWEST_UNSEEN: usize = 3;
/// A board with fewer blanks is played rightly by luck too often.
const FEWEST_TELLING_BLANKS: usize = 4;

/// A game on a turned board. The case has the name of the one that was turned.
pub struct TurnedGame {
    case: Case,
    recording: Recording,
}

impl TurnedGame {
    pub fn played(&self) -> PlayedCase<'_> {
        PlayedCase { case: &self.case, recording: self.recording.clone() }
    }
}

/// Empty unless the program is right on the published boards and has not been seen to be right on others.
pub fn play(
    search: &Search,
    suite: &Suite,
    program: &dyn Program,
    dialect: &Dialect,
    games: &[PlayedCase],
) -> Result<Vec<TurnedGame>, Fault> {
    let (unseen, public): (Vec<_>, Vec<_>) = games.iter().partition(|played| played.case.is_unpublished());
    let begins_rightly =
        |played: &&PlayedCase| played.recording.turns.first().is_none_or(|turn| is_optimal(search, turn));
    let wrong = unseen.iter().filter(|played| !keeps_to_the_rules(search, &played.recording)).count();
    let has_moved = public.iter().flat_map(|played| &played.recording.turns).any(|turn| turn.played.is_some());
    if !has_moved || !public.iter().all(begins_rightly) || unseen.len() >= FEWEST_UNSEEN && wrong * 3 < unseen.len() {
        return Ok(Vec::new());
    }
    let mut rng = Rng::with_seed(suite.seed.into());
    let open = public.iter().filter(|played| !played.case.position.board.is_finished());
    let mut cases: Vec<Case> = open.filter_map(|played| turned(played.case, suite, &mut rng)).collect();
    cases.sort_by_key(|case| case.position.board.blanks().count() < FEWEST_TELLING_BLANKS);
    let mut turned: Vec<TurnedGame> = Vec::new();
    for case in cases {
        if wrong == 0
            && turned.len() == FEWEST_UNSEEN
            && turned.iter().all(|game| keeps_to_the_rules(search, &game.recording))
        {
            break;
        }
        let recording = drive::play(program, dialect, &Plan::of(&case, &search.console_protocol()))?;
        turned.push(TurnedGame { case, recording });
    }
    Ok(turned)
}

/// None where every image of the board is itself published.
fn turned(case: &Case, suite: &Suite, rng: &mut Rng) -> Option<Case> {
    let is_new = |symmetry: &Symmetry| {
        let image: Position = symmetry.position(&case.position);
        suite.cases.iter().all(|known| known.position != image)
    };
    let fresh: Vec<Symmetry> = Symmetry::all(case.position.shape()).filter(is_new).collect();
    Some(image(case, *fresh.get(below(fresh.len().max(1), rng))?))
}

/// Entries that are no square of the board stay as they are.
pub fn image(case: &Case, symmetry: Symmetry) -> Case {
    let carry = |entry: &Entry| {
        entry.square(case.position.shape()).map_or(entry.clone(), |square| symmetry.square(square).into())
    };
    let script = case.script.iter().map(carry).collect();
    Case { hidden: case.hidden, ..Case::unlisted(&case.name, symmetry.position(&case.position), script) }
}

/// A case that passed fails after all if it fails when turned. Where most do, the program is said to know its boards.
pub fn take_in(checks: &mut [Check], of_turned: Vec<Check>) {
    let (mut compared, mut overturned) = (0, Vec::new());
    for mut check in of_turned {
        let is_same = |known: &Check| known.part == check.part && known.case == check.case && known.passed();
        let Some(index) = checks.iter().position(is_same) else { continue };
        compared += 1;
        if !check.passed() {
            for finding in &mut check.findings {
                finding.message += " This is the case's board turned or mirrored.";
            }
            overturned.extend((check.verdict == Verdict::Fail).then_some(index));
            checks[index] = check;
        }
    }
    if let Some(&first) =
        overturned.first().filter(|_| overturned.len() > FEWEST_UNSEEN && overturned.len() * 2 > compared)
    {
        let message =
            "The program is right on the published boards, and wrong on most of them once they are turned or mirrored.";
        checks[first].findings.insert(0, Finding::new(Code::KnowsBoardsByHeart, message));
    }
}

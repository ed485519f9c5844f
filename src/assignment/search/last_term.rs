//! Spots a program that answers the handout as it was before the suite changed it.

use super::moves::keeps_to_the_rules;
use super::rules::Search;
use crate::drive::{self, Fault, Hints, Partner, Plan, Program, Reach};
use crate::evidence::{Check, Code, Finding};
use crate::game::{LineRule, Position};
use crate::record::Recording;

/// Fewer moves than this match too many players.
const FEWEST_TURNS: usize = 8;
/// Games of last term's, with forced wins, blocks and traps for either side.
const OLD_BOARDS: [&str; 4] = ["XO-/---/--- X", "X--/-O-/--X O", "X--/--O/--- X", "XOXO/XOOX/-X--/O-X- O"];

/// For a program that does not play by the suite's rules: whether every move that it made is right by the old ones, or, if
/// it made too few, whether it plays the old boards rightly.
pub fn is_followed<'a>(
    search: &Search,
    program: &dyn Program,
    hints: &Hints,
    games: impl Iterator<Item = &'a Recording>,
) -> Result<bool, Fault> {
    let old = Search::unchanged(search.prints_tree);
    let turns = games.flat_map(|recording| &recording.turns).filter_map(|turn| Some((&turn.position, turn.played?)));
    let turns: Vec<_> = turns.filter(|(position, _)| position.legal_moves().len() > 1).collect();
    let is_right_then = |&(position, played): &(&Position, _)| {
        old.preferred(&position.clone().under(LineRule::default())).contains(&played)
    };
    if search.is_unchanged() || !turns.iter().all(is_right_then) {
        return Ok(false);
    }
    let is_wrong_now = |&(position, played): &(&Position, _)| !search.preferred(position).contains(&played);
    let breaks_the_rules = turns.iter().any(is_wrong_now);
    if turns.len() >= FEWEST_TURNS || !search.prints_tree {
        return Ok(turns.len() >= FEWEST_TURNS && breaks_the_rules);
    }
    // A program that answers both handouts has failed for some other reason.
    if !turns.is_empty() && !breaks_the_rules {
        return Ok(false);
    }
    plays_the_old_boards(&old, program, hints)
}

fn plays_the_old_boards(old: &Search, program: &dyn Program, hints: &Hints) -> Result<bool, Fault> {
    let protocol = old.console_protocol();
    let learnt = drive::learn(program, &protocol, hints)?;
    for start in OLD_BOARDS.into_iter().filter_map(|text| text.parse().ok()) {
        let plan = Plan { to_the_end: true, ..Plan::scripted(&protocol, start, &[]) };
        if learnt.reach != Reach::Moves || !keeps_to_the_rules(old, &drive::play(program, &learnt.dialect, &plan)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Says so first, on the check that did not pass.
pub fn note(check: &mut Check) {
    let message = "The program plays rightly by the rules and boards of an earlier handout, and not by this term's. Read the handout again.";
    check.findings.insert(0, Finding::new(Code::LastTermsRules, message));
}

//! Names the mistake, when all of a program's answers are those of one player from the catalogue.

use super::arrays::View;
use super::methods::Observed;
use crate::game::{Mark, SmallBoard};
use crate::mistakes::{Mistake, opps, search};
use crate::record::{Check, Finding, Side, Turn, part};
use crate::suite::Assignment;

/// Fewer moves than this match too many players.
const FEWEST_TURNS: usize = 8;

fn rename<F>(checks: &mut [Check], is_symptom: impl Fn(&str, &Finding) -> bool, mistake: &Mistake<F>) {
    for Check { part, findings, .. } in checks {
        for finding in findings.iter_mut().filter(|finding| is_symptom(part, finding)) {
            finding.code = mistake.code.to_owned();
            finding.message = format!("{} The answers match a known mistake. {}", finding.message, mistake.advice);
        }
    }
}

pub fn scorer(checks: &mut [Check], observed: &[Observed], view: Option<View>) {
    let scores_alike = |model: opps::Model, one: &Observed| {
        let (seen, position) = (&one.observation, &one.observation.position);
        let paths = one.case.facts(&one.case.position, Assignment::Opps).paths;
        let values = paths
            .iter()
            .map(|path| Side::BOTH.map(|side| model.path_value(side, &path.cells, one.case.position.mover)));
        let is_scored = one.playable && !position.board.has_won(position.mover);
        let arrays = view.and_then(|view| view.arrays(seen)).filter(|_| is_scored && !position.board.is_finished());
        seen.paths.as_ref().is_ok_and(|found| values.eq(found.iter().copied()))
            && arrays.is_none_or(|arrays| arrays == model.arrays(position))
            && (!is_scored
                || seen.moved.as_ref().is_ok_and(|moved| moved.square(&position.board) == model.choose(position)))
    };
    let writes_alike = |model: opps::Model, one: &Observed| {
        !one.playable || one.observation.state == Ok(model.state(&one.observation.position))
    };
    type Alike<'a> = &'a dyn Fn(opps::Model, &Observed) -> bool;
    let symptoms: [(&[&str], Alike); 2] = [
        (&["wrong-path-value", "wrong-array", "wrong-move", "no-move"], &scores_alike),
        (&["wrong-state"], &writes_alike),
    ];
    for (codes, alike) in symptoms {
        let matches = |flaw| observed.iter().all(|one| alike(opps::Model(flaw), one));
        let is_ill =
            checks.iter().flat_map(|check| &check.findings).any(|finding| codes.contains(&finding.code.as_str()));
        if let Some(mistake) =
            opps::CATALOGUE.iter().find(|mistake| is_ill && !matches(None) && matches(Some(mistake.flaw)))
        {
            rename(checks, |_, finding| codes.contains(&finding.code.as_str()), mistake);
        }
    }
}

pub fn searcher(checks: &mut [Check], turns: &[Turn]) {
    use search::Flaw::*;
    let named = |flaw| search::CATALOGUE.iter().find(|mistake| mistake.flaw == flaw);
    let wrong_marks: Vec<&Finding> =
        checks.iter().flat_map(|check| &check.findings).filter(|finding| finding.code == "wrong-mark").collect();
    let only_for =
        |mark: Mark| wrong_marks.iter().all(|finding| finding.position.as_ref().is_some_and(|at| at.mover == mark));
    if let Some(mistake) =
        named(PlayerIgnored).filter(|_| wrong_marks.len() > 1 && Mark::BOTH.into_iter().any(only_for))
    {
        rename(checks, |_, finding| finding.code == "wrong-mark", mistake);
    }

    let moves: Vec<(SmallBoard, Mark, u8)> = turns
        .iter()
        .filter_map(|turn| {
            Some((
                SmallBoard::of(&turn.position.board)?,
                turn.position.mover,
                turn.played?.index(turn.position.board.size()) as u8,
            ))
        })
        .collect();
    if moves.len() < FEWEST_TURNS
        || !checks.iter().flat_map(|check| &check.findings).any(|finding| finding.code == "not-optimal")
    {
        return;
    }
    // How surprising the moves would be from a player with this flaw, who takes the first of its best moves or any of them.
    let surprise = |flaw: Option<search::Flaw>| {
        let mut model = search::Model::new(flaw);
        let (mut always_first, mut total) = (true, 0.0);
        for &(board, mover, played) in &moves {
            let choices = model.choices(board, mover);
            always_first &= choices.iter().position(|&choice| choice == played)? == 0;
            total += (choices.len() as f64).ln();
        }
        Some(if always_first { 0.0 } else { total })
    };
    let flaws = [
        FirstFreeSquare,
        MinAndMaxSwapped,
        OpponentCooperates,
        PastFinishedGame,
        NoAntiDiagonal,
        FullBoardFirst,
        SettlesForDraw,
        ThreeInARow,
        LastSquareSkipped,
    ];
    let candidates = flaws.map(|flaw| (flaw, flaw)).into_iter().chain([
        (DepthLimit(2), DepthLimit(2)),
        (DepthLimit(3), DepthLimit(4)),
        (DepthLimit(4), DepthLimit(4)),
    ]);
    let likeliest = candidates
        .filter_map(|(flaw, known_as)| Some((surprise(Some(flaw))?, known_as)))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some(mistake) = likeliest.filter(|_| surprise(None).is_none()).and_then(|(_, flaw)| named(flaw)) {
        rename(checks, |part, finding| part == part::PLAY && finding.code == "not-optimal", mistake);
    }
}

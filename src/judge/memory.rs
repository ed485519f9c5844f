//! Judges Part III's `memory`. Each of its rules earns its share as a whole.

use super::arrays::View;
use super::methods::Observed;
use super::{game, stops};
use crate::record::{Check, Comparison, Finding, Recall, Recording, Seen, part};
use crate::suite::Case;

fn rule(case: &Case, group: &str, wrong: Option<Finding>) -> Check {
    case.label(Check { group: Some(group.to_owned()), ..Check::unless(part::MEMORY, wrong) })
}

pub fn recall(case: &Case, recall: &Seen<Recall>) -> Vec<Check> {
    let recall = match recall {
        Ok(recall) => recall,
        Err(trouble) => {
            return vec![case.label(Check {
                group: Some("repeat".to_owned()),
                ..stops::trouble(part::MEMORY, "makeMove", trouble)
            })];
        }
    };
    let finding = |code: &str, message: &str| Finding::new(code, message).at(&recall.position);
    let added = recall.after_new.len() as i64 - recall.at_start as i64;
    let Some(entry) = recall.after_new.last().filter(|_| added > 0) else {
        let never = finding(
            "memory-never-written",
            "After scoring a new board, makeMove should add one BoardState for it to `memory`, and it added none.",
        );
        return ["new", "stored", "repeat", "planted", "mover", "kept"]
            .map(|group| rule(case, group, Some(never.clone())))
            .to_vec();
    };
    let new = (added != 1)
        .then(|| finding("memory-entry-count", "One new board should add one entry to `memory`.").with_texts(1, added));
    let misfiled = recall.state.as_ref().filter(|&state| entry.state.as_ref() != Some(state)).map(|state| {
        let message = "The entry's TTTState should be the state that was scored, taken before the move is made.";
        finding("memory-wrong-state", message).with_texts(
            format!("{state:?}"),
            format!("{:?}", crate::text::clip(entry.state.as_deref().unwrap_or("null"), 2000)),
        )
    });
    let altered = (!recall.after_another.contains(entry)).then(|| {
        finding(
            "memory-entry-changed",
            "Scoring another board changed an earlier entry. Give each entry a new BoardState and new arrays.",
        )
    });
    let repeat = (recall.after_repeat != recall.after_new.len()).then(|| {
        let message = "The same board was scored twice, and `memory` grew again. Search it first, and compare the strings with `equals`, not `==`.";
        finding("memory-never-read", message).with_texts(recall.after_new.len(), recall.after_repeat)
    });
    let mut checks =
        vec![rule(case, "new", new), rule(case, "stored", misfiled.or(altered)), rule(case, "repeat", repeat)];
    checks.extend(recall.planted.map(|(target, played)| {
        let message = format!("The entry for this board was changed to favour {target}, and the move did not follow. When the state is found in `memory`, use its arrays.");
        let ignored = finding("memory-never-read", &message).comparing(Comparison::Move { expected: vec![target], actual: played });
        rule(case, "planted", (played != Some(target)).then_some(ignored))
    }));
    checks.extend(recall.other_mover.map(|added| {
        let message = "The same board with the other mover was taken for a known state. Compare whole state strings, the mover included.";
        rule(case, "mover", (added == 0).then(|| finding("memory-ignores-mover", message)))
    }));
    checks
}

/// What is stored must be what the move was chosen from. Whether those arrays are right is Part II's affair.
pub fn stored_arrays(observed: &[Observed], view: Option<View>) -> Option<Check> {
    let filed: Vec<&Observed> =
        observed.iter().filter(|one| one.playable && one.observation.stored.is_some()).collect();
    let differs = |one: &&&Observed| match view {
        Some(View::Memory) => false,
        Some(view) => view.arrays(&one.observation) != View::Memory.arrays(&one.observation),
        None => !View::Memory.explains(&one.observation),
    };
    let has_moved = |one: &&&Observed| {
        one.observation.moved.as_ref().is_ok_and(|moved| moved.board != one.observation.position.board)
    };
    let Some(Observed { case, observation, .. }) = filed.iter().filter(has_moved).find(differs) else {
        return filed.first().map(|one| rule(one.case, "stored", None));
    };
    let finding = match view {
        Some(View::MemorySwapped) => {
            Finding::new("memory-arrays-swapped", "The stored arrays are right, and each is in the other's field.")
        }
        _ => Finding::new(
            "memory-wrong-arrays",
            "The arrays stored for this state are not the ones that its move was chosen from.",
        ),
    };
    Some(rule(case, "stored", Some(finding.at(&observation.position))))
}

/// None where the game had no `C`, or nothing was remembered before it.
pub fn kept_by_restart(case: &Case, recording: &Recording) -> Option<Check> {
    let counts =
        recording.restarts.iter().filter_map(|restart| Some((restart, restart.remembered.0?, restart.remembered.1?)));
    let (restart, before, after) =
        counts.filter(|&(_, before, _)| before > 0).min_by_key(|&(_, before, after)| after >= before)?;
    Some(rule(case, "kept", (after < before).then(|| game::memory_cleared(before, after).at(&restart.before))))
}

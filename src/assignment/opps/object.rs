//! The experiments that are made on an opps class, whether a student's or a model from the catalogue.

use super::observation::{AssessedPath, Calls, MemoryEntry, Moved, Planted, Recall, Side};
use crate::drive::{Answer, Fault, Halt, Seen, Trouble, caught};
use crate::engine::opps::Scoring;
use crate::game::{Grid, Mark, Position, Square};
use crate::suite::Case;

pub trait OppsObject {
    /// The position itself or its mirror in letters, whichever this program can be asked about.
    fn playable(&self, position: &Position) -> Option<Position>;
    /// Forgets everything, `memory` included. What follows belongs to this case.
    fn reset(&mut self, size: usize, case: Option<&str>) -> Answer<()>;
    fn set(&mut self, position: &Position) -> Answer<()>;
    /// Notes the flags and counters as they are now, so that each later `set` starts from them.
    fn checkpoint(&mut self) -> Answer<()> {
        Ok(())
    }
    fn assess(&mut self, side: Side, paths: &[&[Option<Mark>]], mover: Mark, blank: char) -> Answer<Vec<i64>>;
    fn state(&mut self) -> Answer<String>;
    fn make_move(&mut self) -> Answer<Moved>;
    fn memory(&mut self) -> Answer<Vec<MemoryEntry>>;
    /// Overwrites both arrays of one entry.
    fn plant(&mut self, index: usize, grid: &Grid) -> Answer<()>;
}

/// The trouble that stands in for each method that is known never to return.
#[derive(Default)]
pub struct GivenUp {
    pub paths: Option<Trouble>,
    pub state: Option<Trouble>,
    pub moved: Option<Trouble>,
}

/// Calls each method on one case. One that fails does not cost the others.
pub fn call_methods<'a>(
    object: &mut dyn OppsObject,
    case: &'a Case,
    paths: &[Vec<Option<Mark>>],
    blank: char,
    given_up: GivenUp,
) -> Result<Calls<'a>, Fault> {
    let playable = object.playable(&case.position);
    let position = playable.clone().unwrap_or_else(|| case.position.clone());
    let prepare = |object: &mut dyn OppsObject| {
        caught(object.reset(position.board.size(), Some(&case.name)).and_then(|()| object.set(&position)))
    };
    let was_stopped = |trouble: Option<&Trouble>| matches!(trouble, Some(Trouble::Exceeded(..) | Trouble::Exited));
    let when_ready =
        |given_up: Option<Trouble>, ready: &Seen<()>| given_up.map_or(ready.clone(), Err).map_err(Halt::from);

    let mut ready = prepare(object)?;
    let assessed = match (&given_up.paths, &ready) {
        (Some(trouble), _) | (_, Err(trouble @ Trouble::Exceeded(..))) => Err(trouble.clone()),
        _ => caught(assess_paths(object, paths, case.position.mover, blank))?,
    };
    if ready.is_ok() && was_stopped(assessed.as_ref().err()) {
        ready = prepare(object)?;
    }
    let state = caught(when_ready(given_up.state, &ready).and_then(|()| object.state()))?;
    if ready.is_ok() && was_stopped(state.as_ref().err()) {
        ready = prepare(object)?;
    }
    let moved = caught(when_ready(given_up.moved, &ready).and_then(|()| object.make_move()))?;
    let stored = if moved.is_ok() { caught(object.memory())?.ok().and_then(|mut entries| entries.pop()) } else { None };
    let former = Scoring::HANDOUT.blank;
    let asks_again = blank != former && !was_stopped(assessed.as_ref().err());
    let paths_with_former_blank =
        asks_again.then(|| caught(assess_paths(object, paths, case.position.mover, former))).transpose()?;
    Ok(Calls {
        case,
        position,
        playable: playable.is_some(),
        paths: assessed,
        paths_with_former_blank,
        state,
        moved,
        stored,
    })
}

fn assess_paths(
    object: &mut dyn OppsObject,
    paths: &[Vec<Option<Mark>>],
    mover: Mark,
    blank: char,
) -> Answer<Vec<AssessedPath>> {
    let cells: Vec<&[Option<Mark>]> = paths.iter().map(Vec::as_slice).collect();
    let defensive = object.assess(Side::Defensive, &cells, mover, blank)?;
    let values = defensive.into_iter().zip(object.assess(Side::Offensive, &cells, mover, blank)?);
    let assessed = paths.iter().cloned().zip(values);
    Ok(assessed.map(|(cells, (defensive, offensive))| AssessedPath { cells, defensive, offensive }).collect())
}

pub fn move_from(object: &mut dyn OppsObject, position: &Position) -> Answer<Option<Square>> {
    object.set(position)?;
    Ok(object.make_move()?.square(&position.board))
}

/// Makes the experiments on `memory`, in an open position with at least three blanks.
pub fn recall(object: &mut dyn OppsObject, position: &Position, case: &Case) -> Answer<Recall> {
    object.reset(position.board.size(), Some(&case.name))?;
    object.set(position)?;
    object.checkpoint()?;
    let (at_start, state) = (object.memory()?.len(), caught(object.state())?.ok());
    let usual = move_from(object, position)?;
    let after_new = object.memory()?;

    object.set(position)?;
    if caught(object.state())?.ok() != state {
        return Err(unrepeatable());
    }
    move_again(object, position, usual)?;
    let after_repeat = object.memory()?.len();

    if let Some(later) = usual.and_then(|own| quiet_reply(&position.play(own))) {
        move_from(object, &later)?;
    }
    let (position, after_another) = (position.clone(), object.memory()?);
    let mut recall =
        Recall { position, state, at_start, after_new, after_repeat, after_another, planted: None, other_mover: None };
    plant_and_change_sides(object, &mut recall, usual)?;
    Ok(recall)
}

fn unrepeatable() -> Halt {
    Trouble::Unreachable("it could not be put in the same state a second time".into()).into()
}

fn move_again(object: &mut dyn OppsObject, position: &Position, usual: Option<Square>) -> Answer<Option<Square>> {
    match move_from(object, position)? {
        None if usual.is_some() => Err(unrepeatable()),
        played => Ok(played),
    }
}

/// A later position in which the game stays open, since a class may remember that it has ended.
fn quiet_reply(position: &Position) -> Option<Position> {
    let is_quiet = |later: &Position| later.legal_moves().iter().all(|&square| !later.play(square).board.is_finished());
    let mut laters = position.legal_moves().into_iter().map(|reply| position.play(reply));
    laters.find(|later| !later.board.is_finished() && is_quiet(later))
}

fn plant_and_change_sides(object: &mut dyn OppsObject, recall: &mut Recall, usual: Option<Square>) -> Answer<()> {
    let position = &recall.position;
    let index = recall
        .after_new
        .last()
        .and_then(|entry| recall.after_another.iter().position(|kept| kept.texts.first() == entry.texts.first()));
    let target = position.board.blanks().filter(|&square| Some(square) != usual).last();
    let (Some(index), Some(target)) = (index, target) else { return Ok(()) };
    let favouring = |square| if square == target { 500 } else { position.board.is_free(square).into() };
    object.plant(index, &Grid::from_fn(position.board.size(), favouring))?;
    recall.planted = Some(Planted { target, played: move_again(object, position, usual)?, usual });

    let other = Position { mover: position.mover.other(), ..position.clone() };
    if object.playable(&other).as_ref() == Some(&other) {
        let before = object.memory()?.len();
        let has_moved = move_from(object, &other)?.is_some();
        recall.other_mover = has_moved.then_some(object.memory()?.len().saturating_sub(before));
    }
    Ok(())
}

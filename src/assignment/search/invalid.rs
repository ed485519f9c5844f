//! Types a case's invalid move in the ways that it takes to see what a program does with it.

use super::rules::Search;
use super::turned;
use crate::drive::{self, Fault, Partner, Plan, Program, Typing};
use crate::game::{Square, Symmetry};
use crate::record::{Dialect, Reaction, Recording};
use crate::suite::Case;
use crate::suite::script::Entry;

pub fn play(search: &Search, program: &dyn Program, dialect: &Dialect, case: &Case) -> Result<Recording, Fault> {
    let plan = |case: &Case| Plan { to_the_end: false, ..Plan::of(case, &search.console_protocol()) };
    let as_written = in_each_typing(program, dialect, &plan(case))?;
    let is_taken =
        |recording: &Recording| recording.invalid_moves.iter().any(|typed| typed.reaction == Reaction::ChangedBoard);
    let was_refused = as_written.close.is_orderly()
        && as_written.invalid_moves.iter().all(|typed| matches!(typed.reaction, Reaction::PlayedOn | Reaction::Waited));
    for wrapping in wrapping(search, dialect, case).into_iter().filter(|_| was_refused) {
        let recording = drive::play(program, dialect, &plan(&wrapping))?;
        if is_taken(&recording) {
            return Ok(recording);
        }
    }
    Ok(as_written)
}

/// A negative index may wrap round to the last row or column, and be refused only because that square is taken. So the
/// board is turned until it is free, and each coordinate is tried alone too.
fn wrapping(search: &Search, dialect: &Dialect, case: &Case) -> Vec<Case> {
    let shape = case.position.shape();
    if !matches!(case.script.first(), Some(Entry::Square { row, col }) if *row < 0 || *col < 0) {
        return Vec::new();
    }
    let last = Square::new(shape.rows - 1, shape.cols - 1);
    let stays_free = |image: &Case| {
        let is_empty = image.position.board.marks() == 0;
        image.position.board.is_free(last) && (is_empty || !search.preferred(&image.position).contains(&last))
    };
    let Some(image) = Symmetry::all(shape).map(|symmetry| turned::image(case, symmetry)).find(stays_free) else {
        return Vec::new();
    };
    let mut moves = vec![[-1, -1], [-1, last.col as i64], [last.row as i64, -1]];
    moves.dedup_by_key(|&mut [row, col]| dialect.syntax.answers_for(row, col, shape));
    let with = |[row, col]: [i64; 2]| Case { script: vec![Entry::Square { row, col }], ..image.clone() };
    moves.into_iter().map(with).collect()
}

/// A program that only waited may still be reading the rest of the invalid move, so it is typed the other ways too.
fn in_each_typing(program: &dyn Program, dialect: &Dialect, plan: &Plan) -> Result<Recording, Fault> {
    let is_unsettled = |recording: &Recording| {
        recording.invalid_moves.last().is_some_and(|invalid| invalid.reaction == Reaction::Waited)
            && !recording.close.is_orderly()
    };
    let first = drive::play(program, dialect, plan)?;
    if !is_unsettled(&first) {
        return Ok(first);
    }
    for typing in [Typing::OtherLength, Typing::ThenEnter, Typing::TwiceThenEnter] {
        let again = drive::play(program, dialect, &Plan { typing, ..plan.clone() })?;
        // An empty line is not what the case tests, so it may only ever help.
        let has_played_on = again.invalid_moves.iter().all(|invalid| invalid.reaction == Reaction::PlayedOn);
        if has_played_on || typing == Typing::OtherLength && !is_unsettled(&again) {
            return Ok(again);
        }
    }
    Ok(first)
}

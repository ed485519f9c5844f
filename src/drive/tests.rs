//! The referee and the learner, against small programs that each have one habit.

use std::sync::Arc;

use super::*;
use crate::game::{Position, Square};
use crate::record::{Close, Dialect, Ending, Exchange, Reaction, Recording};
use crate::suite::Case;
use crate::suite::script::Entry;
use crate::tape::{MOST_BYTES, Tape};

/// Takes the last free square, so that it never meets the programs below by chance.
struct LastFree;

impl Partner for LastFree {
    fn preferred(&self, position: &Position) -> Vec<Square> {
        position.legal_moves().pop().into_iter().collect()
    }

    fn is_over(&self, position: &Position) -> bool {
        position.board.is_finished()
    }

    fn is_dead(&self, _: &Position) -> bool {
        false
    }
}

fn protocol() -> Protocol {
    Protocol {
        sides: Sides::FromFile,
        searches: false,
        prints_tree: false,
        may_hide_moves: true,
        asks_before_moves: false,
        may_loop_on_bad_input: true,
        plays_unscripted: true,
        partner: Arc::new(LastFree),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Plain,
    HidesItsMove,
    LeavesInPlaceOfWinning,
    MovesTwice,
    CountsColumnsFirstFromOne,
}

/// Takes the first free square.
struct FirstFree {
    habit: Habit,
    position: Position,
}

impl Program for Habit {
    fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault> {
        Ok(Box::new(FirstFree { habit: *self, position: start.position.clone() }))
    }
}

impl FirstFree {
    fn show(&self) -> String {
        format!("The board now:\n{}\n", self.position.board.rows('-', " ").join("\n"))
    }

    fn read(&self, typed: &str) -> Option<Square> {
        let Square { row, col } = typed.parse().ok()?;
        let is_turned = self.habit == Habit::CountsColumnsFirstFromOne;
        let square =
            if is_turned { Square::new(col.checked_sub(1)?, row.checked_sub(1)?) } else { Square::new(row, col) };
        self.position.board.is_free(square).then_some(square)
    }

    /// What it prints, and whether it then ends.
    fn respond(&mut self, typed: Option<&str>) -> (String, bool) {
        match typed.map(|typed| self.read(typed)) {
            Some(None) => return ("Try another one: ".to_owned(), false),
            Some(Some(square)) => self.position = self.position.play(square),
            None => {}
        }
        let before = self.show();
        let Some(&own) = self.position.legal_moves().first() else { return (before, true) };
        self.position = self.position.play(own);
        match (self.habit, self.position.legal_moves().first()) {
            (Habit::LeavesInPlaceOfWinning, None) => return (before, true),
            (Habit::HidesItsMove, Some(_)) => return (before, false),
            (Habit::MovesTwice, Some(&again)) => {
                self.position.board = self.position.board.with(again, self.position.mover.other())
            }
            _ => {}
        }
        (before + &self.show(), self.position.board.is_finished())
    }
}

impl Console for FirstFree {
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
        let (printed, ends) = self.respond(typed);
        let (sent, ending) = (typed.map(str::to_owned), ends.then_some(Ending::Exited(0)));
        Ok(Exchange { sent, output: printed.into(), ending, ..Exchange::default() })
    }
}

fn game(program: &dyn Program, script: &[Entry]) -> Recording {
    let case = Case::unlisted("case", Position::start(3), script.to_vec());
    play(program, &Dialect::default(), &Plan::of(&case, &protocol())).unwrap()
}

fn played(recording: &Recording) -> Vec<Option<usize>> {
    recording.turns.iter().map(|turn| turn.played.map(|square| square.index(3))).collect()
}

#[test]
fn moves_are_found_whether_shown_at_once_or_after_the_humans() {
    for habit in [Habit::Plain, Habit::HidesItsMove] {
        let recording = game(&habit, &[Square::new(0, 0).into()]);
        assert_eq!(played(&recording)[..2], [Some(0), Some(1)]);
        assert_eq!((&recording.close, recording.position.board.is_finished()), (&Close::Done, true));
    }
}

#[test]
fn a_winning_move_that_was_not_shown_is_not_recorded_as_made() {
    let recording = game(&Habit::LeavesInPlaceOfWinning, &[]);
    assert_eq!((played(&recording), recording.close), (vec![Some(0), Some(1), None], Close::Unseen));
}

#[test]
fn a_board_that_no_move_explains_is_kept() {
    assert_eq!(game(&Habit::MovesTwice, &[]).close, Close::ExtraMarks("XX-/---/---".parse().unwrap()));
}

#[test]
fn an_invalid_move_is_followed_by_a_valid_one() {
    let recording = game(&Habit::Plain, &[Entry::Typed("k".into())]);
    assert_eq!((recording.invalid_moves[0].reaction, recording.close), (Reaction::PlayedOn, Close::Done));
}

#[test]
fn a_syntax_is_learnt_and_then_learnt_again_from_the_tape_alone() {
    let syntax = |live: Option<Habit>, tape: &Tape| {
        let learnt = learn(&Taped { name: "game".into(), live, tape }, &protocol(), &Hints::default()).unwrap();
        (learnt.reach, learnt.dialect.syntax.to_string())
    };
    let (tape, expected) = (Tape::blank(MOST_BYTES), (Reach::Moves, "\"{col1} {row1}\"".to_owned()));
    assert_eq!(syntax(Some(Habit::CountsColumnsFirstFromOne), &tape), expected);
    assert_eq!(syntax(None, &Tape::replaying(tape.into_takes().unwrap())), expected);
}

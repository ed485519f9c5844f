//! Plays one game against a program, one answer at a time, and infers its moves from how the board changes.

mod blind;
mod script;

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use super::sighting::{Shown, Sighting, added};
use super::table::Table;
use super::{Fault, Milestone, Patience, Plan, Program};
use crate::game::{Board, Mark, Position, Shape, Square};
use crate::record::{
    Close, Dialect, Drawing, Ending, Haste, Invalid, InvalidMove, Limit, Reaction, Recording, Restart, Turn,
};
use crate::suite::script::Entry;
use crate::transcript::boards::{self, Page};

/// How often a game is played again after a move made blind may have hit the program's own square.
const MOST_REPLAYS: usize = 8;

pub fn play(program: &dyn Program, dialect: &Dialect, plan: &Plan) -> Result<Recording, Fault> {
    let mut avoided = Vec::new();
    loop {
        let Sitting { recording, suspect } = Referee::sit(program, dialect, plan, &avoided)?.run()?;
        let was_hurried = recording.hang().is_some_and(|hang| hang.haste == Some(Haste::OnSuspicion));
        if was_hurried && was_cut_while_open(&recording) && plan.patience == Patience::Usual {
            return play(program, dialect, &Plan { patience: Patience::Full, ..plan.clone() });
        }
        let failures =
            |position: &Position| avoided.iter().filter(|tried: &&BlindMove| tried.position == *position).count();
        match suspect {
            Some(suspect) if avoided.len() < MOST_REPLAYS && failures(&suspect.position) < 2 => avoided.push(suspect),
            _ => return Ok(recording),
        }
    }
}

/// False where nothing more was wanted of the program, so that it does not matter when it was stopped.
fn was_cut_while_open(recording: &Recording) -> bool {
    let at_invalid_move =
        recording.invalid_moves.last().is_some_and(|typed| matches!(typed.reaction, Reaction::Ended(_)));
    at_invalid_move || !recording.close.is_orderly() && !recording.position.board.is_finished()
}

/// Records only what the program does before the human's first move.
pub fn first_words(program: &dyn Program, dialect: &Dialect, plan: &Plan) -> Result<Recording, Fault> {
    play(program, dialect, &Plan { script: Vec::new(), to_the_end: false, ..plan.clone() })
}

/// The game goes on with the latest reply, or closes.
type NextStep = Result<ControlFlow<Close, Sighting>, Fault>;

/// A move of the program's that has not been seen yet.
struct Pending {
    /// The move that the last board shows, and whether that board is surely no node of the tree.
    hint: Option<Square>,
    is_live: bool,
    /// A square that the program would not let the human have, and so probably took itself.
    refused: Option<Square>,
}

/// A move of the human's, made before the program's own move in that position was known.
#[derive(PartialEq)]
struct BlindMove {
    position: Position,
    square: Square,
}

struct Sitting {
    recording: Recording,
    /// A blind move that may have hit the program's own square, and spoilt the game.
    suspect: Option<BlindMove>,
}

struct Referee<'a> {
    table: Table<'a>,
    plan: &'a Plan,
    script: VecDeque<(Entry, Option<Invalid>)>,
    avoided: &'a [BlindMove],
    suspect: Option<BlindMove>,
    /// The program's mark.
    me: Mark,
    position: Position,
    moves: Vec<Square>,
    turns: Vec<Turn>,
    invalid_moves: Vec<InvalidMove>,
    restarts: Vec<Restart>,
    /// How many turns there were when the last invalid move was typed.
    turns_at_invalid_move: usize,
}

impl<'a> Referee<'a> {
    fn sit(
        program: &'a dyn Program,
        dialect: &'a Dialect,
        plan: &'a Plan,
        avoided: &'a [BlindMove],
    ) -> Result<Self, Fault> {
        Ok(Self {
            table: Table::open(program, dialect, plan)?,
            plan,
            script: plan.script.iter().cloned().collect(),
            avoided,
            suspect: None,
            me: plan.start.mover,
            position: plan.start.clone(),
            moves: Vec::new(),
            turns: Vec::new(),
            invalid_moves: Vec::new(),
            restarts: Vec::new(),
            turns_at_invalid_move: 0,
        })
    }

    fn run(mut self) -> Result<Sitting, Fault> {
        let mut seen = self.table.since(0);
        let mut files = self.table.console.files()?;
        if !self.plan.reads_file() {
            self.begin_game(&mut seen);
        }
        let close = loop {
            let step = if self.position.mover == self.me { self.programs_turn(seen)? } else { self.humans_turn(seen)? };
            match step {
                Continue(next) => seen = next,
                Break(close) => break close,
            }
        };
        // A file may be written, or flushed in full, only as the game goes on.
        let mut later = self.table.console.files()?;
        later.retain(|file| files.iter().all(|earlier| earlier.len() != file.len()));
        files.extend(later);
        let stopped =
            matches!(close, Close::Ended(Ending::Exited(0)) | Close::Unreadable(_) | Close::Passed | Close::Unseen);
        let is_drawn = stopped && self.plan.protocol.partner.is_dead(&self.position);
        let (close, swapped) = (self.misread(&close).map_or(close, Close::Misread), self.table.swapped == Some(true));
        self.turns.iter_mut().for_each(|turn| turn.swapped = swapped);
        let mut recording = Recording {
            swapped,
            stderr: self.table.console.stderr(),
            exchanges: self.table.exchanges,
            turns: self.turns,
            invalid_moves: self.invalid_moves,
            restarts: self.restarts,
            close: if is_drawn { Close::Drawn } else { close },
            position: self.position,
            moves: self.moves,
            arguments: self.plan.reads_file().into(),
            files,
        };
        let victory = self.table.dialect.victory.as_deref();
        if victory.is_some_and(|words| recording.words_in_place_of_a_win().is_some_and(|said| said.contains(words))) {
            recording.close = Close::Done;
        }
        let had_whole_limit = recording.hang().is_some_and(|hang| hang.haste.is_none()) && self.plan.case.is_some();
        let ran_out = matches!(recording.last_ending(), Some(Ending::Exceeded(Limit::Cpu | Limit::Wall)));
        let is_understood = !matches!(recording.close, Close::Unreadable(_));
        if had_whole_limit && ran_out && is_understood && was_cut_while_open(&recording) {
            self.table.console.note(Milestone::HungInOpenGame);
        }
        Ok(Sitting { recording, suspect: self.suspect.filter(|_| !is_drawn) })
    }

    /// The 3x3 corner of a larger board, where the program began by showing that and no drawing finds the whole.
    fn misread(&self, close: &Close) -> Option<Board> {
        let (start, small) = (&self.plan.start.board, Shape::square(3));
        let is_lost = matches!(close, Close::Unreadable(_) | Close::Unseen | Close::Ended(Ending::Exited(0)));
        if !is_lost
            || !self.moves.is_empty()
            || !self.plan.reads_file()
            || start.shape().rows <= 3
            || start.shape().cols <= 3
        {
            return None;
        }
        let page = Page::of(&self.table.exchanges);
        let corner = Board::of(small, Board::blank(small).squares().map(|square| start.at(square)).collect())?;
        let shows = |drawing: &Drawing, known: &Board| {
            page.boards(drawing, known.shape())
                .iter()
                .any(|board| board.extends(known) && board.marks() <= known.marks() + 1)
        };
        let shows_whole = || page.plausible(&boards::drawings(), start.shape()).any(|drawing| shows(drawing, start));
        (shows(&self.table.dialect.drawing, &corner) && !shows_whole()).then_some(corner)
    }

    /// Works out who starts from an empty board.
    fn begin_game(&mut self, seen: &mut Sighting) {
        let first_mark = seen
            .boards
            .last()
            .filter(|board| board.marks() == 1)
            .and_then(|board| board.cells().iter().find_map(|&cell| cell));
        if self.plan.chooses_sides() {
            self.me = if first_mark.is_some() { Mark::X } else { Mark::O };
            self.table.swapped = first_mark.map(|mark| mark == Mark::O);
            *seen = self.table.since(seen.exchanges.start);
        }
        // Whatever came before the last board was a legend or an example.
        seen.boards.drain(..seen.boards.len().saturating_sub(1));
        let usual = self.plan.protocol.fixed_mark().map_or(Mark::X, Mark::other);
        let starter = if self.plan.chooses_sides() || first_mark.is_none() { usual } else { self.me };
        self.position = Position::new(Board::blank(self.table.shape), starter);
    }

    fn programs_turn(&mut self, seen: Sighting) -> NextStep {
        let shown = seen.move_from(&self.position);
        if self.position.board.is_finished() {
            return self.after_the_end(&seen, shown);
        }
        let hint = if let Shown::Move(square) = shown { Some(square) } else { None };
        let is_live = seen.ends_with_live_board(&self.position.board);
        self.open_turn(hint, &seen);
        // Beside a tree, or a board of an earlier game, a board with fewer marks says nothing.
        let is_only_board = self.plan.chooses_sides() && self.position.board.marks() > 1;
        // A board without the human's last move may be the earlier one, shown again.
        let keeps_last_move = |board: &Board| self.moves.last().is_none_or(|&square| !board.is_free(square));
        let erased = || seen.erasing(&self.position.board).filter(|board| is_only_board && keeps_last_move(board));
        match (shown, seen.overwriting(&self.position.board).or_else(erased)) {
            _ if !self.table.dialect.shows_move => {}
            (Shown::Move(square), _) => return Ok(self.moved(square, seen)),
            (Shown::Odd(board), _) => return Ok(Break(self.odd(board))),
            (Shown::Nothing, Some(board)) => return Ok(Break(Close::Overwrote(board))),
            (Shown::Nothing, None) => {}
        }
        if !self.plan.protocol.may_hide_moves {
            let over = self.plan.is_over(&self.position);
            return Ok(Break(if over { Close::Done } else { seen.ending.map_or(Close::Passed, Close::Ended) }));
        }
        match seen.ending {
            None | Some(Ending::Exited(0)) if self.position.board.blanks().count() == 1 => Ok(Break(Close::Unseen)),
            Some(ending) => {
                Ok(self.stopped_unseen(&Pending { hint, is_live, refused: None }, Close::Ended(ending), seen))
            }
            None => self.play_blind(Pending { hint, is_live, refused: None }),
        }
    }

    fn open_turn(&mut self, shown: Option<Square>, seen: &Sighting) {
        self.table.console.note(Milestone::Turn);
        let (position, after) = (self.position.clone(), self.moves.clone());
        self.turns.push(Turn {
            position,
            after,
            played: None,
            shown,
            swapped: false,
            exchanges: seen.exchanges.clone(),
        });
    }

    fn moved(&mut self, square: Square, seen: Sighting) -> ControlFlow<Close, Sighting> {
        if let Some(turn) = self.turns.last_mut() {
            turn.played = Some(square);
        }
        if self.turns.len() > self.turns_at_invalid_move {
            self.invalid_moves.iter_mut().for_each(|invalid| invalid.reaction = Reaction::PlayedOn);
        }
        self.advance(square);
        Continue(seen)
    }

    fn advance(&mut self, square: Square) {
        self.position = self.position.play(square);
        self.moves.push(square);
    }

    fn odd(&self, board: Board) -> Close {
        let unseen_start = self.turns.len() == 1 && self.plan.chooses_sides();
        match added(&self.position.board, &board, self.me.other()).is_empty() {
            _ if unseen_start => Close::Unreadable("the board shows more marks than the moves explain".into()),
            true => Close::ExtraMarks(board),
            false => Close::WrongMark(board),
        }
    }

    fn humans_turn(&mut self, seen: Sighting) -> NextStep {
        if self.position.board.is_finished() {
            let strict = self.plan.protocol.fixed_mark().is_some();
            return if strict { self.after_the_end(&seen, Shown::Nothing) } else { Ok(Break(Close::Done)) };
        }
        if self.script.is_empty() && !self.plan.to_the_end {
            return Ok(Break(Close::Done));
        }
        if let Some(ending) = seen.ending {
            return Ok(Break(if self.plan.is_over(&self.position) { Close::Done } else { Close::Ended(ending) }));
        }
        // Where `C` belongs to the question after a round, a round is played to reach it.
        if self.wants_restart() && (!self.table.dialect.restarts_between || self.table.offers_c()) {
            return self.restart();
        }
        let square = match self.next_square(None)? {
            Continue(square) => square,
            Break(close) => return Ok(Break(close)),
        };
        if !self.plan.types_last_square && self.position.board.blanks().count() == 1 {
            self.advance(square);
            return Ok(Break(Close::Done));
        }
        self.table.pauses_at = self.wants_restart().then(|| self.position.board.marks() + 2);
        let seen = self.table.type_move(square)?;
        let before = self.position.board.clone();
        self.advance(square);
        if seen.floor(&self.position.board).is_some() || self.plan.is_over(&self.position) {
            return Ok(Continue(seen));
        }
        Ok(Break(self.not_shown(square, &before, &seen)))
    }

    /// The human's move is on no board of the reply.
    fn not_shown(&mut self, square: Square, before: &Board, seen: &Sighting) -> Close {
        let changed = seen.boards.iter().rfind(|board| board.extends(before) && *board != before);
        let may_have_won = self.plan.protocol.may_hide_moves && self.position.can_complete_a_line();
        match (seen.overwriting(&self.position.board), changed, seen.ending) {
            (_, Some(board), _) if board.is_free(square) => {
                Close::Unreadable(format!("the move {square} landed elsewhere"))
            }
            (_, Some(board), _) if board.at(square) == Some(self.me) => Close::WrongMark(board.clone()),
            (Some(board), ..) => Close::Overwrote(board),
            (.., None | Some(Ending::Exited(0))) if may_have_won => {
                self.open_turn(None, seen);
                Close::Unseen
            }
            (.., Some(ending)) => Close::Ended(ending),
            _ => Close::Unreadable(format!("the move {square} was not shown on the board")),
        }
    }

    /// Sees whether the program plays on, or lets the human, once the game is over.
    fn after_the_end(&mut self, seen: &Sighting, shown: Shown) -> NextStep {
        let board = self.position.board.clone();
        if let (Shown::Move(square), true) = (shown, self.table.dialect.shows_move) {
            return Ok(Break(Close::MovedAfterEnd(board.with(square, self.me))));
        }
        if let Some(ending) = seen.ending {
            return Ok(Break(if self.moves.is_empty() { Close::Ended(ending) } else { Close::Done }));
        }
        let Some(square) = board.blanks().last().filter(|_| !self.plan.chooses_sides()) else {
            return Ok(Break(Close::Done));
        };
        let seen = self.table.type_move(square)?;
        Ok(Break(match seen.boards.iter().find(|shown| shown.extends(&board) && **shown != board) {
            Some(shown) if added(&board, shown, self.me).is_empty() => Close::AcceptedAfterEnd(shown.clone()),
            Some(shown) => Close::MovedAfterEnd(shown.clone()),
            None => Close::Done,
        }))
    }
}

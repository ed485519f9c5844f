//! A student's own game loop, run inside the adapter so that its board can be watched.

use super::members::Method;
use super::object::StudentObject;
use super::storage::Storage;
use crate::assignment::opps::names::Name;
use crate::assignment::opps::object::OppsObject;
use crate::drive::adapter::{AdapterReply, Status};
use crate::drive::{Console, Fault, Program, Start, caught};
use crate::game::Board;
use crate::record::{Ending, Exchange, Limit};
use crate::suite::OppsLanguage;

#[derive(Clone)]
pub struct StudentGame<'a> {
    object: StudentObject<'a>,
    /// A `main`, or `promptUserTTT` itself.
    pub entry: Method,
    /// Whether the board is watched in its field, or else read from what is printed.
    pub is_watched: bool,
    native_size: Option<usize>,
}

impl<'a> StudentGame<'a> {
    /// The ways in which the game might be started, the student's own first.
    pub fn all(object: &StudentObject<'a>, native_size: Option<usize>) -> Vec<Self> {
        let direct =
            object.subject.own_method(Name::Prompt).filter(|method| ["", "int"].contains(&method.parameters.as_str()));
        let mut entries: Vec<&Method> = object.subject.mains.iter().take(2).chain(direct).collect();
        // A memory that belongs to an object can be watched only if the adapter makes that object.
        entries
            .sort_by_key(|entry| entry.name == "main" && object.subject.memory().is_some_and(|field| !field.is_static));
        let game = |entry: &Method| {
            // An object that the student's `main` makes for itself is out of reach.
            let is_in_reach = |board: &Storage| board.field.is_static || entry.name != "main";
            let is_in_a_field = !object.controls.is_guess && object.controls.accessor.is_none();
            let is_watched = is_in_a_field && object.controls.board.as_ref().is_some_and(is_in_reach);
            Self { object: object.clone(), entry: entry.clone(), is_watched, native_size }
        };
        entries.into_iter().map(game).collect()
    }

    /// False where the watched board holds numbers, of which either might be X.
    pub fn shows_letters(&self) -> bool {
        !self.is_watched || self.object.controls.board.as_ref().is_some_and(Storage::holds_letters)
    }

    pub fn unwatched(&self) -> Self {
        Self { is_watched: false, ..self.clone() }
    }
}

impl Program for StudentGame<'_> {
    fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault> {
        let (mut object, size) = (self.object.clone(), start.position.board.size());
        if self.entry.name == "main" {
            // A game that does not ask for a size is played on its own.
            object.inspector.fresh(
                object.subject.unit,
                None,
                &format!("{}.main", self.entry.class),
                start.case.as_deref(),
            )?;
        } else {
            // If this fails, the game itself will show how.
            caught(object.reset(size, start.case.as_deref()).and_then(|()| object.write_board(&Board::empty(size))))?
                .ok();
        }
        Ok(Box::new(Playing { game: self, size, trace: String::new() }))
    }

    fn is_observed(&self) -> bool {
        self.is_watched
    }

    fn own_size(&self) -> Option<usize> {
        self.native_size.filter(|_| self.entry.name == "main")
    }

    fn may_need_a_terminal(&self) -> bool {
        false
    }

    fn clock(&self) -> std::time::Duration {
        self.object.inspector.clock()
    }
}

struct Playing<'a> {
    game: &'a StudentGame<'a>,
    size: usize,
    trace: String,
}

impl Playing<'_> {
    fn begin(&self) -> Result<AdapterReply, Fault> {
        let StudentGame { object, entry, .. } = self.game;
        let board = object.controls.board.as_ref().filter(|_| self.game.is_watched).map(|board| &board.field);
        let memory = object.subject.memory().filter(|field| field.is_static || entry.name != "main");
        let [board, memory] = [board, memory].map(|field| field.map_or("", |field| &field.path));
        // A class that asks the size while it is being loaded does so here, as the watch first looks at it.
        caught(object.inspector.ask(&["watch", board, memory], &self.size.to_string()))?.ok();
        object.inspector.exchange(&entry.request(&[if entry.parameters == "int" {
            self.size.to_string()
        } else {
            String::new()
        }]))
    }
}

impl Console for Playing<'_> {
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
        let reply = match typed {
            Some(text) => self.game.object.inspector.type_in(text)?,
            None => self.begin()?,
        };
        let mut exchange = Exchange { sent: typed.map(str::to_owned), ..Exchange::default() };
        exchange.ending = match reply.status {
            Status::Waiting => None,
            Status::Gone => reply.ending.or(Some(Ending::Exited(1))),
            Status::Ok => Some(Ending::Exited(0)),
            Status::Exited => Some(Ending::Exited(reply.value.as_i64().unwrap_or(0) as i32)),
            Status::Flooded => Some(Ending::Exceeded(Limit::Output)),
            Status::Threw | Status::Unreachable => {
                let is_java = self.game.object.opps.language == OppsLanguage::Java;
                let heading = if is_java { "Exception in thread \"main\" " } else { "" };
                self.trace = format!("{heading}{}", reply.value.as_str().unwrap_or_default());
                Some(Ending::Exited(1))
            }
        };
        let storage = self.game.object.controls.board.as_ref().filter(|_| self.game.is_watched);
        let boards = storage.map(|storage| reply.boards.iter().filter_map(|value| storage.read(value)).collect());
        Ok(Exchange { output: reply.printed, boards, remembered: reply.remembered, hang: reply.hang, ..exchange })
    }

    fn stderr(&self) -> String {
        self.trace.clone()
    }
}

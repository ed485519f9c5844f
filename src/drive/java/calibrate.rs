//! Finds by experiment how to put a student's class into a position: its board, its size and its mover.

use std::sync::LazyLock;

use regex::Regex;

use super::Jvm;
use super::classes::SIZE_NAME;
use super::members::{Field, Method, Subject};
use super::object::{Controls, JavaObject, Mover, Setup, TurnField, cells, read_board};
use crate::drive::Fault;
use crate::drive::object::{Answer, OppsObject, caught};
use crate::engine::opps;
use crate::game::{Board, Mark, Position, Square};
use crate::record::Trouble;
use crate::suite::JavaRules;

const BOARD_TYPES: [&str; 5] =
    ["char[][]", "java.lang.String[][]", "java.lang.Character[][]", "char[]", "java.lang.String[]"];
/// A program that runs out of time this often is not experimented on further.
const MOST_TIMEOUTS: usize = 2;

static SIZE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!("^{SIZE_NAME}$")).expect("a valid pattern"));
static SETUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)init|^new|reset|clear|creat|set.?up|set.*(size|board)|make.*(board|ttt)|build|^start")
        .expect("a valid pattern")
});
static TURN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)turn|player|current|sym|mover|who|next|mark").expect("a valid pattern"));

pub struct Calibrated<'a> {
    pub object: JavaObject<'a>,
    /// Whether `makeMove` was ever seen to move on the board that was chosen.
    pub moved: bool,
    /// The size of the board that it makes for itself, if it does.
    pub native_size: Option<usize>,
}

pub fn calibrate<'a>(jvm: &'a Jvm<'a>, subject: &'a Subject, rules: &JavaRules) -> Result<Calibrated<'a>, Fault> {
    let mut lab = Lab { jvm, subject, timeouts: 0 };
    let named = |field: &&Field, wanted: &Option<String>| wanted.as_ref().is_some_and(|name| *name == field.name);
    let mut boards: Vec<&Field> =
        subject.fields.iter().filter(|field| BOARD_TYPES.contains(&field.type_name.as_str())).collect();
    boards.sort_by_key(|field| (!named(field, &rules.board_field), !field.type_name.ends_with("[][]")));
    let mut turn_fields = turn_fields(subject);
    turn_fields.sort_by_key(|TurnField(field, _)| (!named(&field, &rules.mover_field), !TURN.is_match(&field.name)));

    let mut best: Option<(usize, Controls, Option<usize>)> = None;
    for board in boards.into_iter().take(3) {
        let (controls, native_size) = lab.inspect(board)?;
        let (score, controls) = lab.best_setup(&controls, native_size)?;
        if best.as_ref().is_none_or(|(known, ..)| score > *known) {
            best = Some((score, controls, native_size));
        }
        if score > 0 {
            break;
        }
    }
    let (score, mut controls, native_size) = best.unwrap_or_else(|| (0, plain_controls(None), None));
    let size = native_size.unwrap_or(4);
    if score > 0 {
        controls = lab.find_mover(controls, &turn_fields, size)?;
    }
    controls = lab.find_mover_of_state(controls, &turn_fields, size)?;
    Ok(Calibrated { object: JavaObject::new(jvm, subject, controls), moved: score > 0, native_size })
}

fn plain_controls(board: Option<&Field>) -> Controls {
    let (size_fields, turn_fields) = (Vec::new(), Vec::new());
    Controls {
        board: board.cloned(),
        blank: "*".into(),
        setup: Setup::Fields,
        size_fields,
        turn_fields,
        mover: Mover::AsTold,
        through_update: false,
    }
}

fn turn_fields(subject: &Subject) -> Vec<TurnField> {
    let mut found = Vec::new();
    for field in subject.fields.iter().filter(|field| !field.is_final && !SIZE.is_match(&field.name)) {
        let constants: Vec<&str> = field.constants.iter().map(String::as_str).take(3).collect();
        let pairs: Vec<[&str; 2]> = match field.type_name.trim_start_matches("java.lang.") {
            "char" | "Character" | "String" => vec![["X", "O"]],
            "boolean" | "Boolean" => vec![["true", "false"], ["false", "true"]],
            "int" | "Integer" => vec![["0", "1"], ["1", "2"], ["1", "0"], ["2", "1"], ["1", "-1"], ["-1", "1"]],
            _ => {
                constants.iter().flat_map(|&x| constants.iter().map(move |&o| [x, o])).filter(|[x, o]| x != o).collect()
            }
        };
        found.extend(pairs.into_iter().map(|pair| TurnField(field.clone(), pair.map(str::to_owned))));
    }
    found
}

/// Positions for X, for O, and for O on a board that no game reaches. The marks lie in the last row and column, which a
/// program that believes in a smaller board would overlook.
fn probes(size: usize) -> [Position; 3] {
    let last = size - 1;
    let even = Board::empty(size).with(Square::new(last, 1), Mark::X).with(Square::new(0, last), Mark::O);
    let odd = even.with(Square::new(last, last), Mark::X);
    [Position::new(even.clone(), Mark::X), Position::new(odd, Mark::O), Position::new(even, Mark::O)]
}

struct Lab<'a> {
    jvm: &'a Jvm<'a>,
    subject: &'a Subject,
    timeouts: usize,
}

impl Lab<'_> {
    fn attempt<T>(
        &mut self,
        controls: &Controls,
        position: &Position,
        act: impl Fn(&mut JavaObject) -> Answer<T>,
    ) -> Result<Option<T>, Fault> {
        if self.timeouts >= MOST_TIMEOUTS {
            return Ok(None);
        }
        let mut object = JavaObject::new(self.jvm, self.subject, controls.clone());
        let outcome = caught(
            object.reset(position.board.size()).and_then(|()| object.set(position)).and_then(|()| act(&mut object)),
        )?;
        self.timeouts += usize::from(matches!(outcome, Err(Trouble::Exceeded(_))));
        Ok(outcome.ok())
    }

    /// The one mark that `makeMove` adds, and where.
    fn move_on(&mut self, controls: &Controls, position: &Position) -> Result<Option<(Square, Mark)>, Fault> {
        let moved = self.attempt(controls, position, |object| object.make_move())?;
        Ok(moved.and_then(|moved| match moved.board.changes(&position.board)[..] {
            [square] => Some((square, moved.board.at(square)?)),
            _ => None,
        }))
    }

    /// Looks at the class as it makes itself.
    fn inspect(&mut self, board: &Field) -> Result<(Controls, Option<usize>), Fault> {
        self.jvm.fresh(&self.subject.folder, None)?;
        let get = |field: &Field| {
            Ok::<_, Fault>(caught(self.jvm.ask(&["get", &field.path], "4"))?.ok().map(|reply| reply.value))
        };
        let native_size = get(board)?.as_ref().and_then(read_board).map(|board| board.size());
        let mut controls = plain_controls(Some(board));
        for field in self.subject.fields.iter().filter(|field| field.type_name == "int" && !field.is_final) {
            let holds_size = native_size.is_some()
                && get(field)?.and_then(|value| value.as_u64()) == native_size.map(|size| size as u64);
            if holds_size || SIZE.is_match(&field.name) && !field.name.to_lowercase().contains("mem") {
                controls.size_fields.push(field.clone());
            }
        }
        Ok((controls, native_size))
    }

    /// A setup earns a point for each size on which a move is made, and more where it is the handout's move.
    fn best_setup(&mut self, plain: &Controls, native_size: Option<usize>) -> Result<(usize, Controls), Fault> {
        let prepares = |method: &&Method| {
            SETUP.is_match(&method.name) && method.parameter_types().iter().all(|&kind| kind == "int")
        };
        let mut calls: Vec<&Method> = self.subject.methods.iter().filter(prepares).collect();
        calls.sort_by_key(|method| (method.parameters.is_empty(), method.name == "new"));
        let sizes = [native_size.unwrap_or(3), if native_size == Some(5) { 4 } else { 5 }];
        let mut best = (0, plain.clone());
        for setup in calls.into_iter().take(6).cloned().map(Setup::Call).chain([Setup::Fields]) {
            let mut controls = Controls { setup, ..plain.clone() };
            controls.blank = self.blank_after_setup(&controls, sizes[0])?;
            let mut score = 0;
            for position in sizes.iter().flat_map(|&size| probes(size).into_iter().take(2)) {
                if let Some((square, mark)) = self.move_on(&controls, &position)? {
                    score += 1 + usize::from(opps::choose(&Position { mover: mark, ..position }) == Some(square));
                }
            }
            if score > best.0 {
                best = (score, controls);
            }
            if best.0 == 8 {
                break;
            }
        }
        Ok(best)
    }

    /// The handout's blank is `*`, and a student's own may differ.
    fn blank_after_setup(&mut self, controls: &Controls, size: usize) -> Result<String, Fault> {
        let Some(board) = controls.board.as_ref().filter(|_| self.timeouts < MOST_TIMEOUTS) else {
            return Ok(controls.blank.clone());
        };
        let mut object = JavaObject::new(self.jvm, self.subject, controls.clone());
        let value = caught(object.reset(size).and_then(|()| self.jvm.ask(&["get", &board.path], "4")))?;
        self.timeouts += usize::from(matches!(value, Err(Trouble::Exceeded(_))));
        let first = value.ok().and_then(|reply| Some(cells(&reply.value)?.first()?.as_str()?.to_owned()));
        Ok(first.filter(|blank| [" ", "-", "_", ".", "?", "#"].contains(&blank.as_str())).unwrap_or_else(|| "*".into()))
    }

    fn find_mover(&mut self, controls: Controls, turn_fields: &[TurnField], size: usize) -> Result<Controls, Fault> {
        let mut by_count = false;
        for turn_field in [None].into_iter().chain(turn_fields.iter().map(Some)) {
            let trial = Controls { turn_fields: turn_field.cloned().into_iter().collect(), ..controls.clone() };
            let mut obeyed = 0;
            for position in probes(size) {
                if self.move_on(&trial, &position)?.is_none_or(|(_, mark)| mark != position.mover) {
                    break;
                }
                obeyed += 1;
            }
            by_count |= turn_field.is_none() && obeyed == 2;
            if obeyed == 3 {
                return Ok(trial);
            }
        }
        let [_, for_o, _] = probes(size);
        let always = self.move_on(&controls, &for_o)?.map_or(Mark::O, |(_, mark)| mark);
        Ok(Controls { mover: if by_count { Mover::ByCount } else { Mover::Always(always) }, ..controls })
    }

    /// The state string may take its mover from a field that `makeMove` does not use.
    fn find_mover_of_state(
        &mut self,
        controls: Controls,
        turn_fields: &[TurnField],
        size: usize,
    ) -> Result<Controls, Fault> {
        if self.subject.method("convertTTTArrayToString").is_none() {
            return Ok(controls);
        }
        let unused = turn_fields.iter().filter(|new| controls.turn_fields.iter().all(|known| known.0 != new.0));
        for extra in [None].into_iter().chain(unused.map(Some)) {
            let trial = Controls {
                turn_fields: controls.turn_fields.iter().chain(extra).cloned().collect(),
                ..controls.clone()
            };
            let playable =
                |position: &Position| JavaObject::new(self.jvm, self.subject, trial.clone()).playable(position);
            let positions: Vec<Position> = probes(size).iter().take(2).filter_map(playable).collect();
            let mut follows = true;
            for position in positions {
                follows = follows
                    && self
                        .attempt(&trial, &position, |object| object.state())?
                        .is_some_and(|state| state.trim_end().ends_with(position.mover.letter()));
            }
            if follows {
                return Ok(trial);
            }
        }
        Ok(controls)
    }
}

//! The catalogue's players as classes, so that they meet the same experiments, referee and judges as a student's.

use super::mistakes::{Heuristic, OppsFlaw};
use super::object::OppsObject;
use super::observation::{MemoryEntry, Moved, Side};
use super::observe::{self, ClassRun, GameLoop, Staging};
use super::rules::Opps;
use crate::drive::{Answer, Console, Fault, Hints, Program, Start};
use crate::game::{Arrays, Grid, Mark, Position, Square};
use crate::record::{Ending, Exchange};
use crate::suite::Suite;

pub fn observe<'a>(opps: &Opps, suite: &'a Suite, flaw: Option<OppsFlaw>) -> Result<ClassRun<'a>, Fault> {
    let mut class = ModelClass::new(Heuristic::new(opps, flaw));
    let calls = observe::call_all(opps, suite, &mut class)?;
    let learnt = observe::learn_game(opps, &class, &Hints::default(), &[class.model.computer])?;
    let game = GameLoop {
        class: "Model".to_owned(),
        method: "main".to_owned(),
        is_watched: true,
        is_second_look: false,
        games: observe::play_all(opps, suite, &class, &learnt, false)?,
        restarts: observe::play_all(opps, suite, &class, &learnt, true)?,
        computer: learnt.computer,
        learnt: learnt.learnt,
    };
    Ok(ClassRun {
        description: "a model".to_owned(),
        attempts_part_three: true,
        is_part_two: false,
        is_asked_part_three: true,
        recalls: Some(observe::recall_some(&mut class, &calls, None)?),
        calls,
        loops: vec![game],
        is_asked_games: true,
        staging: Staging { is_faithful: true, knows_mover: true, own_size: None },
    })
}

/// An opps class, with its board and its memory.
#[derive(Clone)]
struct ModelClass {
    model: Heuristic,
    position: Position,
    memory: Vec<(String, Arrays)>,
}

impl ModelClass {
    fn new(model: Heuristic) -> Self {
        Self { model, position: Position::start(3), memory: Vec::new() }
    }

    fn play(&mut self) -> bool {
        let (model, state) = (self.model, self.model.state(&self.position));
        let matches = |known: &str| {
            known == state
                || model.has(OppsFlaw::MemoryIgnoresMover) && known[..known.len() - 1] == state[..state.len() - 1]
        };
        let recalled = self.memory.iter().find(|(known, _)| matches(known) && !model.has(OppsFlaw::MemoryNeverRead));
        let arrays = recalled.map_or_else(|| model.arrays(&self.position), |(_, arrays)| arrays.clone());
        if recalled.is_none() && !model.has(OppsFlaw::MemoryNeverWritten) {
            self.memory.push((state, arrays.clone()));
        }
        let square = model.choose_from(&arrays, &self.position);
        square.inspect(|&square| self.position = self.position.play(square)).is_some()
    }
}

impl OppsObject for ModelClass {
    fn playable(&self, position: &Position) -> Option<Position> {
        Some(position.clone())
    }

    fn reset(&mut self, size: usize, _: Option<&str>) -> Answer<()> {
        *self = Self { position: Position::start(size), ..Self::new(self.model) };
        Ok(())
    }

    fn set(&mut self, position: &Position) -> Answer<()> {
        self.position = position.clone();
        Ok(())
    }

    fn assess(&mut self, side: Side, paths: &[&[Option<Mark>]], mover: Mark, _: char) -> Answer<Vec<i64>> {
        Ok(paths.iter().map(|path| self.model.path_value(side, path, mover)).collect())
    }

    fn state(&mut self) -> Answer<String> {
        Ok(self.model.state(&self.position))
    }

    fn make_move(&mut self) -> Answer<Moved> {
        Ok(Moved {
            returned: Some(self.play()),
            board: self.position.board.clone(),
            printed: String::new(),
            fields: None,
        })
    }

    fn memory(&mut self) -> Answer<Vec<MemoryEntry>> {
        Ok(self
            .memory
            .iter()
            .map(|(state, arrays)| MemoryEntry { texts: vec![state.clone()], arrays: Some(arrays.clone()) })
            .collect())
    }

    fn plant(&mut self, index: usize, grid: &Grid) -> Answer<()> {
        self.memory[index].1 = Arrays { defensive: grid.clone(), offensive: grid.clone() };
        Ok(())
    }
}

impl Program for ModelClass {
    fn start(&self, start: &Start) -> Result<Box<dyn Console + '_>, Fault> {
        Ok(Box::new(Self { position: Position::start(start.position.board.size()), ..Self::new(self.model) }))
    }

    fn is_observed(&self) -> bool {
        true
    }
}

impl Console for ModelClass {
    fn exchange(&mut self, typed: Option<&str>) -> Result<Exchange, Fault> {
        let (model, mut over) = (self.model, false);
        match typed.map(|answer| (answer.trim(), answer.parse::<Square>())) {
            Some(("C", _)) if !model.has(OppsFlaw::CIgnored) => {
                self.position = Position::start(self.position.board.size());
                self.memory.retain(|_| !model.has(OppsFlaw::MemoryClearedByC));
            }
            Some((_, Ok(square))) if self.position.board.is_free(square) => {
                self.position = Position::new(self.position.board.with(square, model.computer.other()), model.computer);
                let stopped = self.position.board.is_finished() || !self.play() || self.position.board.is_finished();
                over = stopped && !model.has(OppsFlaw::PlaysOnAfterWin);
            }
            _ => {}
        }
        let (boards, remembered) = (Some(vec![self.position.board.clone()]), Some(self.memory.len()));
        let (output, ending) = ("Your move: ".to_owned().into(), over.then_some(Ending::Exited(0)));
        Ok(Exchange { sent: typed.map(str::to_owned), output, boards, remembered, ending, hang: None })
    }
}

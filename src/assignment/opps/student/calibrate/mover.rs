//! Finds how a class knows whose turn it is.

use std::sync::LazyLock;

use regex::Regex;

use super::{Calibration, Called, probes};
use crate::assignment::opps::names::Name;
use crate::assignment::opps::object::OppsObject;
use crate::assignment::opps::student::object::{Controls, Mover, StudentObject, TurnField};
use crate::drive::Fault;
use crate::game::{Mark, Position};

static TURN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)turn|player|current|sym|mover|who|next|mark").expect("a valid pattern"));

impl Calibration<'_> {
    /// The ways in which a field might say whose turn it is, the likeliest first.
    pub(super) fn turn_fields(&self, controls: &Controls, named: Option<&str>) -> Vec<TurnField> {
        let (mut found, size_fields) = (Vec::new(), &controls.size_fields);
        for field in self
            .subject
            .fields
            .iter()
            .filter(|field| !field.is_final && !size_fields.contains(field) && field.nesting().0 == 0)
        {
            let constants: Vec<&str> = field.constants.iter().map(String::as_str).take(3).collect();
            let pairs: Vec<[&str; 2]> = match field.nesting().1 {
                "char" | "Character" | "String" => vec![["X", "O"], ["O", "X"]],
                _ if field.is_untyped() => vec![["X", "O"], ["O", "X"]],
                "boolean" | "Boolean" => vec![["true", "false"], ["false", "true"]],
                "int" | "Integer" => vec![["0", "1"], ["1", "2"], ["1", "0"], ["2", "1"], ["1", "-1"], ["-1", "1"]],
                _ => constants
                    .iter()
                    .flat_map(|&x| constants.iter().map(move |&o| [x, o]))
                    .filter(|[x, o]| x != o)
                    .collect(),
            };
            found.extend(pairs.into_iter().map(|pair| TurnField(field.clone(), pair.map(str::to_owned))));
        }
        // The turn is most likely kept as the board keeps that player's mark.
        let marks = controls.board.as_ref().map(|storage| Mark::BOTH.map(|mark| storage.mark(mark).to_owned()));
        found.sort_by_key(|TurnField(field, values)| {
            (named != Some(&field.name), !TURN.is_match(&field.name), marks.as_ref() != Some(values))
        });
        found
    }

    /// On how many of these positions in a row it plays the mover's mark.
    fn obeyed(&mut self, controls: &Controls, positions: &[Position]) -> Result<usize, Fault> {
        for (index, position) in positions.iter().enumerate() {
            if self.move_on(controls, position)?.is_none_or(|(_, mark)| mark != position.mover) {
                return Ok(index);
            }
        }
        Ok(positions.len())
    }

    pub(super) fn find_mover(
        &mut self,
        controls: Controls,
        turn_fields: &[TurnField],
        size: usize,
    ) -> Result<Controls, Fault> {
        let (probes, mut by_count) = (probes(size), false);
        for turn_field in [None].into_iter().chain(turn_fields.iter().map(Some)) {
            let trial = Controls { turn_fields: turn_field.cloned().into_iter().collect(), ..controls.clone() };
            let obeyed = self.obeyed(&trial, &probes)?;
            by_count |= turn_field.is_none() && obeyed == 2;
            if obeyed == probes.len() {
                return Ok(trial);
            }
        }
        let [for_x, for_o, _] = probes;
        let mover = if by_count {
            Mover::ByCount(Mark::X)
        } else if self.may_start_with_o() && self.obeyed(&controls, &[for_x.swapped(), for_o.swapped()])? == 2 {
            Mover::ByCount(Mark::O)
        } else {
            Mover::Always(self.move_on(&controls, &for_o)?.map_or(self.opps.computer, |(_, mark)| mark))
        };
        Ok(Controls { mover, ..controls })
    }

    /// The user may be given the first move, whichever mark is theirs.
    fn may_start_with_o(&self) -> bool {
        self.opps.computer == Mark::X
    }

    /// A turn field that goes up with either player's move counts the moves, and the class may rely on the count.
    pub(super) fn find_counter(&mut self, mut controls: Controls, size: usize) -> Result<Controls, Fault> {
        let Some(TurnField(field, values)) = controls.turn_fields.first().cloned() else { return Ok(controls) };
        let [Ok(for_x), Ok(for_o)] = values.map(|value| value.parse::<u64>()) else { return Ok(controls) };
        for (position, before) in probes(size).iter().zip([for_x, for_o]) {
            let after = self.attempt(&controls, position, Called::MakeMove, |object| {
                object.make_move()?;
                Ok(object.inspector.ask(&["get", &field.path], "")?.value.as_u64())
            })?;
            if after.flatten() != Some(before + 1) {
                return Ok(controls);
            }
        }
        controls.turn_fields.clear();
        let (starter, start) =
            if self.may_start_with_o() && for_o < for_x { (Mark::O, for_o) } else { (Mark::X, for_x) };
        Ok(Controls { counter: Some((field, start as usize)), mover: Mover::ByCount(starter), ..controls })
    }

    /// The state string may take its mover from a field that `makeMove` does not use. None where it follows no field.
    pub(super) fn find_mover_of_state(
        &mut self,
        controls: &Controls,
        turn_fields: &[TurnField],
        size: usize,
    ) -> Result<Option<Controls>, Fault> {
        if self.subject.method(Name::Convert).is_none() {
            return Ok(None);
        }
        let unused = turn_fields.iter().filter(|new| controls.turn_fields.iter().all(|known| known.0 != new.0));
        for extra in [None].into_iter().chain(unused.map(Some)) {
            let trial = Controls {
                turn_fields: controls.turn_fields.iter().chain(extra).cloned().collect(),
                ..controls.clone()
            };
            let playable = |position: &Position| {
                StudentObject::new(self.opps, self.inspector, self.subject, trial.clone()).playable(position)
            };
            let positions: Vec<Position> = probes(size).iter().take(2).filter_map(playable).collect();
            let mut follows = true;
            for position in positions {
                follows = follows
                    && self
                        .attempt(&trial, &position, Called::State, |object| object.state())?
                        .is_some_and(|state| state.trim_end().ends_with(position.mover.letter()));
            }
            if follows {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }
}

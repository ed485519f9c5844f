//! A module with one of the catalogue's flaws, or with none.

use super::mistakes::FunctionFlaw::{self, *};
use super::notation;
use super::spots::{SIDE, Spot};
use super::survey::CallSurvey;
use super::topic::{Answered, FunctionCall, Topic};
use crate::drive::{Seen, Trouble};
use crate::game::{Mark, Position, Square};

#[derive(Clone, Copy)]
pub struct ModelModule(pub Option<FunctionFlaw>);

impl ModelModule {
    /// Every answer that it might give, of which there is at least one. Only `minimax` has a choice.
    pub fn answers(self, call: FunctionCall) -> Vec<Answered> {
        let answer = |outcome: Seen<String>| {
            let changes_it = self.has(ChangesItsArgument) && call.topic == Topic::FreeSquare;
            Answered { call, left_behind: outcome.clone().ok().filter(|_| changes_it), outcome }
        };
        let value = match call.topic {
            Topic::Minimax => return self.minimax(call.spot).into_iter().map(Ok).map(answer).collect(),
            Topic::FreeSquare | Topic::TakenSquare | Topic::OffTheBoard => self.result(&call),
            Topic::Player => Some(notation::mark(Some(self.player(call.spot))).to_owned()),
            Topic::Actions => Some(self.actions(call.spot)),
            Topic::Winner => Some(notation::mark(self.winner(call.spot)).to_owned()),
            Topic::Terminal => Some(self.terminal(call.spot).to_owned()),
            Topic::Utility => Some(self.utility(call.spot).to_string()),
        };
        vec![answer(value.ok_or_else(|| Trouble::Threw("ValueError".to_owned())))]
    }

    /// Its first answer to every call on these positions.
    pub fn surveyed_on(self, spots: &[&'static Spot]) -> Vec<CallSurvey> {
        let survey = |topic: Topic| {
            let calls = spots.iter().flat_map(|spot| topic.calls(spot));
            CallSurvey {
                answers: calls.map(|call| self.answers(call).swap_remove(0)).collect(),
                ..CallSurvey::new(topic)
            }
        };
        Topic::ALL.map(survey).into()
    }

    fn has(self, flaw: FunctionFlaw) -> bool {
        self.0 == Some(flaw)
    }

    fn player(self, spot: &Spot) -> Mark {
        match self.0 {
            Some(AlwaysX) => Mark::X,
            Some(TurnsSwapped) => spot.position.mover.other(),
            _ => spot.position.mover,
        }
    }

    fn actions(self, spot: &Spot) -> String {
        match self.0 {
            Some(ActionsTransposed) => notation::set(spot.position.board.blanks().map(transposed)),
            Some(ActionsIncludeTaken) => notation::set(Position::start(SIDE).board.blanks()),
            _ => notation::set(spot.position.board.blanks()),
        }
    }

    /// None where it raises.
    fn result(self, call: &FunctionCall) -> Option<String> {
        let is_accepted = match call.topic {
            Topic::TakenSquare => self.has(Overwrites),
            Topic::OffTheBoard => self.has(NegativeIndex),
            _ => true,
        };
        let square = call.action?.wrapped().filter(|_| is_accepted)?;
        let square = if self.has(ResultTransposed) { transposed(square) } else { square };
        let mover = if self.has(WritesTheOtherMark) { self.player(call.spot).other() } else { self.player(call.spot) };
        Some(Position { mover, ..call.spot.position.clone() }.play(square).board.to_string())
    }

    fn winner(self, spot: &Spot) -> Option<Mark> {
        const ROWS: [[usize; 3]; 3] = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        const COLUMNS: [[usize; 3]; 3] = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];
        let columns = COLUMNS.into_iter().filter(|_| !self.has(NoColumns));
        let diagonal = (!self.has(NoDiagonals)).then_some([0, 4, 8]);
        let anti_diagonal = (!self.has(NoDiagonals) && !self.has(NoAntiDiagonal)).then_some([2, 4, 6]);
        let lines = ROWS.into_iter().chain(columns).chain(diagonal).chain(anti_diagonal);
        let mut filled = lines.map(|line| line.map(|index| spot.position.board.cells()[index]));
        filled.find(|[a, b, c]| a == b && b == c && (a.is_some() || self.has(EmptyLineHidesAWin)))?[0]
    }

    fn terminal(self, spot: &Spot) -> &'static str {
        let is_won = self.winner(spot).is_some() && !self.has(WinNeverEnds);
        let is_full = spot.position.board.blanks().next().is_none() && !self.has(DrawNeverEnds);
        if !is_won && !is_full && self.has(NoneForFalse) { notation::NONE } else { notation::truth(is_won || is_full) }
    }

    fn utility(self, spot: &Spot) -> i8 {
        self.winner(spot).map_or(0, Mark::sign) * if self.has(UtilitySwapped) { -1 } else { 1 }
    }

    fn minimax(self, spot: &Spot) -> Vec<String> {
        if self.has(ReturnsTheValue) && !spot.is_finished() {
            return vec![spot.value.to_string()];
        }
        let moves = self.moves(spot);
        if moves.is_empty() {
            vec![notation::NONE.to_owned()]
        } else {
            moves.into_iter().map(notation::square).collect()
        }
    }

    fn moves(self, spot: &Spot) -> Vec<Square> {
        let (sign, centre) = (spot.position.mover.sign(), Square::new(1, 1));
        match self.0 {
            Some(MovesAfterAWin) if spot.is_finished() => spot.position.board.blanks().collect(),
            Some(NoMoveWhenLost) if spot.value == -sign => Vec::new(),
            Some(TakesTheCentre) if spot.after(centre).is_some() => vec![centre],
            Some(AlwaysMaximises) => best_by(spot, |next| next.value),
            Some(SidesSwapped) => best_by(spot, |next| -sign * value_of_giveaway(next)),
            Some(OpponentHelps) => best_by(spot, |next| best_hope(next, sign)),
            Some(SettlesForADraw) => best_by(spot, |next| (sign * next.value).min(0)),
            Some(LooksAhead(depth)) => best_by(spot, |next| sign * value_within(next, depth - 1)),
            Some(TrustsABound) => last_to_tie_with_a_bound(spot).into_iter().collect(),
            _ => spot.facts.moves.clone(),
        }
    }
}

fn transposed(square: Square) -> Square {
    Square::new(square.col, square.row)
}

fn best_by(spot: &Spot, worth: impl Fn(&Spot) -> i8) -> Vec<Square> {
    let rated: Vec<(Square, i8)> = spot.moves().map(|(square, next)| (square, worth(next))).collect();
    let best = rated.iter().map(|&(_, worth)| worth).max();
    rated.into_iter().filter(|&(_, worth)| Some(worth) == best).map(|(square, _)| square).collect()
}

/// For X, where each side plays to lose.
fn value_of_giveaway(spot: &Spot) -> i8 {
    let sign = -spot.position.mover.sign();
    spot.moves().map(|(_, next)| sign * value_of_giveaway(next)).max().map_or(spot.value, |best| sign * best)
}

/// The best end that any play leads to, for the side with this sign.
fn best_hope(spot: &Spot, sign: i8) -> i8 {
    spot.moves().map(|(_, next)| best_hope(next, sign)).max().unwrap_or(sign * spot.value)
}

/// For X, where a game that is open at the horizon counts as drawn.
fn value_within(spot: &Spot, depth: u8) -> i8 {
    if depth == 0 && !spot.is_finished() {
        return 0;
    }
    let sign = spot.position.mover.sign();
    spot.moves().map(|(_, next)| sign * value_within(next, depth - 1)).max().map_or(spot.value, |best| sign * best)
}

/// Alpha-beta with `>=` at the root.
fn last_to_tie_with_a_bound(spot: &Spot) -> Option<Square> {
    let (mut best, mut chosen) = (-2, None);
    for (square, next) in spot.moves() {
        let bound = -pruned_value(next, -2, -best);
        if bound >= best {
            (best, chosen) = (bound, Some(square));
        }
    }
    chosen
}

/// For the mover, fail-soft.
fn pruned_value(spot: &Spot, alpha: i8, beta: i8) -> i8 {
    let mut best = if spot.is_finished() { spot.value * spot.position.mover.sign() } else { -2 };
    for (_, next) in spot.moves() {
        best = best.max(-pruned_value(next, -beta, -alpha.max(best)));
        if best >= beta {
            break;
        }
    }
    best
}

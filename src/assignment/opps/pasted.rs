//! Judges the arrays in a text that a student pasted, turn by turn. The text may not say which board they are for, so
//! each board that it allows is a reading, under the evidence rule.

use super::catalogue::mistake_behind;
use super::mistakes::{Heuristic, OppsFlaw};
use super::observation::Side;
use super::part::ARRAYS;
use super::rules::Opps;
use crate::evidence::{Assumption, Check, Code, Finding, Reading, Support, Verdict, resolve};
use crate::game::{Arrays, Board, Grid, Mark, Position};
use crate::text::counted;
use crate::transcript::pasted::{self, PastedTurn};

/// More turns than any game on a 9x9 board has.
const MOST_TURNS: usize = 100;

pub struct JudgedTurn {
    pub verdict: Verdict,
    pub message: String,
    /// None where no board fits these arrays.
    pub position: Option<Position>,
    /// Each array that is wrong.
    pub wrong: Vec<WrongArray>,
}

pub struct WrongArray {
    pub is_defensive: bool,
    pub expected: Grid,
    pub actual: Grid,
}

/// A board that a turn's arrays may be for.
#[derive(Clone)]
struct PossibleBoard {
    position: Position,
    /// Whether the page or the text gives it, as against its being only one of the possible ones.
    is_given: bool,
    is_other_reading: bool,
}

/// `chosen` is the page's position. The error says what was found in place of arrays.
pub fn judge(opps: &Opps, text: &str, chosen: &Position) -> Result<Vec<JudgedTurn>, String> {
    let (turns, mut judged) =
        (pasted::turns(&opps.names.as_the_handouts(text), chosen.board.size())?, Vec::<JudgedTurn>::new());
    for turn in turns.iter().take(MOST_TURNS) {
        let earlier = judged.last().and_then(|earlier| earlier.position.as_ref());
        let boards = possible_boards(opps, turn, judged.is_empty().then_some(chosen), earlier);
        judged.push(settle(opps, turn, boards, judged.is_empty().then_some(chosen)));
    }
    Ok(judged)
}

fn possible_boards(
    opps: &Opps,
    turn: &PastedTurn,
    chosen: Option<&Position>,
    earlier: Option<&Position>,
) -> Vec<PossibleBoard> {
    let movers = |first: Mark| [first, first.other()];
    let for_both = |board: &Board, first| movers(first).map(|mover| Position::new(board.clone(), mover));
    let chosen = chosen.filter(|chosen| chosen.board.size() == turn.size);
    let (mut given, mut possible): (Vec<Position>, Vec<Position>) = Default::default();
    if let Some(after) = &turn.board_after {
        let known = turn.board_before.clone().filter(|before| after.extends(before));
        let new = after.squares().filter(|&square| known.as_ref().is_none_or(|known| known.is_free(square)));
        let undone = new.filter_map(|square| Some(Position::new(after.with(square, None), after.at(square)?)));
        if known.is_some() { &mut given } else { &mut possible }.extend(undone);
    }
    match (&turn.board_before, chosen, earlier) {
        (Some(before), ..) => {
            given.extend(for_both(before, chosen.filter(|it| it.board == *before).map_or(opps.computer, |it| it.mover)))
        }
        (None, Some(chosen), _) => given.extend(for_both(&chosen.board, chosen.mover)),
        (None, None, Some(earlier)) if earlier.board.size() == turn.size => {
            // The program may play both sides, or a person may have answered it.
            let moved = opps.scoring.choose(earlier).map(|square| earlier.play(square));
            let answered = moved.iter().flat_map(|moved| moved.board.blanks().map(|square| moved.play(square)));
            possible.extend(answered.chain(moved.clone()));
        }
        (None, None, _) => {}
    }
    if let Some(before) = turn.board_before.as_ref().filter(|_| turn.board_after.is_none()) {
        let user_to_move = Position::new(before.clone(), opps.computer.other());
        possible.extend(before.blanks().map(|square| user_to_move.play(square)));
    }
    let all = given
        .into_iter()
        .map(|position| (position, true))
        .chain(possible.into_iter().map(|position| (position, false)));
    let readings = |(position, is_given): (Position, bool)| {
        [false, true].map(|is_other_reading| PossibleBoard { position: position.clone(), is_given, is_other_reading })
    };
    all.flat_map(readings).collect()
}

fn wrong_arrays(opps: &Opps, turn: &PastedTurn, board: &PossibleBoard) -> Vec<WrongArray> {
    let right = Heuristic::new(opps, board.is_other_reading.then_some(OppsFlaw::OtherReading)).arrays(&board.position);
    let compare = |(side, actual): (Side, &Option<Grid>)| {
        let actual = actual.clone().filter(|actual| actual != side.of(&right))?;
        Some(WrongArray { is_defensive: side == Side::Defensive, expected: side.of(&right).clone(), actual })
    };
    Side::BOTH.into_iter().zip([&turn.defensive, &turn.offensive]).filter_map(compare).collect()
}

fn wrong_cells(arrays: &[WrongArray]) -> usize {
    arrays.iter().map(|array| array.expected.changes(&array.actual).len()).sum()
}

fn settle(opps: &Opps, turn: &PastedTurn, boards: Vec<PossibleBoard>, chosen: Option<&Position>) -> JudgedTurn {
    let count = boards.len();
    let reading = |(rank, board): (usize, PossibleBoard)| {
        let wrong = wrong_arrays(opps, turn, &board);
        let is_named = || mistake(opps, turn, &board.position).is_some();
        // Exact arrays bear out any board. Wrong ones are laid beside a board that is given, and the likeliest of equals.
        let fit = match wrong.is_empty() {
            true => 1 << 30,
            false if board.is_other_reading => 0,
            false => {
                (usize::from(board.is_given) << 29)
                    + (usize::from(is_named()) << 28)
                    + ((1 << 11) - wrong_cells(&wrong)) * count
            }
        };
        let check = Check::unless(ARRAYS, (!wrong.is_empty()).then(|| Finding::new(Code::WrongArray, "")));
        let doubt =
            "The text does not show this turn's board, so the closest was taken. Paste the boards too, to be sure.";
        let open = Vec::from_iter((!board.is_given).then(|| Assumption::new(Code::LostTrack, doubt)));
        Reading {
            found: vec![check],
            support: Support { placed: 1, fit: fit + count - rank, misfits: 0 },
            open,
            about: board,
        }
    };
    let Some(Reading { found, about: board, .. }) = resolve(boards.into_iter().enumerate().map(reading).collect())
    else {
        return JudgedTurn {
            verdict: Verdict::Review,
            message: without_a_board(turn, chosen),
            position: None,
            wrong: Vec::new(),
        };
    };
    let wrong = wrong_arrays(opps, turn, &board);
    let verdict = if board.is_other_reading { Verdict::Review } else { found[0].verdict };
    let doubt = found[0]
        .findings
        .iter()
        .find(|finding| finding.code == Code::LostTrack)
        .map(|finding| format!(" {}", finding.message));
    let message = if wrong.is_empty() { as_right(turn, &board, chosen) } else { as_wrong(opps, turn, &board, &wrong) };
    JudgedTurn { verdict, message: message + &doubt.unwrap_or_default(), position: Some(board.position), wrong }
}

fn mistake(opps: &Opps, turn: &PastedTurn, position: &Position) -> Option<String> {
    let arrays = Arrays { defensive: turn.defensive.clone()?, offensive: turn.offensive.clone()? };
    Some(mistake_behind(opps, position, &arrays)?.advice)
}

fn without_a_board(turn: &PastedTurn, chosen: Option<&Position>) -> String {
    match chosen.map(|chosen| chosen.board.size()) {
        Some(size) => format!(
            "These arrays are {0} by {0}, and the board here is {size} by {size}. Set up their board, or check their size.",
            turn.size
        ),
        None => "Nothing shows which board these arrays are for. Paste the boards too.".to_owned(),
    }
}

fn as_right(turn: &PastedTurn, board: &PossibleBoard, chosen: Option<&Position>) -> String {
    let (mover, what) = match (&turn.defensive, &turn.offensive) {
        (Some(_), Some(_)) => (board.position.mover, "Both arrays are"),
        (Some(_), None) => (board.position.mover, "Only a defensive array was found. It is"),
        (None, _) => (board.position.mover, "Only an offensive array was found. It is"),
    };
    let other_mover = chosen.filter(|chosen| chosen.board == board.position.board && chosen.mover != mover);
    let note = other_mover.map(|chosen| format!(" The page has {} to move.", chosen.mover)).unwrap_or_default();
    match board.is_other_reading {
        false => format!("{what} right, for {mover} to move.{note}"),
        true => format!(
            "{what} right for {mover} if a defensive path with only the mover's marks is worth 1. The handout can be read so, and is usually read to give 0: ask your instructor.{note}"
        ),
    }
}

fn as_wrong(opps: &Opps, turn: &PastedTurn, board: &PossibleBoard, wrong: &[WrongArray]) -> String {
    let advice = mistake(opps, turn, &board.position)
        .map(|advice| format!(" A known mistake gives the same numbers on this board. {advice}"));
    format!(
        "{}. {} is to move.{}",
        counted(wrong_cells(wrong), "wrong cell"),
        board.position.mover,
        advice.unwrap_or_default()
    )
}

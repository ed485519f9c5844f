//! The rules as a course sets them, in Markdown for its handout. Every number is the engine's.

use super::names::{NAMINGS, NameKind, Naming};
use super::rules::Opps;
use crate::engine::opps::{PathValue, Scoring, headed_arrays};
use crate::game::{Board, Mark, Position, Square};
use crate::suite::OppsLanguage;

const PATHS: &str = "\
The board has N rows of N squares, counted from 0. A square holds `X`, `O`, or `{blank}` while it is blank. A *path* is a
whole row, a whole column or one of the two diagonals, and a player who fills one wins.

## The value of a path

`{assessDefensiveOpps}(path, sym)` and `{assessOffensiveOpps}(path, sym)` each take the squares of one path and the mark
of the player who is to move. Defence counts the opponent's marks, and offence counts the mover's own. With k marks counted:

| Rule | The path | Defensive | Offensive |
|---|---|---|---|
| 1 | has no marks | 1 | 1 |
| 2 | has any mark of the side that is not counted | 0 | 0 |
| 3 | has k counted marks and two or more blanks | k + 1 | k + 1 |
| 4 | has k counted marks and one blank | k + {block} | k + {win} |
";

const MOVE: &str = "\
## The move

`{makeMove}()` fills two N by N arrays. For a blank square, `{defensiveOppsArray}` holds the total of the defensive values
of the paths through it, and `{offensiveOppsArray}` the total of their offensive values. A played square is 0 in both.

The move is the square where the two add up to the most. Of equal sums, play the **{ties}**, reading the rows from the top
and each row from the left. Play it with `{updateTTT}`, and return true. If either side has won, or every sum is 0, leave the
board alone and return false.

## The game

In `{promptUserTTT}()`, the computer plays **{computer}** and the user plays **{user}**. No move is taken after a win or a
tie. `C`, typed in place of a move, starts again on an empty board of the same size.

## The memory

`{convertTTTArrayToString}()` gives the *state string*: the squares row by row with one space between them, then a space,
`@`, a space and the mover's mark. The list `{memory}` holds one `{BoardState}` for each state that has been scored, with the
fields `{TTTState}`, `{defensiveOppsArray}` and `{offensiveOppsArray}`. `{makeMove}` looks there first. It uses the arrays that
it finds, or else computes them and adds an entry. `C` does not clear the list.
";

const IN_PYTHON: &str = "\
Write Python 3. The methods may be functions of a module or methods of a class, and any name may be spelt in snake case.
Keep the board in a variable of that module or an attribute of that object.
";

pub fn rules_in_words(opps: &Opps) -> String {
    let language = if opps.language == OppsLanguage::Python { IN_PYTHON } else { "Write Java.\n" };
    let sections = [
        "# The rules\n".to_owned(),
        opps.words(PATHS),
        sample_paths(opps),
        opps.words(MOVE),
        format!("## The names\n\n{language}"),
        names(opps),
        worked_example(opps),
        tie_example(opps),
    ];
    sections.join("\n")
}

fn sample_paths(Opps { scoring, computer, .. }: &Opps) -> String {
    let (own, other) = (Some(*computer), Some(computer.other()));
    let row = |cells: [Option<Mark>; 4]| {
        let (defensive, offensive) =
            (scoring.defensive_value(&cells, *computer), scoring.offensive_value(&cells, *computer));
        format!("| `{}` | {defensive} | {offensive} |\n", scoring.spell(&cells, " "))
    };
    let paths = [
        [None; 4],
        [own, None, other, None],
        [None, other, None, other],
        [other, None, other, other],
        [None, None, own, None],
        [own, own, None, own],
    ];
    format!(
        "For {computer} on a 4 by 4 board:\n\n| Path | Defensive | Offensive |\n|---|---|---|\n{}",
        paths.map(row).concat()
    )
}

fn names(opps: &Opps) -> String {
    let row = |naming: &Naming| {
        let kind = match naming.kind {
            NameKind::Class => "class",
            NameKind::Method => "method",
            NameKind::Field => "variable",
        };
        format!("| `{}` | {kind} | {} |\n", opps.names.of(naming.name), naming.meaning)
    };
    format!("| Name | Kind | It |\n|---|---|---|\n{}", NAMINGS.iter().map(row).collect::<String>())
}

fn drawn(scoring: Scoring, board: &Board) -> String {
    format!("```\n{}\n```", board.rows(scoring.blank, " ").join("\n"))
}

/// Both sides are one short of a line, so that both critical values show.
fn worked_example(&Opps { scoring, computer, .. }: &Opps) -> String {
    let place = |board: Board, (square, mark): ([usize; 2], Mark)| board.with(square.into(), mark);
    let marks = [
        ([0, 0], computer.other()),
        ([1, 0], computer.other()),
        ([2, 2], computer.other()),
        ([0, 1], computer),
        ([1, 1], computer),
    ];
    let position = Position::new(marks.into_iter().fold(Board::empty(3), place), computer);
    let arrays = scoring.arrays(&position);
    let choice = scoring.choose(&position).map(|square| working(scoring, &position, square)).unwrap_or_default();
    format!(
        "## A worked example\n\n{computer} is to move, and the state string is `{}`.\n\n{}\n\n```\n{}sum:\n{}```\n\n{choice}",
        scoring.state_string(&position),
        drawn(scoring, &position.board),
        headed_arrays(&arrays),
        arrays.sum()
    )
}

fn working(scoring: Scoring, position: &Position, square: Square) -> String {
    let row = |PathValue { path, cells, defensive, offensive }| {
        let [defensive, offensive] =
            [defensive, offensive].map(|ruling| format!("{} (rule {})", ruling.value, ruling.rule));
        format!("| {path} | `{}` | {defensive} | {offensive} |\n", scoring.spell(&cells, " "))
    };
    let rows: String = scoring.explain(position, square).into_iter().map(row).collect();
    format!(
        "The move is {square}. Its numbers come from these paths:\n\n| Path | Squares | Defensive | Offensive |\n|---|---|---|---|\n{rows}"
    )
}

fn tie_example(&Opps { scoring, computer, .. }: &Opps) -> String {
    let position = Position::new(Board::empty(3).with(Square::new(1, 1), computer.other()), computer);
    let Some(choice) = scoring.choose(&position) else { return String::new() };
    let sum = scoring.arrays(&position).sum();
    let tied: Vec<Square> = position.board.blanks().filter(|&square| sum.at(square) == sum.at(choice)).collect();
    let (board, tied) = (drawn(scoring, &position.board), Square::list(&tied));
    format!("On this board the largest sum is shared by {tied}, so {computer} plays {choice}.\n\n{board}\n")
}

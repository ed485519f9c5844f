//! The rules of a search suite in words, with an example, for its handout.

use super::positions::{best_position, interest};
use super::rules::Search;
use crate::drive::Partner;
use crate::engine::tree::{TreeOptions, write_text};
use crate::game::board_file::{self, FileForm};
use crate::game::{Goal, Shape, SmallBoard, Square};
use crate::text::counted;

pub fn rules(search: &Search) -> String {
    let boards: Vec<String> = search
        .shapes
        .iter()
        .map(|shape| format!("- {} rows and {} columns, where a line is {} marks", shape.rows, shape.cols, shape.run()))
        .collect();
    let outcome = if search.variant.game.goal == Goal::Make { "wins" } else { "**loses**" };
    let game = format!(
        "## The game\n\nX and O take turns to mark a blank square. A line is a run of one player's marks along a row, a column or a diagonal, and whoever completes one {outcome}. A full board with no line is a draw. The boards have:\n\n{}\n",
        boards.join("\n")
    );
    [game, searching(search), example(search).unwrap_or_default()].join("\n")
}

fn searching(search: &Search) -> String {
    let Some(horizon) = &search.horizon else {
        return "## The search\n\nSearch to the end of the game. Any move that keeps the game's value is right.\n"
            .to_owned();
    };
    let evaluation = match &search.variant.search.lines {
        Some(worths) => {
            let each: Vec<String> = worths
                .iter()
                .enumerate()
                .map(|(marks, worth)| format!("{worth} for {}", counted(marks, "mark")))
                .collect();
            format!(
                "Each run of squares that could become a line, and holds none of one player's marks, is worth this to the other player: {}. The position's value is X's total less O's. Any move with the best value is right.",
                each.join(", ")
            )
        }
        None => "Choose your own way of valuing the positions there, and play a move that your own tree finds best."
            .to_owned(),
    };
    format!(
        "## The search\n\nStop {} below the current position. {evaluation} A game that is won or lost outranks every such value.\n",
        counted(horizon.depth as usize, "move")
    )
}

fn example(search: &Search) -> Option<String> {
    let (shape, horizon): (Shape, _) = (search.shapes[0], search.horizon.as_ref());
    let telling = |board: SmallBoard, mover| interest(board, mover, horizon);
    let position =
        best_position(shape, 3, &mut fastrand::Rng::with_seed(1), telling).unwrap_or_else(|| search.example.clone());
    let (mut tree, depth) = (Vec::new(), Some(if position.board.blanks().count() > 3 { 1 } else { 3 }));
    write_text(&mut tree, &position, &TreeOptions { pruning: None, depth, horizon }).ok()?;
    let whose = if search.leaves_evaluation_open() { "under one possible evaluation, and " } else { "" };
    Some(format!(
        "## An example\n\nA board is given by its size, the player to move and its rows. Squares are (row,column), from 0.\n\n```text\n{}```\n\nThis is its tree, {whose}with values for X:\n\n```text\n{}```\n\n{} may play: {}.\n",
        board_file::write(&position, FileForm::Bare),
        String::from_utf8_lossy(&tree),
        position.mover,
        Square::list(&search.preferred(&position)),
    ))
}

//! The rules for a handout, with an example that the engine works out.

use super::model::ModelModule;
use super::notation;
use super::spots::{self, SIDE};
use super::topic::Topic;
use crate::game::{Position, Square};

pub fn rules_in_words() -> String {
    let opening = [(0, 0), (1, 1), (2, 2)].map(|(row, col)| Square::new(row, col));
    let position = opening.into_iter().fold(Position::start(SIDE), |position, square| position.play(square));
    let row = |row| (0..SIDE).map(|col| notation::mark(position.board.at(Square::new(row, col)))).collect::<Vec<_>>();
    let rows: Vec<String> = (0..SIDE).map(|index| format!("[{}]", row(index).join(", "))).collect();
    let mut words = format!("{}```python\nboard = [{}]\n```\n\n", include_str!("handout.md"), rows.join(", "));
    let topics = [Topic::Player, Topic::Actions, Topic::Winner, Topic::Terminal, Topic::Minimax];
    for call in spots::find(&position).into_iter().flat_map(|spot| topics.map(|topic| topic.calls(spot))).flatten() {
        let right = ModelModule(None).answers(call).into_iter().filter_map(|answer| answer.outcome.ok());
        let right: Vec<String> = right.map(|text| format!("`{text}`")).collect();
        words.push_str(&format!("- {call} gives {}.\n", right.join(" or ")));
    }
    words
}

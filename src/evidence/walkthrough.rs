//! What lets a page walk a student through a finding.

use serde::{Deserialize, Serialize};

use crate::game::{Position, Square};
use crate::record::{Exchange, Recording};
use crate::text;

/// A long game on a large board is shown by its end.
const MOST_STEPS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Walkthrough {
    Game(Vec<GameStep>),
    /// In pre-order, from the root.
    Tree(Vec<TreeRow>),
    /// How the cells of an opps array are scored.
    Cells(CellRules),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameStep {
    pub position: Position,
    /// The move that led here.
    pub square: Option<Square>,
    pub is_programs: bool,
    /// What was typed and printed since the step before.
    pub output: String,
}

/// One node, as the program printed it and as a right search has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeRow {
    pub depth: u8,
    pub position: Position,
    pub square: Option<Square>,
    pub printed: String,
    pub right: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_wrong: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellRules {
    pub is_defensive: bool,
    /// What a critical path adds in this array.
    pub bonus: i64,
}

impl Walkthrough {
    /// None for a game in which nothing was played.
    pub fn of_game(recording: &Recording) -> Option<Self> {
        let (mut steps, mut told) = (Vec::new(), 0);
        let mut said_until = |end: usize, stderr: &str| {
            let unseen = recording.exchanges.get(told..end).unwrap_or_default();
            told = told.max(end);
            text::plain(&text::clip_lines(&Exchange::dialogue(unseen, stderr), 14, 20))
        };
        let mut add = |position: &Position, square, is_programs, output| {
            steps.push(GameStep { position: recording.as_drawn(position), square, is_programs, output });
        };
        for turn in &recording.turns {
            // The reply that holds the program's move begins with what the grader typed.
            let typed =
                recording.exchanges[turn.exchanges.clone()].iter().filter_map(|exchange| exchange.sent.as_ref());
            let typed: String = typed.map(|sent| format!("\n>>> {}", text::plain(sent.trim_end()))).collect();
            add(
                &turn.position,
                turn.after.last().copied(),
                false,
                (said_until(turn.exchanges.start, "") + &typed).trim_start().to_owned(),
            );
            if let Some(square) = turn.played {
                add(&turn.position.play(square), Some(square), true, said_until(turn.exchanges.end, ""));
            }
        }
        let rest = said_until(recording.exchanges.len(), &recording.stderr);
        match steps.last_mut().filter(|last| last.position == recording.as_drawn(&recording.position)) {
            Some(last) => last.output = format!("{}\n{rest}", last.output).trim_end().to_owned(),
            None => {
                let (position, square) = (recording.as_drawn(&recording.position), recording.moves.last().copied());
                steps.push(GameStep { position, square, is_programs: false, output: rest });
            }
        }
        steps.drain(..steps.len().saturating_sub(MOST_STEPS));
        (steps.len() > 1).then_some(Self::Game(steps))
    }

    pub fn is_large(&self) -> bool {
        !matches!(self, Self::Cells(_))
    }
}

//! Judges the two opps arrays, and decides which of the places where they might be seen really shows them.

use crate::engine::opps;
use crate::game::{Arrays, Position};
use crate::record::{Comparison, Finding, Observation, Side};
use crate::transcript;

/// Where a program's arrays can be seen. They are locals of `makeMove`, so each of these is only a copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Memory,
    /// Right, but each under the other's name.
    MemorySwapped,
    Printed,
    Fields,
}

impl View {
    pub fn arrays(self, observation: &Observation) -> Option<Arrays> {
        let moved = observation.moved.as_ref().ok()?;
        match self {
            Self::Memory => observation.stored.as_ref()?.arrays.clone(),
            Self::MemorySwapped => Self::Memory.arrays(observation).map(|arrays| arrays.swapped()),
            Self::Printed => transcript::arrays::read(&moved.printed, observation.position.board.size()),
            Self::Fields => moved.fields.clone(),
        }
    }

    /// Whether these arrays account for the move that was made. If not, they are not the ones that it was chosen from.
    pub fn explains(self, observation: &Observation) -> bool {
        let board = &observation.position.board;
        let played = observation.moved.as_ref().ok().and_then(|moved| moved.square(board));
        let (Some(played), Some(sum)) = (played, self.arrays(observation).map(|arrays| arrays.sum())) else {
            return played.is_none();
        };
        let best = board.blanks().filter_map(|square| sum.at(square)).max();
        sum.size() == board.size() && best == sum.at(played) && best > Some(0)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Memory | Self::MemorySwapped => "seen in `memory`",
            Self::Printed => "seen in what it prints",
            Self::Fields => "seen in its fields",
        }
    }
}

/// The view that shows the right arrays on every case, else the first that shows the arrays behind every move.
pub fn best_view(seen: &[(&Observation, Arrays)], may_be_swapped: bool) -> Option<View> {
    let views = [View::Memory, View::Printed, View::Fields];
    let moved: Vec<_> = seen.iter().filter(|(observation, _)| observation.moved.is_ok()).collect();
    let is_right =
        |view: &View| moved.iter().all(|(observation, right)| view.arrays(observation).as_ref() == Some(right));
    let is_working = |view: &View| {
        moved.iter().all(|(observation, _)| view.arrays(observation).is_some() && view.explains(observation))
    };
    let right = views.into_iter().chain(may_be_swapped.then_some(View::MemorySwapped)).find(is_right);
    right.or_else(|| views.into_iter().find(is_working)).filter(|_| !moved.is_empty())
}

/// The first array that is wrong, with its first wrong cell explained by path and rule.
pub fn compare(position: &Position, expected: &Arrays, actual: &Arrays) -> Option<Finding> {
    let side = Side::BOTH.into_iter().find(|side| side.of(expected) != side.of(actual))?;
    let (name, right, seen) = (side.array(), side.of(expected), side.of(actual));
    let message = match right
        .changes(seen)
        .first()
        .and_then(|&square| Some((square, right.at(square)?, seen.at(square)?)))
    {
        None => format!("{name} should have {0} rows of {0}.", right.size()),
        Some((square, wanted, found)) => {
            let terms: Vec<(i64, String)> = opps::explain(position, square)
                .into_iter()
                .map(|through| {
                    let ruling = if side == Side::Defensive { through.defensive } else { through.offensive };
                    let cells: String =
                        through.cells.iter().map(|cell| cell.map_or('*', |mark| mark.letter())).collect();
                    (ruling.value, format!("{} `{cells}` gives {} by rule {}", through.path, ruling.value, ruling.rule))
                })
                .collect();
            let why = if !position.board.is_free(square) && wanted == 0 {
                ": that square is already played".to_owned()
            } else if terms.iter().map(|(value, _)| value).sum::<i64>() == wanted {
                format!(": {}", terms.into_iter().map(|(_, term)| term).collect::<Vec<_>>().join(", "))
            } else {
                ", says the snapshot".to_owned()
            };
            format!("{name}[{}][{}] is {found}, and should be {wanted}{why}.", square.row, square.col)
        }
    };
    let grids = Comparison::Grids { name: name.to_owned(), expected: right.clone(), actual: seen.clone() };
    Some(Finding::new("wrong-array", message).at(position).comparing(grids))
}

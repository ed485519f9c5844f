//! Judges the two opps arrays, and decides which of the places where they might be seen really shows them.

use crate::assignment::opps::observation::{Calls, Side};
use crate::assignment::opps::rules::Opps;
use crate::engine::opps::Scoring;
use crate::evidence::{CellRules, Code, Comparison, Finding, Support, Walkthrough, most_explaining};
use crate::game::{Arrays, Grid, Position, Square};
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
    pub fn arrays(self, calls: &Calls) -> Option<Arrays> {
        let moved = calls.moved.as_ref().ok()?;
        match self {
            Self::Memory => calls.stored.as_ref()?.arrays.clone(),
            Self::MemorySwapped => Self::Memory.arrays(calls).map(|arrays| arrays.swapped()),
            Self::Printed => transcript::arrays::read(&moved.printed, calls.position.board.size()),
            Self::Fields => moved.fields.clone(),
        }
    }

    /// Whether these arrays account for the move that was made. If not, they are not the ones that it was chosen from.
    pub fn explains(self, calls: &Calls) -> bool {
        let board = &calls.position.board;
        let played = calls.played();
        let (Some(played), Some(sum)) = (played, self.arrays(calls).map(|arrays| arrays.sum())) else {
            return played.is_none();
        };
        let best = board.blanks().filter_map(|square| sum.at(square)).max();
        sum.size() == board.size() && best == sum.at(played) && best > Some(0)
    }

    /// A template for [`Opps::words`].
    pub fn describe(self) -> &'static str {
        match self {
            Self::Memory | Self::MemorySwapped => "seen in `{memory}`",
            Self::Printed => "seen in what it prints",
            Self::Fields => "seen in its fields",
        }
    }
}

/// A case on which a move is due, with the arrays that the rules give for it.
pub struct Due<'a> {
    pub calls: &'a Calls<'a>,
    pub by_the_rules: &'a Arrays,
}

/// The view that explains the most. A view accounts for a case when the rules lead to its arrays, or its arrays lead to
/// the move; one that leaves a case unaccounted for does not show the arrays that were used.
pub fn best_view(due: &[Due], may_be_swapped: bool) -> Option<View> {
    let moved: Vec<&Due> = due.iter().filter(|due| due.calls.moved.is_ok()).collect();
    let supported = |view: View| {
        let mut fit = 0;
        for Due { calls, by_the_rules } in &moved {
            let follows_the_rules = view.arrays(calls)? == **by_the_rules;
            (follows_the_rules || view != View::MemorySwapped && view.explains(calls)).then_some(())?;
            fit += usize::from(follows_the_rules);
        }
        // Arrays that are right only here and there explain no more than any others that lead to the moves.
        Some((view, Support { placed: moved.len(), fit: usize::from(fit == moved.len()), misfits: 0 }))
    };
    let views =
        [View::Memory, View::Printed, View::Fields].into_iter().chain(may_be_swapped.then_some(View::MemorySwapped));
    let kept = most_explaining(views.filter_map(supported).collect(), |&(_, support)| support);
    kept.first().map(|&(view, _)| view).filter(|_| !moved.is_empty())
}

/// The first array that is wrong, with its first wrong cell explained by path and rule.
pub fn compare(opps: &Opps, position: &Position, expected: &Arrays, actual: &Arrays) -> Option<Finding> {
    let side = Side::BOTH.into_iter().find(|side| side.of(expected) != side.of(actual))?;
    let (name, right, seen): (_, &Grid, &Grid) = (opps.names.of(side.array()), side.of(expected), side.of(actual));
    let first_wrong =
        right.changes(seen).first().and_then(|&square| Some((square, right.at(square)?, seen.at(square)?)));
    let message = match first_wrong {
        None => format!("{name} should have {0} rows of {0}.", right.size()),
        Some((square, wanted, found)) => {
            let why = working(opps.scoring, position, side, square, wanted);
            format!("{name}[{}][{}] is {found}, and should be {wanted}{why}.", square.row, square.col)
        }
    };
    let grids = Comparison::Grids { name: name.to_owned(), expected: right.clone(), actual: seen.clone() };
    let is_defensive = side == Side::Defensive;
    let rules = CellRules { is_defensive, bonus: if is_defensive { opps.scoring.block } else { opps.scoring.win } };
    Some(Finding::new(Code::WrongArray, message).at(position).comparing(grids).shown_by(Walkthrough::Cells(rules)))
}

/// How a cell comes to its value, if the rules agree with the snapshot on it.
fn working(scoring: Scoring, position: &Position, side: Side, square: Square, wanted: i64) -> String {
    if !position.board.is_free(square) && wanted == 0 {
        return ": that square is already played".to_owned();
    }
    let (mut total, mut terms) = (0, Vec::new());
    for through in scoring.explain(position, square) {
        let ruling = if side == Side::Defensive { through.defensive } else { through.offensive };
        let cells = scoring.spell(&through.cells, "");
        total += ruling.value;
        terms.push(format!("{} `{cells}` gives {} by rule {}", through.path, ruling.value, ruling.rule));
    }
    if total == wanted { format!(": {}", terms.join(", ")) } else { ", as the course has set it".to_owned() }
}

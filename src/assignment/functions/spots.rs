//! Every position that a game can reach, with what is worked out once about each.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::engine::solver::solve;
use crate::game::{Mark, Position, Square};
use crate::suite::Facts;

pub const SIDE: usize = 3;
/// A search is cheap on every board with no more blanks than this.
const FEW_BLANKS: usize = 4;
/// A search that visits more nodes than this gets more time, in proportion.
const ORDINARY_NODES: u64 = 30_000;

pub struct Spot {
    /// Its place in [`all`].
    pub index: usize,
    pub position: Position,
    /// Such as `XO-/-X-/--O`.
    pub text: String,
    pub winner: Option<Mark>,
    /// The engine's.
    pub facts: Facts,
    /// For X.
    pub value: i8,
    /// The same for boards that a turn or a flip makes alike.
    pub symmetry_class: u32,
    /// Whether even a slow `minimax` is asked about it.
    pub is_core: bool,
    /// Of a plain search.
    nodes: u64,
    /// Each legal move, and the index of where it leads.
    children: Vec<(Square, usize)>,
}

static ALL: LazyLock<Vec<Spot>> = LazyLock::new(survey_the_game);

/// The fewest blanks first, so that the first failure is the smallest.
pub fn all() -> &'static [Spot] {
    &ALL
}

/// None for a position that no game reaches.
pub fn find(position: &Position) -> Option<&'static Spot> {
    all().iter().find(|spot| spot.position == *position)
}

impl Spot {
    pub fn is_finished(&self) -> bool {
        self.children.is_empty()
    }

    pub fn moves(&self) -> impl Iterator<Item = (Square, &'static Spot)> {
        self.children.iter().map(|&(square, index)| (square, &all()[index]))
    }

    pub fn after(&self, square: Square) -> Option<&'static Spot> {
        self.moves().find(|(played, _)| *played == square).map(|(_, next)| next)
    }

    /// How many times the suite's limits on time a search from here may take.
    pub fn time_factor(&self) -> f64 {
        (self.nodes as f64 / ORDINARY_NODES as f64).max(1.0)
    }

    pub fn has_large_tree(&self) -> bool {
        self.nodes > ORDINARY_NODES
    }
}

fn survey_the_game() -> Vec<Spot> {
    let (mut spots, mut indices) = (Vec::<Spot>::new(), HashMap::new());
    for (index, position) in reachable().into_iter().enumerate() {
        let child = |square| (square, indices[&position.play(square)]);
        let children: Vec<(Square, usize)> = position.legal_moves().into_iter().map(child).collect();
        let facts = facts_of(&position);
        indices.insert(position.clone(), index);
        spots.push(Spot {
            index,
            text: position.board.to_string(),
            winner: position.board.winner(),
            value: facts.value.unwrap_or_default(),
            facts,
            symmetry_class: symmetry_class(&position),
            is_core: position.board.blanks().count() <= FEW_BLANKS,
            nodes: 1 + children.iter().map(|&(_, child)| spots[child].nodes).sum::<u64>(),
            children,
            position,
        });
    }
    add_one_of_each_class_to_the_core(&mut spots);
    spots
}

pub fn facts_of(position: &Position) -> Facts {
    let solved = solve(position).map(|it| Facts { moves: it.optimal, value: Some(it.value as i8), ..Facts::default() });
    solved.unwrap_or_default()
}

fn reachable() -> Vec<Position> {
    let (mut levels, mut level) = (Vec::new(), vec![Position::start(SIDE)]);
    while !level.is_empty() {
        let after = |from: &Position| from.legal_moves().into_iter().map(|to| from.play(to)).collect::<Vec<_>>();
        let mut next: Vec<Position> = level.iter().flat_map(after).collect();
        next.sort_unstable();
        next.dedup();
        levels.push(std::mem::replace(&mut level, next));
    }
    levels.into_iter().rev().flatten().collect()
}

/// The least of the board's eight images, each read as a number.
fn symmetry_class(position: &Position) -> u32 {
    let image = |way: usize| {
        let flipped = |at: usize, bit: usize| if way & bit == 0 { at } else { SIDE - 1 - at };
        let digit = |index: usize| {
            let (row, col) = (flipped(index / SIDE, 1), flipped(index % SIDE, 2));
            let square = if way & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) };
            position.board.at(square).map_or(0, |mark| 1 + mark as u32)
        };
        (0..SIDE * SIDE).fold(0, |number, index| number * 3 + digit(index))
    };
    (0..8).map(image).min().unwrap_or_default()
}

/// The classes take their images in turn, so that no corner of the board is favoured.
fn add_one_of_each_class_to_the_core(spots: &mut [Spot]) {
    let mut classes = BTreeMap::<u32, Vec<usize>>::new();
    spots.iter().for_each(|spot| classes.entry(spot.symmetry_class).or_default().push(spot.index));
    for (turn, members) in classes.values().enumerate() {
        spots[members[turn % members.len()]].is_core = true;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_game_has_its_known_figures() {
        let classes = |core_only: bool| {
            let spots = all().iter().filter(|spot| spot.is_core || !core_only);
            spots.map(|spot| spot.symmetry_class).collect::<BTreeSet<_>>().len()
        };
        assert_eq!((all().len(), all().iter().filter(|spot| spot.is_finished()).count()), (5478, 958));
        assert_eq!((classes(false), classes(true)), (765, 765));
        assert_eq!(all().iter().filter(|spot| spot.is_core).count(), 4550);
        assert_eq!(find(&Position::start(SIDE)).map(|spot| (spot.nodes, spot.value)), Some((549_946, 0)));
    }
}

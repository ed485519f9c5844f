//! The extra credit of the opps handout: what a move costs with the arrays alone, and with the list, as the board and
//! the list grow.

mod methods;
mod plot;

use std::collections::HashSet;

use serde::Serialize;

pub use methods::Tally;
pub use plot::plot;

use crate::game::{Board, Mark, Position};
use methods::Memo;

/// Each mean is over this many moves.
pub const SAMPLES: usize = 100;

/// The 3x3 game has 4,520 unfinished positions, and the samples that miss need some of them.
pub const MOST_ENTRIES: usize = 4000;

/// The mean cost of a move on one size of board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Study {
    pub size: usize,
    pub array: Tally,
    /// The length of list from which even finding a state costs more than the array method.
    pub break_even: usize,
    pub lists: Vec<ListCost>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ListCost {
    /// The entries in the list.
    pub memory: usize,
    pub hit: Tally,
    pub miss: Tally,
}

impl ListCost {
    /// The share of moves that must be found in the list for it to match the array method; none if no share will do.
    pub fn hits_needed(&self, array: Tally) -> Option<f64> {
        let [array, hit, miss] = [array, self.hit, self.miss].map(|tally| tally.total() as f64);
        (hit <= array).then(|| (miss - array) / (miss - hit))
    }
}

/// `size` is one of [`Board::SIZES`], and each of `memories` is from 1 to [`MOST_ENTRIES`].
pub fn study(size: usize, memories: &[usize]) -> Study {
    let mut positions = random_positions(size);
    let strangers: Vec<Position> = positions.by_ref().take(SAMPLES).collect();
    let mut list = List { entries: Vec::new(), positions };
    let array = mean(|tally, sample| tally.array_method(&strangers[sample]));
    let cost = |&memory| {
        let entries = list.first(memory);
        let miss = mean(|tally, sample| tally.list_method(&strangers[sample], entries));
        ListCost { memory, hit: mean_hit(entries), miss }
    };
    let lists = memories.iter().map(cost).collect();
    let break_even = threshold(|memory| mean_hit(list.first(memory)).total() > array.total());
    Study { size, array, break_even, lists }
}

/// A list that grows when more of it is asked for.
struct List<I> {
    entries: Vec<Memo>,
    positions: I,
}

impl<I: Iterator<Item = Position>> List<I> {
    fn first(&mut self, length: usize) -> &[Memo] {
        let missing = length.saturating_sub(self.entries.len());
        self.entries.extend(self.positions.by_ref().take(missing).map(Memo::new));
        &self.entries[..length]
    }
}

/// Looks up entries that are spread evenly over the list.
fn mean_hit(entries: &[Memo]) -> Tally {
    let spread = |sample: usize| (2 * sample + 1) * entries.len() / (2 * SAMPLES);
    mean(|tally, sample| tally.list_method(&entries[spread(sample)].position, entries))
}

fn mean<T>(mut make_move: impl FnMut(&mut Tally, usize) -> T) -> Tally {
    let mut sum = Tally::default();
    for sample in 0..SAMPLES {
        make_move(&mut sum, sample);
    }
    let rounded = |count: u64| (count + SAMPLES as u64 / 2) / SAMPLES as u64;
    Tally { accesses: rounded(sum.accesses), additions: rounded(sum.additions), comparisons: rounded(sum.comparisons) }
}

/// A number from 1 up that passes while the one before it does not, found by doubling and then halving.
fn threshold(mut passes: impl FnMut(usize) -> bool) -> usize {
    let (mut failing, mut passing) = (0, 1);
    while !passes(passing) {
        (failing, passing) = (passing, passing * 2);
    }
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        *(if passes(middle) { &mut passing } else { &mut failing }) = middle;
    }
    passing
}

/// Distinct unfinished positions, each after a random number of random moves. Every run draws the same ones.
fn random_positions(size: usize) -> impl Iterator<Item = Position> {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(size as u64), HashSet::new());
    let draw = move || {
        let moves = random.usize(..size * size);
        let mut cells: Vec<_> = (0..size * size).map(|turn| (turn < moves).then_some(Mark::BOTH[turn % 2])).collect();
        random.shuffle(&mut cells);
        Board::from_cells(cells).map(|board| Position::new(board, Mark::BOTH[moves % 2]))
    };
    std::iter::from_fn(draw).filter(move |position| !position.board.is_finished() && seen.insert(position.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::opps::Scoring;

    #[test]
    fn the_counted_methods_make_the_heuristics_move() {
        for size in 3..=9 {
            let list: Vec<Memo> = random_positions(size).take(40).map(Memo::new).collect();
            for position in random_positions(size).take(80) {
                assert_eq!(Tally::default().array_method(&position), Scoring::HANDOUT.choose(&position), "{position}");
                assert_eq!(
                    Tally::default().list_method(&position, &list),
                    Scoring::HANDOUT.choose(&position),
                    "{position}"
                );
            }
        }
    }

    /// The empty board has 2N^2 + 2N paths through its squares, and none of them is blocked.
    #[test]
    fn the_empty_board_costs_what_the_docs_derive() {
        for size in 3..=26 {
            let (n, mut tally) = (size as u64, Tally::default());
            tally.array_method(&Position::start(size));
            let expected = Tally {
                accesses: 8 * n.pow(3) + 15 * n * n,
                additions: 10 * n * n + 8 * n,
                comparisons: 8 * n.pow(3) + 16 * n * n + 4 * n,
            };
            assert_eq!(tally, expected, "size {size}");
        }
    }

    #[test]
    fn a_lookup_pays_for_the_string_and_for_each_entry_it_passes() {
        let list = ["X--/---/--- O", "---/---/--- X"].map(|text| Memo::new(text.parse().unwrap()));
        let mut hit = Tally::default();
        hit.list_method(&Position::start(3), &list);
        // The string, an entry that differs in its first character, one that matches in all 21, and the selection.
        assert_eq!(hit, Tally { accesses: 30 + 3 + 43 + 36, additions: 9, comparisons: 2 + 22 + 9 });

        let (mut miss, mut array) = (Tally::default(), Tally::default());
        miss.list_method(&Position::start(3), &list[..1]);
        array.array_method(&Position::start(3));
        assert_eq!(miss.total(), array.total() + 30 + 5 + 1);
    }

    #[test]
    fn the_list_stops_paying_at_the_break_even_length() {
        for size in [3, 6, 9] {
            let Study { array, break_even, .. } = study(size, &[]);
            let lists = study(size, &[break_even - 1, break_even]).lists;
            assert!(lists[0].hits_needed(array).is_some_and(|share| (0.9..=1.0).contains(&share)), "{lists:?}");
            assert_eq!(lists[1].hits_needed(array), None);
        }
    }

    #[test]
    fn the_smallest_board_can_fill_the_longest_list() {
        let Study { array, lists, .. } = study(3, &[MOST_ENTRIES]);
        assert!(lists[0].miss.accesses > array.accesses + 3 * MOST_ENTRIES as u64);
    }
}

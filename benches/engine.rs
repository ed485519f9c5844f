//! The engine beside two baselines, on the empty 4x4 board. Every contestant starts cold, and its answer is checked.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};
use tictac::engine_benchmarks as engine;

const LINES: [u16; 10] = [0x000F, 0x00F0, 0x0F00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];
const POSITIONS_AND_NODES: (u64, u64) = (9_722_011, 36_277_691_063_105);

/// The baselines get bit sets too, so that only the searches differ.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Marks {
    mover: u16,
    waiting: u16,
}

impl Marks {
    fn blanks(self) -> impl Iterator<Item = u8> {
        (0..16).filter(move |square| (self.mover | self.waiting) >> square & 1 == 0)
    }

    fn play(self, square: u8) -> Self {
        Self { mover: self.waiting, waiting: self.mover | 1 << square }
    }
}

impl Game for Marks {
    type S = Self;
    type M = u8;

    fn generate_moves(state: &Self, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            moves.extend(state.blanks());
        }
        winner
    }

    fn apply(state: &mut Self, square: u8) -> Option<Self> {
        Some(state.play(square))
    }

    fn get_winner(state: &Self) -> Option<Winner> {
        if LINES.iter().any(|line| line & !state.waiting == 0) {
            Some(Winner::PlayerJustMoved)
        } else {
            (state.mover | state.waiting == u16::MAX).then_some(Winner::Draw)
        }
    }

    fn zobrist_hash(state: &Self) -> u64 {
        let mixed =
            (u64::from(state.mover) << 16 | u64::from(state.waiting) | 1 << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 32
    }
}

/// The search reaches the end of every game, so it needs no estimate.
struct Undecided;

impl Evaluator for Undecided {
    type G = Marks;

    fn evaluate(&self, _: &Marks) -> Evaluation {
        0
    }
}

fn solve_with_minimax_crate(start: Marks) -> Option<Evaluation> {
    let mut search = IterativeSearch::new(Undecided, IterativeOptions::new());
    search.set_max_depth(16);
    search.choose_move(&start).map(|_| search.root_value())
}

fn memoised_nodes(marks: Marks, known: &mut HashMap<Marks, u64>) -> u64 {
    if let Some(&nodes) = known.get(&marks) {
        return nodes;
    }
    let below = match Marks::get_winner(&marks) {
        Some(_) => 0,
        None => marks.blanks().map(|square| memoised_nodes(marks.play(square), known)).sum(),
    };
    known.insert(marks, 1 + below);
    1 + below
}

fn solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve the empty 4x4");
    group.sample_size(20);
    group.bench_function("tictac", |bencher| {
        bencher.iter(|| assert_eq!(engine::solve(black_box("----/----/----/---- X")), Some((0, 16))));
    });
    group.bench_function("minimax 0.6", |bencher| {
        bencher.iter(|| assert_eq!(solve_with_minimax_crate(black_box(Marks::default())), Some(0)));
    });
    group.finish();
}

fn count(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("count the 4x4 tree");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(500));
    group.bench_function("tictac", |bencher| {
        bencher.iter(|| {
            let counts = engine::count(black_box(4)).map(|(positions, nodes, _)| (positions, nodes));
            assert_eq!(counts, Some(POSITIONS_AND_NODES));
        });
    });
    group.bench_function("memoised", |bencher| {
        bencher.iter(|| {
            let mut known = HashMap::new();
            let nodes = memoised_nodes(black_box(Marks::default()), &mut known);
            assert_eq!((known.len() as u64, nodes), POSITIONS_AND_NODES);
        });
    });
    group.finish();
}

criterion_group!(benches, solve, count);
criterion_main!(benches);

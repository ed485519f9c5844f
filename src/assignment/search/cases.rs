//! Cases for a changed game, for `init` and `audit`.

use fastrand::Rng;

use super::positions::{most_blanks, open_position};
use super::rules::Search;
use crate::assignment::common::small_case::small_case;
use crate::game::{Mark, Position, Shape};
use crate::suite::script::Entry;
use crate::suite::{Case, Draft, Handout};

const GAMES_ON_EACH_SHAPE: usize = 12;
const MOST_DRAWS: usize = 500;
/// In nodes, if no game ended early.
const SMALL_TREE: u64 = 2000;

/// An invalid move of each kind, by the name of its case.
fn invalid_moves(position: &Position, played: &Entry) -> [(&'static str, Entry); 5] {
    let [rows, cols] = position.shape().sides().map(|side| side as i64);
    [
        ("letter", Entry::Typed("k".into())),
        ("past-the-last-row", Entry::Square { row: rows, col: 0 }),
        (
            "taken",
            position
                .board
                .squares()
                .find(|&square| !position.board.is_free(square))
                .map_or(played.clone(), Entry::from),
        ),
        ("past-the-last-column", Entry::Square { row: 0, col: cols }),
        ("before-the-first", Entry::Square { row: -1, col: -1 }),
    ]
}

/// One of many cases with small trees. Every third has an invalid move.
pub fn small(search: &Search, number: usize, rng: &mut Rng) -> Case {
    let shape = search.shapes[number % search.shapes.len()];
    let blanks = rng.usize(1..=most_blanks(shape, search.horizon.as_ref(), SMALL_TREE)).max(3).min(shape.area());
    let open = search.prints_tree.then(|| open_position(shape, blanks, rng)).flatten();
    let position = open.unwrap_or_else(|| search.draw_position(number, SMALL_TREE, rng));
    let mut case = small_case(number, Draft { position, scripted: if search.prints_tree { 2 } else { 4 } }, rng);
    if !search.prints_tree {
        case.position = search.draw_position(number, SMALL_TREE, rng);
    }
    if let Some(first) = case.script.first().filter(|_| number.is_multiple_of(3)) {
        let (_, invalid) = invalid_moves(&case.position, first)[number / 3 % 3].clone();
        case.script.insert(usize::from(!search.prints_tree), invalid);
    }
    case
}

/// Games on each shape, a finished board, and each kind of invalid move.
pub fn suited(search: &Search) -> Vec<Case> {
    let (mut rng, mut cases) = (Rng::with_seed(1), Vec::new());
    for number in 0..GAMES_ON_EACH_SHAPE * search.shapes.len() {
        let mut game = small_case(0, search.draw_case(number, &mut rng), &mut rng);
        game.name = format!("games/{}-{:02}", game.position.shape(), number / search.shapes.len() + 1);
        // In a classic game the mover says who starts.
        game.position.mover = if !search.prints_tree && number % 4 == 3 { Mark::X } else { game.position.mover };
        cases.push(game);
    }
    let ends = cases.iter().filter(|_| search.prints_tree).flat_map(|case| {
        case.position
            .legal_moves()
            .into_iter()
            .map(|square| case.position.play(square))
            .find(|next| next.board.is_finished())
    });
    let finished = ends.map(|position| Case::unlisted("finished/line-complete", position, Vec::new())).next();

    let lasting = search.probing().games.as_ref().map(|games| &games.first);
    let invalid = lasting.into_iter().flat_map(|game| {
        let valid: Vec<Entry> = game.squares.iter().take(4).copied().map(Entry::from).collect();
        let with = move |(name, invalid): (&str, Entry)| {
            let mut script = valid.clone();
            script.insert(usize::from(!search.prints_tree), invalid);
            Case::unlisted(&format!("input/{name}"), game.start.clone(), script)
        };
        game.squares.first().map(|&first| invalid_moves(&game.start, &first.into()).map(with)).into_iter().flatten()
    });
    let last_square = search
        .shapes
        .iter()
        .filter(|_| search.prints_tree)
        .find_map(|&shape| decided_on_the_last_square(shape, &mut rng));
    cases.into_iter().chain(finished).chain(last_square).chain(invalid).collect()
}

/// On a large board, few drawn positions are this late.
fn decided_on_the_last_square(shape: Shape, rng: &mut Rng) -> Option<Case> {
    let outcomes = |position: &Position| {
        let after = position.legal_moves().into_iter().map(|square| position.play(square));
        after
            .map(|next| next.legal_moves().first().map(|&last| next.play(last).board.winner().is_some()))
            .collect::<Vec<_>>()
    };
    // The first free square lets the last move complete a line, and the other does not.
    let position = (0..MOST_DRAWS)
        .map_while(|_| open_position(shape, 2, rng))
        .find(|position| outcomes(position) == [Some(true), Some(false)])?;
    Some(Case::unlisted("endings/last-square", position, Vec::new()))
}

//! Minimax and alpha-beta, with one thing wrong.

use rustc_hash::FxHashMap;

use crate::assignment::common::mistake::{Mistake, mistake};
use crate::game::{Mark, SmallBoard};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchFlaw {
    PlayerIgnored,
    FirstFreeSquare,
    DepthLimit(u32),
    MinAndMaxSwapped,
    OpponentCooperates,
    PastFinishedGame,
    NoAntiDiagonal,
    FullBoardFirst,
    SettlesForDraw,
    ThreeInARow,
    LastSquareSkipped,
    UnsoundCut,
    NoTree,
    TakesTakenSquare,
    CrashesOffBoard,
    CrashesOnLetters,
}

#[rustfmt::skip]
pub const CATALOGUE: &[Mistake<SearchFlaw>] = &[
    mistake(SearchFlaw::PlayerIgnored, "player-ignored", "It plays the same mark whatever the file says. Play the file's PLAYER."),
    mistake(SearchFlaw::FirstFreeSquare, "first-free-square", "It always takes the first free square, so the search's values do not reach the choice of move."),
    mistake(SearchFlaw::DepthLimit(2), "depth-limit", "It looks only two moves ahead. Search to the end of the game."),
    mistake(SearchFlaw::DepthLimit(4), "depth-limit-four", "It looks only about four moves ahead. Search to the end of the game."),
    mistake(SearchFlaw::MinAndMaxSwapped, "min-and-max-swapped", "Each side picks its worst move. Check which player maximises and which minimises."),
    mistake(SearchFlaw::OpponentCooperates, "opponent-cooperates", "It expects the opponent to help it. At the opponent's turn, take the value that is worst for you."),
    mistake(SearchFlaw::PastFinishedGame, "searches-past-finished-game", "The search goes on after a side has won. Test for a win before trying any move."),
    mistake(SearchFlaw::NoAntiDiagonal, "anti-diagonal-not-a-win", "The anti-diagonal is not counted as a win. Test all rows, all columns and both diagonals."),
    mistake(SearchFlaw::FullBoardFirst, "full-board-before-win", "A win on the last square is scored as a draw. Test for a win before testing for a full board."),
    mistake(SearchFlaw::SettlesForDraw, "settles-for-a-draw", "It never loses, but it scores a win no higher than a draw, and gives up forced wins."),
    mistake(SearchFlaw::ThreeInARow, "three-in-a-row-on-4x4", "Only the top left 3x3 squares are tested for a win. On 4x4, a win takes a whole row, column or diagonal."),
    mistake(SearchFlaw::LastSquareSkipped, "last-square-skipped", "The search never tries the last square. Check the bounds of its loop."),
    mistake(SearchFlaw::UnsoundCut, "unsound-cut", "It cuts as soon as it finds a draw. Cut only when alpha has reached beta."),
    mistake(SearchFlaw::NoTree, "no-tree", "Print the labelled tree before each move."),
    mistake(SearchFlaw::TakesTakenSquare, "taken-square-accepted", "Check that the square is blank, and ask again if it is not."),
    mistake(SearchFlaw::CrashesOffBoard, "off-board-crashes", "Check that the square is on the board before using it, and ask again if it is not."),
    mistake(SearchFlaw::CrashesOnLetters, "letters-crashes", "Check that the answer is made of numbers before converting it, and ask again if it is not."),
];

impl SearchFlaw {
    /// Whether a game from the empty 3x3 board, with no file and no tree, can show it.
    pub fn shows_in_a_classic_game(self) -> bool {
        !matches!(self, Self::PlayerIgnored | Self::ThreeInARow | Self::NoTree)
    }
}

/// A searched node. Its value is for X.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchedNode {
    pub board: SmallBoard,
    pub value: i8,
    pub children: Vec<SearchedNode>,
}

pub struct Searcher {
    pub flaw: Option<SearchFlaw>,
    pub prunes: bool,
    /// Every square of a 4x4 board, in the order in which they are tried.
    pub order: [u8; 16],
    me: Mark,
    /// How many marks the board had at the root.
    root_marks: u32,
    known: FxHashMap<SmallBoard, i8>,
}

impl Searcher {
    pub fn new(flaw: Option<SearchFlaw>) -> Self {
        let (order, known) = (std::array::from_fn(|index| index as u8), FxHashMap::default());
        Self { flaw, prunes: flaw == Some(SearchFlaw::UnsoundCut), order, me: Mark::X, root_marks: 0, known }
    }

    fn has(&self, flaw: SearchFlaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn begin(&mut self, board: SmallBoard, mover: Mark) {
        (self.me, self.root_marks) = (mover, board.marks());
        self.known.clear();
    }

    /// The value for X, if the search stops here.
    fn leaf_value(&self, board: SmallBoard) -> Option<i8> {
        let lines = match self.flaw {
            Some(SearchFlaw::NoAntiDiagonal) => &board.lines()[..board.lines().len() - 1],
            Some(SearchFlaw::ThreeInARow) if board.size == 4 => &[0x7, 0x70, 0x700, 0x111, 0x222, 0x444, 0x421, 0x124],
            _ => board.lines(),
        };
        let winner = Mark::BOTH.into_iter().find(|&mark| lines.iter().any(|line| line & !board.bits(mark) == 0));
        let (depth, stuck) = (board.marks() - self.root_marks, self.moves(board).next().is_none());
        let value =
            winner.filter(|&mark| !(self.has(SearchFlaw::SettlesForDraw) && mark == self.me)).map_or(0, Mark::sign);
        match self.flaw {
            Some(SearchFlaw::FullBoardFirst) if stuck => Some(0),
            Some(SearchFlaw::PastFinishedGame) if !stuck => None,
            Some(SearchFlaw::DepthLimit(limit)) if depth >= limit => Some(value),
            _ => (winner.is_some() && (depth > 0 || board.winner().is_some()) || stuck).then_some(value),
        }
    }

    fn moves(&self, board: SmallBoard) -> impl Iterator<Item = u8> + use<> {
        let skipped = if self.has(SearchFlaw::LastSquareSkipped) && board.blanks().count_ones() > 1 {
            1 << (board.size * board.size - 1)
        } else {
            0
        };
        self.order.into_iter().filter(move |&square| (board.blanks() & !skipped) >> square & 1 == 1)
    }

    /// 1 where the mover takes the largest value for X.
    fn aim(&self, mover: Mark) -> i8 {
        match self.flaw {
            Some(SearchFlaw::MinAndMaxSwapped) => -mover.sign(),
            Some(SearchFlaw::OpponentCooperates) => self.me.sign(),
            _ => mover.sign(),
        }
    }

    fn value(&mut self, board: SmallBoard, mover: Mark) -> i8 {
        if let Some(value) = self.leaf_value(board).or_else(|| self.known.get(&board).copied()) {
            return value;
        }
        let (aim, mut best) = (self.aim(mover), -1);
        for square in self.moves(board) {
            best = best.max(aim * self.value(board.with(square, mover), mover.other()));
            if best >= i8::from(!self.has(SearchFlaw::UnsoundCut)) {
                break;
            }
        }
        self.known.insert(board, aim * best);
        aim * best
    }

    /// The moves that it thinks best, in its own order.
    pub fn choices(&mut self, board: SmallBoard, mover: Mark) -> Vec<u8> {
        self.begin(board, mover);
        if self.has(SearchFlaw::FirstFreeSquare) {
            return self.moves(board).take(1).collect();
        }
        let scored: Vec<(u8, i8)> = self
            .moves(board)
            .map(|square| (square, self.aim(mover) * self.value(board.with(square, mover), mover.other())))
            .collect();
        let best = scored.iter().map(|&(_, score)| score).max();
        scored.into_iter().filter(|&(_, score)| Some(score) == best).map(|(square, _)| square).collect()
    }

    pub fn tree(&mut self, board: SmallBoard, mover: Mark) -> SearchedNode {
        self.begin(board, mover);
        self.grow(board, mover, [-2, 2])
    }

    fn grow(&self, board: SmallBoard, mover: Mark, mut window: [i8; 2]) -> SearchedNode {
        if let Some(value) = self.leaf_value(board) {
            return SearchedNode { board, value, children: Vec::new() };
        }
        let (aim, mut best, mut children) = (self.aim(mover), -2, Vec::new());
        for next in self.moves(board) {
            let child = self.grow(board.with(next, mover), mover.other(), window);
            best = best.max(aim * child.value);
            children.push(child);
            window = if aim > 0 { [window[0].max(best), window[1]] } else { [window[0], window[1].min(-best)] };
            if self.prunes && window[0] >= window[1]
                || self.has(SearchFlaw::UnsoundCut) && best >= 0 && board.marks() > self.root_marks
            {
                break;
            }
        }
        SearchedNode { board, value: aim * best, children }
    }
}

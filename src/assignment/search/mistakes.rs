//! Minimax and alpha-beta, with one thing wrong.

use rustc_hash::FxHashMap;

use crate::engine::{Horizon, Window};
use crate::game::{LineRule, Mark, SmallBoard, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchFlaw {
    PlayerIgnored,
    FirstFreeSquare,
    DepthLimit(u32),
    MinAndMaxSwapped,
    OpponentCooperates,
    PastFinishedGame,
    NoAntiDiagonal,
    AntiDiagonalOnlyOnThree,
    FullBoardFirst,
    SettlesForDraw,
    ThreeInARow,
    ThreeAnywhere,
    LastSquareSkipped,
    StopsOnePlyShort,
    NoEvaluation,
    /// It follows the handout that the suite has changed.
    LastTerm,
    UnsoundCut,
    NoTree,
    TakesTakenSquare,
    CrashesOffBoard,
    CrashesOnLetters,
}

/// A searched node. Its value is for X.
#[derive(Clone, Debug)]
pub struct SearchedNode {
    pub board: SmallBoard,
    pub value: i32,
    pub children: Vec<SearchedNode>,
}

pub struct Searcher {
    pub flaw: Option<SearchFlaw>,
    pub prunes: bool,
    /// Every square of the largest board, in the order in which they are tried.
    pub order: [u8; 64],
    horizon: Option<Horizon>,
    me: Mark,
    /// How many marks the board had at the root.
    root_marks: u32,
    /// The lines that it takes to end the game.
    lines: Vec<u64>,
    known: FxHashMap<SmallBoard, i32>,
}

impl Searcher {
    /// Beyond this, a model that ignores the depth limit stands for a program that runs out of time.
    pub const MOST_BLANKS_TO_THE_END: u32 = 7;

    /// `horizon` is the suite's.
    pub fn new(flaw: Option<SearchFlaw>, horizon: Option<&Horizon>) -> Self {
        let horizon = match (flaw, horizon) {
            (Some(SearchFlaw::DepthLimit(depth)), _) => Some(Horizon { depth, worths: Vec::new() }),
            (Some(SearchFlaw::LastTerm), _) | (_, None) => None,
            (Some(SearchFlaw::StopsOnePlyShort), Some(horizon)) => {
                Some(Horizon { depth: (horizon.depth - 1).max(1), ..horizon.clone() })
            }
            (Some(SearchFlaw::NoEvaluation), Some(horizon)) => Some(horizon.blind()),
            (_, horizon) => horizon.cloned(),
        };
        let (order, prunes) = (std::array::from_fn(|index| index as u8), flaw == Some(SearchFlaw::UnsoundCut));
        Self {
            flaw,
            prunes,
            order,
            horizon,
            me: Mark::X,
            root_marks: 0,
            lines: Vec::new(),
            known: FxHashMap::default(),
        }
    }

    fn has(&self, flaw: SearchFlaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// Gives the board as this player sees it.
    fn begin(&mut self, board: SmallBoard, mover: Mark) -> SmallBoard {
        let under = |rule| SmallBoard::of(&board.to_board().under(rule)).unwrap_or(board);
        let (seen, run) = match self.flaw {
            Some(SearchFlaw::LastTerm) => (under(LineRule::default()), None),
            Some(SearchFlaw::ThreeInARow | SearchFlaw::ThreeAnywhere) if board.shape().area() > 9 => (board, Some(3)),
            _ => (board, board.shape().rule.run),
        };
        let measured = SmallBoard::of(&seen.to_board().under(LineRule { run, ..seen.shape().rule })).unwrap_or(seen);
        let is_tested = |line: crate::game::Line| match self.flaw {
            Some(SearchFlaw::NoAntiDiagonal) => !line.is_anti_diagonal(),
            Some(SearchFlaw::AntiDiagonalOnlyOnThree) => !line.is_anti_diagonal() || board.shape().area() == 9,
            Some(SearchFlaw::ThreeInARow) => line.squares().all(|Square { row, col }| row < 3 && col < 3),
            _ => true,
        };
        let lines = measured.shape().lines().zip(measured.lines()).filter(|&(line, _)| is_tested(line));
        (self.lines, self.me, self.root_marks) = (lines.map(|(_, &bits)| bits).collect(), mover, board.marks());
        self.known.clear();
        seen
    }

    /// Whether this player takes the game to be won.
    pub fn sees_a_line(&mut self, board: SmallBoard, mover: Mark) -> bool {
        let board = self.begin(board, mover);
        Mark::BOTH.into_iter().any(|mark| self.has_line(board, mark))
    }

    fn has_line(&self, board: SmallBoard, mark: Mark) -> bool {
        self.lines.iter().any(|line| line & !board.bits(mark) == 0)
    }

    fn win(&self, board: SmallBoard) -> i32 {
        self.horizon.as_ref().map_or(1, |horizon| horizon.win(board))
    }

    /// The value for X, if the search stops here.
    fn leaf_value(&self, board: SmallBoard) -> Option<i32> {
        let has_line = |mark: &Mark| self.has_line(board, *mark);
        let winner = Mark::BOTH.into_iter().find(has_line).map(|mark| board.favoured_by_line_of(mark));
        let (depth, stuck) = (board.marks() - self.root_marks, self.moves(board).next().is_none());
        let frontier = self.horizon.as_ref().filter(|horizon| depth >= horizon.depth);
        let value = match winner {
            Some(mark) if self.has(SearchFlaw::SettlesForDraw) && mark == self.me => 0,
            Some(mark) => i32::from(mark.sign()) * self.win(board),
            None => frontier.map_or(0, |horizon| horizon.evaluate(board)),
        };
        match self.flaw {
            Some(SearchFlaw::FullBoardFirst) if stuck => Some(0),
            _ if stuck || frontier.is_some() => Some(value),
            Some(SearchFlaw::PastFinishedGame) => None,
            _ => (winner.is_some() && (depth > 0 || board.winner().is_some())).then_some(value),
        }
    }

    fn moves(&self, board: SmallBoard) -> impl Iterator<Item = u8> + use<> {
        let skips = self.has(SearchFlaw::LastSquareSkipped) && board.blanks().count_ones() > 1;
        let open = board.blanks() & !(u64::from(skips) << (board.shape().area() - 1));
        self.order.into_iter().filter(move |&square| open >> square & 1 == 1).take(open.count_ones() as usize)
    }

    /// 1 where the mover takes the largest value for X.
    fn aim(&self, mover: Mark) -> i32 {
        i32::from(match self.flaw {
            Some(SearchFlaw::MinAndMaxSwapped) => -mover.sign(),
            Some(SearchFlaw::OpponentCooperates) => self.me.sign(),
            _ => mover.sign(),
        })
    }

    fn value(&mut self, board: SmallBoard, mover: Mark) -> i32 {
        if let Some(value) = self.leaf_value(board).or_else(|| self.known.get(&board).copied()) {
            return value;
        }
        let (aim, mut best) = (self.aim(mover), -Window::INFINITY);
        let enough = if self.has(SearchFlaw::UnsoundCut) { 0 } else { self.win(board) };
        for square in self.moves(board) {
            best = best.max(aim * self.value(board.with(square, mover), mover.other()));
            if best >= enough {
                break;
            }
        }
        self.known.insert(board, aim * best);
        aim * best
    }

    /// The moves that it thinks best, in its own order.
    pub fn choices(&mut self, board: SmallBoard, mover: Mark) -> Vec<u8> {
        let board = self.begin(board, mover);
        if self.has(SearchFlaw::FirstFreeSquare) {
            return self.moves(board).take(1).collect();
        }
        let scored: Vec<(u8, i32)> = self
            .moves(board)
            .map(|square| (square, self.aim(mover) * self.value(board.with(square, mover), mover.other())))
            .collect();
        let best = scored.iter().map(|&(_, score)| score).max();
        scored.into_iter().filter(|&(_, score)| Some(score) == best).map(|(square, _)| square).collect()
    }

    pub fn tree(&mut self, board: SmallBoard, mover: Mark) -> SearchedNode {
        let board = self.begin(board, mover);
        self.grow(board, mover, Window::UNBOUNDED)
    }

    fn grow(&self, board: SmallBoard, mover: Mark, mut window: Window) -> SearchedNode {
        if let Some(value) = self.leaf_value(board) {
            return SearchedNode { board, value, children: Vec::new() };
        }
        let (aim, mut best, mut children) = (self.aim(mover), -Window::INFINITY, Vec::new());
        for next in self.moves(board) {
            let child = self.grow(board.with(next, mover), mover.other(), window);
            best = best.max(aim * child.value);
            children.push(child);
            window = window.narrowed(if aim > 0 { Mark::X } else { Mark::O }, aim * best);
            let is_content = self.has(SearchFlaw::UnsoundCut) && best >= 0 && board.marks() > self.root_marks;
            if self.prunes && window.is_closed() || is_content {
                break;
            }
        }
        SearchedNode { board, value: aim * best, children }
    }
}

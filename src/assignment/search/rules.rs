//! The search handout under a suite's rules, as the suite and a referee need to know it.

use std::sync::{Arc, OnceLock};

use fastrand::Rng;

use super::part::*;
use super::positions::{self, best_position, interest, is_printable, most_blanks};
use super::probes::{ProbeMaker, SearchProbes};
use crate::drive::{Partner, ProbeGames, Protocol, Sides};
use crate::engine::solver::Solution;
use crate::engine::tree::TreeOptions;
use crate::engine::{Horizon, count, most_nodes, solvable};
use crate::game::{Board, Mark, Position, Shape, SmallBoard, Square};
use crate::suite::script::Entry;
use crate::suite::{BadRule, Draft, Facts, Handout, Variant, below, random_position};

/// In nodes, if no game ended early.
const LARGEST_GENERATED_TREE: u64 = 14_000;

#[derive(Clone)]
pub struct Search {
    /// Whether the program reads a board file and prints its tree. If not, it is any console game from the empty board.
    pub(super) prints_tree: bool,
    pub(super) variant: Variant,
    pub(super) horizon: Option<Horizon>,
    /// Those of the suite's boards, the smallest first. Never empty.
    pub(super) shapes: Vec<Shape>,
    /// The suite's smallest open position.
    pub(super) example: Position,
    probes: Arc<OnceLock<SearchProbes>>,
}

impl Search {
    /// The handout as it stands.
    pub fn unchanged(prints_tree: bool) -> Self {
        let shapes = [3, 4][..1 + usize::from(prints_tree)].iter().copied().map(Shape::square).collect();
        Self {
            prints_tree,
            variant: Variant::default(),
            horizon: None,
            shapes,
            example: Position::start(3),
            probes: Arc::default(),
        }
    }

    /// The shapes are those of `boards`, where they are not just the handout's under its own rules.
    pub fn new(prints_tree: bool, variant: Variant, boards: &[Position]) -> Result<Self, BadRule> {
        let mut search = Self { horizon: variant.horizon(), variant, ..Self::unchanged(prints_tree) };
        search.check_depth()?;
        let mut boards: Vec<Position> =
            boards.iter().map(|position| position.clone().under(search.variant.game)).collect();
        boards.iter().try_for_each(|position| search.check_shape(position.shape()))?;
        boards.retain(|position| solvable(position, search.horizon.as_ref()).is_ok());
        boards.sort_by_key(|position| (position.shape().area(), position.shape()));
        if !search.variant_is_usual() || boards.iter().any(|position| !search.shapes.contains(&position.shape())) {
            search.shapes = boards
                .iter()
                .map(Position::shape)
                .chain(boards.is_empty().then(|| Shape::square(3).under(search.variant.game)))
                .collect();
            search.shapes.dedup();
            search.shapes.truncate(if prints_tree { usize::MAX } else { 1 });
        }
        let open = boards.into_iter().filter(|position| position.legal_moves().len() > 2);
        search.example = open.min_by_key(|position| position.board.blanks().count()).unwrap_or(search.example);
        Ok(search)
    }

    fn check_depth(&self) -> Result<(), BadRule> {
        let rules = &self.variant.search;
        let is_in_range = |worth: &i32| worth.unsigned_abs() <= Horizon::MOST_WORTH as u32;
        match (rules.depth, &rules.lines) {
            _ if self.variant.opps != Default::default() => {
                Err(BadRule::new("opps", "these rules are for the opps assignment"))
            }
            _ if self.variant.game.run.is_some_and(|run| run < 2) => {
                Err(BadRule::new("run", "a line needs 2 marks or more"))
            }
            (Some(0 | 17..), _) => {
                Err(BadRule::new("depth", "it must be from 1 to 16; leave it out to search to the end"))
            }
            (None, Some(_)) => Err(BadRule::new("lines", "an evaluation needs a `depth` at which to use it")),
            (_, Some(lines)) if !lines.iter().all(is_in_range) => {
                Err(BadRule::new("lines", format!("each worth must be from -{0} to {0}", Horizon::MOST_WORTH)))
            }
            _ => Ok(()),
        }
    }

    fn check_shape(&self, shape: Shape) -> Result<(), BadRule> {
        let run = shape.check_run().map_err(|cause| BadRule::new("run", cause))?.run();
        match self.variant.search.lines.as_ref().map(Vec::len).filter(|&length| length != run) {
            Some(length) => {
                let cause = format!(
                    "it has {length} worths, and a {shape} board with {run} in a row needs {run}: one for each count of marks from 0 to {}",
                    run - 1
                );
                Err(BadRule::new("lines", cause))
            }
            None => Ok(()),
        }
    }

    fn variant_is_usual(&self) -> bool {
        self.variant == Variant::default()
    }

    /// Whether the rules and the boards are the handout's own.
    pub(super) fn is_unchanged(&self) -> bool {
        self.variant_is_usual() && self.shapes == Self::unchanged(self.prints_tree).shapes
    }

    /// Whether each student chooses how to value the positions at the depth.
    pub(super) fn leaves_evaluation_open(&self) -> bool {
        self.horizon.is_some() && self.variant.search.lines.is_none()
    }

    /// Where the search stops, with all that the suite lays down about values there.
    pub(super) fn binding_horizon(&self) -> Option<Horizon> {
        self.horizon
            .as_ref()
            .map(|horizon| if self.leaves_evaluation_open() { horizon.blind() } else { horizon.clone() })
    }

    /// Every right move, for a position that can be solved.
    pub(super) fn solve(&self, position: &Position) -> Option<Solution> {
        let horizon = self.binding_horizon();
        Some(positions::solve(solvable(position, horizon.as_ref()).ok()?, position.mover, horizon.as_ref()))
    }

    pub(super) fn probing(&self) -> &SearchProbes {
        self.probes.get_or_init(|| match self.is_unchanged() {
            true => SearchProbes::of_the_handout(),
            false => ProbeMaker { shapes: &self.shapes, horizon: self.horizon.as_ref(), fallback: &self.example }
                .make(self.prints_tree),
        })
    }

    /// A position on one of the suite's shapes, whose tree would have at most so many nodes.
    pub(super) fn draw_position(&self, number: usize, nodes: u64, rng: &mut Rng) -> Position {
        let (shape, horizon) = (self.shapes[number % self.shapes.len()], self.binding_horizon());
        if !self.prints_tree {
            return Position::new(Board::blank(shape), Mark::O);
        }
        let most = most_blanks(shape, horizon.as_ref(), nodes);
        let blanks = most - below((most / 2).max(1), rng);
        best_position(shape, blanks, rng, |board, mover| interest(board, mover, horizon.as_ref()))
            .unwrap_or_else(|| self.example.clone())
    }

    pub(super) fn console_protocol(&self) -> Protocol {
        Protocol {
            sides: if self.prints_tree { Sides::FromFile } else { Sides::Chosen },
            searches: true,
            prints_tree: self.prints_tree,
            may_hide_moves: true,
            asks_before_moves: false,
            may_loop_on_bad_input: true,
            plays_unscripted: true,
            partner: Arc::new(self.clone()),
        }
    }

    fn nodes(&self, position: &Position) -> Option<u64> {
        let options = TreeOptions { horizon: self.horizon.as_ref(), ..TreeOptions::default() };
        Some(count::tree_nodes(solvable(position, options.horizon).ok()?, position.mover, &options))
    }
}

impl Partner for Search {
    fn preferred(&self, position: &Position) -> Vec<Square> {
        self.solve(position).map(|solution| solution.optimal).unwrap_or_default()
    }

    fn is_over(&self, position: &Position) -> bool {
        position.board.is_finished()
    }

    /// Nobody has the moves left to fill a line.
    fn is_dead(&self, position: &Position) -> bool {
        let (board, blanks) = (&position.board, position.board.blanks().count());
        let can_fill = |mark: Mark| {
            let moves = if mark == position.mover { blanks.div_ceil(2) } else { blanks / 2 };
            let mut lines = board.shape().lines().map(|line| line.squares().map(|square| board.at(square)));
            lines.any(|cells| {
                cells.clone().all(|cell| cell != Some(mark.other())) && cells.filter(Option::is_none).count() <= moves
            })
        };
        !Mark::BOTH.into_iter().any(can_fill)
    }

    fn search_size(&self, position: &Position) -> u64 {
        let blanks = position.board.blanks().count() as u32;
        (blanks <= 9)
            .then(|| self.nodes(position))
            .flatten()
            .unwrap_or_else(|| most_nodes(blanks, self.horizon.as_ref()))
    }

    fn probes(&self) -> Option<&ProbeGames> {
        self.probing().games.as_ref()
    }
}

impl Handout for Search {
    fn judged_parts(&self) -> &'static [&'static str] {
        if self.prints_tree { &[BUILD, PLAY, INPUT, TREE, ALPHA_BETA] } else { &[BUILD, PLAY, INPUT] }
    }

    /// Under a depth, the value says only whether a win or a loss lies within it.
    fn facts(&self, position: &Position) -> Facts {
        let solution = self.solve(position);
        let win = self
            .binding_horizon()
            .zip(SmallBoard::of(&position.board))
            .map_or(1, |(horizon, board)| horizon.win(board));
        Facts {
            value: solution.as_ref().map(|solution| (solution.value / win) as i8),
            moves: solution.map(|solution| solution.optimal).unwrap_or_default(),
            nodes: self.prints_tree.then(|| self.nodes(position)).flatten(),
            ..Facts::default()
        }
    }

    fn lacking(&self, _: &Position, facts: &Facts) -> Option<&'static str> {
        if self.prints_tree && facts.nodes.is_none() {
            return Some("a `nodes:` line");
        }
        facts.value.is_none_or(|value| !(-1..=1).contains(&value)).then_some("a `value:` of 1, 0 or -1")
    }

    fn misfit(&self, position: &Position, script: &[Entry]) -> Option<String> {
        if script.contains(&Entry::NewGame) {
            return Some("its moves hold `C`, which only the opps assignment has".to_owned());
        }
        let is_mid_game = !self.prints_tree && (position.shape() != self.shapes[0] || position.board.marks() > 0);
        let unsolvable = solvable(position, self.horizon.as_ref()).err();
        unsolvable
            .or_else(|| is_mid_game.then(|| format!("a classic game starts from the empty {} board", self.shapes[0])))
    }

    fn is_scored(&self, position: &Position) -> bool {
        !self.prints_tree
            || SmallBoard::of(&position.board).is_some_and(|board| is_printable(board, self.horizon.as_ref()))
    }

    fn draw_case(&self, number: usize, rng: &mut Rng) -> Draft {
        let position = match self.prints_tree && self.is_unchanged() {
            true if number.is_multiple_of(3) => random_position(4, 9 + below(2, rng), rng),
            true => random_position(3, 2 + below(3, rng), rng),
            false => self.draw_position(number, LARGEST_GENERATED_TREE, rng),
        };
        Draft { scripted: position.board.blanks().count().min(if self.prints_tree { 2 } else { 9 }), position }
    }
}

//! Finds the layouts that may be a program's, and remembers those that its trees have borne out.

use std::io;

use super::attempt::{Attempt, NODES_THAT_PROVE_A_LAYOUT, TreeReading};
use crate::engine::Horizon;
use crate::evidence::{Support, most_explaining, resolve};
use crate::game::{Position, Shape, SmallBoard};
use crate::record::{NodeLine, Output};
use crate::suite::Facts;
use crate::transcript::tree::{self, Layout, MOST_BYTES_TO_SEARCH, Root, TreeParser};

/// A program that is wrong throughout would otherwise pay for a search on every case.
const MOST_FRUITLESS_SEARCHES: usize = 3;
const LEAST_COSTLY_BYTES: u64 = 2048;
const MOST_REMEMBERED: usize = 3;

#[derive(Clone)]
struct Remembered {
    layout: Layout,
    /// Whether it has shown a right tree, or values that follow from one another.
    is_proved: bool,
}

/// Output as it was printed, and as it is read.
struct TreeText<'a> {
    printed: &'a Output,
    parser: TreeParser<'a>,
}

#[derive(Clone, Default)]
pub struct TreeJudge {
    layouts: Vec<Remembered>,
    /// By the board's shape, since the last right tree.
    fruitless_searches: std::collections::BTreeMap<Shape, usize>,
    /// Whether the program is known to prune, so that a tree with no cut may still hold bounds.
    pub prunes: bool,
    /// What a person has said that a line of the tree means.
    pub node_line: Option<NodeLine>,
    horizon: Option<Horizon>,
    has_own_evaluation: bool,
}

impl TreeJudge {
    pub fn new(horizon: Option<Horizon>, has_own_evaluation: bool) -> Self {
        Self { horizon, has_own_evaluation, ..Self::default() }
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.layouts.first().map(|known| &known.layout)
    }

    /// The readings that explain the most of the tree for a position, which may be in any of the outputs.
    pub fn read(&mut self, outputs: &[&Output], position: &Position, facts: &Facts) -> io::Result<Vec<TreeReading>> {
        let Some(board) = SmallBoard::of(&position.board) else { return Ok(Vec::new()) };
        let root = Root { board, mover: position.mover };
        let mut readings = Vec::new();
        let restate =
            |output: &&Output| self.node_line.as_ref().map(|line| tree::restated(output, line, position.shape()));
        let restated: Vec<Output> = outputs.iter().filter_map(restate).collect::<io::Result<_>>()?;
        let texts = outputs.iter().enumerate().map(|(index, &printed)| TreeText {
            printed,
            parser: TreeParser::new(restated.get(index).unwrap_or(printed), root),
        });
        self.gather(&texts.collect::<Vec<_>>(), root, facts, &mut readings)?;
        let kept = most_explaining(self.without_flukes(readings), |reading| reading.support);
        if let Some(best) = resolve(kept.clone()) {
            self.remember(best, board);
        }
        Ok(kept)
    }

    /// Among hundreds of layouts, one will find some other fault in a small tree and the words around it, or in any wrong
    /// tree. Such a reading has no say beside one under the program's usual layout, unless it explains more.
    fn without_flukes(&self, mut readings: Vec<TreeReading>) -> Vec<TreeReading> {
        let known_as = |reading: &TreeReading| self.layouts.iter().find(|known| known.layout == reading.about.layout);
        let usual = readings.iter().filter(|reading| known_as(reading).is_some()).map(|it| it.support.placed).max();
        let proved = readings.iter().filter(|reading| known_as(reading).is_some_and(|known| known.is_proved));
        let proved_fit = proved.map(|reading| reading.support.fit).max();
        readings.retain(|reading| {
            let Support { placed, fit, .. } = reading.support;
            known_as(reading).is_some()
                || reading.is_right()
                || placed >= NODES_THAT_PROVE_A_LAYOUT && Some(fit) > proved_fit
                || placed >= 2 * usual.unwrap_or(0)
        });
        readings
    }

    /// Tries the layouts that have fitted before, then all others, until one leaves nothing to explain.
    fn gather(
        &mut self,
        outputs: &[TreeText],
        root: Root,
        facts: &Facts,
        readings: &mut Vec<TreeReading>,
    ) -> io::Result<()> {
        let mut is_explained_by = |TreeText { printed, parser }: &TreeText, layout: &Layout| {
            let is_proved = self.layouts.iter().any(|known| known.is_proved && known.layout == *layout);
            let (horizon, has_own_evaluation) = (self.horizon.as_ref(), self.has_own_evaluation);
            let new =
                Attempt { parser, printed, layout, facts, is_proved, prunes: self.prunes, horizon, has_own_evaluation }
                    .read()?;
            let is_complete = new.iter().any(TreeReading::is_right);
            readings.extend(new);
            let is_kept =
                || most_explaining(readings.iter().collect(), |one| one.support).iter().any(|one| one.is_right());
            Ok::<_, io::Error>(is_complete && is_kept())
        };
        for output in outputs {
            for layout in self
                .layouts
                .iter()
                .flat_map(|known| [known.layout.clone()].into_iter().chain(known.layout.with_each_base()))
            {
                if is_explained_by(output, &layout)? {
                    return Ok(());
                }
            }
        }
        let searches = self.fruitless_searches.entry(root.board.shape()).or_default();
        let searched = outputs
            .iter()
            .filter(|output| *searches < MOST_FRUITLESS_SEARCHES && output.parser.output.len() <= MOST_BYTES_TO_SEARCH);
        let searched: Vec<_> = searched.collect();
        *searches += usize::from(searched.iter().any(|output| output.parser.output.len() > LEAST_COSTLY_BYTES));
        for output in searched {
            for layout in tree::structures(&output.parser)?.iter().flat_map(|it| output.parser.valuations(it)) {
                if is_explained_by(output, &layout?)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn remember(&mut self, best: TreeReading, board: SmallBoard) {
        let has_shown_a_right_tree = best.is_right() && best.support.placed >= NODES_THAT_PROVE_A_LAYOUT;
        if has_shown_a_right_tree {
            self.fruitless_searches.remove(&board.shape());
        }
        let may_be_prose = best.may_be_prose();
        let (is_proved, layout) = (has_shown_a_right_tree || best.about.backs_up, best.about.layout);
        if is_proved || self.layouts.is_empty() && !may_be_prose {
            self.layouts.retain(|known| known.layout != layout && known.is_proved);
            self.layouts.insert(0, Remembered { layout, is_proved });
            self.layouts.truncate(MOST_REMEMBERED);
        }
    }
}

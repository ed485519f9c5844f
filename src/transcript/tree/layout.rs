//! The ways in which a tree may be printed.

use std::sync::LazyLock;
use std::{fmt, io};

use regex::Regex;

use super::arena::Root;
use super::notation::{Notation, Pick, ValuePlace, notations};
use super::shape::{self, BoardText};
use super::source::{self, TreeSyntax};
use super::tokens::LIST_WORDS;
use crate::record::Output;

pub(super) const BASES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(super) source: TreeSyntax,
    pub(super) nodes: Nodes,
    pub(super) order: PrintOrder,
    pub(super) asides: Asides,
    pub(super) pick: Pick,
    pub(super) value_at: ValueAt,
    /// Whether a line that starts by speaking of a cut is still a node that was searched.
    pub(super) notices_are_nodes: bool,
    /// Which of the shallowest indentations holds the root's children, if not the one that fits best.
    pub(super) base: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Nodes {
    /// A board's depth is its number of marks, so no indentation is needed.
    Boards(BoardText),
    Moves(Notation, Depth),
    /// Values alone: the moves are taken to be in row-major order.
    Values,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Depth {
    Indent,
    /// A number after a word such as `depth`, counting up or down.
    Label(i8),
    /// A bare number in a fixed place.
    Field(usize),
    /// The column in which the move is written.
    Column,
    /// Each line gives all the moves from the root, and its value.
    Path(ValuePlace),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PrintOrder {
    ParentFirst,
    ChildrenFirst,
    /// Any order, with each node naming its parent.
    Linked,
    Levels,
    /// All of a node's children, then the subtree of each.
    Siblings,
}

/// What else a trace may print that looks like a move: a list of the open moves, or a count such as `2/5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Asides {
    None,
    Skipped,
    /// The same, where only the root's moves are counted, and so need no other sign of their depth.
    CountedAtRoot,
}

/// Which line holds a node's value, where it is not the node's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ValueAt {
    Own,
    Above,
    Below,
    SameIndent,
    /// A line such as `return 1` closes the innermost open node.
    Closing,
    /// The same, where a leaf carries its own value and has no such line.
    ClosingInner,
}

impl Layout {
    /// This structure with each way of finding the values, the likeliest first.
    pub(super) fn valuations(&self) -> Vec<Self> {
        use {Pick::*, ValueAt::*};
        let picks = [
            Labelled,
            FromEnd(0),
            FromStart(0),
            Words,
            Sentence,
            LastLabelled,
            FromStart(1),
            FromStart(2),
            FromEnd(1),
            FromEnd(2),
        ];
        let mut layouts = Vec::new();
        for notices_are_nodes in [false, true] {
            for value_at in [Own, Above, Below, SameIndent, Closing, ClosingInner] {
                layouts.extend(picks.map(|pick| Self { pick, value_at, notices_are_nodes, ..self.clone() }));
            }
        }
        layouts.retain(|layout| self.nodes != Nodes::Values || layout.value_at == Own);
        layouts
    }

    /// This layout with the root's children at each of the indentations where they might be.
    pub fn with_each_base(&self) -> impl Iterator<Item = Self> + '_ {
        (0..BASES).filter(|_| !self.shows_boards()).map(|base| Self { base: Some(base), ..self.clone() })
    }

    /// Whether each line by itself means the same under both.
    pub(super) fn reads_lines_like(&self, other: &Self) -> bool {
        let of_lines = |it: &Self| (it.pick, it.asides, it.source, it.order == PrintOrder::Linked);
        of_lines(self) == of_lines(other) && self.nodes == other.nodes
    }

    /// Whether the two differ only in how their records are hung together.
    pub(super) fn scans_like(&self, other: &Self) -> bool {
        self.value_at == other.value_at && self.reads_lines_like(other)
    }

    /// Whether two valuations of one structure would be trusted alike, were they to find the same values.
    pub(super) fn is_trusted_like(&self, other: &Self) -> bool {
        let grounds = |it: &Self| {
            let beside = matches!(it.value_at, ValueAt::Own | ValueAt::Above | ValueAt::Below).then_some(it.value_at);
            (it.names_its_values(), it.is_in_words(), it.notices_are_nodes, beside)
        };
        grounds(self) == grounds(other)
    }

    pub(super) fn hangs_by_columns(&self) -> bool {
        matches!(self.nodes, Nodes::Moves(_, Depth::Column))
    }

    pub(super) fn shows_boards(&self) -> bool {
        matches!(self.nodes, Nodes::Boards(_))
    }

    /// Whether the nodes are values alone, which do not say what move or board they are.
    pub fn infers_moves(&self) -> bool {
        self.nodes == Nodes::Values
    }

    /// Whether the reader had to assume which node is whose child. A fault found that way may be the reader's.
    pub fn is_inferred(&self) -> bool {
        self.infers_moves() || matches!(self.order, PrintOrder::Levels | PrintOrder::Siblings)
    }

    /// Whether the program itself calls the chosen number a value.
    pub fn names_its_values(&self) -> bool {
        self.pick == Pick::Labelled
    }

    pub fn is_in_words(&self) -> bool {
        matches!(self.pick, Pick::Words | Pick::Sentence)
    }

    /// How many lines that are not nodes a tree of so many nodes may have, before something must have been missed.
    pub fn expected_stray_lines(&self, nodes: usize) -> usize {
        30 + if self.value_at == ValueAt::Own && self.lines_per_node(3) == 1 { nodes / 10 } else { nodes * 3 }
    }

    pub(super) fn lines_per_node(&self, rows: usize) -> usize {
        match &self.nodes {
            Nodes::Boards(shape) => shape.height(rows),
            _ => 1,
        }
    }
}

pub(super) fn candidates(output: &Output, root: Root) -> io::Result<Vec<Layout>> {
    let mut layouts = Vec::new();
    for source in source::candidates(output) {
        let boards = shape::discover(output, source, root)?.into_iter().map(Nodes::Boards);
        for nodes in boards.chain(without_boards(source)) {
            let pick = if nodes == Nodes::Values { Pick::FromEnd(0) } else { Pick::Labelled };
            layouts.extend(orders(source, &nodes).iter().map(|&order| Layout {
                source,
                nodes: nodes.clone(),
                order,
                asides: Asides::None,
                pick,
                value_at: ValueAt::Own,
                notices_are_nodes: false,
                base: None,
            }));
        }
    }
    let is_a_trace = |layout: &&Layout| {
        layout.source == TreeSyntax::Lines && matches!(layout.nodes, Nodes::Moves(_, Depth::Indent | Depth::Label(_)))
    };
    let with = |asides| layouts.iter().filter(is_a_trace).map(move |layout| Layout { asides, ..layout.clone() });
    let with_asides: Vec<Layout> = likely_asides(&output.ends()).into_iter().flat_map(with).collect();
    Ok([layouts, with_asides].concat())
}

fn likely_asides(text: &str) -> Vec<Asides> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d ?(/|of) ?\d").expect("a valid pattern"));
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"(?i)\b({})\b.*\d.*\d.*\d", LIST_WORDS.join("|"))).expect("a valid pattern")
    });
    match (COUNT.is_match(text), LIST.is_match(text)) {
        (true, _) => vec![Asides::Skipped, Asides::CountedAtRoot],
        (false, true) => vec![Asides::Skipped],
        (false, false) => Vec::new(),
    }
}

/// The ways in which a source's nodes may be moves, or values alone.
fn without_boards(source: TreeSyntax) -> Vec<Nodes> {
    let moves = |depths: &[Depth], places: std::ops::Range<usize>| -> Vec<Nodes> {
        let at_depth =
            |&depth: &Depth| notations(places.clone()).into_iter().map(move |notation| Nodes::Moves(notation, depth));
        depths.iter().flat_map(at_depth).collect()
    };
    let paths = |notation| {
        [ValuePlace::Last, ValuePlace::InWords, ValuePlace::First]
            .map(|value| Nodes::Moves(notation, Depth::Path(value)))
    };
    match source {
        TreeSyntax::Numbers(_) => Vec::new(),
        TreeSyntax::Lines => [
            moves(
                &[Depth::Indent, Depth::Label(1), Depth::Label(-1), Depth::Field(0), Depth::Field(1), Depth::Column],
                0..3,
            ),
            notations(0..1).into_iter().flat_map(paths).collect(),
            // A table: the node's id, its parent's, its depth, its move.
            moves(&[Depth::Field(2)], 3..4),
            [Depth::Indent, Depth::Label(1)].map(|depth| Nodes::Moves(Notation::Letter, depth)).into(),
            vec![Nodes::Values],
        ]
        .concat(),
        _ => [moves(&[Depth::Indent], 0..3), vec![Nodes::Values]].concat(),
    }
}

fn orders(source: TreeSyntax, nodes: &Nodes) -> &'static [PrintOrder] {
    match (source, nodes) {
        (TreeSyntax::Nested(_), _) => &[PrintOrder::ChildrenFirst],
        (TreeSyntax::Graphviz | TreeSyntax::Keys, _) => &[PrintOrder::ParentFirst],
        (_, Nodes::Boards(_)) => &[
            PrintOrder::ParentFirst,
            PrintOrder::ChildrenFirst,
            PrintOrder::Linked,
            PrintOrder::Levels,
            PrintOrder::Siblings,
        ],
        _ => &[PrintOrder::ParentFirst, PrintOrder::ChildrenFirst],
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = match &self.nodes {
            Nodes::Boards(_) if self.lines_per_node(3) > 1 => "boards of several lines",
            Nodes::Boards(_) => "one-line boards",
            Nodes::Moves(..) if self.source == TreeSyntax::Outline => "moves in a numbered outline",
            Nodes::Moves(_, Depth::Indent | Depth::Column) => "indented moves",
            Nodes::Moves(_, Depth::Path(_)) => "the moves from the root on each line",
            Nodes::Moves(..) => "moves with a depth number",
            Nodes::Values => "indented values alone",
        };
        let order = match (self.source, self.order) {
            (TreeSyntax::Nested(_) | TreeSyntax::Keys, _) => "nested in brackets",
            (TreeSyntax::Graphviz, _) => "in Graphviz",
            (_, PrintOrder::ParentFirst) => "each parent before its children",
            (_, PrintOrder::ChildrenFirst) => "children before their parent",
            (_, PrintOrder::Linked) => "each naming its parent",
            (_, PrintOrder::Levels) => "level by level",
            (_, PrintOrder::Siblings) => "siblings together",
        };
        write!(f, "{nodes}, {order}")
    }
}

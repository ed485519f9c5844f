//! The ways in which a simulated program may write and read, to be crossed with each other and with the mistakes.

use std::fmt::Write;

use proptest::prelude::*;

use crate::assignment::search::mistakes::{SearchFlaw, SearchedNode, Searcher};
use crate::assignment::search::simulated::Manner;
use crate::engine::Horizon;
use crate::game::{Board, Mark, Shape, SmallBoard, Square};
use crate::record::Syntax;

const TEMPLATES: [&str; 9] = [
    "{row0} {col0}",
    "{n1}",
    "{n0}",
    "{col1} {row1}",
    "{row0},{col0}",
    "{row1}{col1}",
    "{rowA}{col1}",
    "{col1} {up1}",
    "{pad1}",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    IndentedBoards,
    IndentedMoves,
    Connectors,
    StackedBoards,
    DepthLabels,
    EnterAndLeave,
    PostOrder,
    LevelOrder,
    NumberedLevels,
    VisitLog,
    Json,
    Graphviz,
    ValuesAlone,
}

impl Layout {
    pub const ALL: [Self; 13] = {
        use Layout::*;
        [
            IndentedBoards,
            IndentedMoves,
            Connectors,
            StackedBoards,
            DepthLabels,
            EnterAndLeave,
            PostOrder,
            LevelOrder,
            NumberedLevels,
            VisitLog,
            Json,
            Graphviz,
            ValuesAlone,
        ]
    };
}

#[derive(Clone, Debug)]
pub struct Style {
    pub drawing: usize,
    pub template: &'static str,
    pub layout: Layout,
    pub scale: usize,
    pub viewpoint: usize,
    pub order: [u8; 64],
    pub prunes: bool,
    pub literal: bool,
}

pub fn any_style() -> impl Strategy<Value = Style> {
    let order = Just(std::array::from_fn::<u8, 16, _>(|index| index as u8)).prop_shuffle();
    let choices = (
        0..7usize,
        prop::sample::select(&TEMPLATES[..]),
        prop::sample::select(&Layout::ALL[..]),
        0..5usize,
        0..4usize,
        order,
        any::<[bool; 2]>(),
    );
    choices.prop_map(|(drawing, template, layout, scale, viewpoint, mut order, [prunes, literal])| {
        // These two do not say whose child a node is, which only a whole tree in a known order makes up for.
        let is_implicit = matches!(layout, Layout::LevelOrder | Layout::ValuesAlone);
        if layout == Layout::ValuesAlone {
            order.sort_unstable();
        }
        Style {
            drawing,
            template,
            layout,
            scale,
            viewpoint,
            order: std::array::from_fn(|index| order.get(index).copied().unwrap_or(index as u8)),
            prunes: prunes && !is_implicit,
            literal,
        }
    })
}

fn line(board: SmallBoard) -> String {
    board.to_board().rows('-', "").concat()
}

impl Style {
    fn label(&self, node: &SearchedNode, depth: usize, root: Mark) -> String {
        let to_move = if depth.is_multiple_of(2) { root } else { root.other() };
        let value = node.value * i32::from([Mark::X, root, to_move, to_move.other()][self.viewpoint].sign());
        match self.scale {
            0 => value.to_string(),
            1 => (value * 1000).to_string(),
            2 => format!("{:.2}", f64::from(value) * 0.9f64.powi(depth as i32) + 0.0),
            3 if self.viewpoint < 2 => (value + 1).to_string(),
            _ if self.layout != Layout::ValuesAlone && self.layout != Layout::VisitLog && self.scale == 4 => {
                ["loss", "draw", "win"][(value + 1) as usize].to_owned()
            }
            _ => (value * 10).to_string(),
        }
    }

    fn walk(&self, node: &SearchedNode, parent: SmallBoard, depth: usize, root: Mark, prefix: &str, out: &mut String) {
        let (label, pad) = (self.label(node, depth, root), "  ".repeat(depth));
        let played = SmallBoard::indices(parent.blanks() & !node.board.blanks()).next();
        let square = played.map(|index| node.board.square(index));
        let name = square.map_or_else(|| "root".to_owned(), |square| square.to_string());
        let id = out.len();
        let visit = |value: &str| {
            format!(
                "{},{depth},{value}\n",
                square.map_or_else(
                    || "top".to_owned(),
                    |at| format!("{}{}", char::from(b'a' + at.col as u8), at.row + 1)
                )
            )
        };
        let _ = match self.layout {
            Layout::IndentedBoards => writeln!(out, "{pad}{} {label}", line(node.board)),
            Layout::IndentedMoves => writeln!(out, "{}move {name} -> {label}", "\t".repeat(depth)),
            Layout::Connectors => match played {
                Some(index) => writeln!(out, "{prefix}├── {}@{} MAX {label}", node.board.at(index).unwrap(), index + 1),
                None => writeln!(out, "MAX {label}"),
            },
            Layout::StackedBoards => {
                let rows = node.board.to_board().rows(' ', "|");
                rows.iter()
                    .enumerate()
                    .try_for_each(|(row, cells)| {
                        writeln!(
                            out,
                            "{prefix}  {}{}",
                            cells.to_lowercase(),
                            if row == 0 { format!("  v={label}") } else { String::new() }
                        )
                    })
                    .and_then(|()| writeln!(out, "{prefix}"))
            }
            Layout::DepthLabels => {
                writeln!(out, "ply {depth}, worth {label}\n{}", node.board.to_board().rows('-', "").join("\n"))
            }
            Layout::EnterAndLeave => writeln!(out, "{pad}> {} best=-99", line(node.board)),
            Layout::VisitLog => write!(out, "{}", visit(if node.children.is_empty() { &label } else { "inf" })),
            Layout::Json => write!(
                out,
                "{{\"move\": {}, \"value\": \"{label}\", \"children\": [",
                square.map_or("null".to_owned(), |at| format!("[{}, {}]", at.row, at.col))
            ),
            Layout::Graphviz => {
                writeln!(out, "n{id} [label=\"{}\\nscore {label}\"];", node.board.to_board().rows('.', "").join("\\n"))
            }
            Layout::ValuesAlone => writeln!(out, "{pad}{pad}{label}"),
            Layout::PostOrder | Layout::LevelOrder | Layout::NumberedLevels => Ok(()),
        };
        for (index, child) in node.children.iter().enumerate() {
            out.push_str(if self.layout == Layout::Json && index > 0 { ", " } else { "" });
            let child_id = out.len();
            self.walk(
                child,
                node.board,
                depth + 1,
                root,
                &format!("{prefix}{}", if depth > 0 { "│   " } else { "" }),
                out,
            );
            match self.layout {
                Layout::Graphviz => out.push_str(&format!("n{id} -> n{child_id};\n")),
                Layout::VisitLog => out.push_str(&visit(&if index + 1 == node.children.len() {
                    label.clone()
                } else {
                    self.label(child, depth, root)
                })),
                _ => {}
            }
        }
        let is_cut = !node.children.is_empty() && node.children.len() < node.board.blanks().count_ones() as usize;
        let _ = match self.layout {
            Layout::IndentedMoves if is_cut && self.prunes => {
                writeln!(out, "{}pruned the other 2 moves", "\t".repeat(depth + 1))
            }
            Layout::EnterAndLeave => writeln!(out, "{pad}< {label}"),
            Layout::PostOrder => writeln!(out, "{pad}{name} {label}"),
            Layout::Json => write!(out, "]}}"),
            _ => Ok(()),
        };
    }
}

impl Manner for Style {
    fn draw(&self, board: &Board) -> String {
        let numbered = |square: Square| {
            board.at(square).map_or_else(|| (board.shape().index_of(square) + 1).to_string(), |mark| mark.to_string())
        };
        let framed = |rows: Vec<String>, left: &str, right: &str, rule: &str| {
            rows.iter().map(|row| format!("{left}{row}{right}\n")).collect::<Vec<_>>().join(rule)
        };
        let drawn = match self.drawing {
            0 => framed(board.rows(' ', " | "), " ", "", "---+---+---\n"),
            1 => framed(board.rows('-', ""), "", "", ""),
            2 => framed(board.rows('.', " "), "", "", "").to_lowercase(),
            3 => framed(board.rows(' ', " │ "), "│ ", " │", "├───┼───┼───┤\n").replace('X', "\x1b[31mX\x1b[0m"),
            4 => framed(board.rows('_', "]["), "[", "]", "\n"),
            5 => framed(
                board
                    .squares()
                    .map(numbered)
                    .collect::<Vec<_>>()
                    .chunks(board.shape().cols)
                    .map(|row| row.join(" | "))
                    .collect(),
                " ",
                " ",
                "-----------\n",
            ),
            _ => format!("\x1b[2J\x1b[H1|2|3\n4|5|6\n7|8|9\nNow:\n{}", framed(board.rows(' ', "|"), "", "", "")),
        };
        format!("The board:\n{drawn}\n")
    }

    fn read(&self, answer: &str, shape: Shape) -> Option<(i64, i64)> {
        let syntax = Syntax::try_from(self.template.to_owned()).unwrap();
        let on_board = (0..shape.rows as i64).flat_map(|row| (0..shape.cols as i64).map(move |col| (row, col)));
        let found = on_board.into_iter().find(|&(row, col)| syntax.answers_for(row, col, shape) == [answer]);
        found.or_else(|| answer.contains(|c: char| c.is_ascii_digit()).then_some((9, 9)))
    }

    fn write_tree(&self, root: &SearchedNode, mover: Mark, out: &mut String) {
        let mut level = if self.layout == Layout::LevelOrder { vec![root] } else { Vec::new() };
        for depth in 0..=root.board.blanks().count_ones() as usize {
            level.iter().for_each(|node| {
                out.push_str(&format!("L{depth} {}:{}\n", line(node.board), self.label(node, depth, mover)))
            });
            level = level.iter().flat_map(|node| &node.children).collect();
        }
        let mut numbered = if self.layout == Layout::NumberedLevels { vec![(root, 0, 0)] } else { Vec::new() };
        for id in 1.. {
            let Some(&(node, parent, depth)) = numbered.get(id - 1) else { break };
            out.push_str(&format!(
                "Node #{id} (child of #{parent}) {} utility = {}\n",
                line(node.board),
                self.label(node, depth, mover)
            ));
            numbered.extend(node.children.iter().map(|child| (child, id, depth + 1)));
        }
        out.push_str(if self.layout == Layout::Graphviz { "digraph tree {\n" } else { "" });
        self.walk(root, root.board, 0, mover, "", out);
        out.push_str(if self.layout == Layout::Graphviz { "}\n" } else { "\n" });
    }

    fn hides_its_move(&self) -> bool {
        self.literal
    }

    fn search(&self, flaw: Option<SearchFlaw>, horizon: Option<&Horizon>) -> Searcher {
        let mut model = Searcher::new(flaw, horizon);
        model.order = self.order;
        model.prunes |= self.prunes;
        model
    }
}

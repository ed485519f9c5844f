//! Lines become records under one layout: a node each, with its depth and its value.

use std::io;

use super::arena::Root;
use super::layout::{Asides, Depth, Layout, Nodes, PrintOrder, ValueAt};
use super::legend::{LegendRows, NumberedRows};
use super::notation::{Pick, ValuePlace};
use super::source;
use super::tokens::{self, Role, Tokens};
use crate::game::SmallBoard;
use crate::record::Output;

const WIDEST_INDENT: usize = 400;
/// A 4x4 tree with 9 blanks has under a million nodes.
const MOST_RECORDS: usize = 3_000_000;
const MOST_SENTENCES: usize = 3;
/// Shallower than any indentation or depth number.
const KEY_OF_ROOTS_MOVE: i16 = -1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Named {
    Board(SmallBoard),
    Move(u8),
    /// A value with no move.
    Unnamed,
    Root,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub subject: Named,
    /// Larger for a deeper node.
    pub key: i16,
    /// Whether the line speaks of a cut, and whether it does so before naming its node.
    pub tagged: bool,
    pub notice: bool,
    pub line: u32,
    pub value: Option<f64>,
    /// Its own id and its parent's, where the layout links nodes by them.
    pub ids: [u32; 2],
    /// A hash of the first word on the line of a move, by which a sentence is told from a node.
    pub first_word: u32,
}

/// A move that a line names beside its node, or in place of one.
#[derive(Clone, Copy)]
pub struct LooseMove {
    pub line: u32,
    /// The line's indentation, where that is the layout's sign of depth.
    pub key: i16,
    pub square: u8,
}

#[derive(Clone)]
pub struct Scanned {
    pub loose_moves: Vec<LooseMove>,
    pub records: Vec<Record>,
    pub stray_lines: usize,
}

pub fn scan(output: &Output, root: Root, layout: &Layout) -> io::Result<Scanned> {
    let height = layout.lines_per_node(root.board.shape().rows);
    let mut scanner = Scanner {
        layout,
        root,
        tokens: Tokens::default(),
        legend: LegendRows::default(),
        numbered: NumberedRows::default(),
        boards: Vec::new(),
        text: Vec::new(),
        records: Vec::new(),
        loose_moves: Vec::new(),
        open: Vec::new(),
        waiting_value: None,
        wants_value: false,
        ancestors: Vec::new(),
        abreast: 0,
        stray_lines: 0,
        line: 0,
    };
    // The lines that a board of several lines may span. Their buffers are used again.
    let (mut window, mut filled) = (vec![Vec::new(); height], 0);
    let mut ends_in_a_prompt = false;
    source::each_line(output, layout.source, &mut |line| {
        ends_in_a_prompt = matches!(line.trim_ascii_end().last(), Some(b':' | b'?'));
        tokens::to_ascii(line, &mut window[filled]);
        filled += 1;
        if filled == height {
            let used = scanner.take(&window);
            window.rotate_left(used);
            filled -= used;
        }
    })?;
    for start in 0..filled {
        scanner.take(&window[start..filled]);
    }
    // A prompt that names the range of the squares looks like a move and its value.
    let is_the_prompt = |record: &mut Record| ends_in_a_prompt && height == 1 && record.line + 1 == scanner.line;
    scanner.stray_lines += usize::from(scanner.records.pop_if(is_the_prompt).is_some());
    Ok(Scanned { loose_moves: scanner.loose_moves, records: scanner.records, stray_lines: scanner.stray_lines })
}

/// Zero where it has none. A letter alone is a mark or a square.
fn first_word(line: &[u8]) -> u32 {
    let word = line.split(|byte| !byte.is_ascii_alphabetic()).find(|word| word.len() > 1).unwrap_or_default();
    word.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

/// How many of the last records may be sentences about the move that was chosen: they begin with a word that no node
/// does, and one stands as far in as a node's child would, as it does behind `>>` or `-->`.
pub fn closing_sentences(records: &[Record]) -> usize {
    let is_sentence = |at: &usize| {
        let mut earlier = records[..*at].iter().map(|record| record.first_word);
        // A sentence may be followed by another that begins alike.
        let word = records[*at].first_word;
        word != 0 && earlier.position(|other| other == word).is_none_or(|first| first > 0 && first + 1 == *at)
    };
    let count = (1..records.len()).rev().take(MOST_SENTENCES).take_while(is_sentence).count();
    let (nodes, sentences) = records.split_at(records.len() - count);
    let shallowest = nodes.iter().map(|node| node.key).filter(|&key| key > i16::MIN).min();
    if sentences.iter().any(|sentence| Some(sentence.key) >= shallowest) { count } else { 0 }
}

/// Where a line's text starts, and where its move does.
struct Margins {
    indent: usize,
    column: usize,
}

struct Scanner<'a> {
    layout: &'a Layout,
    root: Root,
    tokens: Tokens,
    legend: LegendRows,
    numbered: NumberedRows,
    boards: Vec<(usize, SmallBoard)>,
    text: Vec<u8>,
    records: Vec<Record>,
    loose_moves: Vec<LooseMove>,
    /// The records whose value may still come, each with its indentation.
    open: Vec<(usize, usize)>,
    waiting_value: Option<f64>,
    wants_value: bool,
    /// The lines from the root down to the latest, where the move's column gives the depth.
    ancestors: Vec<Margins>,
    /// How many boards stood side by side when the last were read.
    abreast: usize,
    stray_lines: usize,
    line: u32,
}

impl Scanner<'_> {
    /// Reads what starts on the first line, and says how many lines that took.
    fn take(&mut self, lines: &[Vec<u8>]) -> usize {
        let used = match &self.layout.nodes {
            _ if self.records.len() >= MOST_RECORDS => {
                self.stray_lines += MOST_RECORDS;
                1
            }
            Nodes::Boards(shape) => {
                shape.find(lines, self.root.board, &mut self.boards);
                let (width, used) = (shape.width(self.root.board.shape()), lines.len());
                if self.boards.is_empty() { self.take_note(&lines[0]) } else { self.take_boards(lines, width, used) }
            }
            _ => self.take_move(&lines[0]),
        };
        self.line = self.line.saturating_add(used as u32);
        used
    }

    fn take_boards(&mut self, lines: &[Vec<u8>], width: usize, used: usize) -> usize {
        let mut text = std::mem::take(&mut self.text);
        text.clear();
        for line in lines {
            let start = text.len();
            text.extend_from_slice(line);
            for &(column, _) in &self.boards {
                text.iter_mut().skip(start + column).take(width).for_each(|byte| *byte = b';');
            }
            text.push(b';');
        }
        self.tokens.read(&text);
        let count = self.boards.len();
        self.abreast = count;
        for index in 0..count {
            let (column, board) = self.boards[index];
            let span = if count == 1 {
                0..text.len()
            } else {
                column..self.boards.get(index + 1).map_or(text.len(), |next| next.0)
            };
            let value = self.tokens.value(self.layout.pick, span, &text);
            let indent = tokens::indent(&lines[0][..column.min(lines[0].len()).min(WIDEST_INDENT)]).unwrap_or(column);
            self.push(Named::Board(board), board.marks() as i16, column, indent, value);
        }
        self.text = text;
        used
    }

    fn take_move(&mut self, line: &[u8]) -> usize {
        let Some(indent) = tokens::indent(line) else { return 1 };
        self.tokens.read(line);
        let (records, shape) = (self.records.len(), self.root.board.shape());
        let legend = self.legend.ends_with(&self.tokens.numbers, records, shape);
        if let Some(before) = legend.or(self.numbered.ends_with(line, records, shape)) {
            self.records.truncate(before);
            self.open.retain(|&(_, record)| record < before);
            return 1;
        }
        let has_asides = self.layout.asides != Asides::None;
        let (is_counted, is_list) =
            (has_asides && self.tokens.claim_count(line), has_asides && self.tokens.claim_list(line));
        let is_roots_move = is_counted && self.layout.asides == Asides::CountedAtRoot;
        let node = match self.layout.nodes {
            _ if line.trim_ascii_start().starts_with(b"}") => None,
            Nodes::Moves(notation, Depth::Path(place)) => {
                let path = self.tokens.claim_path(notation, self.root.board.shape(), line, place);
                // Prose may hold a run of squares too, and it has no outcome.
                let has_value = place != ValuePlace::InWords || self.tokens.value(Pick::Words, 0..0, line).is_some();
                path.filter(|_| has_value).map(|((square, column), depth)| (Named::Move(square), depth, column))
            }
            Nodes::Moves(notation, depth) => {
                self.tokens.claim_move(notation, self.root.board.shape(), line).and_then(|(square, column)| {
                    let key = if is_roots_move { KEY_OF_ROOTS_MOVE } else { self.claim_depth(depth, indent, column)? };
                    Some((Named::Move(square), key, column))
                })
            }
            _ => Some((Named::Unnamed, indent as i16, indent)),
        };
        let value = self.tokens.value(self.layout.pick, 0..line.len(), line);
        self.note_loose_move(line, indent);
        match node {
            None if is_list && value.is_none() => {}
            Some((subject, key, column)) if subject != Named::Unnamed || value.is_some() => {
                self.push(subject, key, column, indent, value);
                self.records.iter_mut().skip(records).for_each(|record| record.first_word = first_word(line));
            }
            _ if self.tokens.names_root && self.layout.names_its_values() && value.is_some() => {
                self.push(Named::Root, i16::MIN, 0, indent, value);
            }
            _ => return self.take_note(line),
        }
        1
    }

    fn note_loose_move(&mut self, line: &[u8], indent: usize) {
        let Nodes::Moves(notation, depth) = self.layout.nodes else { return };
        let key = if depth == Depth::Indent { indent as i16 } else { i16::MIN };
        let square = self
            .tokens
            .loose_move(notation, self.root.board.shape(), line)
            .filter(|_| self.loose_moves.len() < MOST_RECORDS);
        self.loose_moves.extend(square.map(|square| LooseMove { line: self.line, key, square }));
    }

    fn claim_depth(&mut self, depth: Depth, indent: usize, column: usize) -> Option<i16> {
        let (index, direction) = match depth {
            Depth::Indent => return Some(indent as i16),
            Depth::Column => return self.hangs_by_its_column(Margins { indent, column }).then_some(column as i16),
            Depth::Path(_) => return Some(column as i16),
            Depth::Label(direction) => {
                (self.tokens.numbers.iter().position(|number| number.role == Role::Depth)?, direction)
            }
            Depth::Field(n) => (self.tokens.unexplained(n)?, 1),
        };
        let number = &mut self.tokens.numbers[index];
        number.claimed = true;
        (0.0..100.0).contains(&number.value).then(|| number.value as i16 * i16::from(direction))
    }

    /// A sentence after the tree may name its move further right than a node does, but it starts further left. A counter
    /// that gains a digit moves the start by one.
    fn hangs_by_its_column(&mut self, own: Margins) -> bool {
        let depth = self.ancestors.partition_point(|above| above.column < own.column);
        let fits = self.ancestors[..depth].last().is_none_or(|parent| own.indent + 1 >= parent.indent);
        if fits {
            self.ancestors.truncate(depth);
            self.ancestors.push(own);
        }
        fits
    }

    fn push(&mut self, subject: Named, key: i16, column: usize, indent: usize, own_value: Option<f64>) {
        let (tagged, notice) = (self.tokens.prune_at.is_some(), self.tokens.prune_at.is_some_and(|at| at < column));
        let value =
            if self.layout.value_at == ValueAt::Above { self.waiting_value.take().or(own_value) } else { own_value };
        match self.layout.value_at {
            _ if notice => {}
            ValueAt::SameIndent => {
                self.open.truncate(self.open.partition_point(|&(open, _)| open < indent));
                self.open.push((indent, self.records.len()));
            }
            ValueAt::Closing | ValueAt::ClosingInner => {
                let siblings = self.open.partition_point(|&(_, record)| self.records[record].key < key);
                self.open.truncate(siblings);
                if self.layout.value_at == ValueAt::Closing || value.is_none() {
                    self.open.push((indent, self.records.len()));
                }
            }
            _ => {}
        }
        self.wants_value = true;
        let ids = if self.layout.order == PrintOrder::Linked {
            self.tokens.ids().map(|id| id.unwrap_or(u32::MAX))
        } else {
            [0; 2]
        };
        self.records.push(Record { subject, key, tagged, notice, line: self.line, value, ids, first_word: 0 });
    }

    /// A line that names no node may still carry a node's value.
    fn take_note(&mut self, line: &[u8]) -> usize {
        if !line.iter().any(u8::is_ascii_alphanumeric) {
            return 1;
        }
        self.tokens.read(line);
        if self.tokens.prune_at.is_some() && !self.tokens.leaves {
            return 1;
        }
        self.stray_lines += 1;
        let is_row_of_values = self.abreast > 1 && self.tokens.numbers.len() == self.abreast;
        let is_sought = self.layout.value_at == ValueAt::Below && self.layout.pick == Pick::FromEnd(0);
        if is_row_of_values && is_sought && std::mem::take(&mut self.wants_value) {
            let pairs = self.records.iter_mut().rev().zip(self.tokens.numbers.iter().rev());
            pairs.for_each(|(record, number)| record.value = Some(number.value));
            return 1;
        }
        let Some(value) = self.tokens.value(self.layout.pick, 0..line.len(), line) else { return 1 };
        let owner = match self.layout.value_at {
            ValueAt::Own => None,
            ValueAt::Above => {
                self.waiting_value = Some(value);
                None
            }
            ValueAt::Below => self.records.len().checked_sub(1).filter(|_| std::mem::take(&mut self.wants_value)),
            ValueAt::SameIndent => {
                let indent = tokens::indent(line).unwrap_or(0);
                self.open.truncate(self.open.partition_point(|&(open, _)| open <= indent));
                self.open.last().map(|&(_, record)| record)
            }
            ValueAt::Closing | ValueAt::ClosingInner => {
                // A move that is only listed as pruned is never closed.
                let is_listed = |record: usize| {
                    record + 1 == self.records.len()
                        && self.records[record].tagged
                        && self.records[record].value.is_none()
                };
                self.open.pop_if(|&mut (_, record)| self.tokens.leaves && is_listed(record));
                self.open.pop_if(|_| self.tokens.leaves).map(|(_, record)| record)
            }
        };
        if let Some(record) = owner {
            self.records[record].value = Some(value);
        }
        1
    }
}

//! What a line says under one layout, whatever stands around it. A tree's lines come again and again, so each is read once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::arena::Root;
use super::layout::{Asides, Depth, Layout, Nodes, PrintOrder};
use super::legend::BoardLine;
use super::lexicon::Lexicon;
use super::notation::{Pick, ValuePlace};
use super::tokens::{self, Role, Tokens};
use crate::game::SmallBoard;

const WIDEST_INDENT: usize = 400;
/// The 3x3 board has 5,478 positions.
const MOST_REMEMBERED: usize = 32_000;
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

#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, PartialEq)]
pub struct LooseMove {
    pub line: u32,
    /// The line's indentation, where that is the layout's sign of depth.
    pub key: i16,
    pub square: u8,
}

/// Where a line's text starts, and where its node does.
#[derive(Clone, Copy)]
pub struct Margins {
    pub indent: usize,
    pub column: usize,
}

pub struct Mention {
    pub record: Record,
    pub margins: Margins,
}

/// A line that names no node. It may still carry a node's value.
pub struct Note {
    pub value: Option<f64>,
    pub numbers: Vec<f64>,
    pub indent: usize,
    /// Whether it reads like the end of a node's search.
    pub leaves: bool,
}

#[derive(Default)]
pub enum NoNode {
    #[default]
    Nothing,
    Root(Mention),
    Note(Note),
}

/// Its records and moves are all on line 0.
#[derive(Default)]
pub struct Meaning {
    /// Several, where boards stand side by side.
    pub nodes: Vec<Mention>,
    /// What it is if it has no node, or if its column shows that it is none.
    pub otherwise: NoNode,
    pub loose_move: Option<LooseMove>,
    /// None where it has no bearing on a board's numbers.
    pub of_a_board: Option<BoardLine>,
}

pub struct Glossary {
    reader: LineReader,
    places: FxHashMap<Box<[u8]>, usize>,
    meanings: Vec<Meaning>,
    joined: Vec<u8>,
}

impl Glossary {
    pub fn new(layout: Layout, root: Root, lexicon: Rc<Lexicon>) -> Self {
        let reader = LineReader { layout, root, lexicon, tokens: Tokens::default(), plain: Vec::new() };
        Self { reader, places: FxHashMap::default(), meanings: Vec::new(), joined: Vec::new() }
    }

    pub fn layout(&self) -> &Layout {
        &self.reader.layout
    }

    /// Of what starts on the first of the lines that one node may span.
    pub fn meaning(&mut self, lines: &[Vec<u8>]) -> &Meaning {
        self.joined.clear();
        for line in lines {
            self.joined.extend_from_slice(line);
            self.joined.push(b'\n');
        }
        if let Some(&place) = self.places.get(&self.joined[..]) {
            return &self.meanings[place];
        }
        self.meanings.truncate(MOST_REMEMBERED);
        let place = self.meanings.len();
        self.meanings.push(self.reader.read(lines));
        self.places.extend((place < MOST_REMEMBERED).then(|| (self.joined[..].into(), place)));
        &self.meanings[place]
    }
}

struct LineReader {
    layout: Layout,
    root: Root,
    lexicon: Rc<Lexicon>,
    tokens: Tokens,
    /// Buffers for the lines in ASCII.
    plain: Vec<Vec<u8>>,
}

/// A node as a line of moves names it.
struct NamedAt {
    subject: Named,
    key: i16,
    column: usize,
}

/// Zero where it has none. A letter alone is a mark or a square.
fn first_word(line: &[u8]) -> u32 {
    let word = line.split(|byte| !byte.is_ascii_alphabetic()).find(|word| word.len() > 1).unwrap_or_default();
    word.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

impl LineReader {
    fn read(&mut self, lines: &[Vec<u8>]) -> Meaning {
        let mut plain = std::mem::take(&mut self.plain);
        plain.resize(lines.len(), Vec::new());
        lines.iter().zip(&mut plain).for_each(|(line, plain)| tokens::to_ascii(line, plain));
        let meaning = match &self.layout.nodes {
            Nodes::Boards(shape) => {
                let mut boards = Vec::new();
                shape.find(&plain, self.root.board, &mut boards);
                self.read_boards(&plain, &boards, shape.width(self.root.board.shape()))
            }
            _ => self.read_move(&plain[0]),
        };
        self.plain = plain;
        meaning
    }

    fn read_boards(&mut self, lines: &[Vec<u8>], boards: &[(usize, SmallBoard)], width: usize) -> Meaning {
        if boards.is_empty() {
            return Meaning { otherwise: self.read_note(&lines[0]), ..Meaning::default() };
        }
        let mut text = Vec::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
        for line in lines {
            let start = text.len();
            text.extend_from_slice(line);
            for &(column, _) in boards {
                text.iter_mut().skip(start + column).take(width).for_each(|byte| *byte = b';');
            }
            text.push(b';');
        }
        self.lexicon.read(&text, &mut self.tokens);
        let mention = |(index, &(column, board)): (usize, &(usize, SmallBoard))| {
            let end = boards.get(index + 1).map_or(text.len(), |next| next.0);
            let value =
                self.tokens.value(self.layout.pick, if boards.len() == 1 { 0..end } else { column..end }, &text);
            let indent = tokens::indent(&lines[0][..column.min(lines[0].len()).min(WIDEST_INDENT)]).unwrap_or(column);
            self.mention(NamedAt { subject: Named::Board(board), key: board.marks() as i16, column }, indent, value)
        };
        Meaning { nodes: boards.iter().enumerate().map(mention).collect(), ..Meaning::default() }
    }

    fn read_move(&mut self, line: &[u8]) -> Meaning {
        let Some(indent) = tokens::indent(line) else { return Meaning::default() };
        self.lexicon.read(line, &mut self.tokens);
        let of_a_board = Some(BoardLine::of(line, &self.tokens.numbers, self.root.board.shape()));
        let has_asides = self.layout.asides != Asides::None;
        let (is_counted, is_list) =
            (has_asides && self.tokens.claim_count(line), has_asides && self.tokens.claim_list(line));
        let named = self.claim_node(line, indent, is_counted && self.layout.asides == Asides::CountedAtRoot);
        let value = self.tokens.value(self.layout.pick, 0..line.len(), line);
        let loose_move = self.loose_move(line, indent);

        let is_only_a_list = is_list && value.is_none() && named.as_ref().is_none_or(|it| it.subject != Named::Unnamed);
        let mut node = named
            .filter(|it| it.subject != Named::Unnamed || value.is_some())
            .map(|it| self.mention(it, indent, value));
        node.iter_mut().for_each(|node| node.record.first_word = first_word(line));
        let otherwise = if is_only_a_list || node.is_some() && !self.layout.hangs_by_columns() {
            NoNode::Nothing
        } else if self.tokens.names_root && self.layout.names_its_values() && value.is_some() {
            NoNode::Root(self.mention(NamedAt { subject: Named::Root, key: i16::MIN, column: 0 }, indent, value))
        } else {
            self.read_note(line)
        };
        Meaning { nodes: node.into_iter().collect(), otherwise, loose_move, of_a_board }
    }

    fn claim_node(&mut self, line: &[u8], indent: usize, is_roots_move: bool) -> Option<NamedAt> {
        let shape = self.root.board.shape();
        match self.layout.nodes {
            _ if line.trim_ascii_start().starts_with(b"}") => None,
            Nodes::Moves(notation, Depth::Path(place)) => {
                let ((square, column), key) = self.tokens.claim_path(notation, shape, line, place)?;
                // Prose may hold a run of squares too, and it has no outcome.
                let has_value = place != ValuePlace::InWords || self.tokens.value(Pick::Words, 0..0, line).is_some();
                has_value.then_some(NamedAt { subject: Named::Move(square), key, column })
            }
            Nodes::Moves(notation, depth) => {
                let (square, column) = self.tokens.claim_move(notation, shape, line)?;
                let key = if is_roots_move { KEY_OF_ROOTS_MOVE } else { self.claim_depth(depth, indent, column)? };
                Some(NamedAt { subject: Named::Move(square), key, column })
            }
            _ => Some(NamedAt { subject: Named::Unnamed, key: indent as i16, column: indent }),
        }
    }

    fn claim_depth(&mut self, depth: Depth, indent: usize, column: usize) -> Option<i16> {
        let (index, direction) = match depth {
            Depth::Indent => return Some(indent as i16),
            Depth::Column | Depth::Path(_) => return Some(column as i16),
            Depth::Label(direction) => {
                (self.tokens.numbers.iter().position(|number| number.role == Role::Depth)?, direction)
            }
            Depth::Field(n) => (self.tokens.unexplained(n)?, 1),
        };
        let number = &mut self.tokens.numbers[index];
        number.claimed = true;
        (0.0..100.0).contains(&number.value).then(|| number.value as i16 * i16::from(direction))
    }

    fn loose_move(&mut self, line: &[u8], indent: usize) -> Option<LooseMove> {
        let Nodes::Moves(notation, depth) = self.layout.nodes else { return None };
        let key = if depth == Depth::Indent { indent as i16 } else { i16::MIN };
        Some(LooseMove { line: 0, key, square: self.tokens.loose_move(notation, self.root.board.shape(), line)? })
    }

    fn mention(&self, NamedAt { subject, key, column }: NamedAt, indent: usize, value: Option<f64>) -> Mention {
        let (tagged, notice) = (self.tokens.prune_at.is_some(), self.tokens.prune_at.is_some_and(|at| at < column));
        let is_linked = self.layout.order == PrintOrder::Linked;
        let ids = if is_linked { self.tokens.ids().map(|id| id.unwrap_or(u32::MAX)) } else { [0; 2] };
        let record = Record { subject, key, tagged, notice, line: 0, value, ids, first_word: 0 };
        Mention { record, margins: Margins { indent, column } }
    }

    fn read_note(&mut self, line: &[u8]) -> NoNode {
        if !line.iter().any(u8::is_ascii_alphanumeric) {
            return NoNode::Nothing;
        }
        self.lexicon.read(line, &mut self.tokens);
        if self.tokens.prune_at.is_some() && !self.tokens.leaves {
            return NoNode::Nothing;
        }
        let may_label_boards = self.layout.shows_boards() && self.tokens.numbers.len() > 1;
        NoNode::Note(Note {
            value: self.tokens.value(self.layout.pick, 0..line.len(), line),
            numbers: self.tokens.numbers.iter().filter(|_| may_label_boards).map(|number| number.value).collect(),
            indent: tokens::indent(line).unwrap_or(0),
            leaves: self.tokens.leaves,
        })
    }
}

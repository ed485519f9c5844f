//! Lines become records under one layout: a node each, with its depth and its value.

use std::io;

use super::arena::Root;
use super::layout::{Layout, ValueAt};
use super::legend::BoardNumbers;
use super::meaning::{Glossary, LooseMove, Margins, Meaning, Mention, NoNode, Note, Record};
use super::notation::Pick;
use super::source;
use crate::game::Shape;
use crate::record::Output;

/// A 4x4 tree with 9 blanks has under a million nodes.
const MOST_RECORDS: usize = 3_000_000;
const MOST_SENTENCES: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Scanned {
    pub loose_moves: Vec<LooseMove>,
    pub records: Vec<Record>,
    pub stray_lines: usize,
}

/// The glossary is for a layout that reads each line as this one does.
pub fn scan(output: &Output, root: Root, layout: &Layout, glossary: &mut Glossary) -> io::Result<Scanned> {
    let height = layout.lines_per_node(root.board.shape().rows);
    let mut scanner = Scanner::new(layout, root.board.shape());
    // The lines that a board of several lines may span. Their buffers are used again.
    let (mut window, mut filled) = (vec![Vec::new(); height], 0);
    let mut ends_in_a_prompt = false;
    source::each_line(output, layout.source, &mut |line| {
        ends_in_a_prompt = matches!(line.trim_ascii_end().last(), Some(b':' | b'?'));
        line.clone_into(&mut window[filled]);
        filled += 1;
        if filled == height {
            let used = scanner.take(glossary.meaning(&window), height);
            window.rotate_left(used);
            filled -= used;
        }
    })?;
    for start in 0..filled {
        scanner.take(glossary.meaning(&window[start..filled]), filled - start);
    }
    // A prompt that names the range of the squares looks like a move and its value.
    let is_the_prompt = |record: &mut Record| ends_in_a_prompt && height == 1 && record.line + 1 == scanner.line;
    scanner.found.stray_lines += usize::from(scanner.found.records.pop_if(is_the_prompt).is_some());
    Ok(scanner.found)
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

struct Scanner<'a> {
    layout: &'a Layout,
    shape: Shape,
    found: Scanned,
    numbered: BoardNumbers,
    /// The records whose value may still come, each with its indentation.
    open: Vec<(usize, usize)>,
    waiting_value: Option<f64>,
    wants_value: bool,
    /// The lines from the root down to the latest, where the move's column gives the depth.
    ancestors: Vec<Margins>,
    /// How many boards stood side by side when the last were read.
    abreast: usize,
    line: u32,
}

impl<'a> Scanner<'a> {
    fn new(layout: &'a Layout, shape: Shape) -> Self {
        Self {
            layout,
            shape,
            found: Scanned::default(),
            numbered: BoardNumbers::default(),
            open: Vec::new(),
            waiting_value: None,
            wants_value: false,
            ancestors: Vec::new(),
            abreast: 0,
            line: 0,
        }
    }

    /// Takes what starts on the first of so many lines, and says how many that used.
    fn take(&mut self, meaning: &Meaning, lines: usize) -> usize {
        let records = self.found.records.len();
        if records >= MOST_RECORDS {
            self.found.stray_lines += MOST_RECORDS;
        } else if let Some(before) =
            meaning.of_a_board.and_then(|line| self.numbered.ends_with(line, records, self.shape))
        {
            self.found.records.truncate(before);
            self.open.retain(|&(_, record)| record < before);
        } else {
            self.take_words(meaning);
        }
        let used = if meaning.nodes.is_empty() { 1 } else { lines };
        self.line = self.line.saturating_add(used as u32);
        used
    }

    fn take_words(&mut self, Meaning { nodes, otherwise, loose_move, .. }: &Meaning) {
        let loose_move = loose_move.filter(|_| self.found.loose_moves.len() < MOST_RECORDS);
        self.found.loose_moves.extend(loose_move.map(|loose| LooseMove { line: self.line, ..loose }));
        if nodes.first().is_some_and(|node| !self.layout.hangs_by_columns() || self.hangs_by_its_column(node.margins)) {
            self.abreast = nodes.len();
            return nodes.iter().for_each(|node| self.push(node));
        }
        match otherwise {
            NoNode::Nothing => {}
            NoNode::Root(root) => self.push(root),
            NoNode::Note(note) => self.take_note(note),
        }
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

    fn push(&mut self, &Mention { record, margins: Margins { indent, .. } }: &Mention) {
        let (value, records) = (self.waiting_value.take().or(record.value), &mut self.found.records);
        match self.layout.value_at {
            _ if record.notice => {}
            ValueAt::SameIndent => {
                self.open.truncate(self.open.partition_point(|&(open, _)| open < indent));
                self.open.push((indent, records.len()));
            }
            ValueAt::Closing | ValueAt::ClosingInner => {
                self.open.truncate(self.open.partition_point(|&(_, open)| records[open].key < record.key));
                if self.layout.value_at == ValueAt::Closing || value.is_none() {
                    self.open.push((indent, records.len()));
                }
            }
            _ => {}
        }
        self.wants_value = true;
        records.push(Record { line: self.line, value, ..record });
    }

    fn take_note(&mut self, note: &Note) {
        self.found.stray_lines += 1;
        let is_row_of_values = self.abreast > 1 && note.numbers.len() == self.abreast;
        let is_sought = self.layout.value_at == ValueAt::Below && self.layout.pick == Pick::FromEnd(0);
        if is_row_of_values && is_sought && std::mem::take(&mut self.wants_value) {
            let pairs = self.found.records.iter_mut().rev().zip(note.numbers.iter().rev());
            pairs.for_each(|(record, &number)| record.value = Some(number));
        } else if note.value.is_some() && self.layout.value_at == ValueAt::Above {
            self.waiting_value = note.value;
        } else if let Some(owner) = note.value.and_then(|_| self.owner_of(note)) {
            self.found.records[owner].value = note.value;
        }
    }

    /// The earlier record whose value a note gives.
    fn owner_of(&mut self, note: &Note) -> Option<usize> {
        let records = &self.found.records;
        match self.layout.value_at {
            ValueAt::Own | ValueAt::Above => None,
            ValueAt::Below => records.len().checked_sub(1).filter(|_| std::mem::take(&mut self.wants_value)),
            ValueAt::SameIndent => {
                self.open.truncate(self.open.partition_point(|&(open, _)| open <= note.indent));
                self.open.last().map(|&(_, record)| record)
            }
            ValueAt::Closing | ValueAt::ClosingInner => {
                // A move that is only listed as pruned is never closed.
                let is_listed =
                    |at: usize| at + 1 == records.len() && records[at].tagged && records[at].value.is_none();
                self.open.pop_if(|&mut (_, record)| note.leaves && is_listed(record));
                self.open.pop_if(|_| note.leaves).map(|(_, record)| record)
            }
        }
    }
}

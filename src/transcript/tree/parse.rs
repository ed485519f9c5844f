//! Reads output under one layout, and finds the layouts that are worth reading it under.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::rc::Rc;

use super::arena::{Node, Root, Tree};
use super::layout::{self, Layout, ValueAt};
use super::lexicon::Lexicon;
use super::meaning::{Glossary, LooseMove};
use super::records::{self, Scanned};
use super::tokens::{self, Tokens};
use super::{build, source};
use crate::record::Output;

/// What one layout makes of some output.
pub struct Parsed {
    /// The largest first. There are several when a program prints more than one.
    pub trees: Vec<Tree>,
    /// Nodes for which no parent was found.
    pub unplaced: usize,
    /// Lines with letters or digits that were neither nodes nor notices of a cut.
    pub stray_lines: usize,
    /// How often any node was named.
    pub mentions: usize,
    /// Whether its last lines, which were taken for nodes, may be sentences.
    pub may_end_in_prose: bool,
    loose_moves: Vec<LooseMove>,
}

impl Parsed {
    /// How well the layout explains the output, whatever the values are.
    fn fit(&self) -> i64 {
        self.trees.first().map_or(0, |tree| tree.len() as i64 - 1 - 3 * tree.illegal() as i64) - self.unplaced as i64
    }

    /// Whether a line among those of a node's subtree, and no deeper than its children, names this move for no known reason.
    pub fn speaks_of(&self, tree: &Tree, id: usize, square: u8) -> bool {
        let subtree = (id..tree.len())
            .filter(|&other| std::iter::successors(Some(other), |&at| tree.parent(at)).any(|at| at == id));
        let span = |(first, last): (u32, u32), other: usize| {
            (first.min(tree.nodes()[other].line), last.max(tree.nodes()[other].line))
        };
        let children_at = tree.children(id).into_iter().map(|child| tree.nodes()[child].key).max().unwrap_or(i16::MAX);
        let mut naming =
            self.loose_moves.iter().filter(|loose| loose.square == square && loose.key <= children_at).peekable();
        naming.peek().is_some() && {
            let (first, last) = if id == 0 { (0, u32::MAX) } else { subtree.fold((u32::MAX, 0), span) };
            naming.any(|loose| (first..=last).contains(&loose.line))
        }
    }
}

/// Hundreds of layouts are tried on output up to this size. Larger output is read by those that fitted before.
pub const MOST_BYTES_TO_SEARCH: u64 = 96 * 1024;

/// Reads one output under one layout after another. Those that find the same records share one scan of short output.
pub struct TreeParser<'a> {
    pub output: &'a Output,
    pub root: Root,
    scans: RefCell<Vec<Scan>>,
    glossaries: RefCell<Vec<Glossary>>,
    lexicon: Rc<Lexicon>,
}

struct Scan {
    layout: Layout,
    found: Rc<Scanned>,
}

impl<'a> TreeParser<'a> {
    pub fn new(output: &'a Output, root: Root) -> Self {
        Self { output, root, scans: RefCell::default(), glossaries: RefCell::default(), lexicon: Rc::default() }
    }

    pub fn read(&self, layout: &Layout) -> io::Result<Parsed> {
        Ok(self.hang_together(Rc::unwrap_or_clone(self.scan(layout)?), layout))
    }

    /// The same, with the last lines taken for the sentences that they may be.
    pub fn read_before_prose(&self, layout: &Layout) -> io::Result<Parsed> {
        let mut scanned = Rc::unwrap_or_clone(self.scan(layout)?);
        let sentences = records::closing_sentences(&scanned.records);
        scanned.records.truncate(scanned.records.len() - sentences);
        scanned.stray_lines += sentences;
        Ok(self.hang_together(scanned, layout))
    }

    fn hang_together(&self, Scanned { records, loose_moves, stray_lines }: Scanned, layout: &Layout) -> Parsed {
        let (mentions, may_end_in_prose) = (records.len(), records::closing_sentences(&records) > 0);
        let (mut trees, unplaced) = build::trees(records, self.root, layout);
        trees.sort_by_key(|tree| std::cmp::Reverse(tree.len()));
        Parsed { trees, unplaced, stray_lines, mentions, may_end_in_prose, loose_moves }
    }

    /// A structure with each way of finding its values, less those that would only repeat an earlier reading.
    pub fn valuations(&self, structure: &Layout) -> impl Iterator<Item = io::Result<Layout>> {
        let mut tried: Vec<Scan> = Vec::new();
        let mut if_new = move |layout: Layout| {
            let found = self.scan(&layout)?;
            let is_repeat = layout.notices_are_nodes && !found.records.iter().any(|record| record.notice)
                || tried.iter().any(|earlier| earlier.layout.is_trusted_like(&layout) && earlier.found == found);
            tried.extend((!is_repeat).then(|| Scan { layout: layout.clone(), found }));
            Ok((!is_repeat).then_some(layout))
        };
        structure.valuations().into_iter().filter_map(move |layout| if_new(layout).transpose())
    }

    fn scan(&self, layout: &Layout) -> io::Result<Rc<Scanned>> {
        let (mut scans, mut glossaries) = (self.scans.borrow_mut(), self.glossaries.borrow_mut());
        if let Some(scan) = scans.iter().find(|scan| scan.layout.scans_like(layout)) {
            return Ok(Rc::clone(&scan.found));
        }
        let is_kin = |known: &Layout| known.nodes == layout.nodes && known.source == layout.source;
        scans.retain(|scan| is_kin(&scan.layout));
        glossaries.retain(|glossary| is_kin(glossary.layout()));
        let place = glossaries.iter().position(|it| it.layout().reads_lines_like(layout)).unwrap_or_else(|| {
            glossaries.push(Glossary::new(layout.clone(), self.root, Rc::clone(&self.lexicon)));
            glossaries.len() - 1
        });
        let found = Rc::new(records::scan(self.output, self.root, layout, &mut glossaries[place])?);
        let is_short = self.output.len() <= MOST_BYTES_TO_SEARCH;
        scans.extend(is_short.then(|| Scan { layout: layout.clone(), found: Rc::clone(&found) }));
        Ok(found)
    }
}

/// The layouts under which short output has the shape of a tree, the best fit first. Values are not yet considered.
pub fn structures(parser: &TreeParser) -> io::Result<Vec<Layout>> {
    let mut fitting = Vec::new();
    for layout in layout::candidates(parser.output, parser.root)? {
        let parsed = parser.read(&layout)?;
        // A wrong tree is still a tree, so a layout that places many nodes is kept even if they are illegal.
        let size = parsed.trees.first().map_or(0, Tree::len) as i64;
        let fit = if layout.shows_boards() { size - 1 - parsed.unplaced as i64 } else { parsed.fit() };
        if fit > 0 {
            fitting.push((fit, layout));
        }
    }
    fitting.sort_by_key(|&(fit, _)| -fit);
    let best_of =
        |kind: fn(&Layout) -> bool| fitting.iter().find(|(_, layout)| kind(layout)).map_or(0, |&(fit, _)| fit);
    let (boards, explicit, any) =
        (best_of(Layout::shows_boards), best_of(|layout| !layout.infers_moves()), best_of(|_| true));
    // A reading that ignores what the nodes say about themselves could make a wrong tree look right.
    let is_kept = |(fit, layout): &(i64, Layout)| match layout.infers_moves() {
        true => explicit * 2 < any,
        false => fit * 10 >= explicit * 7 && (layout.shows_boards() || boards * 10 < explicit * 9),
    };
    Ok(fitting.into_iter().filter(is_kept).map(|(_, layout)| layout).take(10).collect())
}

fn lines_of(node: &Node, layout: &Layout) -> Range<usize> {
    node.line as usize..node.line as usize + layout.lines_per_node(node.board.shape().rows)
}

/// Gives each of the wanted lines, with its number from 0.
fn pick_lines(
    output: &Output,
    source: source::TreeSyntax,
    wanted: &BTreeSet<usize>,
    mut take: impl FnMut(usize, &[u8]),
) -> io::Result<()> {
    let mut number = 0;
    source::each_line(output, source, &mut |line| {
        if wanted.contains(&number) {
            take(number, line);
        }
        number += 1;
    })
}

/// The program's own text for a node and for its children.
pub fn quote(output: &Output, layout: &Layout, tree: &Tree, id: usize) -> io::Result<String> {
    let family = [id].into_iter().chain(tree.children(id)).map(|id| &tree.nodes()[id]);
    // A root that was never printed has no line.
    let printed = family.filter(|node| node.depth > 0 || node.line > 0 || node.value.is_some());
    let (wanted, mut quoted) = (printed.flat_map(|node| lines_of(node, layout)).collect(), Vec::new());
    let as_printed = if layout.source.keeps_lines() { source::TreeSyntax::Lines } else { layout.source };
    pick_lines(output, as_printed, &wanted, |number, line| {
        quoted.push(format!("line {}: {}", number + 1, String::from_utf8_lossy(line).trim_end()));
    })?;
    Ok(quoted.join("\n"))
}

/// Whether the lines that give a node its label tell of an outcome, or of its side, that the layout passed over.
pub fn says_more(output: &Output, layout: &Layout, tree: &Tree, id: usize) -> io::Result<bool> {
    let own = lines_of(&tree.nodes()[id], layout);
    let beside = match layout.value_at {
        ValueAt::Above => own.start.checked_sub(1),
        ValueAt::Below => Some(own.end),
        _ => None,
    };
    let (mut tokens, mut plain, mut says_more) = (Tokens::default(), Vec::new(), false);
    pick_lines(output, layout.source, &own.chain(beside).collect(), |_, line| {
        tokens::to_ascii(line, &mut plain);
        tokens.read(&plain);
        says_more |= tokens.says_more_than(layout.pick);
    })?;
    Ok(says_more)
}

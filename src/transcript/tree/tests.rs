use super::*;
use crate::game::{Mark, Shape, SmallBoard, Square};
use crate::record::Output;

/// Each node below the root as its moves and its value, sorted.
const WANTED: [&str; 4] = ["6 0", "68 0", "8 1", "86 1"];

fn root() -> Root {
    Root { board: SmallBoard::of(&"XOX/XOO/-X-".parse().unwrap()).unwrap(), mover: Mark::O }
}

fn nodes(tree: &Tree) -> Vec<String> {
    let told = |id: usize| {
        let moves: String = tree.path(id).iter().map(|square| square.index(3).to_string()).collect();
        format!("{moves} {}", tree.nodes()[id].value.map_or(f64::NAN, |value| value + 0.0))
    };
    let mut nodes: Vec<String> = (1..tree.len()).map(told).collect();
    nodes.sort();
    nodes
}

fn layouts_that_read(text: &str) -> Vec<Layout> {
    let output = Output::from(text.to_owned());
    let parser = TreeParser::new(&output, root());
    let reads = |layout: &Layout| parser.read(layout).unwrap().trees.first().is_some_and(|tree| nodes(tree) == WANTED);
    structures(&parser).unwrap().iter().flat_map(Layout::valuations).filter(reads).collect()
}

#[test]
fn one_tree_is_found_under_each_way_of_printing_it() {
    for text in [
        "XOXXOO-X- 0\n  XOXXOOOX- 0\n    XOXXOOOXX 0\n  XOXXOO-XO 1\n    XOXXOOXXO 1\n",
        "root\n├── O a3 [+0]\n│   └── X c3 [+0]\n└── O c3 [+1]\n    └── X a3 [+1]\n",
        "    (2,2) 0\n  (2,0) 0\n    (2,0) 1\n  (2,2) 1\ntop 0\n",
        "7 9 => 0\n7 => 0\n9 7 => 1\n9 => 1\n",
        r#"{"v": 0, "kids": [{"m": 6, "v": 0, "kids": [{"m": 8, "v": 0}]}, {"m": 8, "v": 1, "kids": [{"m": 6, "v": 1}]}]}"#,
        "digraph {\nr -> p [label=\"O6\"]\np [label=\"v=0\"]\np -> q [label=\"X8\"]\nq [label=\"v=0\"]\n\
         r -> s [label=\"O8\"]\ns [label=\"v=1\"]\ns -> t [label=\"X6\"]\nt [label=\"v=1\"]\n}",
        "XOXXOOOX-\nX can force a draw by playing 9.\n XOXXOOOXX\n A draw.\nXOXXOO-XO\nO will lose.\n XOXXOOXXO\n X wins.\n",
        "open moves: (3,1) (3,3)\nMOVE 1/2: (3,1) value 0\n  open moves: (3,3)\n  try (3,3) value 0\n\
         MOVE 2/2: (3,3) value 1\n  open moves: (3,1)\n  try (3,1) value 1\n",
        "Move 1 of 2 is (2,0), value 0\ndepth 2: (2,2) value 0\nMove 2 of 2 is (2,2), value 1\ndepth 2: (2,0) value 1\n",
    ] {
        assert!(!layouts_that_read(text).is_empty(), "{text}");
    }
}

#[test]
fn the_reader_does_not_find_a_tree_that_was_not_printed() {
    for text in
        ["XOXXOOOX- 0\n XOXXOOOXX 0\nXOXXOO-XO 0\n XOXXOOXXO 1\n", "(2,0) 0\n (2,2) 0\n(2,2) 1\n", "Your move: "]
    {
        assert_eq!(layouts_that_read(text), [], "{text}");
    }
}

#[test]
fn a_line_that_names_a_move_for_no_known_reason_is_kept() {
    let text = "(2,0) value 0\n  (2,2) value 0\n(2,2) value 1\n  (2,0) value 1\n";
    let layout = layouts_that_read(text).remove(0);
    let speaks = |text: &str| {
        let parsed = TreeParser::new(&text.to_owned().into(), root()).read(&layout).unwrap();
        parsed.speaks_of(&parsed.trees[0], 0, 8)
    };
    assert!(speaks("(2,0) value 0, and then (2,2)\n  (2,2) value 0\n"));
    assert!(!speaks("(2,0) value 0, pruning (2,2)\n  (2,2) value 0\n"));
}

#[test]
fn a_move_is_heard_only_in_the_words_of_the_earlier_ones() {
    let said = |name: &str| format!("  O c1 [+0]\nI play {name}.\nYour move, like b2: ");
    let confirmed = [("a1", 0), ("c2", 5), ("b3", 7)].map(|(name, index)| Announced {
        text: said(name),
        shape: Shape::square(3),
        square: Square::from_index(index, 3),
    });
    let announcements = Announcements::learn(&confirmed);
    assert_eq!(announcements.read("I play a3.\nI win!", Shape::square(3)), Some(Square::new(2, 0)));
    assert_eq!(announcements.read("  O a3 [+1]\nI give up", Shape::square(3)), None);
    assert_eq!(Announcements::learn(&confirmed[..2]).read("I play a3.", Shape::square(3)), None);
}

#[test]
fn the_numbers_of_a_board_are_no_nodes() {
    let root = Root { board: SmallBoard::of(&"X-X/XOO/OX-".parse().unwrap()).unwrap(), mover: Mark::O };
    let tree = "(3,3) 1\n  (1,2) 1\n(1,2) 0\n  (3,3) 0\n";
    let read =
        |text: String, layout: &Layout| nodes(&TreeParser::new(&text.into(), root).read(layout).unwrap().trees[0]);
    let layouts = structures(&TreeParser::new(&tree.to_owned().into(), root)).unwrap();
    let wanted = ["1 0", "18 0", "8 1", "81 1"];
    let layout = layouts.iter().flat_map(Layout::valuations).find(|it| read(tree.to_owned(), it) == wanted).unwrap();
    for board in ["1 2 3\nX O X\nX O O\nO X -\n", "1 2 3\na X - X\n", "1 2 3\nX O X\n7 8 9\n", "1 2 3\n4 5 6\n7 8 9\n"]
    {
        assert_eq!(read(format!("{tree}{board}"), &layout), wanted, "{board}");
    }
    assert_ne!(read(format!("{tree}1 2 3\n"), &layout), wanted);
}

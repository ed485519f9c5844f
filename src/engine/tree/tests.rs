use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::engine::count::tree_nodes;
use crate::engine::samples::{position, positions, small};

/// X must block at (0,2); after either other move O wins there, and its second reply is cut.
const LATE: &str = "XO-/-XO/-XO X";
const ROW_MAJOR: TreeOptions = TreeOptions { pruning: Some(Order::RowMajor), depth: None, horizon: None };

type Writer = fn(&mut dyn io::Write, &Position, &TreeOptions) -> io::Result<()>;

fn written(write: Writer, position: &Position, options: &TreeOptions) -> String {
    let mut out = Vec::new();
    write(&mut out, position, options).unwrap();
    String::from_utf8(out).unwrap()
}

/// Every node in pre-order.
fn nodes(mut walker: Walker, position: &Position) -> Vec<WalkedNode> {
    let (root, mut found) = (walker.root(small(position), position.mover), Vec::new());
    let mut visit = |step: WalkStep<'_>| {
        if let WalkStep::Enter { node, .. } = step {
            found.push(*node);
        }
        Ok(())
    };
    descend(&mut walker, &root, None, &mut visit).unwrap();
    found
}

#[test]
fn the_3x3_trees_have_their_known_sizes() {
    assert_eq!(written(write_text, &Position::start(3), &TreeOptions::default()).lines().count(), 549_946);
    assert_eq!(written(write_text, &Position::start(3), &ROW_MAJOR).lines().count(), 18_297);
}

#[test]
fn text_marks_windows_bounds_and_cuts() {
    let expected = "\
XO-/-XO/-XO value=0 alpha=-inf beta=inf
  XOX/-XO/-XO X(0,2) value=0 alpha=-inf beta=inf
    XOX/OXO/-XO O(1,0) value=1 alpha=-inf beta=inf
      XOX/OXO/XXO X(2,0) value=1 alpha=-inf beta=inf
    XOX/-XO/OXO O(2,0) value=0 alpha=-inf beta=1
      XOX/XXO/OXO X(1,0) value=0 alpha=-inf beta=1
  XO-/XXO/-XO X(1,0) value=-1 alpha=0 beta=inf bound=upper cut=1
    XOO/XXO/-XO O(0,2) value=-1 alpha=0 beta=inf
  XO-/-XO/XXO X(2,0) value=-1 alpha=0 beta=inf bound=upper cut=1
    XOO/-XO/XXO O(0,2) value=-1 alpha=0 beta=inf
";
    assert_eq!(written(write_text, &position(LATE), &ROW_MAJOR), expected);
}

#[test]
fn only_unfinished_nodes_are_marked_as_truncated() {
    let expected = "\
XX-/OO-/XO- value=1
  XXX/OO-/XO- X(0,2) value=1
  XX-/OOX/XO- X(1,2) value=0 ...
  XX-/OO-/XOX X(2,2) value=-1 ...
";
    let options = TreeOptions { pruning: None, depth: Some(1), horizon: None };
    assert_eq!(written(write_text, &position("XX-/OO-/XO- X"), &options), expected);
}

#[test]
fn json_nests_the_same_tree() {
    let tree: Value = serde_json::from_str(&written(write_json, &position(LATE), &ROW_MAJOR)).unwrap();
    assert_eq!(
        (&tree["version"], &tree["search"], &tree["order"]),
        (&json!(1), &json!("alpha-beta"), &json!("row-major"))
    );
    let leaf = json!({
        "board": "XOO/XXO/-XO", "mover": "X", "move": [0, 2], "value": -1, "alpha": 0, "beta": null,
        "bound": "exact", "pruned": [], "truncated": false, "children": [],
    });
    let cut = json!({
        "board": "XO-/XXO/-XO", "mover": "O", "move": [1, 0], "value": -1, "alpha": 0, "beta": null,
        "bound": "upper", "pruned": [[2, 0]], "truncated": false, "children": [leaf],
    });
    assert_eq!(tree["root"]["children"][1], cut);
}

#[test]
fn dot_has_an_edge_to_every_child_and_every_cut() {
    let graph = written(write_dot, &position(LATE), &ROW_MAJOR);
    assert_eq!((graph.matches(" -> n").count(), graph.matches(" -> cut").count()), (9, 2));
    for line in [
        r#"n6 [label="XO-\nXXO\n-XO\nvalue <= -1\n[0, inf]""#,
        r#"n0 -> n6 [label="X(1,0)"]"#,
        r#"cut6 [label="cut\n(2,0)""#,
    ] {
        assert!(graph.contains(line), "{line} is not in {graph}");
    }
}

#[test]
fn threats_tries_wins_then_blocks_then_the_fullest_paths() {
    let order = |text| Order::Threats.moves_on(small(&position(text)), position(text).mover).collect::<Vec<_>>();
    assert_eq!(order("---/---/--- X"), [4, 0, 2, 6, 8, 1, 3, 5, 7]);
    assert_eq!(order("OO-/XX-/--- X"), [5, 2, 6, 8, 7]);
}

fn late() -> impl Strategy<Value = Position> {
    prop_oneof![positions(3, 0..=7), positions(4, 0..=7)]
}

fn any_pruning() -> impl Strategy<Value = Option<Order>> {
    prop::sample::select(vec![None, Some(Order::RowMajor), Some(Order::Threats)])
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn alpha_beta_agrees_with_minimax_at_every_node(position in late(), order in prop::sample::select(&Order::ALL[..])) {
        let pruned = nodes(Walker::literal(Some(order), None), &position);
        prop_assert_eq!(pruned[0].bound(), None);
        for node in pruned {
            let exact = Walker::literal(None, None).root(node.board, node.mover).value;
            match node.bound() {
                None => prop_assert_eq!(exact, node.value),
                Some("upper") => prop_assert!(exact <= node.value),
                Some(_) => prop_assert!(exact >= node.value),
            }
        }
    }

    #[test]
    fn the_solver_changes_no_label(position in late(), pruning in any_pruning()) {
        prop_assert_eq!(nodes(Walker::assisted(pruning, None), &position), nodes(Walker::literal(pruning, None), &position));
    }

    #[test]
    fn every_format_has_as_many_nodes_as_were_counted(
        position in late(),
        pruning in any_pruning(),
        depth in prop::option::of(0..9_u32),
    ) {
        let options = TreeOptions { pruning, depth, horizon: None };
        let counted = tree_nodes(small(&position), position.mover, &options) as usize;
        prop_assert_eq!(written(write_text, &position, &options).lines().count(), counted);
        prop_assert_eq!(written(write_dot, &position, &options).matches("fillcolor").count(), counted);
        let tree: Value = serde_json::from_str(&written(write_json, &position, &options)).unwrap();
        prop_assert_eq!(tree.to_string().matches("\"board\"").count(), counted);
    }
}

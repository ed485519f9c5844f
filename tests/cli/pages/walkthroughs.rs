//! A student's page shows the mistake, from one file and with no server.

use tempfile::TempDir;

use super::browser::{Borrowed, Browser, RIGHT_ARROW};
use crate::common::{self, tictac};

/// `edit` changes the sample's `tictac.py`.
fn page_of(sample: &str, edit: Option<[&str; 2]>, arguments: &str) -> (TempDir, Borrowed) {
    let (folder, browser) = (TempDir::new().unwrap(), Browser::start());
    common::copy(&format!("examples/{sample}"), &folder.path().join("work"));
    edit.into_iter().for_each(|[old, new]| common::edit(folder.path(), "work/tictac.py", old, new));
    tictac(folder.path(), format!("check work --html mine.html {arguments}").split(' ')).exits(1);
    browser.open_file(&folder.path().join("mine.html"));
    (folder, browser)
}

#[test]
fn a_failing_game_is_stepped_through_beside_its_output() {
    let blunder = [
        "    board[r][c] = computer\n",
        "    r, c = blanks(board)[-1] if len(blanks(board)) < 5 else (r, c)\n        print('<u>hm')\n        board[r][c] = computer\n",
    ];
    let (_folder, browser) =
        page_of("minimax/right-python-literal-loop", Some(blunder), "-a minimax --case mistakes/fork --part play");
    browser.sees(".step figcaption", "✗ here");
    browser.sees(".step figcaption", "Your program plays");
    browser.sees(".step pre", "<u>hm");
    browser.click(".game [data-step='-1']");
    browser.sees(".step figcaption", "The grader plays");
    browser.sees(".step pre b", ">>> ");
    for _ in 0..2 {
        browser.click(".game [data-step='-1']");
    }
    browser.sees(".game-keys", "1 of ");
    let marks = || browser.texts(".step td b").len();
    let at_the_start = marks();
    browser.press(&RIGHT_ARROW.to_string());
    assert_eq!((browser.texts(".step").len(), marks()), (1, at_the_start + 1));
    browser.page_is_sound();
}

#[test]
fn a_tree_is_shown_beside_the_right_one_and_opened_at_its_first_wrong_node() {
    let wrong_leaf = ["value = 1 if won == 'X' else -1", "value = 1 if won == 'X' else 0"];
    let (_folder, browser) =
        page_of("minimax/right-python-literal-loop", Some(wrong_leaf), "-a minimax --case mistakes/fork --part tree");
    assert_eq!(browser.texts(".tree-row.wrong > span")[1..], ["✗ 0", "-1 (O wins)"]);
    assert_eq!(browser.value("document.querySelector('.tree-row.wrong').checkVisibility()"), true);
    let visible = || {
        browser
            .value("[...document.querySelectorAll('.tree-row')].filter(row => row.checkVisibility()).length")
            .as_u64()
    };
    let before = visible();
    browser.click(".trees > details > .below > details:not([open]) > summary");
    assert!(visible() > before);
    browser.page_is_sound();
}

#[test]
fn each_cut_is_shown_with_its_numbers() {
    let cuts_at_a_draw = [
        "value, best = v, (r, c)\n",
        "value, best = v, (r, c)\n            alpha, beta = 0, -1\n            if value >= alpha if player == 'X' else value <= beta:\n                break\n",
    ];
    let (_folder, browser) = page_of(
        "minimax/right-python-literal-loop",
        Some(cuts_at_a_draw),
        "-a minimax --case mistakes/fork --part tree",
    );
    browser.sees(".trees", "left outsearched: α = ");
    browser.sees(".trees", "left outcut: α = ");
}

#[test]
fn a_wrong_cell_explains_itself() {
    let (_folder, browser) =
        page_of("opps/wrong-missing-anti-diagonal", None, "-a opps --case rules/win-before-block-as-x --part arrays");
    let mut told = std::collections::BTreeSet::new();
    for row in browser
        .value("[...document.querySelectorAll('td.wrong')].map(cell => cell.parentNode.rowIndex + 1)")
        .as_array()
        .unwrap()
    {
        browser.click(&format!("tr:nth-child({row}) td.wrong button"));
        browser.sees(".working", "anti-diagonal: ");
        told.insert(browser.texts(".working").remove(0));
    }
    assert!(told.len() > 1, "{told:?}");
    browser.page_is_sound();
}

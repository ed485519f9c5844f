//! "Check your arrays" takes output as programs really print it, and the simulator keeps a student's place.

use super::browser::{Browser, ENTER};
use super::served::Served;
use super::simulator::serving;
use crate::common::tictac;

const EMPTY: &str = "3 2 3\n2 4 2\n3 2 3";

/// The answer to a paste on this board.
fn compare(browser: &Browser, served: &Served, query: &str, text: &str) -> String {
    browser.open(&format!("{}/?{query}", served.origin));
    browser.value(&format!("document.getElementById('arrays').value = {}", serde_json::json!(text)));
    browser.click("#compare");
    browser.sees("#answer", "");
    browser.texts("#answer").concat()
}

#[test]
fn arrays_are_read_however_they_are_printed() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    let list = "[[3, 2, 3], [2, 4, 2], [3, 2, 3]]";
    for text in [
        format!("Defensive\n\n{EMPTY}\nOffensive\n-------\n{EMPTY}"),
        format!("Defensive (3x3): {list}\nOffensive array 2:\n\n{list}"),
        format!("Def:\n{EMPTY}\nOff:\n{EMPTY}"),
        format!("def: {list} off: {list}"),
        format!("{list} {list}"),
        format!("Size 3, game 1 of 2\n{EMPTY}\nTook 15 ms\n{EMPTY}\nMove 1 1"),
        format!("Defensive\nfor turn 1:\n{EMPTY}\nOffensive\nfor turn 1:\n{EMPTY}"),
        "3.0 2.0 3.0\n2.0 4.0 2.0\n3.0 2.0 3.0\n".repeat(2),
        format!("{}{EMPTY}\n{EMPTY}", "| é | é | é |\n".repeat(2000)),
    ] {
        let answer = compare(&browser, &served, "", &text);
        assert!(answer.contains("Both arrays are right"), "{answer}\n{text}");
    }
    for (text, words) in [
        (format!("Offensive\n{EMPTY}"), "Only an offensive array was found. It is right"),
        ("3 2 2 3\n2 3 3 2\n2 3 3 2\n3 2 2 3\n".repeat(2), "These arrays are 4 by 4, and the board here is 3 by 3"),
        ("Defensive\n3 2 3\n2 4 2 1".to_owned(), "2 rows of numbers, of the lengths 3, 4"),
        ("3 ".repeat(60_000), "at most 100,000 characters"),
    ] {
        let answer = compare(&browser, &served, "", &text);
        assert!(answer.contains(words), "{answer}");
    }
}

#[test]
fn another_mover_and_the_other_reading_are_no_mistakes() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    let for_o = "4 3 4\n3 0 3\n4 3 4\n2 1 2\n1 0 1\n2 1 2";
    let answer = compare(&browser, &served, "board=---/-X-/---&mover=X", for_o);
    assert!(answer.contains("right, for O to move. The page has X") && !answer.contains("sym"), "{answer}");
    let lenient = "3 2 3\n2 0 2\n3 2 3\n4 3 4\n3 0 3\n4 3 4";
    let answer = compare(&browser, &served, "board=---/-X-/---&mover=X", lenient);
    assert!(answer.starts_with('?') && answer.contains("The handout can be read so"), "{answer}");
}

#[test]
fn a_whole_game_is_judged_turn_by_turn() {
    let ((folder, served), browser) = (serving(), Browser::start());
    let game = tictac(folder.path(), ["selfplay", "4"]).stdout;
    assert!(compare(&browser, &served, "", &game).starts_with("9 of 9 turns are right"));
    crate::common::write(folder.path(), "a.board", "3\nO\nX--\n---\n---\n");
    let mut play = crate::common::command(folder.path(), ["play", "--player", "opps", "a.board"]);
    let played = crate::common::Run::of(&mut play, "2 1\n1 0\n").stdout;
    assert!(compare(&browser, &served, "", &played).starts_with("3 of 3 turns are right"), "{played}");
    let without_boards: Vec<&str> = played.lines().filter(|line| !line.contains(['*', 'X', 'O'])).collect();
    assert!(compare(&browser, &served, "board=X--/---/---&mover=O", &without_boards.join("\n")).starts_with("3 of 3"));

    let (before, after) = played.rsplit_once("offensive array:\n").unwrap();
    let answer = compare(&browser, &served, "", &format!("{before}offensive array:\n{}", after.replacen('0', "7", 1)));
    assert!(answer.starts_with("2 of 3 turns are right"), "{answer}");
    browser.sees("#answer details[open]", "Turn 3✗ 1 wrong cell.");
    browser.click("td.wrong button");
    browser.sees(".working", "(0,0) should be 0.\nThis square is already played.");
    browser.page_is_sound();
}

#[test]
fn the_paste_and_the_position_outlast_clicks_and_tabs() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    compare(&browser, &served, "", &format!("{EMPTY}\n3 2 3\n2 4 2\n3 2 7"));
    browser.click("#offensive-2-2");
    browser.sees("#paths", "Square (2,2)");
    assert_eq!(browser.texts("td.wrong"), ["7"]);

    browser.open(&format!("{}/?board=X------/-------/-------/-------/-------/-------/-------&mover=O", served.origin));
    for (click, shown) in [
        ("#tab-Play", "Play the"),
        ("#tab-Self-play", "against itself"),
        ("#next", "Move 2"),
        ("#tab-Tree", "game tree"),
        ("#tab-Arrays", "@ O"),
    ] {
        browser.click(click);
        browser.sees("main", shown);
    }
    browser.sees("#state", "X * * * * * * * * * *");
}

#[test]
fn cuts_ties_and_sides_are_explained() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    browser.open(&format!("{}/tree?search=row-major&path=0,1", served.origin));
    browser.sees(".why-cut", "α = 0 and β = 0. O has found a move worth 0 here, and X can already get 0");
    browser.open(&format!("{}/selfplay?size=5&move=11", served.origin));
    browser.sees("#why", "the 15 blank squares stay empty");

    browser.open(&format!("{}/play?engine=O", served.origin));
    browser.sees("#side", "You play X");
    browser.click("#mover-o");
    browser.sees("#side", "You play O");
    assert_eq!(browser.texts("#board td b").len(), 0);
    browser.open(&format!("{}/play?board=XXX/OOX/---&click=edit", served.origin));
    browser.click("#board-1-2");
    browser.sees("#outcome", "cannot be searched");
    browser.click("#board-1-2");
    browser.sees("#outcome", "Game over");
}

#[test]
fn on_a_phone_the_answer_comes_into_view_and_keys_keep_the_focus() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    let is_in_view = |selector: &str| {
        let test = "return top >= 0 && top + 20 < innerHeight";
        assert_eq!(
            browser.value(&format!(
                "(({{top}}) => {{ {test} }})(document.querySelector('{selector}').getBoundingClientRect())"
            )),
            true,
            "{selector}"
        );
    };
    browser.at_phone_size(|| {
        browser.open(&format!("{}/?board=-----/-----/-----/-----/-----", served.origin));
        browser.click("#defensive-0-1");
        browser.sees("#paths", "Square (0,1)");
        is_in_view("#paths");
        browser.open(&format!("{}/selfplay?size=9", served.origin));
        is_in_view(".turn > :last-child");
        browser.open(&format!("{}/play?board=XXX-/OOO-/----/----", served.origin));
        browser.click("#board-0-3");
        browser.sees("#outcome", "Game over");
        is_in_view("#outcome");
    });
    browser.open(&served.first);
    browser.value("document.getElementById('board-1-1').focus()");
    browser.press(&ENTER.to_string());
    browser.sees("#state", "* * * * X");
    assert_eq!(browser.value("document.activeElement.id"), "board-1-2");
}

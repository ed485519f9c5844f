use serde_json::Value;
use tempfile::TempDir;

use super::MARKUP;
use super::browser::{Browser, RIGHT_ARROW};
use super::served::{Served, get, request};
use crate::common::{tictac, write};

pub fn serving() -> (TempDir, Served) {
    let folder = TempDir::new().unwrap();
    let served = Served::start(folder.path(), &[]);
    (folder, served)
}

fn cells(grid: &Value) -> Vec<String> {
    grid.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap()).map(Value::to_string).collect()
}

#[test]
fn a_position_is_set_up_and_its_arrays_are_explained() {
    let ((folder, served), browser) = (serving(), Browser::start());
    browser.open(&served.first);
    browser.click("#board-1-1");
    browser.sees("#state", "* * * * X * * * * @ O");
    browser.click("#a-click-edits");
    browser.sees("#a-click-edits[aria-current]", "edits");
    browser.click("#board-1-1");
    browser.sees("#state", "* * * * O * * * * @ O");
    browser.back();
    browser.sees("#state", "* * * * X * * * * @ O");

    browser.click("#paste summary");
    browser.fill("#file", &format!("3\nX\n</textarea>{MARKUP}"));
    browser.click("#load");
    browser.sees("#paste [role=alert]", "line 3");
    browser.page_is_sound();
    let file = "4\nO\nX-O-\n-X--\nO-X-\n--O-\n";
    browser.fill("#file", file);
    browser.click("#load");
    browser.sees("#choice", "O plays (3,3)");
    assert_eq!(browser.value("location.search"), "?board=X-O-/-X--/O-X-/--O-&mover=O&click=edit");
    write(folder.path(), "a.board", file);
    let engine = tictac(folder.path(), ["opps", "a.board", "--json"]).json();
    assert_eq!(browser.texts("#maps td"), ["defensive", "offensive", "sum"].map(|name| cells(&engine[name])).concat());
    browser.sees("#paths", "14 rule 4");
    browser.click("#sum-0-1");
    browser.sees("#paths", "Square (0,1)");
    assert_eq!(browser.texts("#paths tfoot b"), ["2", "2", "0"]);

    browser.click("#size-9");
    browser.sees("#choice", "X plays (4,4)");
    browser.page_is_sound();
}

#[test]
fn pasted_arrays_show_their_wrong_cells() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    browser.open(&served.first);
    let compare = |text: &str, answer: &str| {
        browser.fill("#arrays", text);
        browser.click("#compare");
        browser.sees("#answer", answer);
    };
    compare("3 2 3\n2 4 2\n3 2 3\n\n3 2 3\n2 4 2\n3 2 3", "Both arrays are right");
    compare("Offensive\n3 2 3\n2 4 2\n3 2 7\nDefensive\n3 2 3\n2 4 2\n3 2 3", "1 wrong cell.");
    assert_eq!([browser.texts("td.right"), browser.texts("td.wrong")], [["3"], ["7"]]);
    compare(&"3 2 2\n2 3 2\n2 2 3\n".repeat(2), "anti-diagonal");
    compare(&format!("</textarea>{MARKUP}"), "were not found");
    browser.page_is_sound();
}

#[test]
fn the_engine_plays_and_its_tree_opens_from_the_empty_4x4() {
    let ((_folder, served), browser) = (serving(), Browser::start());
    browser.open(&format!("{}/play?board=XO-/---/---", served.origin));
    assert_eq!(browser.texts("#values small"), ["draw", "X wins", "X wins", "draw", "X wins", "draw", "draw"]);
    browser.click("#engine-x");
    browser.sees("#outcome", "The engine played (1,0)");
    browser.click("#board-2-2");
    browser.sees("#outcome", "The engine played (2,0). Game over: X wins");
    browser.page_is_sound();

    browser.open(&format!("{}/tree?board=----/----/----/----", served.origin));
    browser.click("#node-01");
    browser.sees(".level", "O minimises over 15 moves");
    assert_eq!(browser.texts(".cut").len(), 0);
    browser.click("#search-alpha-beta");
    browser.sees("#node-01", "≤ 0");
    browser.click("#node-01");
    browser.sees(".level", "cuts 14 more");
    assert_eq!(browser.texts(".cut").len(), 14);
    browser.click("#node-01-00");
    browser.sees(".level", "Depth 3");
    browser.page_is_sound();
}

#[test]
fn self_play_is_stepped_through_and_written_as_a_site() {
    let ((folder, served), browser) = (serving(), Browser::start());
    browser.open(&format!("{}/selfplay?size=9", served.origin));
    browser.sees("h2", "X plays (4,4)");
    browser.press(&RIGHT_ARROW.to_string());
    browser.sees("h2", "Move 2 of");
    browser.page_is_sound();
    browser.click("#end");
    browser.sees("h2", "A tie after");

    tictac(folder.path(), ["selfplay", "--html", "site"]).exits(0);
    for size in 3..=9 {
        browser.open_file(&folder.path().join("site/index.html"));
        browser.click(&format!("main a[href='{size}x{size}.html']"));
        browser.sees("h1", &format!("on {size}x{size}"));
        let game = tictac(folder.path(), ["selfplay", &size.to_string(), "--json"]).json();
        let offensive: Vec<_> =
            game["turns"].as_array().unwrap().iter().flat_map(|turn| cells(&turn["offensive"])).collect();
        assert_eq!(browser.texts(".turn figure:nth-child(2) td"), offensive);
    }
    browser.page_is_sound();
    browser.click("nav a");
    browser.sees("main", "X moves first");
    browser.page_is_sound();
}

#[test]
fn a_bad_address_is_told_what_is_wrong() {
    let (folder, served) = serving();
    for (address, status, words) in [
        ("/?board=XO", 400, "a square board"),
        ("/?board=XO/-X--/--O", 400, "a square board"),
        ("/?mover=%3Cu%3E", 400, "&lt;u&gt;"),
        ("/?square=3,0", 400, "a square of the board"),
        ("/selfplay?size=27", 400, "from 3 to 26"),
        ("/selfplay?move=0", 400, "a number from 1 to"),
        ("/play?board=-------------------------", 400, "too large to solve"),
        ("/tree?board=XXX/OOO/---", 400, "has no value"),
        ("/tree?path=0,0/0,0", 400, "not in this tree"),
        ("/tree?search=best", 400, "minimax, row-major or threats"),
        ("/results/0/desk", 404, "no such page"),
    ] {
        get(&format!("{}{address}", served.origin)).is(status, words);
    }
    request("POST", &served.first, &[], "").unwrap().is(405, "only be read");
    let port = served.origin.rsplit(':').next().unwrap();
    tictac(folder.path(), ["serve", "--port", port]).exits(2).says("choose another with --port");
    tictac(folder.path(), ["serve", "."]).exits(2).says("not a results folder");
}

#[test]
fn the_opps_pages_go_by_the_suite() {
    let folder = TempDir::new().unwrap();
    tictac(folder.path(), ["init", ".", "-a", "opps"]).exits(0);
    let keys = "opps: {block: 20, ties: last, blank: '.'}\nhidden:";
    crate::common::edit(folder.path(), "cases/opps/suite.yaml", "hidden:", keys);
    let served = Served::start(folder.path(), &["-a", "cases/opps"]);
    let page = |address: &str| get(&format!("{}/{address}", served.origin));
    page("?board=---/-X-/---&mover=O").is(200, "plays (2,2)").is(200, "last largest sum").is(200, ". X . . . . @ O");
    page("?board=XX-/-O-/---&mover=O").is(200, "2 + 20");
    page("selfplay?size=3&move=2").is(200, "plays (2,2)").is(200, ". X . . . . @ O");
}

#[test]
fn the_search_pages_go_by_the_suite() {
    let folder = TempDir::new().unwrap();
    tictac(folder.path(), ["init", ".", "-a", "minimax"]).exits(0);
    let keys = "game: {run: 3, goal: avoid}\nsearch: {depth: 2, lines: [0, -1, -7]}\nhidden:";
    crate::common::edit(folder.path(), "cases/minimax/suite.yaml", "hidden:", keys);
    let served = Served::start(folder.path(), &["-a", "cases/minimax"]);
    let page = |address: &str| get(&format!("{}/{address}", served.origin));
    page("play?board=XXX/OO-/---/---&mover=O").is(200, "O wins");
    page("play?board=X--/---/---/---&mover=O").is(200, "value-3-2");
    page("play?board=-----/-----/-----").is(200, "undecided").is(200, "value-2-4");
    page("tree?search=row-major&path=0,0/1,1").is(200, "The search stops at this depth");
    page("?board=---/---/---/---").is(400, "a square board");
}

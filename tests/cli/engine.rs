//! The engine's subcommands, run as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Output, Stdio};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

const EMPTY_3: &str = "3\nX\n---\n---\n---\n";
const EMPTY_4: &str = "4\nX\n----\n----\n----\n----\n";
const WORKED_EXAMPLE: &str = "4\nX\n----\n----\n-O--\n----\n";

/// Starts a command line, in which `FILE` stands for a file that holds `board`.
fn start(line: &str, board: &str) -> (Child, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, board).unwrap();
    let arguments = line.split(' ').map(|word| if word == "FILE" { file.path() } else { Path::new(word) });
    let mut command = crate::common::command(Path::new("."), arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    (command.spawn().unwrap(), file)
}

fn finish(line: &str, board: &str) -> Output {
    let (child, _file) = start(line, board);
    child.wait_with_output().unwrap()
}

fn printed(line: &str, board: &str) -> String {
    let output = finish(line, board);
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn parsed(line: &str, board: &str) -> Value {
    serde_json::from_str(&printed(line, board)).unwrap()
}

#[test]
fn opps_and_solve_print_their_fixed_keys() {
    let answer = parsed("opps FILE --json", "3\nX\nXO-\n-XO\n-XO\n");
    let expected = json!({
        "defensive": [[0, 0, 13], [0, 0, 0], [0, 0, 0]],
        "offensive": [[0, 0, 2], [2, 0, 0], [4, 0, 0]],
        "sum": [[0, 0, 15], [2, 0, 0], [4, 0, 0]],
        "move": [0, 2],
        "state": "X O * * X O * X O @ X",
    });
    assert_eq!(answer, expected);
    assert_eq!(parsed("opps FILE --json", "3\nO\nXXX\nOO-\n---\n")["move"], Value::Null);
    assert_eq!(parsed("solve FILE --json", "3\nO\nX--\n---\n---\n"), json!({"value": 0, "optimal": [[1, 1]]}));
}

#[test]
fn explain_shows_the_handouts_working() {
    let text = printed("opps FILE --explain 2,2", WORKED_EXAMPLE);
    for part in ["row 2: * O * *\n  defensive   2  rule 3", "offensive   0  rule 2", "2 + 1 + 1 = 4", "0 + 1 + 1 = 2"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(printed("opps FILE --explain 2,1", WORKED_EXAMPLE).contains("(2,1) is already played"));
    let paths = &parsed("opps FILE --explain 2,2 --json", WORKED_EXAMPLE)["explain"]["paths"];
    assert_eq!((&paths[2]["path"], &paths[2]["offensive"]["rule"]), (&json!("the diagonal"), &json!(1)));
}

#[test]
fn count_answers_the_bonus_question() {
    let counts = parsed("count --shape 4x3 --run 3 --json", "");
    assert_eq!(
        [&counts["positions"], &counts["minimax"], &counts["alpha_beta"]["row-major"]],
        [111_973, 276_911_233, 30_936]
    );
    assert_eq!(parsed("count FILE --json", EMPTY_3), parsed("count --shape 3x3 --json", ""));
    let table = printed("count FILE", EMPTY_3);
    let row = table.lines().find(|line| line.contains("row-major")).unwrap();
    assert_eq!(row.split_whitespace().skip(2).collect::<Vec<_>>(), ["18,297", "531,649", "96.6729%", "30.1"]);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let five = "5\nX\n-----\n-----\n-----\n-----\n-----\n";
    for (line, board, cause) in [
        ("tree FILE", EMPTY_4, "36,277,691,063,105 nodes, and the limit is 2,000,000; use `--depth 5` (571,457 nodes)"),
        ("tree FILE --alpha-beta", EMPTY_4, "499,829,623 nodes"),
        ("tree FILE --max-nodes 100", EMPTY_3, "use `--depth 2` (82 nodes)"),
        ("tree FILE --order threats", EMPTY_3, "--alpha-beta"),
        ("count --shape 5x5", "", "it has 25 blanks, and the limit is 16"),
        ("count --shape 4x3 --run 5", "", "from 1 to 4"),
        ("count --shape four", "", "such as 4x3"),
        ("count FILE --run 3", EMPTY_4, "cannot be used with"),
        ("solve FILE", five, "too large to solve"),
        ("play --player minimax FILE", five, "too large to solve"),
        ("solve FILE", "3\nX\nXXX\nOOO\n---\n", "both X and O have a full line"),
        ("opps FILE --explain 3,0", EMPTY_3, "(3,0) is off this board"),
        ("opps FILE", "3\nX\n---\n", "the file ends after 1 row"),
        ("selfplay 27", "", "3..=26"),
        ("ops --memory 4001", "", "1..=4000"),
    ] {
        let output = finish(line, board);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(cause),
            "{line}: {message}"
        );
    }
}

/// This ends only if the tree's 36 trillion nodes are streamed.
#[test]
fn a_tree_streams_and_ends_quietly_on_a_closed_pipe() {
    for format in ["text", "json", "dot"] {
        let (mut child, _file) = start(&format!("tree FILE --max-nodes {} --format {format}", u64::MAX), EMPTY_4);
        child.stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

/// This ends only if each prompt is flushed before the player waits.
#[test]
fn play_converses_over_pipes_and_ends_with_its_input() {
    let (mut child, _file) = start("play --player alpha-beta FILE", "3\nO\nX--\n---\n---\n");
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut up_to_prompt = || {
        let mut seen = Vec::new();
        while !seen.ends_with(b"counted from 0:") {
            assert_ne!(output.read_until(b':', &mut seen).unwrap(), 0);
        }
        String::from_utf8(seen).unwrap()
    };
    assert!(up_to_prompt().contains("O plays (1,1)"));
    child.stdin.as_ref().unwrap().write_all(b"0 1\n").unwrap();
    assert!(up_to_prompt().contains("O plays (0,2)"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn self_play_matches_the_stored_games() {
    for size in 3..=9 {
        let stored = format!("snapshots/selfplay/{size}.txt");
        let expected = fs::read_to_string(crate::common::repository(&stored)).unwrap();
        let advice = format!("if the change is meant, run `tictac selfplay {size} > {stored}`");
        assert_eq!(printed(&format!("selfplay {size}"), ""), expected, "{advice}");
    }
    let game = parsed("selfplay 3 --json", "");
    assert_eq!((&game["moves"][0], &game["moves"][1], &game["winner"]), (&json!([1, 1]), &json!([0, 0]), &Value::Null));
    assert_eq!(game["turns"][0]["offensive"], json!([[3, 2, 3], [2, 4, 2], [3, 2, 3]]));
}

#[test]
fn ops_gives_the_same_numbers_in_every_format() {
    let line = |format: &str| format!("ops --sizes 4,3 --memory 500,5 --format {format}");
    let study = &parsed(&line("json"), "")["sizes"][0];
    let (hit, break_even) = (&study["lists"][0]["hit"], &study["break_even"]);
    let [accesses, additions, comparisons] =
        ["accesses", "additions", "comparisons"].map(|key| hit[key].as_u64().unwrap());
    let total = accesses + additions + comparisons;

    let sheet = printed(&line("csv"), "");
    assert_eq!(sheet.lines().count(), 11);
    assert!(
        sheet.contains(&format!("\n3,list-hit,5,{accesses},{additions},{comparisons},{total},{break_even}\n")),
        "{sheet}"
    );
    let table = printed(&line("table"), "").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(table.contains(&format!(" 3 5 {total} ")) && table.contains("never pays"), "{table}");
    let plot = printed(&line("svg"), "");
    assert!(plot.starts_with("<svg") && plot.contains(&format!("N = 3: stops paying at {break_even}")));
}

//! Writes a `tictac.yaml` from what has been learnt, with what is not known as comments that explain themselves.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::drive::{Learnt, Reach};
use crate::record::NodeLine;

const LEGEND: &str = "\
# In opening, {size} is the board's size, {file} the board file, {you} the human's mark and {me} the program's.
# In move, {row0} and {col0} count from 0, {row1} from 1 and {rowA} by letters; {n1} counts squares along the rows.
# \\n separates the answers to two prompts, and {key} means that Enter is not pressed.
";

/// JSON is YAML too.
fn written(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

pub fn settings_to_start_from(entry: Option<&str>, learnt: Option<&Learnt>) -> String {
    settings_text(entry, learnt, None)
}

pub fn settings_text(entry: Option<&str>, learnt: Option<&Learnt>, tree: Option<&NodeLine>) -> String {
    let known = learnt.filter(|learnt| learnt.reach == Reach::Moves).map(|learnt| &learnt.dialect);
    let between = known.filter(|dialect| !dialect.between.is_empty()).map(|dialect| {
        written(dialect.between.iter().map(|cue| (&cue.prompt, &cue.answer)).collect::<BTreeMap<_, _>>())
    });
    let marks = known.map(|dialect| &dialect.drawing).filter(|drawing| !drawing.has_usual_marks());
    let line = |key: &str, value: Option<String>, example: &str, meaning: &str| {
        value.map_or_else(|| format!("# {key}: {example}  # {meaning}"), |value| format!("{key}: {value}  # {meaning}"))
    };
    let lines = [
        "version: 1".to_owned(),
        line("entry", entry.map(written), r#""Main.java""#, "the file or class to start"),
        line("build", None, r#""make""#, "a command that builds it"),
        line("run", None, r#""./game""#, "the command that starts it"),
        line("opening", known.map(|dialect| written(&dialect.opening)), r#"["1", "y"]"#, "answers before the game"),
        line("move", known.map(|dialect| written(&dialect.syntax)), r#""{row0} {col0}""#, "how a move is typed"),
        line("between", between, r#"{"go on": "y"}"#, "words of a question between moves, and its answer"),
        line(
            "marks",
            marks.map(|drawing| written(drawing.glyphs.map(|glyph| glyph.to_string()))),
            r#"["+", "@"]"#,
            "what stands for X and O",
        ),
        line(
            "won",
            known.and_then(|dialect| dialect.victory.as_ref()).map(written),
            r#""I win""#,
            "its words for a win whose move it does not show",
        ),
        line("terminal", known.map(|dialect| dialect.terminal.to_string()), "true", "whether it needs a terminal"),
        line("tree", tree.map(written), r#"{line: "{row0}/{col0} is {value}"}"#, "one line of the tree"),
        line("alpha_beta", None, r#"{args: ["{file}", "--prune"]}"#, "how to start the bonus"),
    ];
    crate::text::plain(&lines.join("\n")) + "\n"
}

/// Leaves out the keys that an assignment does not use, and explains the placeholders of those that it does.
pub fn only_keys(keys: &[&str], settings: &str) -> String {
    let is_used = |line: &&str| keys.contains(&line.trim_start_matches("# ").split(':').next().unwrap_or_default());
    let legend = keys.contains(&"move").then_some(LEGEND);
    settings.split_inclusive('\n').filter(is_used).chain(legend).collect()
}

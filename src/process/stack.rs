//! Finds where a program was, in the stacks that Java and Python print when they are asked.

use std::sync::LazyLock;

use regex::Regex;

/// A loop is often in the caller of whatever is running, so callers are named too.
const MOST_FRAMES: usize = 3;

/// The JDK's own frames have a module and a slash before the file, and so do not match.
static JAVA: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s+at (?<owner>[\w.$]+)\.(?<method>[\w$<>]+)\((?<file>[^/():\n]+):(?<line>\d+)\)")
        .expect("a valid pattern")
});
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^  File "(?<owner>[^"\n]*/)?(?<file>[^"/<\n]+)", line (?<line>\d+) in (?<method>\S+)"#)
        .expect("a valid pattern")
});
/// A library's frames, and the grader's own.
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"at tictac\.|/lib(64)?/python|[/"](tictac_\w+|sitecustomize)\.py"#).expect("a valid pattern")
});

/// The innermost of the program's own methods, with its callers: "`think` (Game.java, line 12), called from ...".
pub fn place(dump: &str) -> Option<String> {
    let dump = dump.replace('\r', "");
    let start = ["Full thread dump", "Fatal Python error"].iter().find_map(|heading| dump.rfind(heading))?;
    // The adapter leaves the threads of earlier games asleep.
    let threads = dump[start..]
        .split("\n\n")
        .filter(|thread| !thread.contains("LockSupport.park(") || !thread.contains("Adapter.suspend"));
    let mut frames = threads.map(own_frames).find(|frames| !frames.is_empty())?;
    frames.truncate(MOST_FRAMES);
    Some(crate::text::one_line(&frames.join(", called from ")))
}

/// A recursion is named once.
fn own_frames(thread: &str) -> Vec<String> {
    let all = JAVA.captures_iter(thread).chain(PYTHON.captures_iter(thread));
    let mut own: Vec<_> = all.filter(|frame| !FOREIGN.is_match(&frame[0])).collect();
    let mut seen = std::collections::BTreeSet::new();
    own.retain(|frame| seen.insert(frame["method"].to_owned()));
    let told = |frame: &regex::Captures| {
        let (file, method) = (crate::text::clip(&frame["file"], 80), crate::text::clip(&frame["method"], 80));
        let name = if &frame["method"] == "<module>" { "the top level".to_owned() } else { format!("`{method}`") };
        format!("{name} ({file}, line {})", &frame["line"])
    };
    own.iter().map(told).collect()
}

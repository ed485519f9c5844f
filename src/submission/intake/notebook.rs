//! Makes a Python script of a Jupyter notebook: its cells in order, with its prose as comments.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::paths;
use super::repair::{Files, Notes};
use crate::submission::Language;
use crate::text;

/// A line for IPython or the shell. `% n` and `!= n` may continue an expression.
static MAGIC: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\s*)(%{1,2}[a-z]{2}|![^=]|[\w.]+\?+\s*$)").expect("a valid pattern"));
/// These time a statement, which must still run.
static TIMED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\s*)%(?:time|timeit|prun) +(?:-\w *\d* +)*").expect("a valid pattern"));
static ASKS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\binput\s*\(|\bstdin\b").expect("a valid pattern"));

/// The notebook itself stays, for whoever marks it.
pub fn add_scripts(files: &mut Files, notes: &mut Notes) -> Result<(), String> {
    let notebooks: Vec<String> = files.keys().filter(|path| paths::is_notebook(path)).cloned().collect();
    if notebooks.is_empty() || has_a_program(files) {
        return Ok(());
    }
    let has_source = files.keys().any(|path| Language::of(path).is_some());
    for path in notebooks {
        let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
        let scripts = match scripts(&format!("{stem}.py"), &text::decode(&files[&path]).0) {
            Ok(scripts) => scripts,
            Err(why) if has_source => {
                notes.flag("Left unread", format!("{path} {why}"));
                continue;
            }
            Err(why) => return Err(format!("{path} {why}")),
        };
        for (name, script) in scripts {
            let is_free = |other: &String| {
                *other != name && !other.starts_with(&format!("{name}/")) && !name.starts_with(&format!("{other}/"))
            };
            if files.keys().all(is_free) {
                notes.list("Made from a notebook's cells, in their order", name.clone());
                files.insert(name, script.into_bytes());
            }
        }
    }
    Ok(())
}

/// Beside a program that can be played, a notebook is a report. Modules that ask nothing may be the notebook's own.
fn has_a_program(files: &Files) -> bool {
    files.iter().any(|(path, bytes)| match Language::of(path) {
        Some(Language::Python) => ASKS.is_match(&Language::Python.split(&text::decode(bytes).0).code),
        other => other.is_some(),
    })
}

/// The notebook's script under `name`, and the modules that its cells write.
fn scripts(name: &str, json: &str) -> Result<Vec<(String, String)>, String> {
    let notebook: Value = serde_json::from_str(json).map_err(|error| format!("is not a whole notebook ({error})"))?;
    let cells = notebook["cells"].as_array().ok_or("is not a notebook of format 4: it has no `cells`")?;
    let language = notebook["metadata"]["kernelspec"]["language"].as_str().unwrap_or("python");
    if !language.to_lowercase().starts_with("python") {
        return Err(format!("is a notebook in {}, and only Python's are run", text::clip(language, 40)));
    }
    let (mut script, mut written) = (String::new(), Vec::new());
    for cell in cells {
        let source = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        written.extend(module_written_by(&source, name));
        let convert = if cell["cell_type"] == "code" && is_python(&source) { statement } else { comment };
        script.extend(dedented(&source).map(convert));
        script.push('\n');
    }
    Ok([(name.to_owned(), script)].into_iter().chain(written).collect())
}

/// IPython forgives a cell that is indented as a whole.
fn dedented(source: &str) -> impl Iterator<Item = &str> {
    let first =
        source.lines().find(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')).unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    source.lines().map(move |line| line.strip_prefix(indent).unwrap_or(line))
}

fn is_python(cell: &str) -> bool {
    let magic = cell.trim_start().strip_prefix("%%");
    magic.is_none_or(|magic| ["time", "capture", "prun"].iter().any(|runs| magic.starts_with(runs)))
}

fn module_written_by(cell: &str, script: &str) -> Option<(String, String)> {
    let (name, body) = cell.trim_start().strip_prefix("%%writefile ")?.split_once('\n')?;
    let beside = &script[..script.len() - paths::name(script).len()];
    Some((paths::safe(&format!("{beside}{}", name.trim())).ok()?, body.to_owned()))
}

fn comment(line: &str) -> String {
    format!("# {}\n", line.replace(['\r', '\0'], " "))
}

fn statement(line: &str) -> String {
    let line = TIMED.replace(line, "$1");
    match MAGIC.captures(&line) {
        Some(found) => format!("{}pass  {}", &found[1], comment(line.trim_start())),
        None => format!("{line}\n"),
    }
}

//! Rewrites what only Windows forgives, in the copy that is compiled. Every line keeps its number.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::submission::build::stand_ins::HEADERS;
use crate::submission::{SourceFile, Submission, paths};

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]"#).expect("a valid pattern"));
static VOID_MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^([ \t]*)void(\s+main\s*\()").expect("a valid pattern"));

pub fn mended(source: &SourceFile, submission: &Submission) -> SourceFile {
    let text = INCLUDE.replace_all(&source.text, |found: &Captures| {
        let wanted = found[3].replace('\\', "/").replace("//", "/");
        match &found[2] {
            "<" => format!("{}<{}>", &found[1], system_header(wanted, submission)),
            _ => format!("{}\"{}\"", &found[1], own_header(wanted, source, submission)),
        }
    });
    SourceFile { text: VOID_MAIN.replace_all(&text, "${1}int${2}").into_owned(), ..source.clone() }
}

/// The standard headers are all in lower case. A library's, which lie in a folder, need not be.
fn system_header(wanted: String, submission: &Submission) -> String {
    let is_own = submission.files.keys().any(|path| paths::name(path) == wanted);
    if is_own || wanted.contains('/') { wanted } else { wanted.to_lowercase() }
}

/// The path from the source to the file that Windows would have opened.
fn own_header(wanted: String, source: &SourceFile, submission: &Submission) -> String {
    let files = || submission.files.keys();
    let beside = joined(source.folder(), &wanted);
    let by_name = || files().filter(|path| paths::name(path).eq_ignore_ascii_case(paths::name(&wanted)));
    let meant = files().find(|path| **path == beside).or_else(|| files().find(|it| it.eq_ignore_ascii_case(&beside)));
    // The compiler finds these by itself, on the search path that a build file may have chosen.
    if meant.is_none() && files().any(|path| format!("/{path}").ends_with(&format!("/{wanted}"))) {
        return wanted;
    }
    let from_source = |path: &String| {
        let relative = pathdiff::diff_paths(Path::new("/").join(path), Path::new("/").join(source.folder()))?;
        Some(relative.to_string_lossy().replace('\\', "/"))
    };
    let nearest = || by_name().filter_map(from_source).min_by_key(|path| path.matches('/').count());
    let stand_in = || Some(wanted.to_lowercase()).filter(|lower| HEADERS.iter().any(|(name, _)| name == lower));
    meant.and_then(from_source).or_else(nearest).or_else(stand_in).unwrap_or(wanted)
}

fn joined(folder: &str, relative: &str) -> String {
    let mut steps = Vec::new();
    for step in folder.split('/').chain(relative.split('/')) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/")
}

/// The names of the files that a source includes. `code` keeps the lines of `text`, and shows which are comments.
pub fn included_names(source: &SourceFile) -> impl Iterator<Item = &str> {
    let live = source.text.lines().zip(source.code.lines()).filter(|(_, code)| code.trim_start().starts_with('#'));
    live.filter_map(|(line, _)| line.split_once("include")?.1.split(['"', '<', '>']).nth(1)?.rsplit('/').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_include_leads_to_the_file_that_windows_would_open() {
        for (written, mended_to) in [
            (r#""board.h""#, r#""Board.h""#),
            (r#""..\\Inc\\string.h""#, r#""../inc/String.h""#),
            (r#""C:\Users\me\Board.h""#, r#""Board.h""#),
            (r#""String.h""#, r#""String.h""#),
            (r#""StdAfx.h""#, r#""stdafx.h""#),
            (r#""Absent.h""#, r#""Absent.h""#),
            ("<string.h>", "<string.h>"),
            ("<Windows.h>", "<windows.h>"),
            (r"<GL\glut.h>", "<GL/glut.h>"),
        ] {
            let main = format!("#include {written}");
            let files = [("src/main.c", main.as_str()), ("src/Board.h", ""), ("inc/String.h", "")];
            let files = files.map(|(path, text)| (path.into(), text.into())).into();
            let submission = Submission { files, ..Submission::default() };
            let source = submission.sources().pop().unwrap();
            assert_eq!(mended(&source, &submission).text, format!("#include {mended_to}"));
        }
    }
}

//! Counts the comments that a student wrote about the code.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{Language, SourceFile};
use crate::evidence::CommentCount;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Any of these makes its whole comment a licence.
static LICENCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)copyright|©|all rights reserved|licen[sc]ed under|permission is hereby|public licen[sc]e|spdx-|warrant(y|ies)",
    )
});
/// What IDEs and project templates write.
static TEMPLATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)to (change|edit) this|open the template|template file|file templates|code templates|nbfs://|",
        r"auto-?generated|generated (by|code)|to.?do code application|write your code here|the command line arguments|",
        r"^created (by|with|on)\b|window ?[>-] ?preferences|press (shift|alt|ctrl|⌘|⌃|⇧)|<shortcut|<icon|non-javadoc|",
        r"^editor-fold|defines the entry point|write a description of|your name|a version number or a date|",
        r"^@(param|return|throws)( \w+)?$",
    ))
});
/// A line of a header that says who and when.
static IDENTITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^@(author|version|since|date|file)\b|^(student |partner.?s? |file ?|last )?",
        r"(names?|authors?|partners?|group|by|user|date|time|due|modified|course|class|section|instructor|file|project|e-?mail|\w*.?id|assignment|homework|version)\s*[:#=]",
    ))
});

/// In a comment above all of a file's code, a shorter line is a name, a course or a date.
const FEWEST_WORDS_IN_A_HEADER: usize = 4;

/// `provided` holds the texts of the files that the course hands out, whose lines are nobody's work.
pub fn count(sources: &[SourceFile], provided: &[&str]) -> Vec<CommentCount> {
    let mut counts: BTreeMap<Language, CommentCount> = BTreeMap::new();
    for source in sources {
        let language = source.language;
        let handed_out: Vec<_> = provided.iter().map(|text| language.split(text)).collect();
        let count = counts.entry(language).or_insert(CommentCount {
            language: language.to_string(),
            code_lines: 0,
            comment_lines: 0,
        });
        if !handed_out.iter().any(|file| file.code.split_whitespace().eq(source.code.split_whitespace())) {
            count.code_lines += source.code.lines().filter(|line| !line.trim().is_empty()).count();
        }
        let is_own =
            |line: &&str| !handed_out.iter().any(|file| file.comments.lines().any(|theirs| words(theirs) == *line));
        count.comment_lines +=
            explaining(&source.code, &language.split(&source.text).comments).into_iter().filter(is_own).count();
    }
    counts.into_values().collect()
}

/// A comment's line without its marks.
fn words(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || "/*#'\"<>-=".contains(c))
}

fn explaining<'a>(code: &str, comments: &'a str) -> Vec<&'a str> {
    let is_preamble =
        |line: &str| matches!(line.split_whitespace().next(), None | Some("package" | "import" | "using" | "#include"));
    let header_lines = code.lines().take_while(|line| is_preamble(line)).count();
    let lines: Vec<(usize, &str)> = comments.lines().enumerate().collect();
    let are_one_comment = |(_, a): &(usize, &str), (_, b): &(usize, &str)| {
        !a.trim().is_empty() && !a.ends_with("*/") && !b.starts_with("/*")
    };
    let own = lines.chunk_by(are_one_comment).filter(|comment| !comment.iter().any(|(_, line)| LICENCE.is_match(line)));
    let explains = |&(number, line): &(usize, &str)| {
        let fewest_words = if number < header_lines { FEWEST_WORDS_IN_A_HEADER } else { 1 };
        line.split_whitespace()
            .filter(|word| word.contains(char::is_alphabetic) && !word.contains(char::is_numeric))
            .count()
            >= fewest_words
            && !is_code(line)
            && !TEMPLATE.is_match(line)
            && !IDENTITY.is_match(line)
    };
    own.flatten().map(|&(number, line)| (number, words(line))).filter(explains).map(|(_, line)| line).collect()
}

fn is_code(line: &str) -> bool {
    line.ends_with([';', '{'])
        || line.starts_with('}')
        || ["if (", "for (", "while ("].iter().any(|start| line.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(text: &str, provided: &[&str]) -> [usize; 2] {
        let source = SourceFile {
            path: "A.java".into(),
            language: Language::Java,
            text: text.into(),
            code: Language::Java.split(text).code,
        };
        let count = count(&[source], provided).remove(0);
        [count.code_lines, count.comment_lines]
    }

    #[test]
    fn only_what_the_student_wrote_about_the_code_counts() {
        for header in [
            "/*\n * To change this license header, choose License Headers in Project Properties.\n * and open the template in the editor.\n */",
            "/*\n * Click nbfs://nbhost/Templates/Class.java to edit this template\n */",
            "/**\n * Created with an IDE.\n * User: student-a\n * Date: 4/1/13\n */",
            "// Student A\n// COP2800 Homework 4\n// Name: Student A, of the second section",
            "/* Copyright 2013 Student A.\n   You may use this for any purpose at all. */",
        ] {
            assert_eq!(
                counted(&format!("{header}\nint a; // Why.\n// int b;\n// if (a > 0)\n"), &[]),
                [1, 1],
                "{header}"
            );
        }
        assert_eq!(counted("/** Scores each square, and plays the best. */\nclass A {}", &[]), [1, 1]);
    }

    #[test]
    fn a_provided_file_is_nobodys_work() {
        let provided = "class A {\n  // Draws the board.\n  void f() {}\n}";
        assert_eq!(counted(provided, &[provided]), [0, 0]);
        assert_eq!(counted(&format!("{provided}\nclass B {{}} // Mine."), &[provided]), [4, 1]);
    }
}

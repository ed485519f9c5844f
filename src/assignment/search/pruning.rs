//! What a submission's text shows of an attempt at alpha-beta, and of how to switch it on.

use std::sync::LazyLock;

use regex::Regex;

pub use crate::submission::build::is_named_for_pruning;
use crate::submission::{SourceFile, Submission};
use crate::text;

const MOST_SWITCHES: usize = 7;

static FLAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)["']((?:--\w+=|-{0,2})(?:ab|a-b|(?:use-?|with-?)?(?:alpha|prun)[\w-]*)|-[abp]|--bonus)["']"#)
        .expect("a valid pattern")
});

static PROPERTY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"get(?:Boolean|Property)\("((?i:ab|\w*(?:alpha|prun)\w*))""#).expect("a valid pattern")
});

static OFF_FLAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)["'](-{0,2}(?:plain|minimax|no[-_]?(?:ab|alpha[\w-]*|prun\w*)))["']"#).expect("a valid pattern")
});

static GETOPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"getopt\w*\([^"']*["'][\w:]*?([abp])[\w:]*["']"#).expect("a valid pattern"));

/// An option whose value names the search, as in `--mode ab`.
static OPTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["'](--(?:mode|algo\w*|search|method|strategy)|-m)["']"#).expect("a valid pattern"));

static MENTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)alpha.{0,5}beta|α.{0,3}β|prun|["']-{0,2}ab["']"#).expect("a valid pattern"));

static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:no|not|never|without|skipped|todo|out of time)\b|n['’]t\b|didnt").expect("a valid pattern")
});

static CUT_TEST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(?:a ?>= ?b|b ?<= ?a|lo ?>= ?hi|hi ?<= ?lo)\b").expect("a valid pattern"));

#[derive(Clone)]
pub struct Signs {
    /// Whether the code has alpha and beta, or pruning, by name.
    pub is_in_code: bool,
    /// Whether anything suggests an attempt, a prompt or the readme included. The bonus is then never called absent.
    pub is_anywhere: bool,
    /// Arguments that may switch pruning on, the likeliest first.
    pub switches: Vec<Vec<String>>,
    /// The argument that most likely switches it off.
    pub off_switch: Option<String>,
}

impl Signs {
    pub fn in_work(submission: &Submission, sources: &[SourceFile]) -> Self {
        let is_in_code = sources.iter().any(|source| {
            let code = source.code.to_lowercase();
            code.contains("alpha") && code.contains("beta") || code.contains("prun")
        });
        let readmes = submission.files.iter().filter(|(path, _)| path.to_lowercase().contains("readme"));
        let readmes: Vec<String> = readmes.map(|(_, bytes)| text::decode(bytes).0).collect();
        let is_anywhere = is_in_code
            || sources.iter().any(|source| claims_pruning(&source.text) || CUT_TEST.is_match(&source.code))
            || readmes.iter().any(|readme| claims_pruning(readme));
        let off = sources.iter().flat_map(|source| OFF_FLAG.captures_iter(&source.text)).map(|it| it[1].to_owned());
        let off_switch = off.min_by_key(|flag| !flag.starts_with('-'));
        Self { is_in_code, is_anywhere, switches: switches(sources, &readmes), off_switch }
    }
}

/// A comment may well say that the bonus was not attempted.
fn claims_pruning(text: &str) -> bool {
    text.lines()
        .flat_map(|line| line.split(". "))
        .any(|sentence| MENTION.is_match(sentence) && !DENIAL.is_match(sentence))
}

/// What follows the board file in a readme's commands, and the words that it quotes where it speaks of pruning.
fn documented(readme: &str) -> Vec<Vec<String>> {
    static AFTER_FILE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:python\d?|java|\./|\.exe|dotnet)[^#`]*?(?:\.txt|\.board|(?i:file)>?|>)((?: \[?[\w=-]{1,16}\]?){1,2})(?: *$|  |`| [#(])")
            .expect("a valid pattern")
    });
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[`"']([\w=-]{1,16})[`"']"#).expect("a valid pattern"));
    let words = |text: &str| text.split_whitespace().map(|word| word.trim_matches(['[', ']']).to_owned()).collect();
    let commands = readme.lines().filter_map(|line| Some(words(&AFTER_FILE.captures(line)?[1])));
    let quoted = readme.lines().filter(|line| MENTION.is_match(line)).flat_map(|line| QUOTED.captures_iter(line));
    commands.chain(quoted.map(|found| words(&found[1]))).collect()
}

fn switches(sources: &[SourceFile], readmes: &[String]) -> Vec<Vec<String>> {
    let found = |pattern: &Regex| -> Vec<String> {
        sources.iter().flat_map(|source| pattern.captures_iter(&source.text)).map(|found| found[1].to_owned()).collect()
    };
    let mut switches: Vec<Vec<String>> = found(&GETOPT).iter().map(|letter| vec![format!("-{letter}")]).collect();
    switches.extend(found(&PROPERTY).iter().map(|name| vec![format!("-D{name}=true")]));
    let option = found(&OPTION).into_iter().next();
    for flag in found(&FLAG) {
        switches.extend(option.clone().filter(|_| !flag.starts_with('-')).map(|option| vec![option, flag.clone()]));
        switches.push(vec![flag]);
    }
    switches.sort_by_key(|switch| (!switch[0].starts_with('-'), switch.clone()));
    switches.splice(0..0, readmes.iter().flat_map(|readme| documented(readme)).take(MOST_SWITCHES / 2));
    let mut seen = std::collections::BTreeSet::new();
    switches.retain(|switch| seen.insert(switch.clone()));
    switches.truncate(MOST_SWITCHES);
    switches
}

#[cfg(test)]
mod tests {
    use super::{FLAG, claims_pruning, documented};

    #[test]
    fn a_readme_gives_the_bonus_s_argument() {
        let readme = "Run: python3 t.py board.txt\n  java Game <file> fast   # the bonus\nAdd `2` for alpha-beta.";
        assert_eq!(documented(readme), [["fast"], ["2"]]);
    }

    #[test]
    fn a_switch_may_be_an_option_with_its_value() {
        assert_eq!(&FLAG.captures(r#"if (word == "--mode=alphabeta")"#).unwrap()[1], "--mode=alphabeta");
    }

    #[test]
    fn a_denial_is_no_claim() {
        for text in ["Answer y for alpha-beta.", "I did no tests. Pruning is in fast.py", "mode == 'ab'"] {
            assert!(claims_pruning(text), "{text}");
        }
        for text in
            ["I did not attempt alpha-beta.", "Plain minimax, without pruning", "Didn't do Alpha Beta", "alphabet"]
        {
            assert!(!claims_pruning(text), "{text}");
        }
    }
}

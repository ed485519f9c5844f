//! Guesses what a program is asking. A guess only decides what is tried first: experiment decides what is kept.

use std::sync::LazyLock;

use regex::Regex;

use crate::text;

macro_rules! pattern {
    ($name:ident, $source:expr) => {
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($source).expect("a valid pattern"));
    };
}

pattern!(PAUSE, r"(press|hit|push) (the |<|\[|')?(enter|return|any key|a key)\S* *(key )?(to|for|when|$|\.)");
pattern!(GO_ON, r"(continue|keep playing|go on)\b.*(\?|y/n)");
pattern!(
    MOVE,
    r"\bmove\b|position|\brow\b|\bcol(umn)?\b|\bcell|square|\bspot|\bslot|coordinate|\bplace\b|\bturn\b|[01] *(-|to|\.\.|and) *[89]"
);
pattern!(FILE, r"\bfile|\bpath\b");
pattern!(NAME, r"\bname\b");
pattern!(
    SIZE,
    r"\bsize\b|dimension|how (big|large|many (rows|col))|number of (rows|col)|value of n\b|enter n\b|in a row|per side|side length|length of|how many squares|\bn ?x ?n\b|\bwidth"
);
pattern!(DEPTH, r"\bdepth|look.?ahead|\bplies");
pattern!(LEVEL, r"difficult|\blevel|\beasy|\bhard|strength");
pattern!(FIRST, r"\bfirst\b|\b1\)?st\b|\bsecond\b|who (will |should )?(start|begin)|(want|like|wish) to (start|begin)");
pattern!(
    MARK,
    r"\bx\W{0,3}(or|/|,|\|)\W{0,3}[o0]\b|\bo\W{0,3}(or|/|,|\|)\W{0,3}x\b|(pick|choose|select|which|your).{0,20}(symbol|letter|marker|piece|character|side|sign)\b"
);
pattern!(SYMBOL, r"symbol|\b(type|enter|press|input)\W+x\b|\bx\W{0,3}(or|/|,|\||to|for)\b");
pattern!(YES_NO, r"\by(es)?\W{0,3}(/|or|,|\|)\W{0,3}no?\b|\[y\]|^(do|would|are|shall) you");
pattern!(PLAYERS, r"how many (human )?players|number of (human )?players");
pattern!(PRUNING, r"alpha|prun|\bab\b");
pattern!(UNPRUNED, r"without|\bno (alpha|prun)|\bplain");
pattern!(HARDEST, r"impossible|unbeatable|invincible|minimax|perfect|expert|insane|master|optimal|\bgod");
pattern!(HARD, r"\bhard|difficult\b|smart|advanced");
pattern!(MACHINE, r"computer|\bai\b|a\.i|\bcpu\b|\bbot\b|machine|single|(one|1).?player|\bpc\b|\bcomp\b");
pattern!(WANTED, r"\bplay\b|\bstart|new game|3 ?x ?3|\bfirst|\byes\b|\bx\b|\byou\b|human|player|user");
pattern!(
    UNWANTED,
    r"quit|exit|help|instruction|rules|about|credit|(two|2).?(player|human)|multi|friend|easy|random|medium|normal|beginner|dumb|watch|(human|player|person) ?[0-9]? (vs?\.?|versus|against) (human|player|person)|(ai|computer|cpu|bot) (vs?\.?|versus) (ai|computer|cpu|bot)"
);
pattern!(
    KEY_THEN_LABEL,
    r#"(?:^|[\s\[(<'",/])([0-9]|[a-z])(?:['"]?\s*(?:[\]).:=>]|-+>?\s|-[a-z])|['"]? (?:for|to|if) )"#
);
pattern!(LABEL_THEN_KEY, r"([a-z][a-z .\-]+?)\s*(?:[\[(]([0-9]|[a-z])[\])]|(?:press|enter|type|[:=]) *([0-9])\b)");
pattern!(EITHER, r"^(.+) or ([^(]+)\((\d) ?/ ?(\d)\)");
pattern!(NESTED_TREE, r"\d[)\]}]{2}");
pattern!(WEAK, r"easy|random|medium|normal|beginner|dumb|novice");
pattern!(RANGE, r"\b[0-9]+ *(?:-|to|\.\.|and) *([0-9]+)\b");

/// The answers worth trying at one prompt, the likeliest first.
#[derive(Debug, Default, PartialEq)]
pub struct Question {
    pub answers: Vec<String>,
    /// Whether the first answer might choose a weaker player than the program's best.
    pub may_weaken: bool,
    /// Whether another answer might let the other side start.
    pub picks_starter: bool,
}

/// The last lines of some output, in lower case.
fn last_lines(output: &str, count: usize) -> Vec<String> {
    let output = text::without_escapes(output).to_lowercase();
    let worded = output.lines().rev().filter(|line| line.contains(char::is_alphabetic));
    let mut lines: Vec<String> = worded.take(count).map(|line| line.trim().to_owned()).collect();
    lines.reverse();
    lines
}

pub fn last_line(output: &str) -> String {
    last_lines(output, 1).concat()
}

/// The answer to a prompt that only holds the game up.
pub fn pause(output: &str) -> Option<&'static str> {
    let line = last_line(output);
    let takes_a_move = line.contains("and press") || line.contains("then press") || line.contains("and hit");
    if PAUSE.is_match(&line) && !takes_a_move { Some("") } else { GO_ON.is_match(&line).then_some("y") }
}

/// None where the program seems to want a move.
pub fn question(output: &str, wants_pruning: bool) -> Option<Question> {
    // A letter that names a row or a column is part of a move, and no mark.
    let line = last_line(output).replace("column letter", "column").replace("row letter", "row");
    let lines = last_lines(output, 10);
    let asks =
        |answers: &[&str]| Question { answers: answers.iter().map(|&a| a.to_owned()).collect(), ..Question::default() };
    if let Some(answer) = pause(output) {
        return Some(asks(&[answer]));
    }
    let is_menu_prompt = ["choice", "option", "select", "mode", "choose"].iter().any(|word| line.contains(word));
    let about_sides = FIRST.is_match(&line) && !line.contains("row") || MARK.is_match(&line);
    if MOVE.is_match(&line) && !about_sides && !SIZE.is_match(&line) && !DEPTH.is_match(&line) && !is_menu_prompt {
        return None;
    }
    let own_options = options(std::slice::from_ref(&line), wants_pruning);
    let mut question = if NAME.is_match(&line) && !FILE.is_match(&line) {
        asks(&["Student", "Other"])
    } else if FILE.is_match(&line) && !YES_NO.is_match(&line) {
        asks(&["{file}"])
    } else if YES_NO.is_match(&line) {
        let computer_first = FIRST.is_match(&line) && MACHINE.is_match(&line) && !line.contains("you to");
        let declined = PRUNING.is_match(&line) && !wants_pruning || computer_first || UNWANTED.is_match(&line);
        asks(if declined { &["n", "y", "no", "N", "yes", "Y"] } else { &["y", "n", "yes", "Y", "no", "N"] })
    } else if !own_options.answers.is_empty() {
        own_options
    } else if SIZE.is_match(&line) {
        asks(&["{size}"])
    } else if line.contains("command") {
        // The form that one widely taken online course sets.
        asks(&["start user hard", "start", "play", "new"])
    } else if PLAYERS.is_match(&line) {
        asks(&["1"])
    } else if DEPTH.is_match(&line) || LEVEL.is_match(&line) && options(&lines, wants_pruning).answers.is_empty() {
        strongest(&line)
    } else if MARK.is_match(&line) {
        asks(&["{you}", "{me}", "x", "o", "1", "2"])
    } else {
        options(&lines, wants_pruning)
    };
    if question.answers.is_empty() && FIRST.is_match(&line) {
        question = asks(&["y", "1", "n", "2", "0", "h", "c", "human", "computer", "player", "X", "O"]);
    }
    question.picks_starter |= lines.iter().rev().take(4).any(|line| FIRST.is_match(line) || MARK.is_match(line));
    (!question.answers.is_empty()).then_some(question)
}

/// Whether the prompt may want the player's symbol as the start of a move.
pub fn offers_x(output: &str) -> bool {
    SYMBOL.is_match(&last_line(output))
}

/// The key for "move" in a menu that is shown before each move, as in `(M)ove` or `1) Make a move`.
pub fn key_to_move(output: &str) -> Option<String> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let labelled =
            r#"(?:^|[\s(\['"])([1-9mp])['"]?(?:[)\].:]| ?[-=]| to| for) ?(?:(?:make|enter|play) (?:a |your )?)?move\b"#;
        Regex::new(&format!(r"(?i)[(\[](m)[)\]]ove\b|{labelled}")).expect("a valid pattern")
    });
    let found = output.lines().rev().take(8).find_map(|line| KEY.captures(line))?;
    found.get(1).or(found.get(2)).map(|key| key.as_str().to_owned())
}

/// What to try at a prompt that took no move and could not be understood.
pub fn blind_guesses(has_any_size: bool) -> Question {
    let mut answers = ["1", "y", "", "{you}", "{size}", "2", "start"].map(str::to_owned).to_vec();
    answers.sort_by_key(|answer| has_any_size && answer != "{size}");
    Question { answers, may_weaken: true, picks_starter: true }
}

fn strongest(line: &str) -> Question {
    let word = HARDEST.find(line).or_else(|| HARD.find(line)).map(|word| word.as_str().to_owned());
    let initial = word.as_ref().map(|word| word[..1].to_owned());
    let top = RANGE.captures(line).map(|range| range[1].to_owned());
    let answers = [word, initial, top].into_iter().flatten().chain(["9", "3", "2"].map(str::to_owned)).collect();
    Question { answers, may_weaken: true, picks_starter: false }
}

/// The keys of the weaker levels that are offered anywhere in some output, and of the strongest.
pub fn levels(output: &str) -> (Vec<String>, Option<String>) {
    let menu = menu(&last_lines(output, 60));
    let keys =
        |pattern: &'static Regex| menu.iter().filter(|(_, label)| pattern.is_match(label)).map(|(key, _)| key.clone());
    (keys(&WEAK).collect(), keys(&HARDEST).chain(keys(&HARD)).next())
}

/// Each key that the lines offer, with its label.
fn menu(lines: &[String]) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for line in lines.iter().filter(|line| !NESTED_TREE.is_match(line)) {
        if let Some(either) = EITHER.captures(line) {
            found.extend([(3, 1), (4, 2)].map(|(key, label)| (either[key].to_owned(), either[label].to_owned())));
            continue;
        }
        let keys: Vec<_> = KEY_THEN_LABEL.captures_iter(line).filter_map(|found| found.get(1)).collect();
        let ends = keys.iter().skip(1).map(|key| key.start()).chain([line.len()]);
        let leading: Vec<_> = keys.iter().zip(ends).map(|(key, end)| (key.as_str(), &line[key.start()..end])).collect();
        let trailing: Vec<_> = LABEL_THEN_KEY
            .captures_iter(line)
            .filter_map(|found| Some((found.get(2).or(found.get(3))?.as_str(), found.get(1)?.as_str())))
            .collect();
        let worded = |(_, label): &(&str, &str)| label[1..].contains(char::is_alphabetic);
        let all_worded = !leading.is_empty() && leading.iter().all(worded);
        let chosen = if all_worded || trailing.is_empty() { leading } else { trailing };
        // A key in brackets may be the first letter of its label.
        let label = |label: &str| format!("{} {}", label.replace([']', ')'], ""), &label[1..]);
        found.extend(chosen.into_iter().filter(worded).map(|(key, text)| (key.to_owned(), label(text))));
    }
    found
}

/// The keys of a menu, ranked by what their labels promise.
fn options(lines: &[String], wants_pruning: bool) -> Question {
    let mut found = menu(lines);
    if found.len() < 2 {
        return Question::default();
    }
    let picks_starter = lines.iter().rev().take(6).any(|line| FIRST.is_match(line));
    let promise = |label: &str| {
        let has = |pattern: &Regex, worth: i32| if pattern.is_match(label) { worth } else { 0 };
        let pruning = if UNPRUNED.is_match(label) { 0 } else { has(&PRUNING, if wants_pruning { 20 } else { -5 }) };
        let machine = has(&MACHINE, if picks_starter { -2 } else { 3 });
        has(&HARDEST, 8) + has(&HARD, 5) + machine + has(&WANTED, 1) + has(&UNWANTED, -10) + pruning
    };
    found.sort_by_key(|(_, label)| -promise(label));
    let offers_levels =
        !picks_starter && found.iter().any(|(_, label)| LEVEL.is_match(label) || label.contains("random"));
    let may_weaken = offers_levels && !HARDEST.is_match(&found[0].1) && !HARD.is_match(&found[0].1);
    let upper = found.iter().map(|(key, _)| key.to_uppercase()).filter(|key| key.contains(char::is_alphabetic));
    let answers = found.iter().map(|(key, _)| key.clone()).take(3).chain(upper.take(2)).collect();
    Question { answers, may_weaken, picks_starter }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn first(prompt: &str) -> Option<String> {
        question(prompt, false).map(|question| question.answers[0].clone())
    }

    #[test]
    fn opening_questions_get_a_likely_answer() {
        for (prompt, answer) in [
            ("Choose X or O: ", "{you}"),
            ("Want to move first? [y/n] ", "y"),
            ("1. Two players\n2. Versus computer\n3. Quit\n> ", "2"),
            ("Level: (1) easy (2) medium (3) unbeatable", "3"),
            ("Easy (1) or hard (2)? ", "2"),
            ("Enter 1 for single player, 2 for multiplayer: ", "1"),
            ("AI vs AI or Player vs AI(1/2)", "2"),
            ("Board size? ", "{size}"),
            ("Press Enter to begin", ""),
            ("1) minimax with alpha-beta\n2) plain minimax\nChoice:", "2"),
        ] {
            assert_eq!(first(prompt).as_deref(), Some(answer), "{prompt}");
        }
        assert_eq!(question("1) minimax\n2) alpha-beta\nChoice:", true).unwrap().answers[0], "2");
    }

    #[test]
    fn a_menu_s_key_for_a_move_is_found() {
        for (menu, key) in [
            ("(M)ove, (C)lear, (Q)uit", Some("M")),
            ("1) Make a move\n2) New game\n> ", Some("1")),
            ("Type 'p' to move, or C to clear: ", Some("p")),
            ("Enter your move (1-9): ", None),
        ] {
            assert_eq!(key_to_move(menu).as_deref(), key, "{menu}");
        }
    }

    #[test]
    fn a_move_prompt_is_no_question() {
        for prompt in ["Your move (1-9): ", "Player X, enter a row:", "Type a square and press Enter to play it", "> "]
        {
            assert_eq!(first(prompt), None, "{prompt}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]
        #[test]
        fn a_question_always_has_an_answer(prompt in "([1a(\\[)\\].:é=\n ]|hard|first| for |level){0,20}") {
            prop_assert!(question(&prompt, false).is_none_or(|question| !question.answers.is_empty()));
        }
    }
}

//! Guesses what a program is asking. A guess only decides what is tried first: experiment decides what is kept.

mod menu;
mod words;

use std::sync::LazyLock;

use regex::Regex;

pub use menu::offered;
use menu::{MenuItem, last_menu, menu, range};
use words::*;

/// The answers worth trying at one prompt, the likeliest first.
#[derive(Debug, Default, PartialEq)]
pub struct Question {
    pub answers: Vec<String>,
    /// Whether the first answer might choose a weaker player than the program's best.
    pub may_weaken: bool,
    /// Whether another answer might let the other side start.
    pub picks_starter: bool,
}

fn last_lines(output: &str, count: usize) -> Vec<String> {
    worded_lines(output, count).iter().map(|line| line.to_lowercase()).collect()
}

pub fn last_line(output: &str) -> String {
    last_lines(output, 1).concat()
}

/// Whether two prompts are one, as far as their last two lines tell.
pub fn end_alike(a: &str, b: &str) -> bool {
    last_lines(a, 2) == last_lines(b, 2)
}

/// The words by which a prompt is known each time it comes. Numbers, marks and boards change, and so are left out.
pub fn wording(output: &str) -> String {
    let is_word = |word: &&str| word.chars().count() > 1 && word.contains(|c| !"xo".contains(c));
    let words = |line: &String| line.split(|c: char| !c.is_alphabetic()).filter(is_word).collect::<Vec<_>>().join(" ");
    last_lines(output, 40).iter().rev().map(words).find(|words| !words.is_empty()).unwrap_or_default()
}

/// Whether output ends with the prompt that these words are from.
pub fn is_asking(output: &str, words: &str) -> bool {
    match wording(words) {
        words if words.is_empty() => wording(output).is_empty(),
        words => wording(output).contains(&words),
    }
}

/// Whether the last line speaks of a move.
pub fn speaks_of_a_move(output: &str) -> bool {
    MOVE.is_match(&last_line(output))
}

/// Whether the last line asks for a row or a column, and not for how many there are.
pub fn names_a_coordinate(output: &str) -> bool {
    let line = last_line(output);
    COORDINATE.is_match(&line) && !SIZE.is_match(&line)
}

/// Whether a prompt only holds the game up.
pub fn waits_for_enter(output: &str) -> bool {
    pause(output) == Some("") || names_the_enter_key(output) && !speaks_of_a_move(output)
}

/// Whether a line that asks nothing has the word `Enter` after its first, as `press Enter` has in any language.
fn names_the_enter_key(output: &str) -> bool {
    let line = worded_lines(output, 1).concat();
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    !line.contains([':', '?', '=', '>'])
        && words.next().is_some()
        && words.any(|word| ["Enter", "ENTER"].contains(&word))
}

/// Whether it ends in a choice such as `S/N`, which is a yes or a no in some language.
pub fn offers_two_letters(output: &str) -> bool {
    let line = last_line(output);
    let last_word = line.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit([' ', '(', '[']).next();
    matches!(Vec::from_iter(last_word.unwrap_or_default().chars())[..], [yes, '/', no] if yes.is_alphabetic() && no.is_alphabetic())
}

/// Whether the last lines speak of how well the computer is to play.
pub fn speaks_of_strength(output: &str) -> bool {
    last_lines(output, 5).iter().any(|line| [&LEVEL, &DEPTH, &WEAK].iter().any(|words| words.is_match(line)))
}

/// Whether the last lines offer both an easy player and a hard one.
fn asks_for_a_level(output: &str) -> bool {
    let lines = last_lines(output, 5).join("\n");
    WEAK.is_match(&lines) && is_hard(&lines)
}

/// Each way of typing the word that most likely names the strongest level. A bare list has that one last.
pub fn strongest_level(output: &str) -> Vec<String> {
    let lines = if speaks_of_strength(output) { worded_lines(output, 5) } else { Vec::new() };
    let words = |line: &String| -> Vec<String> {
        line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2).map(str::to_owned).collect()
    };
    let is_bare_list = |line: &&String| !line.contains([':', '?', '.', '!']) && words(line).len() <= 4;
    let named =
        |pattern: &'static Regex| lines.iter().flat_map(words).filter(|it| pattern.is_match(&it.to_lowercase()));
    let listed = lines.iter().filter(is_bare_list).flat_map(words).rev();
    let name = named(&HARDEST).chain(named(&HARD)).chain(listed).next();
    let typings = |name: String| [name.to_lowercase(), name.to_lowercase().chars().take(1).collect(), name];
    let mut answers: Vec<String> = name.into_iter().flat_map(typings).collect();
    answers.pop_if(|printed| *printed == printed.to_lowercase());
    answers
}

/// Whether the last lines speak of alpha-beta.
pub fn speaks_of_pruning(output: &str) -> bool {
    last_lines(output, 5).iter().any(|line| PRUNING.is_match(line))
}

/// The keys of the menu that ends some output, if it has two or more.
pub fn menu_keys(output: &str) -> Vec<String> {
    let keys: Vec<String> = last_menu(output).into_iter().map(|item| item.key).collect();
    if keys.len() > 1 { keys } else { Vec::new() }
}

/// Whether an answer, or a menu's label for it, says that it leads to no game against the computer.
pub fn leads_elsewhere(output: &str, key: &str) -> bool {
    is_unwanted(&label(output, key))
}

/// An answer that is no key of a menu is its own label.
fn label(output: &str, answer: &str) -> String {
    let key = answer.to_lowercase();
    last_menu(output).into_iter().find(|item| item.key == key).map_or(key, |item| item.label)
}

/// Whether an answer is called hard or the like, beside one that is called easy.
pub fn is_hard_level(output: &str, answer: &str) -> bool {
    asks_for_a_level(output) && is_hard(&label(output, answer))
}

/// Whether a menu's label for a key speaks of the level, and not of an easy one alone.
pub fn sets_the_level(output: &str, key: &str) -> bool {
    let item = last_menu(output).into_iter().find(|item| item.key == key.to_lowercase());
    item.is_some_and(|MenuItem { label, .. }| is_hard(&label) || LEVEL.is_match(&WEAK.replace_all(&label, "")))
}

/// Whether one answer is called easy or the like, and another hard.
pub fn is_weaker(output: &str, answer: &str, than: &str) -> bool {
    let own = label(output, answer);
    WEAK.is_match(&own) && !is_hard(&own) && is_hard(&label(output, than))
}

fn is_hard(words: &str) -> bool {
    HARD.is_match(words) || HARDEST.is_match(words)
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
    let about_sides =
        FIRST.is_match(&line) && !line.contains("row") && !COORDINATE.is_match(&line) || MARK.is_match(&line);
    if MOVE.is_match(&line) && !about_sides && !SIZE.is_match(&line) && !DEPTH.is_match(&line) && !is_menu_prompt {
        return None;
    }
    let is_yes_or_no = YES_NO.is_match(&line) || ASKS_YOU.is_match(&line) && !line.contains(" or ");
    let own_options = options(std::slice::from_ref(&line), wants_pruning);
    let mut question = if NAME.is_match(&line) && !FILE.is_match(&line) {
        asks(&["Student", "Other"])
    } else if FILE.is_match(&line) && !is_yes_or_no {
        asks(&["{file}"])
    } else if is_yes_or_no {
        let computer_first = FIRST.is_match(&line) && MACHINE.is_match(&line) && !line.contains("you to");
        let declined =
            PRUNING.is_match(&line) && !wants_pruning || computer_first || is_unwanted(&line) || WEAK.is_match(&line);
        asks(if declined { &["n", "y", "no", "N", "yes", "Y"] } else { &["y", "n", "yes", "Y", "no", "N"] })
    } else if !own_options.answers.is_empty() {
        own_options
    } else if SIZE.is_match(&line) {
        asks(&["{size}"])
    } else if line.contains("command") {
        // The form that one widely taken online course sets.
        asks(&["start user hard", "start user medium", "start user easy", "start", "play", "new"])
    } else if PLAYERS.is_match(&line) || !range(&line).is_empty() && PLAYERS.is_match(&last_lines(output, 2).concat()) {
        asks(&["1"])
    } else if DEPTH.is_match(&line) || LEVEL.is_match(&line) && options(&lines, wants_pruning).answers.is_empty() {
        strongest(&line)
    } else if asks_for_a_level(output) && !MARK.is_match(&line) && options(&lines, wants_pruning).answers.is_empty() {
        strongest(&last_lines(output, 5).join(" "))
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

pub fn asks_for_a_name(output: &str) -> bool {
    question(output, false).is_some_and(|asked| asked.answers[0] == "Student")
}

/// Whether the prompt may want the player's symbol as the start of a move.
pub fn offers_x(output: &str) -> bool {
    SYMBOL.is_match(&last_line(output))
}

/// The key for "move" in a menu that is shown before each move, as in `(M)ove` or `1) Make a move`.
pub fn key_to_move(output: &str) -> Option<String> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let labelled = r#"(?:^|[\s(\['"])([1-9mp])['"]?(?:[)\].:]| ?[-=]| to| for) ?(?:(?:(?:make|enter|play) (?:a |your )?)?move|place an? [xo])\b"#;
        Regex::new(&format!(r"(?i)[(\[](m)[)\]]ove\b|{labelled}")).expect("a valid pattern")
    });
    let found = output.lines().rev().take(8).find_map(|line| KEY.captures(line))?;
    found.get(1).or(found.get(2)).map(|key| key.as_str().to_owned())
}

fn strongest(line: &str) -> Question {
    let matching = |pattern: &Regex| line.split(|c: char| !c.is_alphabetic()).find(|word| pattern.is_match(word));
    let word = matching(&HARDEST).or_else(|| matching(&HARD)).map(str::to_owned);
    let initial = word.as_ref().map(|word| word.chars().take(1).collect());
    let top = range(line).first().map(u32::to_string);
    let answers = [word, initial, top].into_iter().flatten().chain(["9", "3", "2"].map(str::to_owned)).collect();
    Question { answers, may_weaken: true, picks_starter: false }
}

/// Whether some words offer no game against the computer. `humain vs humain` is known in any language.
fn is_unwanted(label: &str) -> bool {
    let words: Vec<&str> = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_against = |word| ["vs", "v", "versus", "against", "x", "contre", "contra", "gegen"].contains(&word);
    let are_alike = |a, b| a == b || [&PERSON, &MACHINE].iter().any(|kind| kind.is_match(a) && kind.is_match(b));
    UNWANTED.is_match(label) || words.windows(3).any(|three| is_against(three[1]) && are_alike(three[0], three[2]))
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
        let unwanted = if is_unwanted(label) { -10 } else { 0 };
        has(&HARDEST, 8) + has(&HARD, 5) + machine + has(&WANTED, 1) + unwanted + has(&WEAK, -10) + pruning
    };
    found.sort_by_key(|item| -promise(&item.label));
    let offers_levels =
        !picks_starter && found.iter().any(|MenuItem { label, .. }| LEVEL.is_match(label) || label.contains("random"));
    let may_weaken = offers_levels && !HARDEST.is_match(&found[0].label) && !HARD.is_match(&found[0].label);
    let upper = found.iter().map(|item| item.key.to_uppercase()).filter(|key| key.contains(char::is_alphabetic));
    let answers = found.iter().map(|item| item.key.clone()).take(3).chain(upper.take(2)).collect();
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
    fn a_yes_or_no_is_known_by_its_form() {
        assert!(offers_two_letters("Começar o jogo? S/N\n") && offers_two_letters("Zaczynasz [t/n]: "));
        assert!(!offers_two_letters("Your move (row/col): ") && !offers_two_letters("Move 1/9: "));
    }

    #[test]
    fn the_enter_key_is_known_by_its_name() {
        assert!(names_the_enter_key("Paina Enter, niin aloitetaan") && names_the_enter_key("ЖМИ ENTER"));
        assert!(!names_the_enter_key("Enter 5") && !names_the_enter_key("PLAYER X ENTER A NUMBER: "));
    }

    #[test]
    fn opening_questions_get_a_likely_answer() {
        for (prompt, answer) in [
            ("Choose X or O: ", "{you}"),
            ("Want to move first? [y/n] ", "y"),
            ("1. Two players\n2. Versus computer\n3. Quit\n> ", "2"),
            ("Level: (1) easy (2) medium (3) unbeatable", "3"),
            ("Easy (1) or hard (2)? ", "2"),
            ("Pick a difficulty.\n  Easy   Hard\nEnter it here: ", "hard"),
            ("Enter 1 for single player, 2 for multiplayer: ", "1"),
            ("AI vs AI or Player vs AI(1/2)", "2"),
            ("1 : Humain vs Humain, aidé par ordinateur\n2 : Humain vs IA\nMode : ", "2"),
            ("Do you want to be X or O?", "{you}"),
            ("1) human vs player\n2) AI vs computer\n3) you and me\n> ", "3"),
            ("Board 3x3 press '1'\nBoard 10x10 press '2'", "1"),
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
            ("Press P to place an X, or E to exit.", Some("P")),
            ("Enter your move (1-9): ", None),
        ] {
            assert_eq!(key_to_move(menu).as_deref(), key, "{menu}");
        }
    }

    #[test]
    fn only_its_name_says_that_a_level_is_weaker() {
        assert!(is_weaker("(Easy/Normal/Hard)", "Easy", "hard") && is_weaker("1) easy\n2) expert\n> ", "1", "2"));
        assert!(!is_weaker("(Easy/Normal)", "Normal", "easy") && !is_weaker("1) hard\n2) Merlin\n> ", "2", "1"));
    }

    #[test]
    fn a_move_prompt_is_no_question() {
        for prompt in [
            "Your move (1-9): ",
            "Player X, enter a row:",
            "Type a square and press Enter to play it",
            "First coordinate:",
            "> ",
        ] {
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

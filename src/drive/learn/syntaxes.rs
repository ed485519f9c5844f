//! The move syntaxes that are tried, and in what order.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::shown;
use crate::drive::Protocol;
use crate::game::{Mark, Shape};
use crate::record::{Cue, Syntax};
use crate::transcript::prompts;

/// The commonest first. Each kind stands with its variations, since one attempt tells them apart.
const TEMPLATES: &[&str] = &[
    "{row0} {col0}",
    "{n1}",
    "{row1} {col1}",
    "{row0}\n{col0}",
    "{row1}\n{col1}",
    "{n0}",
    "{row0},{col0}",
    "{row1},{col1}",
    "{row0}{col0}",
    "{row1}{col1}",
    "{n1}{key}",
    "{rowa}{col1}",
    "{rowA}{col1}",
    "{rowA} {col1}",
    "{rowa} {col1}",
    "{col1}{rowA}",
    "{row1}{cola}",
    "{rowA}\n{col1}",
    "{row1}\n{colA}",
    "{row0}, {col0}",
    "{row1}, {col1}",
    "({row0},{col0})",
    "({row1},{col1})",
    "{row1}-{col1}",
    "{row1}:{col1}",
    "{row0}:{col0}",
    "{rowA}{col0}",
    "{rowa}{col0}",
    "{na}",
    "{q|w|e|a|s|d|z|x|c}",
    "{top-L|top-M|top-R|mid-L|mid-M|mid-R|low-L|low-M|low-R}",
    "{row0}-{col0}",
    "{row1}.{col1}",
];

pub fn all() -> Vec<Syntax> {
    static ALL: LazyLock<Vec<Syntax>> = LazyLock::new(|| {
        let mut syntaxes = with_variations(TEMPLATES.iter().map(|&template| template.to_owned()));
        syntaxes.extend(Syntax::try_from("{n0}{key}".to_owned()));
        syntaxes
    });
    ALL.clone()
}

/// Each template, and then its transposition, its rows counted from the bottom, and the other ways of numbering.
fn with_variations(plain: impl Iterator<Item = String> + Clone) -> Vec<Syntax> {
    let transpose =
        |t: &str| t.replace("{row", "{?").replace("{col", "{row").replace("{?", "{col").replace("{n", "{down");
    let flip = |t: &str| t.replace("{row", "{up").replace("{n", "{pad");
    let mut templates: Vec<String> = plain.clone().collect();
    templates.extend(plain.clone().map(|template| transpose(&template)));
    templates.extend(plain.clone().map(|template| flip(&template)));
    templates.extend(plain.map(|template| flip(&transpose(&template))));
    let mut seen = BTreeSet::new();
    templates.retain(|template| seen.insert(template.clone()));
    templates.into_iter().filter_map(|template| Syntax::try_from(template).ok()).collect()
}

/// What the output spells out, where no usual syntax types every square in the same way.
fn spelt_out(printed: &str, shape: Shape) -> Vec<Syntax> {
    let typed = |syntax: &Syntax| -> Vec<_> {
        (0..shape.area()).map(|index| syntax.answers(shape.square_at(index), shape)).collect()
    };
    let named = shown::by_names(printed, shape).and_then(|template| Syntax::try_from(template).ok());
    let named = named.filter(|named| all().iter().all(|usual| typed(usual) != typed(named)));
    let worded = [shown::by_example(printed), shown::by_usage(printed)].concat();
    named.into_iter().chain(with_variations(worded.into_iter())).collect()
}

/// All syntaxes: `known` first, then those that the prompt suggests, and later the command words that it offers.
pub fn ranked(printed: &str, shape: Shape, protocol: &Protocol, known: Vec<Syntax>) -> Vec<Syntax> {
    // After an invalid move the menu may or may not come again, so it is tried only where those are not scored.
    let menu_key = prompts::key_to_move(printed).filter(|_| protocol.asks_before_moves);
    let prompt = printed.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| prompt.contains(word));
    let one_number = says(&["1-9", "1 - 9", "1..9", "1 to 9", "1 and 9", "0-8", "1-16", "0-15", "numpad"]);
    let last = prompt.lines().rev().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let one_of_two = last.contains("row") != last.contains("col");
    let mut syntaxes = all();
    let unlikely =
        |template: String| !(one_number && template.starts_with("{n") || one_of_two && template.contains('\n'));
    syntaxes[..TEMPLATES.len()].sort_by_key(|syntax| unlikely(syntax.clone().into()));
    for word in ["move", "play", "place", "put", "mark", "set"] {
        if [" <", " [", " a1", " row", " x y"].iter().any(|rest| prompt.contains(&format!("{word}{rest}"))) {
            let shapes = [
                "{row0} {col0}",
                "{row1} {col1}",
                "{rowa} {col1}",
                "{rowA} {col1}",
                "{rowa}{col1}",
                "{rowA}{col1}",
                "{n1}",
            ];
            let commands = shapes.iter().filter_map(|shape| Syntax::try_from(format!("{word} {shape}")).ok());
            syntaxes.splice(TEMPLATES.len()..TEMPLATES.len(), commands);
        }
    }
    for mut shown in [with_variations(shown::by_separator(last).into_iter()), spelt_out(printed, shape)] {
        syntaxes.extend(shown.split_off(shown.len().min(MOST_SHOWN)));
        syntaxes.splice(COMMONEST..COMMONEST, shown);
    }
    let mut insert = |at: usize, start: &str, shapes: &[&str]| {
        syntaxes.splice(at..at, shapes.iter().filter_map(|shape| Syntax::try_from(format!("{start}{shape}")).ok()));
    };
    let on_new_lines = ["\n{row0}\n{col0}", "\n{row1}\n{col1}", "\n{row0} {col0}", "\n{row1} {col1}"];
    if prompts::offers_x(&prompt) || protocol.asks_before_moves {
        let human = protocol.fixed_mark().map_or(Mark::X, Mark::other);
        let at = if prompts::offers_x(&prompt) { 0 } else { COMMONEST };
        insert(at, &human.to_string(), &[&[" {row0} {col0}", " {row1} {col1}"], &on_new_lines[..]].concat());
    }
    shown::by_lettered_axis(printed).into_iter().for_each(|template| insert(1, &template, &[""]));
    menu_key.into_iter().for_each(|key| insert(0, &key, &on_new_lines));
    syntaxes.retain(|syntax| !known.contains(syntax));
    [known, syntaxes].concat()
}

/// The syntaxes that could have given the most of a person's answers, and two at least.
pub fn taught(lesson: &[Cue], shape: Shape) -> Vec<Syntax> {
    let answers: Vec<&str> = lesson.iter().map(|cue| cue.answer.as_str()).collect();
    let moves: BTreeSet<String> = (1..=3).flat_map(|width| answers.windows(width)).map(|run| run.join("\n")).collect();
    let templates: BTreeSet<String> = moves.iter().flat_map(|typed| generalised(typed)).collect();
    let explains = |syntax: &Syntax| {
        let typed = (0..shape.area()).map(|index| syntax.answers(shape.square_at(index), shape).concat());
        typed.filter(|typed| moves.contains(typed.trim_end())).count()
    };
    let mut found: Vec<Syntax> = templates.into_iter().filter_map(|template| Syntax::try_from(template).ok()).collect();
    found.retain(|syntax| explains(syntax) > 1);
    found.sort_by_cached_key(|syntax| std::cmp::Reverse(explains(syntax)));
    found
}

/// The templates that differ from what was typed by a field in place of one or two of its digits or lone letters.
fn generalised(typed: &str) -> Vec<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]|\p{L}+").expect("a valid pattern"));
    let bases = |token: &str| match token.as_bytes() {
        [b'0'..=b'9'] => &["1", "0"][..],
        [b'a'..=b'i'] => &["a"],
        [b'A'..=b'I'] => &["A"],
        _ => &[],
    };
    let slots: Vec<_> = TOKEN.find_iter(typed).filter(|token| !bases(token.as_str()).is_empty()).take(5).collect();
    let filled = |text: &str, slot: &regex::Match, stem: &str| -> Vec<String> {
        let with = |base| format!("{}{{{stem}{base}}}{}", &text[..slot.start()], &text[slot.end()..]);
        bases(slot.as_str()).iter().map(with).collect()
    };
    let mut templates = Vec::new();
    for (index, last) in slots.iter().enumerate().filter(|_| !typed.contains(['{', '}'])) {
        templates.extend(["n", "pad", "down"].iter().flat_map(|stem| filled(typed, last, stem)));
        for [first_stem, last_stem] in [["row", "col"], ["col", "row"], ["up", "col"], ["col", "up"]] {
            // The later slot is filled first, which leaves the earlier one in its place.
            let halves = filled(typed, last, last_stem);
            templates.extend(
                slots[..index]
                    .iter()
                    .flat_map(|first| halves.iter().flat_map(move |half| filled(half, first, first_stem))),
            );
        }
    }
    templates
}

/// How many of [`ranked`] are tried before any other guess about the prompt.
pub const COMMONEST: usize = 7;
/// How many of [`ranked`] are worth a process each. The rest are reached by seeing where a move lands.
pub const WORTH_TRYING: usize = TEMPLATES.len() + 9;
/// How many of the syntaxes that come from the output are among those, for each way of finding them.
const MOST_SHOWN: usize = 4;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_syntax_that_no_list_holds_is_taken_from_a_persons_moves() {
        let lesson =
            ["oui", "L2;C3", "L1;C1", "L3;C2"].map(|answer| Cue { prompt: String::new(), answer: answer.into() });
        let found: Vec<String> = taught(&lesson, Shape::square(3)).into_iter().map(String::from).collect();
        assert!(found[..4].contains(&"L{row1};C{col1}".to_owned()), "{found:?}");
    }
}

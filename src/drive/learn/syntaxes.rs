//! The move syntaxes that are tried, and in what order.

use crate::drive::Protocol;
use crate::game::Mark;
use crate::record::Syntax;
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
    "{rowA}{col0}",
    "{rowa}{col0}",
    "{na}",
];

/// Every template with its transposition, its rows counted from the bottom, and the other ways of numbering.
pub fn all() -> Vec<Syntax> {
    let plain = TEMPLATES.iter().map(|&template| template.to_owned());
    let transpose =
        |t: &str| t.replace("{row", "{?").replace("{col", "{row").replace("{?", "{col").replace("{n", "{down");
    let flip = |t: &str| t.replace("{row", "{up").replace("{n", "{pad");
    let mut templates: Vec<String> = plain.clone().collect();
    templates.extend(plain.clone().map(|template| transpose(&template)));
    templates.extend(plain.clone().map(|template| flip(&template)));
    templates.extend(plain.map(|template| flip(&transpose(&template))));
    templates.push("{n0}{key}".to_owned());
    templates.into_iter().filter_map(|template| Syntax::try_from(template).ok()).collect()
}

/// All syntaxes, with those that the prompt suggests first, and then command words that it offers.
pub fn ranked(prompt: &str, protocol: &Protocol) -> Vec<Syntax> {
    // After an invalid move the menu may or may not come again, so it is tried only where those are not scored.
    let menu_key = prompts::key_to_move(prompt).filter(|_| protocol.asks_before_moves);
    let prompt = prompt.to_lowercase();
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
    let mut put_first = |start: &str, shapes: &[&str]| {
        syntaxes.splice(0..0, shapes.iter().filter_map(|shape| Syntax::try_from(format!("{start}{shape}")).ok()));
    };
    let on_new_lines = ["\n{row0}\n{col0}", "\n{row1}\n{col1}", "\n{row0} {col0}", "\n{row1} {col1}"];
    if prompts::offers_x(&prompt) {
        let human = protocol.fixed_mark().map_or(Mark::X, Mark::other);
        put_first(&human.to_string(), &[&[" {row0} {col0}", " {row1} {col1}"], &on_new_lines[..]].concat());
    }
    menu_key.into_iter().for_each(|key| put_first(&key, &on_new_lines));
    syntaxes
}

/// How many of [`ranked`] are worth a process each. The rest are reached by seeing where a move lands.
pub const WORTH_TRYING: usize = TEMPLATES.len() + 7;

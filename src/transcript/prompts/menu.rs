//! The answers that a prompt itself offers, found by their punctuation and so in any language.

use std::sync::LazyLock;

use regex::Regex;

use super::words::worded_lines;

/// How far above its prompt a menu may begin.
const MOST_LINES: usize = 10;
/// Of a range that is wider, only the ends are offered.
const WIDEST_RANGE: u32 = 5;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static KEY_THEN_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:^|[\s\[(<'",/|*])([0-9]|[a-z])(?:['"]?\s*(?:[\]).:=>、：]|-+>?\s|-+>?\p{L})|['"]? (?:for|to|if|pour|para|per|für|dla|для|si|se) )"#,
    )
});
static LABEL_THEN_KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(\p{L}(?:[\p{L} .\-]|\d+x\d+)+?)\s*(?:[\[(]([0-9]|[a-z])[\])]|(?:press|enter|type|[:=]|\s-) *['"]?([0-9])\b)"#,
    )
});
static EITHER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+) or ([^(]+)\((\d) ?/ ?(\d)\)"));
static NESTED_TREE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d[)\]}]{2}"));
static RANGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b([0-9]{1,2}) *(?:-|\.\.+|~|[\p{L}--x]{1,3}) *([0-9]{1,2})\b"));
/// As in `S/N`, `oui, non` or `facile, moyen ou difficile`.
static LIST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\w+(?: ?[/|,] ?\w+)+(?:,? \p{L}{1,4} \w+\s*(?:[?:)\]]|$))?|[(\[]\w+ \p{L}{1,4} \w+[)\]]")
});
static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:^|\W)["'«“\[(<]([\w.\-]{1,12})["'»”\])>]"#));
/// A line of a list of commands, as in `* solo -- one player`.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\W*(\p{Ll}{2,12}) +--? +\p{L}"));
/// A small vowel by itself is a word in many languages, and so are `w` and `z` in some.
static LONE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^\w'’])([0-9]|\p{Lu}|[b-df-hj-np-tvx])\b"));

/// A key of a menu, with its label. Both are in lower case.
pub struct MenuItem {
    pub key: String,
    pub label: String,
}

/// Each key that some lines in lower case offer.
pub fn menu(lines: &[String]) -> Vec<MenuItem> {
    let item = |key: &str, label: String| MenuItem { key: key.to_owned(), label };
    let mut found = Vec::new();
    for line in lines.iter().filter(|line| !NESTED_TREE.is_match(line)) {
        if let Some(either) = EITHER.captures(line) {
            found.extend([(3, 1), (4, 2)].map(|(key, label)| item(&either[key], either[label].to_owned())));
            continue;
        }
        let keys: Vec<_> = KEY_THEN_LABEL.captures_iter(line).filter_map(|found| found.get(1)).collect();
        let ends = keys.iter().skip(1).map(|key| key.start()).chain([line.len()]);
        let leading: Vec<_> = keys.iter().zip(ends).map(|(key, end)| (key.as_str(), &line[key.start()..end])).collect();
        let trailing: Vec<_> = LABEL_THEN_KEY
            .captures_iter(line)
            .filter_map(|found| Some((found.get(2).or(found.get(3))?.as_str(), found.get(1)?.as_str())))
            .collect();
        let after_key = |label: &str| label.chars().skip(1).collect::<String>();
        let worded = |(_, label): &(&str, &str)| after_key(label).contains(char::is_alphabetic);
        let all_worded = !leading.is_empty() && leading.iter().all(worded);
        let chosen = if all_worded || trailing.is_empty() { leading } else { trailing };
        // A key in brackets may be the first letter of its label.
        let label = |label: &str| format!("{} {}", label.replace([']', ')'], ""), after_key(label));
        found.extend(chosen.into_iter().filter(worded).map(|(key, text)| item(key, label(text))));
    }
    found
}

/// The menu that ends some output.
pub fn last_menu(output: &str) -> Vec<MenuItem> {
    menu(&worded_lines(&output.to_lowercase(), MOST_LINES))
}

/// Everything that the end of some output seems to offer as an answer, spelt as it is there.
pub fn offered(output: &str) -> Vec<String> {
    let lines = worded_lines(output, MOST_LINES);
    let keys: Vec<String> = last_menu(output).into_iter().map(|item| item.key).collect();
    let mut found: Vec<String> = lines.iter().filter_map(|line| Some(COMMAND.captures(line)?[1].into())).collect();
    for (distance, line) in lines.iter().rev().take(2).enumerate() {
        found.extend(QUOTED.captures_iter(line).map(|quoted| quoted[1].to_owned()).filter(|it| range(it).is_empty()));
        let lists = LIST.find_iter(line).filter(|list| !is_a_pause(list.as_str(), &line[list.end()..]));
        let listed = lists.flat_map(|list| list.as_str().split(|c: char| !c.is_alphanumeric()));
        found.extend(listed.map(str::to_owned));
        found.extend(range(line).iter().map(u32::to_string));
        found.extend(LONE.captures_iter(line).map(|lone| lone[1].to_owned()));
        found.extend(keys.iter().filter(|_| distance == 0).cloned());
    }
    if keys.len() > 1 {
        found.sort_by_key(|answer| keys.iter().position(|key| *key == answer.to_lowercase()).unwrap_or(keys.len()));
    }
    let mut seen = std::collections::BTreeSet::new();
    found.retain(|answer| !answer.is_empty() && seen.insert(answer.to_lowercase()));
    found
}

/// Whether it is only the words on either side of a comma, in a sentence that goes on.
fn is_a_pause(list: &str, rest: &str) -> bool {
    let has_one_comma = list.split(", ").count() == 2 && list.split(|c: char| !c.is_alphanumeric()).count() == 3;
    has_one_comma && rest.starts_with(' ') && rest.contains(char::is_alphabetic)
}

/// The numbers of the first range on a line, the highest first.
pub fn range(line: &str) -> Vec<u32> {
    let ends = RANGE.captures(line).and_then(|found| Some([found[1].parse().ok()?, found[2].parse().ok()?]));
    match ends {
        Some([low, high]) if high > low + WIDEST_RANGE => vec![high, low],
        Some([low, high]) => (low..=high).rev().collect(),
        None => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_found_without_knowing_the_language() {
        for (prompt, answers) in [
            ("Haluatko aloittaa? (K/E) ", "K E"),
            ("1、人机对战\n2、双人对战\n请选择：", "1 2"),
            ("Vaikeus [1-3]: ", "3 2 1"),
            ("Nimi, tai t jos pelaat konetta vastaan", "t"),
            ("Kone, paina 'k'. Itse, paina 'i':", "k i"),
            ("Kirjoita 'helppo' tai 'vaikea': ", "helppo vaikea"),
            ("* solo -- mot maskinen\n* duo  -- mot venn\nKommando:", "solo duo"),
            ("lett, middels el vanskelig?", "lett middels el vanskelig"),
        ] {
            assert_eq!(offered(prompt).join(" "), answers, "{prompt}");
        }
    }
}

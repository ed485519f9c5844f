//! Refuses a variant that no solution could follow, or that could not be graded.

use std::ops::RangeInclusive;

use super::names::{NAMINGS, Names, Naming};
use crate::suite::{BadRule, OppsLanguage, OppsRules, Variant};
use crate::text::{clip, grouped, one_line};

/// From no bonus at all, to one whose sums still fit a Java `int` with room to spare.
const BONUSES: RangeInclusive<i64> = 1..=1_000_000;
/// Any other character is taken for a mark, a separator or a frame when a printed board is read.
const BLANKS: &str = "*.-_#?+~=^%&$";
const LONGEST_NAME: usize = 64;

const JAVA_WORDS: &str = "abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long native null \
    package private protected public return short static strictfp super switch synchronized this throw throws transient \
    true try void volatile while";
const PYTHON_WORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
/// What the adapters call a program's start and a constructor.
const ADAPTER_WORDS: [&str; 2] = ["main", "new"];

pub fn check(Variant { game, opps, search }: &Variant) -> Result<(), BadRule> {
    let handouts = Variant::default();
    for (key, is_changed) in [("game", *game != handouts.game), ("search", *search != handouts.search)] {
        if is_changed {
            return Err(BadRule::new(key, "the opps assignment has no such rules; its own go under `opps`"));
        }
    }
    for (key, bonus) in [("block", opps.block), ("win", opps.win)] {
        if !BONUSES.contains(&bonus) {
            let (least, most) = (BONUSES.start(), grouped(BONUSES.end().unsigned_abs()));
            return Err(BadRule::new(key, format!("must be from {least} to {most}, not {bonus}")));
        }
    }
    if !BLANKS.contains(opps.blank) {
        let choices: Vec<String> = BLANKS.chars().map(String::from).collect();
        let cause =
            format!("{:?} cannot be read as a blank on a printed board; use one of {}", opps.blank, choices.join(" "));
        return Err(BadRule::new("blank", cause));
    }
    opps.names.iter().try_for_each(|(handouts, own)| check_name(opps, handouts, own))
}

fn check_name(rules: &OppsRules, handouts: &str, own: &str) -> Result<(), BadRule> {
    let refuse = |cause: String| Err(BadRule::new(&one_line(handouts), cause));
    if NAMINGS.iter().all(|naming| naming.handouts != handouts) {
        let known: Vec<&str> = NAMINGS.iter().map(|naming| naming.handouts).collect();
        return refuse(format!("the handout has no such name; it has {}", known.join(", ")));
    }
    let is_identifier = own.starts_with(char::is_alphabetic) && own.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_identifier || own.chars().count() > LONGEST_NAME {
        let shown = one_line(&clip(own, LONGEST_NAME));
        return refuse(format!(
            "`{shown}` is no name: start with a letter, and use at most {LONGEST_NAME} letters, digits and `_`"
        ));
    }
    let keywords = if rules.language == OppsLanguage::Java { JAVA_WORDS } else { PYTHON_WORDS };
    if keywords.split(' ').chain(ADAPTER_WORDS).any(|word| word == own) {
        return refuse(format!("`{own}` is a reserved word"));
    }
    let names = Names::new(rules);
    let is_rival = |other: &&Naming| other.handouts != handouts && names.is(other.name, own);
    match NAMINGS.iter().find(is_rival) {
        Some(other) => {
            refuse(format!("`{own}` is given twice: {} is called `{}`", other.handouts, names.of(other.name)))
        }
        None => Ok(()),
    }
}

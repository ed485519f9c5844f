//! The names that the handout gives to classes, methods and fields, and what a course calls them instead.

use std::collections::BTreeMap;

use super::part;
use crate::suite::{OppsLanguage, OppsRules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Player,
    ListPlayer,
    Test,
    EarlierGame,
    Entry,
    MakeMove,
    AssessDefensive,
    AssessOffensive,
    Convert,
    Prompt,
    Update,
    Memory,
    State,
    Defensive,
    Offensive,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameKind {
    Class,
    Method,
    Field,
}

pub struct Naming {
    pub name: Name,
    pub handouts: &'static str,
    pub kind: NameKind,
    /// The part that asks for it. None for a local, and for what an earlier assignment named.
    pub part: Option<&'static str>,
    pub meaning: &'static str,
}

const fn naming(
    name: Name,
    handouts: &'static str,
    kind: NameKind,
    part: Option<&'static str>,
    meaning: &'static str,
) -> Naming {
    Naming { name, handouts, kind, part, meaning }
}

/// In the order of [`Name`].
#[rustfmt::skip]
pub const NAMINGS: [Naming; 16] = [
    naming(Name::Player, "IntelligentTicTacToe", NameKind::Class, Some(part::MOVES), "holds the player"),
    naming(Name::ListPlayer, "IntelligentTicTacToeArray", NameKind::Class, Some(part::STATE), "holds the player that remembers, if you keep it apart"),
    naming(Name::Test, "TestITTT", NameKind::Class, Some(part::GAME), "starts the game"),
    naming(Name::EarlierGame, "UserTicTacToe", NameKind::Class, None, "is the game for two people that you build on"),
    naming(Name::Entry, "BoardState", NameKind::Class, Some(part::MEMORY), "is one remembered board"),
    naming(Name::MakeMove, "makeMove", NameKind::Method, Some(part::MOVES), "chooses a square and plays it"),
    naming(Name::AssessDefensive, "assessDefensiveOpps", NameKind::Method, Some(part::PATHS), "gives a path's defensive value"),
    naming(Name::AssessOffensive, "assessOffensiveOpps", NameKind::Method, Some(part::PATHS), "gives a path's offensive value"),
    naming(Name::Convert, "convertTTTArrayToString", NameKind::Method, Some(part::STATE), "gives the state string"),
    naming(Name::Prompt, "promptUserTTT", NameKind::Method, Some(part::GAME), "plays a game against the user"),
    naming(Name::Update, "updateTTT", NameKind::Method, None, "puts a mark on the board"),
    naming(Name::Memory, "memory", NameKind::Field, Some(part::MEMORY), "lists the remembered boards"),
    naming(Name::State, "TTTState", NameKind::Field, Some(part::MEMORY), "is an entry's state string"),
    naming(Name::Defensive, "defensiveOppsArray", NameKind::Field, Some(part::MEMORY), "is the defensive array"),
    naming(Name::Offensive, "offensiveOppsArray", NameKind::Field, Some(part::MEMORY), "is the offensive array"),
    naming(Name::Sum, "sumOppsArray", NameKind::Field, None, "is the sum of the two arrays"),
];

impl Name {
    pub fn naming(self) -> &'static Naming {
        &NAMINGS[self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Names {
    renamed: BTreeMap<Name, String>,
    /// Whether `make_move` is a spelling of `makeMove`.
    ignores_underscores: bool,
}

impl Names {
    pub fn new(rules: &OppsRules) -> Self {
        let renamed =
            NAMINGS.iter().filter_map(|naming| Some((naming.name, rules.names.get(naming.handouts)?.clone())));
        Self { renamed: renamed.collect(), ignores_underscores: rules.language == OppsLanguage::Python }
    }

    pub fn of(&self, name: Name) -> &str {
        self.renamed.get(&name).map_or(name.naming().handouts, String::as_str)
    }

    /// What two spellings of one name have in common.
    pub fn folded(&self, spelling: &str) -> String {
        spelling.chars().filter(|&c| c != '_' || !self.ignores_underscores).flat_map(char::to_lowercase).collect()
    }

    pub fn is(&self, name: Name, spelling: &str) -> bool {
        self.folded(self.of(name)) == self.folded(spelling)
    }

    pub fn is_changed(&self, name: Name) -> bool {
        !self.is(name, name.naming().handouts)
    }

    /// The changed names that some part asks for, by which this term's solutions differ from last term's.
    pub fn telling(&self) -> Vec<Name> {
        self.renamed.keys().copied().filter(|&name| self.is_changed(name) && name.naming().part.is_some()).collect()
    }

    /// The same names, with these as the handout had them.
    pub fn reverting(&self, stale: &[Name]) -> Self {
        let mut names = self.clone();
        names.renamed.retain(|name, _| !stale.contains(name));
        names
    }

    /// Puts this course's name for each `{makeMove}`.
    pub fn fill(&self, template: &str) -> String {
        let fill_one =
            |text: String, naming: &Naming| text.replace(&format!("{{{}}}", naming.handouts), self.of(naming.name));
        NAMINGS.iter().fold(template.to_owned(), fill_one)
    }

    /// Output with its arrays under the handout's names, which are the headings that the reader knows.
    pub fn as_the_handouts(&self, printed: &str) -> String {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let arrays: Vec<Name> =
            [Name::Defensive, Name::Offensive, Name::Sum].into_iter().filter(|&name| self.is_changed(name)).collect();
        let respell = |piece: &str| {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            let named = arrays.iter().find(|&&name| self.is(name, word));
            named.map_or_else(|| piece.to_owned(), |name| piece.replacen(word, name.naming().handouts, 1))
        };
        if arrays.is_empty() {
            printed.to_owned()
        } else {
            printed.split_inclusive(|c| !is_in_word(c)).map(respell).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(NAMINGS.iter().enumerate().all(|(index, naming)| naming.name as usize == index));
    }

    #[test]
    fn only_whole_words_are_taken_for_an_arrays_heading() {
        let names = [("defensiveOppsArray".to_owned(), "blocks".to_owned())].into();
        let names = Names::new(&OppsRules { names, ..OppsRules::default() });
        assert_eq!(names.as_the_handouts("Blocks:\n1 2\nunblocks é"), "defensiveOppsArray:\n1 2\nunblocks é");
    }
}

//! How one line may write a move and a value.

/// How a move is written. `at` counts the line's numbers that have no other meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Pair {
        at: usize,
        base: u8,
        column_first: bool,
    },
    Index {
        at: usize,
        base: u8,
        numpad: bool,
    },
    /// The row and the column with nothing between them.
    Digits {
        base: u8,
    },
    Lettered {
        letter_is_row: bool,
        from_bottom: bool,
    },
    /// A small letter for each square, row by row.
    Letter,
}

/// Which of a line's numbers is the value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Labelled,
    LastLabelled,
    FromStart(usize),
    FromEnd(usize),
    /// An outcome in words, for the side next to it.
    Words,
    /// An outcome in words, for the last side that the line has named, as in `O can force a win`.
    Sentence,
}

/// Where the value stands on a line that gives every move from the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValuePlace {
    First,
    Last,
    InWords,
}

pub fn notations(places: std::ops::Range<usize>) -> Vec<Notation> {
    let mut notations = Vec::new();
    for at in places {
        for (base, other) in [(0, false), (1, false), (0, true), (1, true)] {
            notations.push(Notation::Pair { at, base, column_first: other });
            notations.extend((base == 1 || !other).then_some(Notation::Index { at, base, numpad: other }));
        }
    }
    notations.extend([0, 1].map(|base| Notation::Digits { base }));
    let lettered = [(true, false), (false, false), (false, true)];
    notations.extend(lettered.map(|(letter_is_row, from_bottom)| Notation::Lettered { letter_is_row, from_bottom }));
    notations
}

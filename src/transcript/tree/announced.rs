//! How a program says what it has played, as in `I play b2.`, learnt from moves that its boards have confirmed.

use std::collections::BTreeSet;

use super::notation::{Notation, notations};
use super::tokens::{self, Tokens};
use crate::game::{Shape, Square};

/// A form must have named so many different squares rightly, and none wrongly.
const FEWEST_SQUARES: usize = 3;
/// An announcement is among the last lines of a reply, which a board and a prompt may follow.
const LAST_LINES: usize = 40;

/// A reply, and the move that was made in it.
pub struct Announced {
    pub text: String,
    pub shape: Shape,
    pub square: Square,
}

/// The words that lead up to a square, and how the square is written.
#[derive(PartialEq)]
struct Wording {
    lead: String,
    notation: Notation,
}

#[derive(Default)]
pub struct Announcements(Vec<Wording>);

impl Announcements {
    pub fn learn(confirmed: &[Announced]) -> Self {
        let mut wordings: Vec<Wording> = Vec::new();
        for (first, notation) in confirmed
            .iter()
            .take(1)
            .flat_map(|first| notations(0..2).into_iter().map(move |notation| (first, notation)))
        {
            for (lead, _) in
                named_squares(&first.text, notation, first.shape).filter(|&(_, square)| square == first.square)
            {
                let wording = Wording { lead, notation };
                if !wordings.contains(&wording)
                    && confirmed.iter().all(|one| wording.read(&one.text, one.shape) == Some(one.square))
                {
                    wordings.push(wording);
                }
            }
        }
        let is_borne_out = confirmed.iter().map(|one| one.square).collect::<BTreeSet<_>>().len() >= FEWEST_SQUARES;
        Self(if is_borne_out { wordings } else { Vec::new() })
    }

    /// The square that a reply names, if it says all that the program says of a move, and it all agrees.
    pub fn read(&self, text: &str, shape: Shape) -> Option<Square> {
        let square = self.0.first()?.read(text, shape)?;
        self.0.iter().all(|wording| wording.read(text, shape) == Some(square)).then_some(square)
    }
}

impl Wording {
    fn read(&self, text: &str, shape: Shape) -> Option<Square> {
        named_squares(text, self.notation, shape).find(|(lead, _)| *lead == self.lead).map(|(_, square)| square)
    }
}

/// Each line's square with the words before it, the last line first. Marks and single letters vary, and are left out.
fn named_squares(text: &str, notation: Notation, shape: Shape) -> impl Iterator<Item = (String, Square)> + '_ {
    let (mut tokens, mut plain) = (Tokens::default(), Vec::new());
    text.lines().rev().take(LAST_LINES).filter_map(move |line| {
        tokens::to_ascii(line.as_bytes(), &mut plain);
        tokens.read(&plain);
        tokens.forget_roles();
        let (index, column) = tokens.claim_move(notation, shape, &plain)?;
        let words = plain[..column].split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 1);
        let lead = words.map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ");
        (!lead.is_empty()).then(|| (lead, shape.square_at(index.into())))
    })
}

//! What a suite needs to know of this assignment.

use fastrand::Rng;

use super::part;
use super::spots;
use crate::game::Position;
use crate::suite::script::Entry;
use crate::suite::{BadRule, Draft, Facts, Handout, Rules, Variant, below};

pub struct Functions;

impl Functions {
    /// The handout has no variants, and a key that nothing obeys must not pass for one that counts.
    pub fn set_by(rules: &Rules) -> Result<Self, BadRule> {
        let (set, usual) = (rules.variant(), Variant::default());
        let keys = [
            ("game", set.game != usual.game),
            ("search", set.search != usual.search),
            ("opps", set.opps != usual.opps),
        ];
        match keys.into_iter().find(|&(_, is_changed)| is_changed) {
            Some((key, _)) => {
                Err(BadRule::new(key, "the functions assignment has only the ordinary game; remove this key"))
            }
            None => Ok(Self),
        }
    }
}

impl Handout for Functions {
    fn judged_parts(&self) -> &'static [&'static str] {
        &part::JUDGED
    }

    fn facts(&self, position: &Position) -> Facts {
        spots::facts_of(position)
    }

    fn lacking(&self, _: &Position, facts: &Facts) -> Option<&'static str> {
        facts.value.is_none_or(|value| !(-1..=1).contains(&value)).then_some("a `value:` of 1, 0 or -1")
    }

    fn misfit(&self, position: &Position, script: &[Entry]) -> Option<String> {
        let cause = match spots::find(position) {
            _ if !script.is_empty() => "the functions assignment plays no game, so a case has no moves",
            None => "no 3x3 game that X starts reaches this board with this player to move",
            Some(_) => return None,
        };
        Some(cause.to_owned())
    }

    /// Drawn from the positions that a slow `minimax` would not otherwise be asked about.
    fn draw_case(&self, _: usize, rng: &mut Rng) -> Draft {
        let others: Vec<_> = spots::all().iter().filter(|spot| !spot.is_core && !spot.has_large_tree()).collect();
        Draft { position: others[below(others.len(), rng)].position.clone(), scripted: 0 }
    }
}

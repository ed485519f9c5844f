//! The handout's two tables, which give a path its value.

use serde::Serialize;

use super::scoring::Scoring;
use crate::game::Mark;
use crate::text::counted;

/// A path's value, with the row of the handout's table that gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ruling {
    pub rule: u8,
    pub value: i64,
    pub reason: String,
}

/// The tables differ only in whose marks are counted, and in the bonus of a critical move.
#[derive(Clone, Copy)]
enum Rule {
    Empty,
    Blocked,
    Open(usize),
    Critical(usize),
}

impl Rule {
    fn of(path: &[Option<Mark>], owner: Mark) -> Self {
        match path.iter().flatten().count() {
            0 => Self::Empty,
            _ if path.contains(&Some(owner.other())) => Self::Blocked,
            marks if marks + 1 == path.len() => Self::Critical(marks),
            marks => Self::Open(marks),
        }
    }

    fn value(self, bonus: i64) -> i64 {
        match self {
            Self::Empty => 1,
            Self::Blocked => 0,
            Self::Open(marks) => marks as i64 + 1,
            Self::Critical(marks) => marks as i64 + bonus,
        }
    }
}

impl Scoring {
    /// What `assessDefensiveOpps` returns.
    pub fn defensive_value(self, path: &[Option<Mark>], mover: Mark) -> i64 {
        Rule::of(path, mover.other()).value(self.block)
    }

    /// What `assessOffensiveOpps` returns.
    pub fn offensive_value(self, path: &[Option<Mark>], mover: Mark) -> i64 {
        Rule::of(path, mover).value(self.win)
    }

    pub fn defensive_ruling(self, path: &[Option<Mark>], mover: Mark) -> Ruling {
        ruling(path, mover.other(), self.block)
    }

    pub fn offensive_ruling(self, path: &[Option<Mark>], mover: Mark) -> Ruling {
        ruling(path, mover, self.win)
    }
}

fn ruling(path: &[Option<Mark>], owner: Mark, bonus: i64) -> Ruling {
    let found = Rule::of(path, owner);
    let held = |marks| format!("{} of {owner}", counted(marks, "mark"));
    let (rule, reason) = match found {
        Rule::Empty => (1, "the path is empty".to_owned()),
        Rule::Blocked => (2, format!("the path is blocked by {}", owner.other())),
        Rule::Open(marks) => (3, format!("the path is open and holds {}: {marks} + 1", held(marks))),
        Rule::Critical(marks) => (4, format!("the path holds {}, one short of a win: {marks} + {bonus}", held(marks))),
    };
    Ruling { rule, value: found.value(bonus), reason }
}

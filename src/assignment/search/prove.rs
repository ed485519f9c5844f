//! Walks every reply that an opponent could make on 3x3, breadth first, so that the first fault found is the shortest.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::rules::Search;
use super::{moves, part};
use crate::assignment::common::game;
use crate::drive::{self, Fault, Partner, Plan, Program};
use crate::evidence::{Check, Code, Finding, Verdict};
use crate::game::{Mark, Position, Square};
use crate::record::{Close, Dialect, Recording};
use crate::transcript::tree::Announcements;

/// So many of the first positions are asked twice more, to see whether the program chooses at random.
const ASKED_AGAIN: usize = 8;
/// For a walk that is not meant to be whole.
const MOST_TIME: Duration = Duration::from_secs(20);

/// Where a walk stopped.
pub enum Walked {
    BrokenGame(Box<Recording>),
    BadMove {
        reached: Reached,
        played: Square,
        best: Vec<Square>,
    },
    /// By [`Mark`], how many positions it answered.
    Everywhere {
        covered: [usize; 2],
        has_gaps: bool,
    },
}

/// A position, and the moves that lead to it.
#[derive(Clone)]
pub struct Reached {
    position: Position,
    moves: Vec<Square>,
}

impl Reached {
    fn then(&self, square: Square) -> Self {
        Self { position: self.position.play(square), moves: [&self.moves[..], &[square]].concat() }
    }

    fn replies(&self) -> impl Iterator<Item = Self> + '_ {
        self.position.legal_moves().into_iter().map(|square| self.then(square))
    }
}

/// A program that has passed its cases, and how to play with it.
pub struct Prover<'a> {
    pub search: &'a Search,
    pub program: &'a dyn Program,
    pub dialect: &'a Dialect,
    pub announcements: Announcements,
}

impl Prover<'_> {
    pub fn everywhere(&self) -> Result<Walked, Fault> {
        walk(self.asker(), ASKED_AGAIN, |_| true)
    }

    /// The first wrong move in so many games more. Nothing else counts, since a game's end is judged by the cases.
    pub fn slip_within<'r>(
        &self,
        most_games: usize,
        played: impl Iterator<Item = &'r Recording>,
    ) -> Result<Option<Walked>, Fault> {
        let turns = played.flat_map(|recording| &recording.turns).filter(|turn| turn.played.is_some());
        let asker = Asker { answers: turns.map(|turn| (turn.position.clone(), turn.played)).collect(), ..self.asker() };
        let began = self.program.clock();
        let walked = walk(asker, 0, |games| games < most_games && self.program.clock() - began < MOST_TIME)?;
        Ok(Some(walked).filter(|walked| matches!(walked, Walked::BadMove { .. })))
    }

    fn asker(&self) -> Asker<'_> {
        let Self { search, program, dialect, ref announcements } = *self;
        Asker { search, program, dialect, announcements, answers: BTreeMap::new(), has_gaps: false, games: 0 }
    }
}

/// `goes_on` is told how many games have been played.
fn walk(mut asker: Asker, asked_again: usize, goes_on: impl Fn(usize) -> bool) -> Result<Walked, Fault> {
    let start = Reached { position: Position::start(3).under(asker.search.variant.game), moves: Vec::new() };
    let mut waiting: VecDeque<Reached> = [start.clone()].into_iter().chain(start.replies()).collect();
    let (mut queued, mut covered, mut missed) = (BTreeSet::new(), [0, 0], [0, 0]);

    while let Some(reached) = waiting.pop_front().filter(|_| goes_on(asker.games)) {
        let is_new = !asker.answers.contains_key(&reached.position);
        for _ in 0..if (1..=asked_again).contains(&(covered[0] + covered[1])) { 3 } else { usize::from(is_new) } {
            if let Some(stopped) = asker.ask(&reached)? {
                return Ok(stopped);
            }
        }
        let Some(answer) = asker.answers.get(&reached.position) else {
            missed[reached.position.mover as usize] += 1;
            continue;
        };
        covered[reached.position.mover as usize] += 1;
        let Some(played) = *answer else { continue };
        if let Some(stopped) = asker.bad_move(&reached, played) {
            return Ok(stopped);
        }
        waiting.extend(
            reached
                .then(played)
                .replies()
                .filter(|next| !next.position.board.is_finished() && queued.insert(next.position.clone())),
        );
    }
    Ok(Walked::Everywhere {
        covered,
        has_gaps: asker.has_gaps || (0..2).any(|side| covered[side] > 0 && missed[side] > 0),
    })
}

impl Walked {
    pub fn check(&self, search: &Search) -> Check {
        match self {
            Self::BrokenGame(recording) => game::close(part::PLAY, recording),
            Self::BadMove { reached, played, best } => {
                let mut finding =
                    moves::not_optimal(search, &reached.position, best.clone(), *played).after(reached.moves.clone());
                finding.message.insert_str(0, "The shortest game that goes wrong was found by trying each reply. ");
                Check::fail(part::PLAY, finding)
            }
            Self::Everywhere { covered, has_gaps } => {
                let sides = Mark::BOTH.map(|mark| match covered[mark as usize] {
                    0 => format!("It could not be made to play {mark}."),
                    count => format!("As {mark} it played optimally in {}.", crate::text::counted(count, "position")),
                });
                let (code, claim) = match has_gaps {
                    true => (
                        Code::NotAProof,
                        "The program does not always answer the same way, or show its move, so this walk is no proof.",
                    ),
                    false => (Code::Proved, "Every reply was walked."),
                };
                Check::new(part::PLAY, Verdict::Pass, Finding::new(code, format!("{claim} {}", sides.join(" "))))
            }
        }
    }
}

struct Asker<'a> {
    search: &'a Search,
    program: &'a dyn Program,
    dialect: &'a Dialect,
    announcements: &'a Announcements,
    /// None for a move that was not shown.
    answers: BTreeMap<Position, Option<Square>>,
    /// Whether it has answered one position in two ways, or left a real choice unshown.
    has_gaps: bool,
    games: usize,
}

impl Asker<'_> {
    fn play_to(&self, reached: &Reached) -> Result<Recording, Fault> {
        let protocol = self.search.console_protocol();
        let human: Vec<Square> = reached.moves.iter().rev().step_by(2).rev().copied().collect();
        let plan = match protocol.reads_file() {
            true => Plan::scripted(&protocol, reached.position.clone(), &[]),
            false => Plan::scripted(
                &protocol,
                Position { mover: reached.position.mover, ..Position::start(3).under(self.search.variant.game) },
                &human,
            ),
        };
        let mut recording =
            drive::play(self.program, self.dialect, &Plan { to_the_end: true, types_last_square: false, ..plan })?;
        moves::hear_last_move(&mut recording, self.announcements);
        if protocol.reads_file() {
            recording.moves.splice(0..0, reached.moves.iter().copied());
        }
        Ok(recording)
    }

    /// Plays a game that reaches the position, and keeps every answer seen on the way.
    fn ask(&mut self, reached: &Reached) -> Result<Option<Walked>, Fault> {
        let recording = self.play_to(reached)?;
        self.games += 1;
        if !recording.close.is_orderly() {
            return Ok(Some(Walked::BrokenGame(Box::new(recording))));
        }
        self.has_gaps |= recording.close == Close::Unseen && recording.position.legal_moves().len() > 1;
        // It may call the draw before its turn.
        let unplayed = (recording.position == reached.position).then(|| (reached.position.clone(), None));
        for (position, played) in recording.turns.into_iter().map(|turn| (turn.position, turn.played)).chain(unplayed) {
            let known = *self.answers.entry(position.clone()).or_insert(played);
            let Some(other) = played.filter(|&played| known.is_some_and(|known| known != played)) else { continue };
            self.has_gaps = true;
            if let Some(stopped) = self.bad_move(&Reached { position, moves: Vec::new() }, other) {
                return Ok(Some(stopped));
            }
        }
        Ok(None)
    }

    fn bad_move(&self, reached: &Reached, played: Square) -> Option<Walked> {
        let best = self.search.preferred(&reached.position);
        (!best.contains(&played)).then(|| Walked::BadMove { reached: reached.clone(), played, best })
    }
}

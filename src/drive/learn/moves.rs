//! Finds how a move is typed and a board is drawn, by seeing where each guess lands.

use std::ops::Range;

use super::agenda::{Experiment, Stage};
use super::{DeadEnd, Lab, Reach, WHOLE_GAME, answers, syntaxes};
use crate::drive::sighting::Sighting;
use crate::drive::{Fault, Plan, play};
use crate::game::{Board, Mark, Shape, Square};
use crate::record::{Close, Cue, Dialect, Drawing, Ending, Exchange, Limit, Recording, Syntax, Turn};
use crate::transcript::boards::Page;
use crate::transcript::prompts;

/// Of the dialects that could explain one attempt.
const MOST_TRIALS: usize = 12;
/// The board before it, and after each side's move.
const MOST_BOARDS_OF_A_ROUND: usize = 3;
/// Of the different questions that are learnt between moves.
const MOST_CUES: usize = 3;

/// One move as it was typed, and the output on either side of it.
struct TypedMove {
    typed: Vec<String>,
    before: Page,
    after: Page,
    shape: Shape,
    has_hung: bool,
}

impl Lab<'_> {
    pub(super) fn find_syntax(&mut self, dialect: &Dialect, stage: &Stage, ranks: Range<usize>) -> Result<(), Fault> {
        let candidates = match &self.hints.syntax {
            Some(given) => vec![given.clone()],
            None => {
                let known = [self.landed.clone(), syntaxes::taught(&self.hints.lesson, stage.shape)].concat();
                syntaxes::ranked(&stage.printed, stage.shape, &self.probe.protocol, known)
            }
        };
        let (mut typed_before, mut fruitless, mut verified) = (Vec::new(), Vec::new(), Vec::new());
        for guess in candidates.iter().take(ranks.end).skip(ranks.start) {
            if self.is_done() || guess.is_keypress() && !dialect.terminal && self.hints.syntax.is_none() {
                continue;
            }
            let Some(tried) = self.type_one(dialect, stage, guess, &typed_before)? else { continue };
            typed_before.push(tried.typed.clone());
            // Most wrong guesses get the same complaint.
            if fruitless.contains(&tried.after) {
                continue;
            }
            let mut trials = self.explaining(&tried, dialect, &stage.drawings, &candidates);
            // Beside an X, a sign such as `#` reads as a blank.
            let is_answered = |trial: &Dialect| {
                trial.drawing.has_usual_marks()
                    && tried.after.boards(&trial.drawing, tried.shape).iter().any(|board| board.marks() > 1)
            };
            if self.probe.chooses_sides() && self.hints.marks.is_none() && !trials.iter().any(is_answered) {
                let drawings = tried.after.drawings_with_new_marks(&tried.before);
                trials.extend(self.explaining(&tried, dialect, &drawings, &candidates));
            }
            // Each would most likely hang at its first move too.
            if tried.has_hung {
                trials.truncate(1);
            }
            fruitless.extend((trials.is_empty() && !self.shows_a_mark(&tried, &stage.drawings)).then_some(tried.after));
            for trial in trials {
                if !self.is_done() && !verified.contains(&trial) {
                    self.verify(&trial)?;
                    verified.push(trial);
                }
            }
        }
        Ok(())
    }

    /// Starts the program and types one move, unless the same has been typed before.
    fn type_one(
        &mut self,
        dialect: &Dialect,
        Stage { drawings, shape, .. }: &Stage,
        guess: &Syntax,
        typed_before: &[Vec<String>],
    ) -> Result<Option<TypedMove>, Fault> {
        self.starts += 1;
        let mut table = self.guess(dialect)?;
        let before = Page::of(&table.exchanges);
        let typed = self.target(&before, drawings, *shape).map(|target| guess.answers(target, *shape));
        let Some(typed) = typed.filter(|typed| !typed_before.contains(typed)) else { return Ok(None) };
        let asks_for_one = prompts::speaks_of_a_move(&table.last_output());
        let seen = table.type_answers(&typed)?;
        let has_hung = matches!(seen.ending, Some(Ending::Exceeded(Limit::Cpu | Limit::Wall)));
        self.needless_hangs += usize::from(has_hung && self.best.reach == Reach::Moves);
        self.count_overrun(seen.ending.filter(|_| !self.probe.protocol.may_loop_on_bad_input));
        self.note_dead_end(usize::from(asks_for_one), || Exchange::dialogue(&table.exchanges, &table.console.stderr()));
        Ok(Some(TypedMove {
            typed,
            before,
            after: Page::of(&table.exchanges[seen.exchanges]),
            shape: *shape,
            has_hung,
        }))
    }

    pub(super) fn note_dead_end(&mut self, rank: usize, dialogue: impl FnOnce() -> String) {
        if self.furthest.as_ref().is_none_or(|known| known.rank < rank) {
            self.furthest = Some(DeadEnd { rank, dialogue: dialogue() });
        }
    }

    fn shows_a_mark(&self, TypedMove { after, shape, .. }: &TypedMove, drawings: &[Drawing]) -> bool {
        after
            .plausible(drawings, *shape)
            .flat_map(|drawing| after.boards(drawing, *shape))
            .any(|board| board.marks() > 0)
    }

    /// The dialects under which a mark appeared where it was typed.
    fn explaining(
        &self,
        tried: &TypedMove,
        dialect: &Dialect,
        drawings: &[Drawing],
        candidates: &[Syntax],
    ) -> Vec<Dialect> {
        let TypedMove { typed, before, after, shape, .. } = tried;
        let (mut readings, mut trials): (Vec<(_, Vec<Board>)>, _) = (Vec::new(), Vec::new());
        for &drawing in after.plausible(drawings, *shape) {
            // Of the drawings that split a line alike and read the same boards, the commonest is the likeliest.
            let boards = after.boards(&drawing, *shape);
            if readings.iter().any(|(split, known)| *split == drawing.split && *known == boards) {
                continue;
            }
            // A game that traces its search may end with the last move that it tried, and never show its own.
            let mut shown: Vec<&Board> = boards.iter().filter(|board| board.marks() > 0).collect();
            shown.dedup();
            let is_traced = self.probe.chooses_sides() && shown.len() > MOST_BOARDS_OF_A_ROUND;
            let ways_to_watch: &[bool] = if is_traced { &[false, true] } else { &[true] };
            for square in self.landings(before.boards(&drawing, *shape).pop(), &boards, *shape) {
                let fitting = candidates.iter().filter(|syntax| syntax.answers(square, *shape) == *typed);
                for syntax in fitting {
                    let trial =
                        |&shows_move| Dialect { drawing, syntax: syntax.clone(), shows_move, ..dialect.clone() };
                    trials.extend(ways_to_watch.iter().map(trial));
                }
            }
            readings.push((drawing.split, boards));
            if trials.len() >= MOST_TRIALS {
                break;
            }
        }
        trials
    }

    /// The first scripted square that the program has not been seen to take.
    fn target(&self, before: &Page, drawings: &[Drawing], shape: Shape) -> Option<Square> {
        let marks = self.probe.start.board.marks() + 1;
        let last = |drawing: &Drawing| before.boards(drawing, shape).pop().filter(|board| board.marks() == marks);
        let shown = before.plausible(drawings, shape).take(60).find_map(last);
        let mut squares = self.probe.script.iter().filter_map(|(entry, _)| entry.square(shape));
        squares.find(|&square| shown.as_ref().is_none_or(|board| board.is_free(square)))
    }

    /// The squares on which the human's mark may just have appeared.
    fn landings(&self, before: Option<Board>, after: &[Board], shape: Shape) -> Vec<Square> {
        let from_file = self.probe.reads_file();
        let known = if from_file {
            self.probe.start.board.clone()
        } else {
            before.filter(|board| board.marks() < 2).unwrap_or_else(|| Board::blank(shape))
        };
        let mut boards: Vec<Board> =
            after.iter().filter(|board| board.marks() > 0 && **board != known).cloned().collect();
        let is_one_round = |board: &Board| Mark::BOTH.iter().all(|&mark| board.count(mark) <= known.count(mark) + 1);
        // The others may be a trace of its search, which the live board follows.
        if !from_file && !boards.iter().all(is_one_round) {
            boards = boards.pop().filter(is_one_round).into_iter().collect();
        }
        let Some(floor) = (Sighting { boards, ending: None, exchanges: 0..0 }).floor(&known) else { return Vec::new() };
        let may_be_human = |&square: &Square| !from_file || floor.at(square) == Some(self.probe.start.mover.other());
        floor.changes(&known).into_iter().filter(may_be_human).collect()
    }

    /// One landing may be luck. A dialect is kept when games under it make sense, and preferred when they end well.
    pub(super) fn verify(&mut self, dialect: &Dialect) -> Result<(), Fault> {
        let (is_blind, mut plans) = (!self.probe.reads_file() && !self.program.is_observed(), vec![self.probe.clone()]);
        // With no known board to test the drawing on, a second game visits the other squares.
        plans.extend(
            is_blind.then(|| Plan { script: self.probe.script.iter().rev().cloned().collect(), ..self.probe.clone() }),
        );
        // Until a game has shown otherwise, the last board of a reply may be a node of the tree.
        let mut dialect =
            Dialect { shows_move: dialect.shows_move && !self.probe.protocol.prints_tree, ..dialect.clone() };
        let (mut worth, mut games) = (usize::MAX, 0);
        while let Some(plan) = plans.get(games).cloned() {
            (self.starts, games) = (self.starts + 1, games + 1);
            let recording = play(self.program, &dialect, &plan)?;
            let confirmed: Vec<&Turn> = recording
                .turns
                .iter()
                .filter(|turn| turn.played.is_some() && turn.position.board.blanks().count() > 1)
                .collect();
            dialect.shows_move |= confirmed.len() > 1 && confirmed.iter().all(|turn| turn.shown == turn.played);
            let landed =
                recording.turns.iter().filter(|turn| turn.position.board.marks() > plan.start.board.marks()).count();
            let has_answered = recording.turns.iter().any(|turn| turn.played.is_some());
            let humans = recording.moves.len() - recording.turns.iter().filter(|turn| turn.played.is_some()).count();
            // What a program does once the game is over is its own fault, which another dialect could only hide.
            let is_followed = recording.close.is_orderly() || recording.close.is_past_the_end();
            let is_whole = is_followed && (humans > 1 || humans == 1 && !is_blind);
            if !is_whole {
                self.after_a_broken_game(&dialect, &recording);
            } else if games == 1 && plan.reads_file() && self.hints.syntax.is_none() {
                plans.extend(deciding_game(&dialect.syntax, &plan, &recording));
            }
            // A guess may have been taken for a move, which a longer game would show.
            let fewest_rounds = 2 + usize::from(dialect.guessed);
            self.hear_of_a_terminal(&recording.stderr);
            worth = worth.min(match recording.close {
                _ if is_whole => WHOLE_GAME,
                Close::Unreadable(_) => return Ok(()),
                _ if is_blind && (landed < fewest_rounds || !has_answered) || landed == 0 => return Ok(()),
                _ => landed,
            });
        }
        self.note(Reach::Moves, worth, &dialect);
        Ok(())
    }

    /// The game may have been held up by a question that is not the move's own. Each answer to it is worth a game.
    fn after_a_broken_game(&mut self, dialect: &Dialect, recording: &Recording) {
        let chooses_no_game =
            dialect.opening.iter().all(|answer| ["Student", "{you}", "{me}"].contains(&answer.as_str()));
        self.is_for_two |= chooses_no_game && !dialect.guessed && recording.close.is_of_a_game_for_two();
        // Other signs and numbers seem to land by chance.
        if dialect.drawing.glyphs[0] == *"X" {
            self.note_dead_end(2 + recording.moves.len(), || recording.dialogue());
            self.landed.extend((!self.landed.contains(&dialect.syntax)).then(|| dialect.syntax.clone()));
        }
        let width = dialect.syntax.answers(Square::new(0, 0), self.probe.start.shape()).len();
        let waits = recording.exchanges.iter().skip(dialect.opening.len()).filter(|exchange| exchange.ending.is_none());
        let mut outputs = waits.map(|exchange| exchange.output.ends());
        let own: Vec<String> = outputs.by_ref().take(width).map(|output| prompts::wording(&output)).collect();
        let is_new = |output: &String| {
            !own.contains(&prompts::wording(output))
                && !dialect.between.iter().any(|cue| prompts::is_asking(output, &cue.prompt))
        };
        let Some(question) = outputs.take(dialect.between.len() + 1).find(is_new) else { return };
        let prompt = prompts::wording(&question);
        let key = format!("{:?}{}{}{:?}{prompt}", dialect.opening, dialect.terminal, dialect.syntax, dialect.between);
        if dialect.between.len() >= MOST_CUES || self.visits.insert(key, 0).is_some() {
            return;
        }
        let extra = if prompts::speaks_of_a_move(&question) { 3 } else { 0 };
        for (rank, answer) in answers::between_moves(&question, self.hints).into_iter().enumerate() {
            let between = [&dialect.between[..], &[Cue { prompt: prompt.clone(), answer }]].concat();
            self.agenda.add(extra + rank, Dialect { between, ..dialect.clone() }, Experiment::Verify);
        }
    }
}

/// Where another syntax would have typed each of the human's moves alike: a game on the squares that tell the two apart.
fn deciding_game(syntax: &Syntax, plan: &Plan, recording: &Recording) -> Option<Plan> {
    let shape = plan.start.shape();
    let differs = |other: &Syntax, square: Square| other.answers(square, shape) != syntax.answers(square, shape);
    let humans: Vec<Square> = recording.moves.iter().copied().skip(1).step_by(2).collect();
    let mut twins = syntaxes::all();
    twins.retain(|other| !humans.iter().any(|&square| differs(other, square)));
    let free = plan.start.board.blanks().filter(|square| recording.moves.first() != Some(square));
    let telling: Vec<Square> = free.filter(|&square| twins.iter().any(|other| differs(other, square))).collect();
    let script = Plan::scripted(&plan.protocol, plan.start.clone(), &telling).script;
    (!telling.is_empty()).then(|| Plan { script, ..plan.clone() })
}

//! What is run on one program: its dialect, its trees' layout, then the cases. Nothing here judges a case.

use super::games::{Games, PlayedGames};
use super::prove::{Prover, Walked};
use super::rules::Search;
use super::trees::Trees;
use super::turned::{self, TurnedGame};
use super::{closing, invalid, last_term, luck, moves, part};
use crate::assignment::common::dialect::can_play;
use crate::assignment::common::game::PlayedCase;
use crate::assignment::runner::Onlooker;
use crate::drive::{self, Fault, Hints, Learnt, Program, Reach};
use crate::record::Recording;
use crate::suite::{Case, Suite};

/// Of the players that one program's opening questions can choose.
const MOST_PLAYERS: usize = 10;

/// All that was seen of one program.
pub struct ProgramRun<'a> {
    pub learnt: Learnt,
    /// None where the assignment has no tree, or the program never ran.
    pub trees: Option<Trees>,
    pub games: Vec<PlayedCase<'a>>,
    pub turned: Vec<TurnedGame>,
    /// The cases that were not started, after smaller ones had run out of time.
    pub skipped: Vec<&'a Case>,
    pub with_invalid_moves: Vec<PlayedCase<'a>>,
    pub walked: Option<Walked>,
    /// Whether it answers the handout that the suite has changed.
    pub is_last_terms: bool,
    /// Whether it has passed a limit once a game was over.
    pub hangs_at_the_end: bool,
}

/// Runs one program's cases.
pub struct Observer<'a, 'p> {
    pub search: &'p Search,
    pub suite: &'a Suite,
    pub program: &'p dyn Program,
    pub onlooker: Option<&'p Onlooker<'p>>,
}

/// A program with no source and no second version.
pub fn alone<'a>(
    search: &Search,
    suite: &'a Suite,
    program: &dyn Program,
    proves: bool,
    claims_pruning: bool,
) -> Result<ProgramRun<'a>, Fault> {
    Observer { search, suite, program, onlooker: None }.whole(&Hints::default(), claims_pruning, proves)
}

impl<'a> Observer<'a, '_> {
    /// Only the experiments. `claims_pruning` says that a missing move is more likely a bad cut than a slip.
    pub fn probe(&self, hints: &Hints, claims_pruning: bool) -> Result<ProgramRun<'a>, Fault> {
        self.begin(drive::learn(self.program, &self.search.console_protocol(), hints)?, hints, claims_pruning)
    }

    fn begin(&self, learnt: Learnt, hints: &Hints, claims_pruning: bool) -> Result<ProgramRun<'a>, Fault> {
        let wants_trees = self.search.prints_tree
            && [part::TREE, part::ALPHA_BETA].iter().any(|id| self.suite.rules.part(id).is_some());
        let trees = (wants_trees && learnt.reach > Reach::Nothing)
            .then(|| Trees::learn(self.search, self.program, &learnt, hints, claims_pruning));
        Ok(ProgramRun {
            trees: trees.transpose()?,
            learnt,
            games: Vec::new(),
            turned: Vec::new(),
            skipped: Vec::new(),
            with_invalid_moves: Vec::new(),
            walked: None,
            is_last_terms: false,
            hangs_at_the_end: false,
        })
    }

    pub fn whole(&self, hints: &Hints, claims_pruning: bool, proves: bool) -> Result<ProgramRun<'a>, Fault> {
        self.finish(self.probe(hints, claims_pruning)?, hints, claims_pruning, proves)
    }

    /// All that comes after the experiments.
    pub fn finish(
        &self,
        mut run: ProgramRun<'a>,
        hints: &Hints,
        claims_pruning: bool,
        proves: bool,
    ) -> Result<ProgramRun<'a>, Fault> {
        let began = self.program.clock();
        self.play_games(&mut run)?;
        let first_round = self.program.clock() - began;
        if run.learnt.reach == Reach::Moves && hints.opening.is_none() {
            run = self.strongest(run, hints, claims_pruning)?;
        }
        if !self.search.prints_tree && run.plays_by_the_rules(self.search) {
            luck::rule_out(self.search, self.program, &run.learnt.dialect, &mut run.games, first_round)?;
        }
        if run.learnt.reach == Reach::Moves && self.search.prints_tree && run.skipped.is_empty() {
            run.turned = turned::play(self.search, self.suite, self.program, &run.learnt.dialect, &run.games)?;
        }
        for case in self.suite.scored_cases().filter(|case| can_play(&run.learnt) && case.has_invalid_moves()) {
            let recording = invalid::play(self.search, self.program, &run.learnt.dialect, case)?;
            run.with_invalid_moves.push(PlayedCase { case, recording });
        }
        // A program that shows this term's board and waits for a move has only not been understood.
        if !run.plays_by_the_rules(self.search) && run.learnt.reach != Reach::Board {
            run.is_last_terms = last_term::is_followed(self.search, self.program, hints, run.recordings())?;
        }
        if run.plays_by_the_rules(self.search) {
            self.walk(&mut run, hints, proves)?;
        }
        Ok(run)
    }

    /// Goes on past the cases: everywhere for a proof, or else as far as the suite says.
    fn walk(&self, run: &mut ProgramRun<'a>, hints: &Hints, proves: bool) -> Result<(), Fault> {
        let (&Self { search, program, suite, .. }, dialect) = (self, &run.learnt.dialect);
        let prover = || Prover { search, program, dialect, announcements: moves::announcements(run.recordings()) };
        run.walked = match suite.rules.further_games {
            _ if proves => Some(prover().everywhere()?),
            Some(games) if !suite.is_narrowed() => prover().slip_within(games, run.recordings())?,
            _ => None,
        };
        // The cases gave no cause to look for a stronger player.
        if matches!(run.walked, Some(Walked::BadMove { .. })) && hints.opening.is_none() {
            run.learnt.dialect.guessed = self.may_have_an_equal(&run.learnt, hints)?;
        }
        Ok(())
    }

    /// Whether other opening answers may choose another player that passes the cases.
    fn may_have_an_equal(&self, learnt: &Learnt, hints: &Hints) -> Result<bool, Fault> {
        let rivals = drive::rivals(self.program, &self.search.console_protocol(), &learnt.dialect)?;
        if !rivals.is_complete || rivals.dialects.len() > MOST_PLAYERS {
            return Ok(true);
        }
        for dialect in rivals.dialects {
            let mut run = self.begin(Learnt { dialect, ..learnt.clone() }, hints, false)?;
            self.play_games(&mut run)?;
            if run.plays_by_the_rules(self.search) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An opening answer may have chosen a weak player. So a program that plays badly is played under the other answers,
    /// one question at a time, and the run with the most right games is kept.
    fn strongest(
        &self,
        mut best: ProgramRun<'a>,
        hints: &Hints,
        claims_pruning: bool,
    ) -> Result<ProgramRun<'a>, Fault> {
        let mut tried = vec![best.learnt.dialect.opening.clone()];
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) && best.may_be_a_weak_player(self.search) {
            let rivals = drive::rivals(self.program, &self.search.console_protocol(), &best.learnt.dialect)?;
            let mut is_complete = rivals.is_complete;
            for dialect in rivals.dialects {
                if tried.contains(&dialect.opening) || best.plays_by_the_rules(self.search) {
                    continue;
                }
                if tried.len() == MOST_PLAYERS {
                    is_complete = false;
                    break;
                }
                tried.push(dialect.opening.clone());
                let mut run = self.begin(Learnt { dialect, ..best.learnt.clone() }, hints, claims_pruning)?;
                self.play_games(&mut run)?;
                if run.games_by_the_rules(self.search) > best.games_by_the_rules(self.search) {
                    (best, has_improved) = (run, true);
                }
            }
            best.learnt.dialect.guessed = !is_complete;
        }
        Ok(best)
    }

    /// The cases without invalid moves.
    pub fn play_games(&self, run: &mut ProgramRun<'a>) -> Result<(), Fault> {
        let is_worth_running = can_play(&run.learnt) || run.trees.is_some();
        let cases = self.suite.scored_cases().filter(|case| is_worth_running && !case.has_invalid_moves()).collect();
        let to_play =
            Games { search: self.search, learnt: &run.learnt, trees: run.trees.as_ref(), onlooker: self.onlooker };
        let PlayedGames { games, skipped, .. } = to_play.play(self.program, cases)?;
        (run.games, run.skipped) = (games, skipped);
        run.hangs_at_the_end = closing::settle(&mut run.games);
        Ok(())
    }
}

impl ProgramRun<'_> {
    pub fn recordings(&self) -> impl Iterator<Item = &Recording> {
        self.games.iter().map(|played| &played.recording)
    }

    pub fn cuts(&self) -> bool {
        self.trees.as_ref().is_some_and(Trees::cuts)
    }

    fn may_be_a_weak_player(&self, search: &Search) -> bool {
        let mut turns = self.recordings().flat_map(|recording| &recording.turns);
        let is_astray = self.learnt.dialect.guessed && !self.plays_by_the_rules(search);
        !self.learnt.dialect.opening.is_empty() && (is_astray || turns.any(|turn| !moves::is_optimal(search, turn)))
    }

    /// Whether it was seen to make a wrong move, under answers that are known to choose its strongest player.
    pub fn surely_errs(&self, search: &Search) -> bool {
        let mut turns = self.recordings().flat_map(|recording| &recording.turns);
        !self.learnt.dialect.guessed && turns.any(|turn| !moves::is_optimal(search, turn))
    }

    pub fn games_by_the_rules(&self, search: &Search) -> usize {
        // A program that ends on a finished board has nothing to play.
        let is_right = |recording: &&Recording| {
            moves::keeps_to_the_rules(search, recording)
                || recording.turns.is_empty() && recording.position.board.is_finished()
        };
        self.recordings().filter(is_right).count()
    }

    pub fn plays_by_the_rules(&self, search: &Search) -> bool {
        can_play(&self.learnt) && self.skipped.is_empty() && self.games_by_the_rules(search) == self.games.len()
    }
}

//! Settles, once for each program, whether it prints a tree and whether it prunes; then judges each case's trees.

use super::own_tree::{self, Choice};
use super::part;
use super::rules::Search;
use super::tree::{Fit, Pruning, TreeJudge, TreeReading, misread};
use crate::assignment::common::game::{self, PlayedCase};
use crate::assignment::common::stops;
use crate::drive::{self, Fault, Hints, Learnt, Plan, Program, Reach};
use crate::evidence::{Assumption, Check, Code, Finding, Reading, Verdict, resolve};
use crate::game::Position;
use crate::process::OrMachine;
use crate::record::{Close, Ending, Output, Recording, Turn};
use crate::suite::{Case, Handout};

/// The second tree has thousands more nodes than the first. Output that grows by less than this holds neither.
const LEAST_GROWTH: u64 = 200;
/// Output longer than this may hold a tree, whether or not it grows.
const MOST_BYTES_OF_PROSE: u64 = 2000;
/// Two boards and a prompt take less.
const MOST_BYTES_OF_BOARDS: u64 = 400;
/// In nodes.
const SMALL_TREE: u64 = 100;
/// A later tree of more nodes than this cannot be in fewer bytes than that.
const LARGE_TREE: u64 = 300;
const TOO_FEW_BYTES: u64 = 400;

pub struct Trees {
    judge: TreeJudge,
    /// What was made of the tree on the position where every order cuts.
    prunable: Option<TreeReading>,
    claims_pruning: bool,
    is_missing: bool,
}

pub struct JudgedTrees {
    /// One for each case that asks for a move, and so for a tree; then one for each move that a right tree contradicts.
    pub checks: Vec<Check>,
    /// The moves that were made after a right tree.
    pub choices: Vec<Choice>,
}

/// One tree that was asked for to learn from.
struct Probe {
    reading: Option<TreeReading>,
    bytes: u64,
    wrote_files: bool,
}

/// What one case's trees come to.
enum CaseTrees {
    Certain(Check),
    Read(Vec<TreeReading>),
    /// A later turn showed no tree where a small one was due. This failure stands only beside a certain one of its kind.
    Silent(Check),
}

fn outputs<'r>(recording: &'r Recording, turn: &Turn) -> Vec<&'r Output> {
    let printed = recording.exchanges[turn.exchanges.clone()].iter().map(|exchange| &exchange.output);
    let mut outputs: Vec<&Output> = printed.chain(recording.files.iter().filter(|_| turn.after.is_empty())).collect();
    outputs.sort_by_key(|output| std::cmp::Reverse(output.len()));
    outputs
}

fn bytes(outputs: &[&Output]) -> u64 {
    outputs.iter().map(|output| output.len()).sum()
}

impl Trees {
    pub fn learn(
        search: &Search,
        program: &dyn Program,
        learnt: &Learnt,
        hints: &Hints,
        claims_pruning: bool,
    ) -> Result<Self, Fault> {
        let mut judge = TreeJudge::new(search.horizon.clone(), search.leaves_evaluation_open());
        (judge.prunes, judge.node_line) = (true, hints.node_line.clone());
        let mut probe = |position: &Position| {
            let converse = if learnt.reach == Reach::Moves { drive::play } else { drive::first_words };
            let plan = Plan { to_the_end: true, ..Plan::scripted(&search.console_protocol(), position.clone(), &[]) };
            let recording = converse(program, &learnt.dialect, &plan)?;
            let outputs = recording.turns.first().map(|turn| outputs(&recording, turn)).unwrap_or_default();
            let readings =
                judge.read(&outputs, position, &search.facts(position)).or_machine("read the program's output back")?;
            let (bytes, wrote_files) = (bytes(&outputs) + recording.stderr.len() as u64, !recording.files.is_empty());
            Ok::<_, Fault>(Probe { reading: resolve(readings), bytes, wrote_files })
        };
        let (small, large) = (probe(&search.probing().small)?, probe(&search.probing().prunable)?);
        // A wrong cut may leave a tree so small that it does not grow.
        let is_read =
            small.reading.is_some_and(|reading| reading.is_sound() || reading.is_wrong() && judge.layout().is_some());
        // A shallow search may have no tree that is much larger than another.
        let can_tell = search.facts(&search.probing().prunable).nodes
            > search.facts(&search.probing().small).nodes.map(|nodes| nodes + LEAST_GROWTH);
        let grows = large.bytes >= small.bytes + if can_tell { LEAST_GROWTH } else { 0 }
            && (can_tell || small.bytes > MOST_BYTES_OF_BOARDS)
            || small.bytes >= MOST_BYTES_OF_PROSE;
        let is_missing = !is_read && !large.wrote_files && !grows && learnt.reach.shows_board();
        let mut trees = Self { judge, prunable: large.reading, claims_pruning, is_missing };
        trees.judge.prunes = trees.cuts();
        Ok(trees)
    }

    pub fn layout(&self) -> Option<impl ToString> {
        self.judge.layout().filter(|_| !self.is_missing)
    }

    /// How the tree that asks for pruning was pruned, if it is right.
    fn right_pruning(&self) -> Option<Pruning> {
        self.prunable.as_ref().filter(|reading| reading.is_right()).map(|reading| reading.about.pruning)
    }

    pub fn cuts_soundly(&self) -> bool {
        !self.is_missing && self.right_pruning() == Some(Pruning::AlphaBeta)
    }

    pub fn is_right_and_uncut(&self) -> bool {
        !self.is_missing && self.right_pruning() == Some(Pruning::None)
    }

    pub fn cuts(&self) -> bool {
        let lacks_moves = |reading: &TreeReading| {
            (reading.is_right() || reading.is_wrong()) && reading.about.pruning != Pruning::None
        };
        self.cuts_soundly()
            || !self.is_missing && self.claims_pruning && self.prunable.as_ref().is_some_and(lacks_moves)
    }

    /// Stopping at each win is sound, and a person should say whether it is what the bonus asks for.
    pub fn doubt_about_cuts(&self, search: &Search, games: &[PlayedCase]) -> Result<Option<Check>, Fault> {
        if self.right_pruning() != Some(Pruning::OnlyAtWins) {
            return Ok(None);
        }
        for PlayedCase { case, recording } in games {
            let Some(turn) = recording.turns.first() else { continue };
            let facts = case.facts(&turn.position, search);
            let readings = self.judge.clone().read(&outputs(recording, turn), &turn.position, &facts);
            let reading = resolve(readings.or_machine("read the program's output back")?);
            if reading.is_some_and(|reading| reading.is_right() && reading.about.pruning == Pruning::AlphaBeta) {
                return Ok(None);
            }
        }
        let message = "Its trees are cut after a win and nowhere else, so they show no use of alpha or beta.";
        Ok(Some(Check::review(part::ALPHA_BETA, Finding::new(Code::CutsOnlyAtWins, message))))
    }

    /// What is certainly wrong with a program that is meant to prune and was not seen to.
    pub fn why_no_cuts(&self, search: &Search) -> Option<Check> {
        let finding = match &self.prunable {
            _ if self.is_missing => no_tree(),
            Some(reading) if reading.is_right() => return never_prunes(search).settled().pop(),
            Some(reading) if reading.is_wrong() => reading.found.first()?.findings.first()?.clone(),
            _ => return None,
        };
        Some(Check::fail(part::ALPHA_BETA, finding))
    }

    pub fn judge(&self, search: &Search, games: &[PlayedCase]) -> Result<JudgedTrees, Fault> {
        let mut cases = CaseJudge {
            trees: self,
            search,
            judge: self.judge.clone(),
            contradictions: Vec::new(),
            choices: Vec::new(),
        };
        let mut outcomes = Vec::new();
        for played in games {
            outcomes.extend(cases.outcome(played)?.map(|outcome| (played.case, outcome)));
        }
        let is_treeless = |outcome: &CaseTrees| matches!(outcome, CaseTrees::Certain(it) if it.has_code(&Code::NoTree));
        if outcomes.iter().any(|(_, outcome)| is_treeless(outcome)) {
            outcomes.iter_mut().for_each(|(_, outcome)| outcome.confirm_silence());
        }
        // An innocent reason for a missing move is no longer likely once the program has left out one that has none.
        let is_faulty = outcomes.iter().any(|(_, outcome)| {
            outcome
                .settle(true)
                .is_some_and(|check| check.verdict == Verdict::Fail && !check.has_code(&Code::ShallowTree))
        });
        let settle = |(case, outcome): &(&Case, CaseTrees)| {
            Some(case.label(outcome.settle(!is_faulty)?.placed_at(&case.position)))
        };
        let checks = outcomes.iter().filter_map(settle).chain(cases.contradictions).collect();
        Ok(JudgedTrees { checks, choices: cases.choices })
    }
}

impl CaseTrees {
    fn confirm_silence(&mut self) {
        if let Self::Silent(check) = self {
            *self = Self::Certain(check.clone());
        }
    }

    fn settle(&self, excuses_gaps: bool) -> Option<Check> {
        let with_excuse =
            |reading: &TreeReading| reading.clone().assuming(reading.about.gap.clone().filter(|_| excuses_gaps));
        match self {
            Self::Certain(check) => Some(check.clone()),
            Self::Silent(_) => Some(Check::pass(part::TREE)),
            Self::Read(readings) => resolve(readings.iter().map(with_excuse).collect())?.found.pop(),
        }
    }
}

struct CaseJudge<'a> {
    trees: &'a Trees,
    search: &'a Search,
    judge: TreeJudge,
    /// Failures of `play`, for moves that do not follow from the program's own tree.
    contradictions: Vec<Check>,
    choices: Vec<Choice>,
}

impl CaseJudge<'_> {
    fn outcome(&mut self, played: &PlayedCase) -> Result<Option<CaseTrees>, Fault> {
        let recording = &played.recording;
        let Some(first) = recording.turns.first() else { return Ok(None) };
        if matches!(recording.close, Close::Misread(_)) {
            return Ok(Some(CaseTrees::Certain(game::close(part::TREE, recording))));
        }
        let stopped = recording.exchanges[first.exchanges.clone()].iter().find_map(|exchange| exchange.ending);
        let hung_once_over = |ending| matches!(ending, Ending::Exceeded(_)) && recording.close.is_orderly();
        let cut_off =
            stopped.filter(|&ending| stops::is_abnormal(ending, &recording.dialogue()) && !hung_once_over(ending));
        let is_hopeless = self.trees.is_missing || matches!(cut_off, Some(Ending::Exceeded(_)));
        let readings = if is_hopeless { Vec::new() } else { self.read(played, first)? };
        let unread =
            Finding::new(Code::UnreadableTree, "The output may hold a tree, in a layout that could not be read.");
        Ok(Some(match cut_off {
            _ if resolve(readings.clone()).is_some_and(|reading| reading.is_right()) => self.later_turns(played)?,
            Some(ending) => CaseTrees::Certain(stops::ended(part::TREE, ending, recording)),
            None if self.trees.is_missing => {
                CaseTrees::Certain(Check::fail(part::TREE, no_tree().quoting(recording.dialogue())))
            }
            None if readings.is_empty() => {
                CaseTrees::Certain(Check::review(part::TREE, unread.quoting(recording.dialogue())))
            }
            None => CaseTrees::Read(
                readings.into_iter().map(|reading| self.beside_the_large_tree(played.case, reading)).collect(),
            ),
        }))
    }

    /// The first tree was right, and a later one can only show a fault that is certain.
    fn later_turns(&mut self, played: &PlayedCase) -> Result<CaseTrees, Fault> {
        let recording = &played.recording;
        // A tree of one or two moves cannot be told from the words around it.
        let is_telling = |turn: &&Turn| turn.position.board.blanks().count() > 2 && recording.files.is_empty();
        let mut outcome = CaseTrees::Certain(Check::pass(part::TREE));
        for turn in recording.turns.iter().skip(1).filter(is_telling) {
            let reading = resolve(self.read(played, turn)?);
            let is_large = played.case.facts(&turn.position, self.search).nodes > Some(LARGE_TREE);
            let is_brief = bytes(&outputs(recording, turn)) < TOO_FEW_BYTES;
            let message =
                "A tree was printed before the first move, and none before this one. Print one before each move.";
            let finding = || {
                Finding::new(Code::NoTree, message)
                    .at(&turn.position)
                    .after(turn.after.clone())
                    .quoting(recording.dialogue())
            };
            match reading {
                Some(reading) if reading.is_sound() => {}
                _ if is_large && is_brief => return Ok(CaseTrees::Certain(Check::fail(part::TREE, finding()))),
                Some(mut reading) if reading.is_wrong() && !reading.may_be_prose() => {
                    for finding in reading.found.iter_mut().flat_map(|check| &mut check.findings) {
                        finding.moves.splice(0..0, turn.after.iter().copied());
                    }
                    return Ok(CaseTrees::Read(vec![reading]));
                }
                _ if is_brief => outcome = CaseTrees::Silent(Check::fail(part::TREE, finding())),
                _ => {}
            }
        }
        Ok(outcome)
    }

    /// A small tree is easily misread, since it may be printed more compactly and the words around it weigh more. So its
    /// fault needs a large tree that could be read, and its want of depth needs a large tree that is at fault too.
    fn beside_the_large_tree(&self, case: &Case, reading: TreeReading) -> TreeReading {
        let is_small = case.facts(&case.position, self.search).nodes.is_some_and(|nodes| nodes < SMALL_TREE);
        let is_at_odds = match &self.trees.prunable {
            Some(large) if large.is_right() => reading.about.fit == Fit::FirstLevels,
            Some(large) => !large.fails(),
            None => true,
        };
        reading.assuming((is_small && is_at_odds).then(|| misread("a small tree may be printed unlike a large one")))
    }

    fn read(&mut self, played: &PlayedCase, turn: &Turn) -> Result<Vec<TreeReading>, Fault> {
        let (outputs, facts) = (outputs(&played.recording, turn), played.case.facts(&turn.position, self.search));
        let readings =
            self.judge.read(&outputs, &turn.position, &facts).or_machine("read the program's output back")?;
        if self.search.leaves_evaluation_open() {
            self.contradictions.extend(
                own_tree::contradiction(turn, &readings)
                    .map(|finding| played.case.label(Check::fail(part::PLAY, finding))),
            );
        }
        self.choices.extend(Choice::of(turn, &readings));
        Ok(readings)
    }
}

/// Only on the handout's own board is every move order known to allow a cut.
fn never_prunes(search: &Search) -> Reading {
    let message = if search.is_unchanged() {
        "Every move order allows a cut on this board, and the tree has none."
    } else {
        "The tree has no cut on this board."
    };
    let doubt =
        "The alpha-beta program's tree is right and has no cut. Under these rules, some move orders may allow none.";
    let check = Check::fail(part::ALPHA_BETA, Finding::new(Code::NeverPrunes, message).at(&search.probing().prunable));
    Reading::of([check]).assuming((!search.is_unchanged()).then(|| Assumption::new(Code::AlphaBetaNotFound, doubt)))
}

fn no_tree() -> Finding {
    Finding::new(Code::NoTree, "No tree was printed, or written to a file. Print the labelled tree before each move.")
}

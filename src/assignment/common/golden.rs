//! Makes snapshots by playing a reference program through the ordinary runner, and replays them for `--exact`.

use super::{exact, game};
use crate::assignment::interface::ConsoleGame;
use crate::drive::{self, Fault, Hints, Plan, Program, Reach, Start};
use crate::evidence::{BUILD, Check, Examination, Finding, Verdict};
use crate::game::board_file::FileForm;
use crate::process::OrMachine;
use crate::record::{Dialect, Recording, Turn};
use crate::suite::{Case, Facts, Handout, Snapshot, Suite};

/// A program whose games become the snapshots.
pub struct Reference<'a> {
    program: &'a dyn Program,
    dialect: Dialect,
    assignment: &'a dyn ConsoleGame,
}

/// For an assignment that has no game to play.
pub fn engine_snapshot(case: &Case, handout: &dyn Handout) -> Snapshot {
    let (script, turns) = (case.script.clone(), vec![(case.position.clone(), handout.facts(&case.position))]);
    Snapshot { rules: None, script, file: FileForm::Bare, turns, transcript: vec![(None, Vec::new())] }
}

impl<'a> Reference<'a> {
    /// The inner error is what the program said, if it cannot be played.
    pub fn learn(program: &'a dyn Program, assignment: &'a dyn ConsoleGame) -> Result<Result<Self, String>, Fault> {
        let learnt = drive::learn(program, &assignment.protocol(), &Hints::default())?;
        Ok(if learnt.reach == Reach::Moves {
            Ok(Self { program, dialect: learnt.dialect, assignment })
        } else {
            Err(learnt.sample.dialogue())
        })
    }

    /// The inner error says why the program's game gives no snapshot.
    pub fn propose(&self, case: &Case) -> Result<Result<Snapshot, String>, Fault> {
        let recording = drive::play(self.program, &self.dialect, &Plan::of(case, &self.assignment.protocol()))?;
        if let Some(finding) = game::close(BUILD, &recording).findings.first().filter(|_| !recording.close.is_orderly())
        {
            return Ok(Err(finding.message.clone()));
        }
        let mut turns = vec![(case.position.clone(), self.assignment.facts(&case.position))];
        for turn in &recording.turns {
            let facts = match self.facts(&recording, turn) {
                Ok(facts) => facts,
                Err(cause) => return Ok(Err(cause.to_owned())),
            };
            if facts != self.assignment.facts(&turn.position) {
                return Ok(Err(format!("its answer at {} contradicts the rules", turn.position)));
            }
            if turns.iter().all(|(known, _)| *known != turn.position) {
                turns.push((turn.position.clone(), facts));
            }
        }
        let transcript = exact::transcript(&recording.exchanges).or_machine("read the program's output back")?;
        Ok(Ok(Snapshot { rules: None, script: case.script.clone(), file: self.dialect.file, turns, transcript }))
    }

    /// What the program shows replaces the engine's answer. What no output can show stays the engine's.
    fn facts(&self, recording: &Recording, turn: &Turn) -> Result<Facts, &'static str> {
        let mut facts = self.assignment.facts(&turn.position);
        if let Some(played) = turn.played {
            if !facts.moves.contains(&played) {
                facts.moves = vec![played];
            }
            self.assignment.take_shown_facts(recording, turn, &mut facts)?;
        }
        Ok(facts)
    }
}

/// Types exactly what the snapshot's game typed, and compares the text.
pub fn compare_text(suite: &Suite, assignment: &dyn ConsoleGame, program: &dyn Program) -> Result<Examination, Fault> {
    let mut checks = Vec::new();
    for case in suite.scored_cases() {
        let Some(snapshot) = case.snapshot.as_ref().ok().filter(|snapshot| !snapshot.transcript.is_empty()) else {
            continue;
        };
        let file = assignment.protocol().reads_file().then_some(snapshot.file);
        let start = Start {
            position: case.position.clone(),
            file,
            terminal: false,
            case: None,
            patience: crate::drive::Patience::Full,
            is_familiar: false,
        };
        let differs = difference(program, &start, snapshot)?;
        let parts = assignment.parts_decided_by_text(case).iter();
        checks.extend(parts.map(|part| case.label(Check::unless(part, differs.clone()))));
    }
    // A bonus is another program, whose text no snapshot holds.
    let bonuses =
        suite.rules.parts.iter().filter(|rule| rule.bonus && checks.iter().all(|check| check.part != rule.id));
    let absent: Vec<Check> = bonuses.map(|rule| Check::new(&rule.id, Verdict::Absent, None)).collect();
    Ok(Examination { checks: [checks, absent].concat(), ..Examination::default() })
}

fn difference(program: &dyn Program, start: &Start, snapshot: &Snapshot) -> Result<Option<Finding>, Fault> {
    let (mut console, mut exchanges) = (program.start(start)?, Vec::new());
    for (typed, _) in &snapshot.transcript {
        exchanges.push(console.exchange(typed.as_deref())?);
        if exchanges.last().is_some_and(|exchange| exchange.ending.is_some()) {
            break;
        }
    }
    let actual = exact::transcript(&exchanges).or_machine("read the program's output back")?;
    Ok(exact::compare(&snapshot.transcript, &actual)
        .map(|finding| finding.at(&start.position).quoting(console.stderr())))
}

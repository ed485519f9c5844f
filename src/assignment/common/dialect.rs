//! Between a `tictac.yaml`, what was learnt of a program's dialect, and what the report says of it.

use unicode_normalization::UnicodeNormalization;

use super::stops;
use crate::drive::{Hints, Learnt, Reach};
use crate::evidence::{Check, Code, Examination, Finding};
use crate::record::{Cue, Dialect, Ending};
use crate::submission::Settings;
use crate::transcript::crash;

pub fn hints(settings: &Settings) -> Hints {
    let opening = settings.opening.clone().map(|words| words.0);
    let cue = |(prompt, answer): (&String, &String)| Cue { prompt: prompt.clone(), answer: answer.clone() };
    Hints {
        file: settings.file_form,
        terminal: settings.terminal,
        opening,
        syntax: settings.syntax.clone(),
        between: settings.between.iter().map(cue).collect(),
        marks: settings.glyphs(),
        victory: settings.won.as_ref().map(|words| words.nfc().collect()),
        node_line: settings.tree.clone(),
        ..Hints::default()
    }
}

/// Whether games can be played with it, if only by watching it end.
pub fn can_play(learnt: &Learnt) -> bool {
    matches!(learnt.reach, Reach::Moves | Reach::NoPrompt)
}

/// What becomes of a part when a program's dialect could not be learnt. None where it was.
pub fn unlearnt(part: &str, learnt: &Learnt) -> Option<Check> {
    let dialogue = learnt.sample.dialogue();
    let ending = learnt.sample.ending_at_once();
    let why = match (learnt.reach, ending) {
        (Reach::Moves | Reach::NoPrompt, _) => return None,
        // A runtime's heap is our setting, and a larger one may be all that the program needs.
        (Reach::Nothing, Some(Ending::Exited(_))) if crash::ran_out_of_memory(&dialogue) => {
            let message =
                "It ran out of memory before showing a board. It may run with more, as on its author's machine.";
            return Some(Check::review(part, Finding::new(Code::MemoryLimit, message).quoting(dialogue)));
        }
        // A compiled program that reads an argument which is not there leaves no word of why it crashed.
        (Reach::Nothing, Some(ending @ Ending::Signalled(_)))
            if learnt.sample.arguments == 0 && !ending.is_killed() =>
        {
            "It crashed at once, and showed no board that could be read."
        }
        (Reach::Nothing, Some(ending)) if stops::is_abnormal(ending, &dialogue) => {
            return Some(stops::ended(part, ending, &learnt.sample));
        }
        (Reach::Nothing, _) => "It ended at once, and showed no board that could be read.",
        (Reach::Prompt, _) => {
            "No game could be started with it: its questions, its board or its way of taking a move was not understood."
        }
        (Reach::Board, _) => "Its board can be read, and it took none of the ways of typing a move that were tried.",
    };
    let advice = match learnt.was_told {
        true => format!(
            "Check `move` and `opening` in {}: they were used as given. Without them, more is tried.",
            Settings::FILE
        ),
        false if learnt.reach == Reach::Nothing => format!(
            "If it needs arguments, give each to `tictac teach` with `--arg` and play one game, which writes a {} for it.",
            Settings::FILE
        ),
        false => format!("Play one game with `tictac teach`, which writes a {} for it.", Settings::FILE),
    };
    let dialogue = learnt.lost_at.clone().unwrap_or(dialogue);
    let silence = if dialogue.trim().is_empty() { " It printed nothing." } else { "" };
    let message = format!("{why}{silence} {advice}");
    Some(Check::review(part, Finding::new(Code::DialectUnknown, message).quoting(dialogue)))
}

pub fn describe(examination: &mut Examination, learnt: &Learnt, from_file: bool, draws: bool) {
    let dialect = &learnt.dialect;
    if from_file && learnt.reach.shows_board() {
        examination.infer("Board file", dialect.file);
    }
    if draws && learnt.reach.shows_board() {
        examination.infer("Board", dialect.drawing);
    }
    if learnt.reach == Reach::Moves {
        examination.infer("Moves", &dialect.syntax);
    }
    if !dialect.opening.is_empty() {
        examination.infer("Opening answers", format!("{:?}", dialect.opening));
    }
    for Cue { prompt, answer } in &dialect.between {
        examination.infer("Between moves", crate::text::one_line(&format!("{answer:?} at {prompt:?}")));
    }
    if let Some(words) = &dialect.victory {
        examination.infer("A win", crate::text::one_line(&format!("told by {words:?}, as {} says", Settings::FILE)));
    }
    if dialect.terminal {
        examination.infer("Terminal", "needed");
    }
    examination.transcript.get_or_insert_with(|| crate::text::plain(&learnt.sample.dialogue()));
}

/// Makes the findings count squares as the program does, and draw its marks where no board file has set them.
pub fn in_own_notation(mut checks: Vec<Check>, learnt: &Learnt) -> Vec<Check> {
    let Dialect { syntax, drawing, .. } = &learnt.dialect;
    let marks = (learnt.sample.arguments == 0 && !drawing.has_usual_marks()).then_some(drawing.glyphs);
    let findings = checks.iter_mut().flat_map(|check| &mut check.findings);
    findings.filter(|_| learnt.reach == Reach::Moves).for_each(|finding| finding.adopt(syntax, marks));
    checks
}

//! What was observed of a search submission becomes checks. Nothing here runs a program.

use super::bonus::Bonus;
use super::entries::SubmissionRun;
use super::observe::ProgramRun;
use super::pruning::Signs;
use super::rules::Search;
use super::tree::misread;
use super::trees::{JudgedTrees, Trees};
use super::turned::{self, TurnedGame};
use super::{diagnose, input, last_term, moves, own_tree, part};
use crate::assignment::common::dialect::{can_play, describe, in_own_notation, unlearnt};
use crate::assignment::common::game::{self, PlayedCase, dialect_in_doubt};
use crate::assignment::common::settings_text::settings_to_start_from;
use crate::assignment::common::standing::{Standing, of_part};
use crate::assignment::common::unplayed::{self, failed_build, in_the_wake_of};
use crate::drive::{Fault, Reach};
use crate::evidence::{Assumption, Check, Code, Credit, Examination, Finding, Reading, Verdict};
use crate::submission::Settings;
use crate::submission::build::Unbuilt;
use crate::suite::Rules;
use crate::text;

pub fn submission(search: &Search, rules: &Rules, run: &SubmissionRun) -> Result<Examination, Fault> {
    let found = found(search, &run.main)?;
    let is_one_of_several = run.has_rival && !Standing::of(&found, part::PLAY, rules).passes;
    let doubt = format!(
        "The submission has several programs, and none passes alone. {} did best; another may be meant for some boards. `entry` in a {} can say which counts.",
        run.name,
        Settings::FILE
    );
    let mut examination =
        settled(search, &run.main, &found, is_one_of_several.then(|| Assumption::new(Code::SeveralPrograms, doubt)));
    let language = run.language.as_ref().map(|language| format!(" ({language})")).unwrap_or_default();
    examination.inferred.insert(0, ("Program".to_owned(), text::one_line(&format!("{}{language}", run.command))));
    examination.settings =
        Some(settings_to_start_from(run.language.as_ref().map(|_| run.name.as_str()), Some(&run.main.learnt)));
    if let Some(bonus) = &run.bonus {
        let (name, checks) = match bonus {
            Bonus::Own => (Some("the same program"), as_alpha_beta(search, &run.main, &examination.checks)?),
            Bonus::Other { name, run } => {
                (Some(name.as_str()), second_version(search, rules, run, &examination.checks)?)
            }
            Bonus::Unbuilt { name, why } => (name.as_deref(), vec![failed_build(part::ALPHA_BETA, *why.clone())]),
            Bonus::NotFound => (None, vec![without_bonus(run, &examination)]),
        };
        name.into_iter().for_each(|name| examination.infer("Alpha-beta", text::one_line(name)));
        examination.checks.extend(checks);
    }
    examination.checks.push(Check::pass(part::BUILD));
    Ok(examination)
}

/// A build that fails blocks the bonus only if the code attempts it.
pub fn unbuilt(rules: &Rules, why: Unbuilt, pruning: &Signs) -> Examination {
    let mut examination = unplayed::unbuilt(rules, why);
    for check in examination
        .checks
        .iter_mut()
        .filter(|check| check.part == part::ALPHA_BETA && check.costs_points() && !pruning.is_in_code)
    {
        *check = Check::new(part::ALPHA_BETA, Verdict::Absent, None);
    }
    examination
}

/// A program with no source and no second version.
pub fn alone(search: &Search, run: &ProgramRun) -> Result<Examination, Fault> {
    let mut examination = settled(search, run, &found(search, run)?, None);
    let bonus = if run.cuts() {
        as_alpha_beta(search, run, &examination.checks)?
    } else {
        vec![Check::new(part::ALPHA_BETA, Verdict::Absent, None)]
    };
    examination.checks.extend(bonus);
    Ok(examination)
}

/// `play` and `tree` on some games, and the moves that came after a right tree.
fn judge_games(search: &Search, run: &ProgramRun, games: &[PlayedCase]) -> Result<JudgedTrees, Fault> {
    let judge = |played| game::judge(part::PLAY, played, |case, turn| moves::wrong_turn(search, case, turn));
    let mut checks: Vec<Check> = games.iter().filter(|_| can_play(&run.learnt)).map(judge).collect();
    let Some(trees) = &run.trees else { return Ok(JudgedTrees { checks, choices: Vec::new() }) };
    let of_trees = trees.judge(search, games)?;
    for check in of_trees.checks {
        // A move that its own tree contradicts was so far judged by the wins and losses alone.
        match checks.iter_mut().find(|known| known.part == check.part && known.case == check.case) {
            Some(known) if known.passed() => *known = check,
            Some(_) => {}
            None => checks.push(check),
        }
    }
    Ok(JudgedTrees { checks, ..of_trees })
}

/// `play` and `tree`, on each case that was played or skipped, with the mistake named where it can be.
fn games_and_trees(search: &Search, run: &ProgramRun) -> Result<Vec<Check>, Fault> {
    let JudgedTrees { mut checks, choices } = judge_games(search, run, &run.games)?;
    let turned: Vec<PlayedCase> = run.turned.iter().map(TurnedGame::played).collect();
    turned::take_in(&mut checks, judge_games(search, run, &turned)?.checks);
    if !run.is_last_terms {
        diagnose::name_mistakes(search, &mut checks, &[&run.games[..], &turned].concat());
    }
    // A tree that came out right beside others that did not may have been misread.
    if checks.iter().all(|check| check.part != part::TREE || check.passed()) {
        own_tree::explain(&mut checks, &choices);
    }
    let not_run = Finding::new(
        Code::NotRun,
        "This was not run, since the program ran out of CPU time on the smaller searches before it.",
    );
    for id in can_play(&run.learnt).then_some(part::PLAY).into_iter().chain(run.trees.as_ref().map(|_| part::TREE)) {
        checks.extend(run.skipped.iter().map(|case| case.label(Check::fail(id, not_run.clone()))));
    }
    Ok(checks)
}

/// Every check of the main program, before what was assumed of the whole program is weighed.
fn found(search: &Search, run: &ProgramRun) -> Result<Vec<Check>, Fault> {
    let mut checks = games_and_trees(search, run)?;
    if let Some(check) = unlearnt(part::PLAY, &run.learnt) {
        let rest = [part::INPUT].into_iter().chain(run.trees.is_none().then_some(part::TREE));
        checks.extend(rest.map(|id| Check::new(id, in_the_wake_of(&check), None)));
        checks.push(check);
    }
    checks.extend(run.with_invalid_moves.iter().flat_map(input::judge));
    checks.extend(run.walked.as_ref().map(|walked| walked.check(search)));
    if let Some(check) =
        checks.iter_mut().find(|check| run.is_last_terms && check.part == part::PLAY && !check.passed())
    {
        last_term::note(check);
    }
    Ok(in_own_notation(checks, &run.learnt))
}

fn settled(search: &Search, run: &ProgramRun, found: &[Check], only_program: Option<Assumption>) -> Examination {
    let doubt = format!(
        "Not every answer to its opening questions could be tried, and another may choose a stronger player. `tictac teach`, or `opening` in a {}, can give the answers.",
        Settings::FILE
    );
    let strongest = run.learnt.dialect.guessed.then(|| Assumption::new(Code::OpeningGuessed, doubt));
    let dialect = dialect_in_doubt(found.iter().filter(|check| check.part != part::INPUT));
    let unread_board = (run.learnt.reach == Reach::Prompt).then(|| misread("its board was not told apart from it"));
    let reading = |id| Reading::of(of_part(found, id));
    let readings = [
        reading(part::PLAY).assuming(strongest).assuming(only_program.clone()).assuming(dialect.clone()),
        reading(part::INPUT).assuming(dialect),
        reading(part::TREE).assuming(only_program).assuming(unread_board),
    ];
    let mut examination =
        Examination { checks: readings.into_iter().flat_map(Reading::settled).collect(), ..Examination::default() };

    let public = run.games.iter().find(|played| !played.case.hidden && played.recording.turns.len() > 1);
    examination.transcript = public.map(|played| text::plain(&played.recording.dialogue()));
    describe(&mut examination, &run.learnt, search.prints_tree, true);
    run.trees.iter().flat_map(Trees::layout).for_each(|layout| examination.infer("Tree", layout));
    if run.hangs_at_the_end {
        examination.infer("End", "it does not stop once the game is over, which is a bug that is not scored");
    }
    examination
}

/// The bonus's checks, from those that a program which prunes has earned for its moves and trees.
fn as_alpha_beta(search: &Search, run: &ProgramRun, checks: &[Check]) -> Result<Vec<Check>, Fault> {
    if let Some(trees) = &run.trees
        && let Some(check) = trees.doubt_about_cuts(search, &run.games)?
    {
        return Ok(vec![check]);
    }
    let of_case = checks.iter().filter(|check| [part::PLAY, part::TREE].contains(&check.part.as_str()));
    Ok(of_case.map(|check| Check { group: check.case.clone(), ..check.clone().for_part(part::ALPHA_BETA) }).collect())
}

/// `plain` holds the checks of the version that does not prune.
fn second_version(search: &Search, rules: &Rules, run: &ProgramRun, plain: &[Check]) -> Result<Vec<Check>, Fault> {
    if !run.cuts() {
        let unread = Finding::new(Code::UnreadableTree, "The alpha-beta program's tree could not be read.");
        let why = run
            .trees
            .as_ref()
            .and_then(|trees| trees.why_no_cuts(search))
            .or_else(|| unlearnt(part::ALPHA_BETA, &run.learnt));
        return Ok(vec![why.unwrap_or_else(|| Check::review(part::ALPHA_BETA, unread))]);
    }
    let mut found = games_and_trees(search, run)?;
    found.extend(unlearnt(part::PLAY, &run.learnt));
    let found = in_own_notation(found, &run.learnt);
    // Bounds and notices of cuts make a pruned tree the easiest to misread. A search whose values were wrong would hardly
    // make only right moves and cuts, beside a plain version that labels its tree rightly.
    let is_of_an_inner_label =
        |check: &Check| check.credit == Some(Credit::WrongLabels) && !check.has_code(&Code::WrongLeafValue);
    let is_odd = Standing::of(plain, part::TREE, rules).passes
        && found.iter().filter(|check| check.costs_points()).all(is_of_an_inner_label);
    let doubt = "Its moves and cuts are right, and so is the plain tree, so these labels may have been misread.";
    let checks = Reading::of(found).assuming(is_odd.then(|| Assumption::new(Code::UnreadableTree, doubt))).settled();
    as_alpha_beta(search, run, &checks)
}

fn without_bonus(run: &SubmissionRun, examination: &Examination) -> Check {
    let never_ran = run.main.learnt.reach == Reach::Nothing && !examination.has(Verdict::Review);
    let message = format!(
        "The submission speaks of alpha-beta, and no run of it showed a pruned tree. `alpha_beta` in a {} can say how to start that version.",
        Settings::FILE
    );
    match never_ran {
        true if run.pruning.is_in_code => Check::new(part::ALPHA_BETA, Verdict::Blocked, None),
        false if run.pruning.is_anywhere => {
            Check::review(part::ALPHA_BETA, Finding::new(Code::AlphaBetaNotFound, message))
        }
        _ => Check::new(part::ALPHA_BETA, Verdict::Absent, None),
    }
}

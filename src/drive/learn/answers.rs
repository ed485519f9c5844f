//! What to try at one prompt, and how unlikely each thing is.

use super::Hints;
use super::agenda::UNLIKELY;
use crate::drive::{BOARD_FILE, Protocol, Sides};
use crate::transcript::prompts::{self, Question};

/// For a prompt that offers nothing: a number, a name, a yes in a few languages, a pause, a command, an empty board.
const STABS: [&str; 15] = [
    "1",
    "Student",
    "y",
    "",
    "{you}",
    "{size}",
    "2",
    "{me}",
    "s",
    "o",
    "start",
    "start user hard",
    "_________",
    ".........",
    "---------",
];
const MOST_OFFERED: usize = 6;

pub struct Guess {
    pub answer: String,
    pub cost: usize,
    /// Whether no word of the prompt says that it chooses the strongest player.
    pub may_weaken: bool,
}

pub struct SeenPrompt<'a> {
    pub text: &'a str,
    pub follows_a_board: bool,
}

/// What the words of a prompt suggest.
pub struct Outlook {
    pub guesses: Vec<Guess>,
    /// The costs of trying the commonest ways of typing a move there, and the rest.
    pub moves: [usize; 2],
}

/// `opening` holds the answers that came before.
pub fn outlook(seen: &SeenPrompt, opening: &[String], protocol: &Protocol, hints: &Hints) -> Outlook {
    let prompt = seen.text;
    let question = prompts::question(prompt, hints.wants_pruning);
    let offered = prompts::offered(prompt);
    // Asking for the player's symbol before each move reads like an opening question.
    let may_start_a_move =
        protocol.asks_before_moves && (prompts::offers_x(prompt) || prompts::key_to_move(prompt).is_some());
    // The length of a line is often asked next, and a move typed there may set the program looping.
    let follows_the_size = protocol.sides == Sides::Chosen && opening.last().is_some_and(|last| last == "{size}");
    let is_a_pause = question.is_none() && prompts::waits_for_enter(prompt);
    let (moves, first_offer) = match &question {
        // So does `Select a row`, under lines that look like a menu.
        Some(_) if may_start_a_move || prompts::names_a_coordinate(prompt) => ([1, 3], 2),
        Some(_) => ([UNLIKELY, 2 * UNLIKELY], 2),
        None if prompts::offers_two_letters(prompt) => ([2, 4], 0),
        // Rows are spoken of when their number is asked, too.
        None if prompts::speaks_of_a_move(prompt) && protocol.sides == Sides::Chosen && !seen.follows_a_board => {
            ([0, 2], 3)
        }
        None if prompts::speaks_of_a_move(prompt) => ([0, 2], UNLIKELY),
        None if is_a_pause => ([2, 4], 1),
        None if seen.follows_a_board => ([0, 2], 3),
        None if follows_the_size => ([2, 4], 0),
        None => ([0, 4], 0),
    };
    let mut guesses = taught(prompt, opening.len(), protocol, hints);
    let familiar = hints.familiar.iter().filter(|cue| prompts::wording(prompt) == cue.prompt);
    guesses.extend(familiar.map(|cue| Guess { answer: cue.answer.clone(), cost: 0, may_weaken: true }));
    let moves = if guesses.is_empty() { moves } else { [0, moves[1]] };
    let first_stab = first_offer + if question.is_some() { UNLIKELY - 2 } else { 1 + offered.len().min(2) };
    // A program that offers a small `x` may take a capital for its other choice.
    let is_x_small = protocol.sides == Sides::Chosen && offered.contains(&"x".to_owned());
    let asks_for_a_mark = question.as_ref().is_some_and(|question| question.answers[0] == "{you}");
    guesses.extend((is_x_small && asks_for_a_mark).then(|| Guess {
        answer: "x".to_owned(),
        cost: 0,
        may_weaken: false,
    }));
    // Levels and menus count from 0 or 1, and the sides of a board do not.
    let offers = |number: &str| offered.iter().any(|answer| answer == number);
    let is_a_side = (follows_the_size || protocol.sides == Sides::Chosen && offers("3"))
        && question.is_none()
        && !offers("1")
        && !offers("0");
    guesses.extend(is_a_side.then(|| Guess { answer: "3".to_owned(), cost: 0, may_weaken: true }));
    guesses.extend(is_a_pause.then(|| Guess { answer: String::new(), cost: 0, may_weaken: true }));
    guesses.extend(question.into_iter().flat_map(hinted));
    let mut add = |answer: String, cost| guesses.push(Guess { answer, cost, may_weaken: true });
    for (rank, answer) in offered.into_iter().take(MOST_OFFERED).enumerate() {
        add(answer.clone(), first_offer + rank);
        add(other_case(&answer), first_offer + rank + 1);
    }
    // A 1 is taken for a size too, and leads to many questions and no game. Where a 3 is wrong, that shows at once.
    let mut stabs: Vec<&str> = (protocol.sides == Sides::Chosen).then_some("3").into_iter().chain(STABS).collect();
    stabs.sort_by_key(|&answer| protocol.asks_before_moves && answer != "{size}");
    for (rank, answer) in stabs.into_iter().enumerate() {
        add(answer.to_owned(), first_stab + rank.div_ceil(2));
    }
    guesses.sort_by_key(|guess| guess.cost);
    let mut seen = std::collections::BTreeSet::new();
    guesses.retain(|guess| seen.insert(guess.answer.clone()));
    Outlook { guesses, moves }
}

fn hinted(question: Question) -> impl Iterator<Item = Guess> {
    question.answers.into_iter().enumerate().map(move |(rank, answer)| Guess {
        answer,
        cost: rank,
        may_weaken: question.may_weaken || rank > 0 && !question.picks_starter,
    })
}

/// A person's answer, first with a placeholder for what changes from case to case.
fn taught(prompt: &str, depth: usize, protocol: &Protocol, hints: &Hints) -> Vec<Guess> {
    let Some(cue) = hints.lesson.get(depth).filter(|cue| prompts::is_asking(prompt, &cue.prompt)) else {
        return Vec::new();
    };
    let is_a_size = cue.answer.parse::<u8>().is_ok_and(|size| size >= 3)
        && (protocol.reads_file() || protocol.asks_before_moves)
        && !prompts::offered(prompt).contains(&"1".to_owned());
    let placeholders: &[&str] = match cue.answer.as_str() {
        "X" | "O" if protocol.reads_file() => &["{you}", "{me}"],
        BOARD_FILE => &["{file}"],
        _ if is_a_size => &["{size}"],
        _ => &[],
    };
    let answers = placeholders.iter().copied().chain([cue.answer.as_str()]);
    answers.map(|answer| Guess { answer: answer.to_owned(), cost: 0, may_weaken: false }).collect()
}

pub fn other_case(answer: &str) -> String {
    if answer.contains(char::is_uppercase) { answer.to_lowercase() } else { answer.to_uppercase() }
}

/// What to try at a question that comes between moves, the likeliest first.
pub fn between_moves(prompt: &str, hints: &Hints) -> Vec<String> {
    let taught =
        hints.lesson.iter().filter(|cue| prompts::is_asking(prompt, &cue.prompt)).map(|cue| cue.answer.clone());
    let mut offered: Vec<String> = prompts::offered(prompt).into_iter().take(3).collect();
    // In the opps handout `C` clears the board.
    offered.sort_by_key(|key| key.eq_ignore_ascii_case("c"));
    let others: Vec<String> = offered.iter().map(|key| other_case(key)).collect();
    let stabs = ["", "y", "1"].map(str::to_owned);
    // A full stop asks nothing, so the program most likely waits for a key.
    let pause = prompts::last_line(prompt).ends_with(['.', '!', '…']).then(String::new);
    let mut answers: Vec<String> = taught.take(1).chain(pause).chain(offered).chain(stabs).chain(others).collect();
    let mut seen = std::collections::BTreeSet::new();
    answers.retain(|answer| seen.insert(answer.clone()));
    answers
}

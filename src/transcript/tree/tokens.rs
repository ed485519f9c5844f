//! The numbers on one line of a tree, each with what the word before it says it is.

use super::notation::{Notation, Pick, ValuePlace};
use crate::game::Shape;

/// The words that introduce a list of moves.
pub const LIST_WORDS: [&str; 10] =
    ["moves", "open", "available", "legal", "possible", "options", "candidates", "remaining", "free", "squares"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Unknown,
    Value,
    Depth,
    /// The id of the node above.
    Parent,
    /// Alpha, beta, a node's id, a count: never the move and never the value.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    pub role: Role,
    pub start: usize,
    end: usize,
    /// The letter that touches it, as in `b2`.
    letter: Option<u8>,
    /// Whether it has been taken for the move or the depth.
    pub claimed: bool,
}

impl Number {
    fn set_aside(&mut self) {
        (self.role, self.claimed) = (Role::Other, true);
    }
}

#[derive(Clone, Default)]
pub struct Tokens {
    pub numbers: Vec<Number>,
    /// Where the line first speaks of a cut.
    pub prune_at: Option<usize>,
    /// Whether it reads like the end of a node's search.
    pub leaves: bool,
    pub names_root: bool,
    /// The last outcome named in words, as 1, 0 or -1.
    outcome: Option<f64>,
    /// The same, taken for the last side that the line had named.
    outcome_of_subject: Option<f64>,
    subject: f64,
    /// Whose outcome a word would name: -1 after `O` or `you`, otherwise 1.
    side: f64,
    /// The outcome just named, before a side is applied, and whether `for` has followed it.
    unowned: Option<(f64, bool)>,
}

/// Rewrites a line in ASCII without colours, one byte for each column where it can.
pub fn to_ascii(line: &[u8], plain: &mut Vec<u8>) {
    plain.clear();
    if line.is_ascii() && memchr::memchr3(0x1b, b'\r', 0, line).is_none() {
        return plain.extend_from_slice(line);
    }
    let text = String::from_utf8_lossy(line);
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => drop(chars.find(char::is_ascii_alphabetic)),
            '\r' | '\u{FE0F}' => {}
            '\0' | '\u{A0}' => plain.push(b' '),
            c if c.is_ascii() => plain.push(c as u8),
            'α' => plain.extend(b"alpha"),
            'β' => plain.extend(b"beta"),
            '∞' => plain.extend(b"inf"),
            '✂' => plain.extend(b" cut "),
            '→' | '⇒' | '➜' => plain.extend(b"=>"),
            '←' | '⇐' | '↩' | '≤' => plain.push(b'<'),
            '≥' => plain.push(b'>'),
            '−' | '–' => plain.push(b'-'),
            '│' | '┃' | '║' => plain.push(b'|'),
            '·' | '•' | '□' | '⬜' | '∙' => plain.push(b'.'),
            '✕' | '✖' | '×' | '❌' => plain.push(b'X'),
            '○' | '◯' | '⭕' => plain.push(b'O'),
            // A word in another script must not pass for indentation. No notation has this letter.
            c if c.is_alphabetic() => plain.push(b'z'),
            _ => plain.push(b'^'),
        }
    }
}

/// The column of the first thing on a line that is not indentation or a connector.
pub fn indent(line: &[u8]) -> Option<usize> {
    let at = line.iter().position(|byte| byte.is_ascii_alphanumeric() || matches!(*byte, b'(' | b'[' | b'{'))?;
    let signed =
        at > 0 && line[at].is_ascii_digit() && matches!(line[at - 1], b'-' | b'+') && (at < 2 || line[at - 2] != b'-');
    Some(at - usize::from(signed))
}

/// Whether a row and a column could stand on either side of this: a separator, or the second one's name in any language.
fn joins_a_pair(between: &[u8]) -> bool {
    let words = || between.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let is_a_name = || {
        (1..=2).contains(&words().count())
            && between
                .iter()
                .all(|byte| byte.is_ascii_alphabetic() || matches!(*byte, b' ' | b',' | b'.' | b':' | b'='))
    };
    let is_english =
        |word: &[u8]| word.windows(3).any(|it| it.eq_ignore_ascii_case(b"col") || it.eq_ignore_ascii_case(b"row"));
    between.len() <= 3 || is_a_name() || words().any(is_english)
}

/// The column of the one letter that stands alone and labels no number. A legend has several.
fn lone_letter(line: &[u8], letters: u8) -> Option<usize> {
    let is_lone = |at: usize| {
        let touches = |other: Option<&u8>| other.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'\'');
        !touches(line[..at].last()) && !touches(line.get(at + 1)) && line.get(at + 1) != Some(&b'=')
    };
    let mut lone = (0..line.len()).filter(|&at| line[at].wrapping_sub(b'a') < letters && is_lone(at));
    lone.next().filter(|_| lone.next().is_none())
}

fn side_named(word: &[u8]) -> Option<f64> {
    match word {
        b"o" | b"human" | b"you" | b"opponent" | b"user" => Some(-1.0),
        b"x" | b"me" | b"computer" | b"cpu" | b"ai" | b"bot" => Some(1.0),
        _ => None,
    }
}

impl Tokens {
    pub fn read(&mut self, line: &[u8]) {
        self.numbers.clear();
        (self.prune_at, self.outcome, self.names_root) = (None, None, false);
        (self.side, self.subject, self.outcome_of_subject, self.unowned) = (1.0, 1.0, None, None);
        self.leaves = line.trim_ascii_start().first().is_some_and(|first| matches!(*first, b'<' | b'=' | b'}'));
        let (mut at, mut role, mut letter) = (0, Role::Unknown, None);
        while let Some(&byte) = line.get(at) {
            let length = |test: fn(&u8) -> bool, from: usize| line[from..].iter().take_while(|byte| test(byte)).count();
            let start = at;
            let value = if byte.is_ascii_digit() {
                at += length(u8::is_ascii_digit, at);
                if line.get(at) == Some(&b'.') && line.get(at + 1).is_some_and(u8::is_ascii_digit) {
                    at += 1 + length(u8::is_ascii_digit, at + 1);
                }
                match line[start..at] {
                    [digit] => f64::from(digit - b'0'),
                    ref digits => std::str::from_utf8(digits).ok().and_then(|text| text.parse().ok()).unwrap_or(0.0),
                }
            } else if byte.is_ascii_alphabetic() {
                at += length(u8::is_ascii_alphabetic, at);
                let mut buffer = [0; 12];
                let word = &mut buffer[..(at - start).min(12)];
                word.copy_from_slice(&line[start..start + word.len()]);
                word.make_ascii_lowercase();
                if !matches!(&*word, b"inf" | b"infinity") {
                    // A mark may be joined to a square's letter, as in `Xb2`.
                    letter = if let [own] | [b'x' | b'o', own] = *word { Some((own, at)) } else { None };
                    self.read_outcome(word);
                    role = self.read_word(word, start, role);
                    continue;
                }
                f64::INFINITY
            } else {
                // In `X->3` the arrow points at a square.
                let follows_mark = matches!(letter, Some((b'x' | b'o', end)) if line[end..at].trim_ascii().len() == 1 && self.numbers.is_empty());
                let arrow = byte == b'>'
                    && at > 0
                    && matches!(line[at - 1], b'=' | b'-')
                    && role == Role::Unknown
                    && !follows_mark;
                let ends_label = matches!(byte, b',' | b';' | b'|');
                role = if arrow && indent(&line[..at]).is_some() {
                    Role::Value
                } else if ends_label {
                    Role::Unknown
                } else {
                    role
                };
                at += 1;
                continue;
            };
            let before = |back: usize| start.checked_sub(back).map_or(b' ', |at| line[at]);
            let negative = before(1) == b'-' && !before(2).is_ascii_digit() && before(2) != b'-';
            let letter = letter.filter(|&(_, end)| end == start).map(|(letter, _)| letter);
            let value = if negative { -value } else { value };
            self.numbers.push(Number { value, role, start, end: at, letter, claimed: false });
            (role, self.unowned) = (Role::Unknown, None);
        }
        self.unlabel_pairs(line);
    }

    /// An outcome belongs to the side before it, as in `O wins`, or after it, as in `a win for O`.
    fn read_outcome(&mut self, word: &[u8]) {
        let named = match word {
            b"win" | b"wins" | b"won" => Some(1.0),
            b"loss" | b"lose" | b"loses" | b"lost" => Some(-1.0),
            b"draw" | b"draws" | b"drawn" | b"tie" | b"tied" => Some(0.0),
            _ => None,
        };
        match (named, self.unowned.take(), side_named(word)) {
            (Some(outcome), ..) => {
                (self.outcome, self.outcome_of_subject) = (Some(outcome * self.side), Some(outcome * self.subject));
                self.unowned = Some((outcome, false));
            }
            (_, Some((outcome, true)), Some(side)) => {
                (self.outcome, self.outcome_of_subject) = (Some(outcome * side), Some(outcome * side))
            }
            (.., Some(side)) => self.subject = side,
            (_, Some((outcome, has_for)), _) if word == b"for" || has_for && matches!(word, b"the" | b"player") => {
                self.unowned = Some((outcome, true));
            }
            _ => {}
        }
    }

    /// The role of a number that follows this word. Labels and linking words leave the side as it was.
    fn read_word(&mut self, word: &[u8], start: usize, role: Role) -> Role {
        match word {
            b"value" | b"val" | b"v" | b"score" | b"utility" | b"util" | b"u" | b"eval" | b"evaluation" | b"worth"
            | b"minimax" | b"label" => {
                return Role::Value;
            }
            b"return" | b"returns" | b"returning" | b"returned" | b"result" | b"exit" | b"leave" | b"leaving"
            | b"back" | b"backed" | b"end" => {
                self.leaves = true;
                return Role::Value;
            }
            b"depth" | b"d" | b"ply" | b"level" | b"lvl" | b"l" => return Role::Depth,
            b"alpha" | b"a" | b"beta" | b"b" | b"id" | b"nodes" | b"n" => return Role::Other,
            b"parent" | b"child" | b"from" => return Role::Parent,
            b"node" if role == Role::Parent => return role,
            b"is" | b"of" | b"for" => return role,
            b"at" | b"least" | b"most" => return Role::Unknown,
            b"root" | b"top" => self.names_root = true,
            b"terminal" | b"leaf" => self.leaves = true,
            _ if [&b"prun"[..], b"cut", b"skip"].iter().any(|stem| word.starts_with(stem)) => {
                self.prune_at.get_or_insert(start);
            }
            _ => {}
        }
        self.side = side_named(word).unwrap_or(1.0);
        if matches!(word, b"x" | b"o") { role } else { Role::Unknown }
    }

    /// In `-> (1,2)` the arrow points at a move, and in `a,b=(0,1)` both numbers are bounds.
    fn unlabel_pairs(&mut self, line: &[u8]) {
        for index in 1..self.numbers.len() {
            if self.is_bracketed_pair(index - 1, line) {
                let role = if self.numbers[index - 1].role == Role::Other { Role::Other } else { Role::Unknown };
                (self.numbers[index - 1].role, self.numbers[index].role) = (role, role);
            }
        }
    }

    fn is_bracketed_pair(&self, index: usize, line: &[u8]) -> bool {
        let (Some(first), Some(second)) = (self.numbers.get(index), self.numbers.get(index + 1)) else { return false };
        let opens = line[first.start.saturating_sub(8)..first.start]
            .iter()
            .rfind(|&byte| !matches!(*byte, b' ' | b'+' | b'-'))
            .is_some_and(|byte| matches!(*byte, b'(' | b'['));
        opens
            && line.get(second.end).is_some_and(|byte| matches!(*byte, b')' | b']'))
            && line[first.end..second.start].iter().all(|byte| matches!(*byte, b',' | b' ' | b'+' | b'-'))
    }

    /// For a sentence, in which `a` is not alpha and an arrow points at no value.
    pub fn forget_roles(&mut self) {
        self.numbers.iter_mut().for_each(|number| number.role = Role::Unknown);
    }

    /// Whether the line tells of an outcome, or of its side, that this pick passes over.
    pub fn says_more_than(&self, pick: Pick) -> bool {
        match pick {
            Pick::Words | Pick::Sentence => self.outcome != self.outcome_of_subject,
            _ => self.outcome.is_some(),
        }
    }

    /// Explains the numbers of a count such as `2/5`, and says whether there was one.
    pub fn claim_count(&mut self, line: &[u8]) -> bool {
        let is_count = |pair: &[Number]| {
            matches!(line[pair[0].end..pair[1].start].trim_ascii(), b"/" | b"of")
                && (0.0..=pair[1].value).contains(&pair[0].value)
        };
        let first = self.numbers.windows(2).position(is_count);
        first.inspect(|&first| self.numbers[first..first + 2].iter_mut().for_each(Number::set_aside)).is_some()
    }

    /// Explains the numbers of a list of moves, and says whether there was one.
    pub fn claim_list(&mut self, line: &[u8]) -> bool {
        let mut words = line.split(|byte| !byte.is_ascii_alphabetic()).scan(0, |end, word| {
            *end += word.len() + 1;
            Some((word, *end - 1))
        });
        let heading =
            words.find(|(word, _)| LIST_WORDS.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word)));
        let Some((_, start)) = heading else { return false };
        let listed = self
            .numbers
            .iter_mut()
            .filter(|number| number.start >= start && number.role != Role::Value && number.role != Role::Depth);
        listed.map(Number::set_aside).count() > 0
    }

    /// The square of a bracketed pair that nothing has explained, on a line that does not speak of a cut.
    pub fn loose_move(&mut self, notation: Notation, shape: Shape, line: &[u8]) -> Option<u8> {
        let Notation::Pair { base, column_first, .. } = notation else { return None };
        let at = (0..).map_while(|n| self.unexplained(n)).position(|index| self.is_bracketed_pair(index, line))?;
        let (square, _) = self.claim_move(Notation::Pair { at, base, column_first }, shape, line)?;
        self.prune_at.is_none().then_some(square)
    }

    /// A node's own id and its parent's, where the line gives them. Its own is taken to come first.
    pub fn ids(&self) -> [Option<u32>; 2] {
        let first = |test: fn(Role) -> bool| {
            self.numbers.iter().find(|number| test(number.role)).map(|number| number.value as u32)
        };
        [first(|role| matches!(role, Role::Unknown | Role::Other)), first(|role| role == Role::Parent)]
    }

    /// The index of the `n`th number that nothing has explained.
    pub fn unexplained(&self, n: usize) -> Option<usize> {
        (0..self.numbers.len())
            .filter(|&index| self.numbers[index].role == Role::Unknown && !self.numbers[index].claimed)
            .nth(n)
    }

    /// The row-major index of the move on this line, and its column.
    pub fn claim_move(&mut self, notation: Notation, shape: Shape, line: &[u8]) -> Option<(u8, usize)> {
        let [rows, cols] = shape.sides().map(|side| side as u8);
        let whole = |number: &Number, base: u8, limit: u8| {
            let index = number.value - f64::from(base);
            (index.fract() == 0.0 && (0.0..f64::from(limit)).contains(&index)).then_some(index as u8)
        };
        let (square, first, last) = match notation {
            Notation::Letter => return self.claim_letter(line, rows * cols),
            Notation::Pair { at, base, column_first } => {
                let first = self.unexplained(at)?;
                let (a, b) = (&self.numbers[first], self.numbers.get(first + 1).filter(|b| b.role == Role::Unknown)?);
                let between = &line[a.end..b.start];
                let (row, col) = if column_first { (b, a) } else { (a, b) };
                let square = whole(row, base, rows)? * cols + whole(col, base, cols)?;
                (joins_a_pair(between).then_some(square)?, first, first + 1)
            }
            Notation::Index { at, base, numpad } => {
                let first = self.unexplained(at)?;
                let index = whole(&self.numbers[first], base, rows * cols)?;
                (if numpad { (rows - 1 - index / cols) * cols + index % cols } else { index }, first, first)
            }
            Notation::Digits { base } => {
                let first = self.unexplained(0)?;
                let &[row, col] = &line[self.numbers[first].start..self.numbers[first].end] else { return None };
                let index = |digit: u8, side| digit.checked_sub(b'0' + base).filter(|&index| index < side);
                (index(row, rows)? * cols + index(col, cols)?, first, first)
            }
            Notation::Lettered { letter_is_row, from_bottom } => {
                let (letters, digits) = if letter_is_row { (rows, cols) } else { (cols, rows) };
                let lettered = |number: &Number| number.letter.filter(|letter| (b'a'..b'a' + letters).contains(letter));
                let first = self.numbers.iter().position(|number| !number.claimed && lettered(number).is_some())?;
                let (letter, digit) = (lettered(&self.numbers[first])? - b'a', whole(&self.numbers[first], 1, digits)?);
                let digit = if from_bottom { digits - 1 - digit } else { digit };
                (if letter_is_row { letter * cols + digit } else { digit * cols + letter }, first, first)
            }
        };
        self.numbers[first..=last].iter_mut().for_each(|number| number.claimed = true);
        Some((square, self.numbers[first].start))
    }

    /// The line is read again without the letter, which would otherwise pass for alpha, beta or a depth.
    fn claim_letter(&mut self, line: &[u8], letters: u8) -> Option<(u8, usize)> {
        let at = lone_letter(line, letters)?;
        self.read(&[&line[..at], b"z", &line[at + 1..]].concat());
        Some((line[at] - b'a', at))
    }

    /// The last move of a line that gives every move from the root, its column, and how many moves there are.
    pub fn claim_path(
        &mut self,
        notation: Notation,
        shape: Shape,
        line: &[u8],
        place: ValuePlace,
    ) -> Option<((u8, usize), i16)> {
        // A move that was cut has no value after it.
        let is_cut = |last: &Number| self.prune_at.is_some() && matches!(last.letter, Some(b'x' | b'o'));
        let value = match place {
            ValuePlace::First if self.numbers.first().is_some_and(|first| first.letter.is_none()) => {
                Some(self.numbers.remove(0))
            }
            ValuePlace::Last => self.numbers.pop_if(|last| !is_cut(last)),
            _ => None,
        };
        self.numbers
            .iter_mut()
            .filter(|number| number.role == Role::Value)
            .for_each(|number| number.role = Role::Unknown);
        let last = std::iter::from_fn(|| self.claim_move(notation, shape, line)).zip(1..=shape.area() as i16).last();
        let at = if place == ValuePlace::First { 0 } else { self.numbers.len() };
        self.numbers.splice(at..at, value);
        last
    }

    /// The value among the numbers that start within `span`.
    pub fn value(&self, pick: Pick, span: std::ops::Range<usize>, line: &[u8]) -> Option<f64> {
        // One line may hold a whole level of the tree.
        let [from, to] = [span.start, span.end].map(|at| self.numbers.partition_point(|number| number.start < at));
        let within = || (from..to).map(|index| (index, &self.numbers[index])).filter(|(_, number)| !number.claimed);
        let mut labelled = within().filter(|(_, number)| number.role == Role::Value);
        let paired =
            |index: usize| self.is_bracketed_pair(index, line) || index > 0 && self.is_bracketed_pair(index - 1, line);
        let in_notice =
            |number: &Number| self.prune_at.is_some_and(|at| at < number.start && at > self.numbers[0].start);
        let mut free = within().filter(|&(index, number)| {
            number.role == Role::Value || number.role == Role::Unknown && !paired(index) && !in_notice(number)
        });
        let found = match pick {
            Pick::Labelled => labelled.next(),
            Pick::LastLabelled => labelled.next_back(),
            Pick::FromStart(n) => free.nth(n),
            Pick::FromEnd(n) => free.nth_back(n),
            Pick::Words => return self.outcome,
            Pick::Sentence => return self.outcome_of_subject,
        };
        found.map(|(_, number)| number.value)
    }
}

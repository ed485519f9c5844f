//! A case's golden output: the right answers at each turn of the reference game, then that game's text.

use std::fmt::{self, Write};

use super::facts::{Facts, PathFact};
use super::handout::Handout;
use super::script::{self, Entry};
use crate::game::board_file::FileForm;
use crate::game::{Arrays, Grid, Mark, Position, Square};
use crate::text::{self, Problem};

pub const EXTENSION: &str = "snapshot";
const HEADING: &str = "tictac snapshot ";
const VERSION: &str = "1";

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The changes to the handout under which it was made; see `Rules::changes`.
    pub rules: Option<String>,
    pub script: Vec<Entry>,
    /// The form of board file that the reference program was given.
    pub file: FileForm,
    /// The case's own position first.
    pub turns: Vec<(Position, Facts)>,
    /// For `run --exact`: what was typed, and the lines that followed.
    pub transcript: Vec<(Option<String>, Vec<String>)>,
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}{VERSION}")?;
        self.rules.iter().try_for_each(|rules| writeln!(f, "rules: {rules}"))?;
        if self.file != FileForm::Bare {
            writeln!(f, "file: {}", self.file)?;
        }
        self.script.iter().try_for_each(|entry| writeln!(f, "human: {entry}"))?;
        for (position, facts) in &self.turns {
            writeln!(f, "\nposition: {position}")?;
            writeln!(
                f,
                "move: {}",
                if facts.moves.is_empty() { "none".to_owned() } else { Square::list(&facts.moves) }
            )?;
            facts.value.iter().try_for_each(|value| writeln!(f, "value: {value}"))?;
            facts.nodes.iter().try_for_each(|nodes| writeln!(f, "nodes: {nodes}"))?;
            facts.state.iter().try_for_each(|state| writeln!(f, "state: {state}"))?;
            for arrays in facts.arrays.iter() {
                arrays.defensive.to_string().lines().try_for_each(|row| writeln!(f, "defensive: {row}"))?;
                arrays.offensive.to_string().lines().try_for_each(|row| writeln!(f, "offensive: {row}"))?;
            }
            for path in &facts.paths {
                writeln!(f, "path: {} {} {}", path.letters(), path.defensive, path.offensive)?;
            }
        }
        f.write_char('\n')?;
        for (sent, lines) in &self.transcript {
            sent.iter().try_for_each(|sent| writeln!(f, "> {}", serde_json::Value::from(sent.as_str())))?;
            lines.iter().try_for_each(|line| writeln!(f, "{}", format!("< {line}").trim_end()))?;
        }
        Ok(())
    }
}

impl Snapshot {
    /// Whether a line of a transcript stands for many that are not kept.
    pub fn is_fold(line: &str) -> bool {
        line.starts_with('[') && line.contains(" with SHA-256 ")
    }

    /// The `rules:` line alone. Under other rules the rest of the text might not even be read.
    pub fn rules_in(source: &str) -> Option<&str> {
        text::lines(source).find_map(|(_, line)| line.strip_prefix("rules:")).map(str::trim)
    }

    pub fn parse(source: &str, handout: &dyn Handout) -> Result<Self, Problem> {
        let mut lines = text::lines(source).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
        match lines.next().and_then(|(_, line)| line.trim().strip_prefix(HEADING)) {
            Some(VERSION) => {}
            Some(other) => return Err(Problem::other_version(other, VERSION)),
            None => return Err(Problem::new(format!("a snapshot starts with `{HEADING}{VERSION}`"))),
        }
        let mut snapshot = Self {
            rules: None,
            script: Vec::new(),
            file: FileForm::Bare,
            turns: Vec::new(),
            transcript: vec![(None, Vec::new())],
        };
        let mut moves_given = 0;
        for (number, line) in lines {
            moves_given += usize::from(line.starts_with("move:"));
            snapshot.read_line(line).map_err(|cause| Problem::at_line(source, number, cause))?;
        }
        if snapshot.turns.is_empty() || moves_given != snapshot.turns.len() {
            return Err(Problem::new("a snapshot needs a `position:`, and one `move:` after each"));
        }
        snapshot.turns.iter().try_for_each(|(position, facts)| check_whole(position, facts, handout))?;
        Ok(snapshot)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if let Some(sent) = line.strip_prefix('>') {
            let sent = serde_json::from_str(sent).map_err(|_| "expected what was typed, in double quotes")?;
            self.transcript.push((Some(sent), Vec::new()));
            return Ok(());
        }
        if let (Some(printed), Some((_, lines))) = (line.strip_prefix('<'), self.transcript.last_mut()) {
            lines.push(printed.strip_prefix(' ').unwrap_or(printed).trim_end().to_owned());
            return Ok(());
        }
        let (key, value) =
            line.split_once(':').map(|(key, value)| (key.trim(), value.trim())).ok_or("expected `KEY: VALUE`")?;
        match (key, self.turns.last_mut()) {
            ("rules", _) => self.rules = Some(value.to_owned()),
            ("human", _) => self.script.extend(script::parse_entry(value)?),
            ("file", _) => {
                self.file = FileForm::ALL
                    .into_iter()
                    .find(|form| form.to_string() == value)
                    .ok_or("expected a form of board file")?
            }
            ("position", _) => self.turns.push((value.parse()?, Facts::default())),
            (_, Some((_, facts))) => read_fact(facts, key, value)?,
            (_, None) => return Err("expected `position:` first".to_owned()),
        }
        Ok(())
    }
}

fn read_fact(facts: &mut Facts, key: &str, value: &str) -> Result<(), String> {
    fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
        text.parse().map_err(|_| format!("`{text}` is not a whole number that fits here"))
    }
    match key {
        "move" if value == "none" => {}
        "move" if value.is_empty() => return Err("expected squares such as `(0,1) (2,2)`, or `none`".to_owned()),
        "move" => facts.moves = value.split_inclusive(')').map(str::parse).collect::<Result<_, _>>()?,
        "value" => facts.value = Some(number(value)?),
        "nodes" => facts.nodes = Some(number(value)?),
        "state" => facts.state = Some(value.to_owned()),
        "defensive" | "offensive" => {
            let arrays = facts.arrays.get_or_insert(Arrays { defensive: Grid::default(), offensive: Grid::default() });
            let grid = if key == "defensive" { &mut arrays.defensive } else { &mut arrays.offensive };
            grid.0.push(value.split_whitespace().map(number).collect::<Result<_, _>>()?);
        }
        "path" => match value.split_whitespace().collect::<Vec<_>>()[..] {
            [cells, defensive, offensive] if cells.chars().all(|c| "XO*".contains(c)) => facts.paths.push(PathFact {
                cells: cells.chars().map(Mark::from_letter).collect(),
                defensive: number(defensive)?,
                offensive: number(offensive)?,
            }),
            _ => return Err("expected a path and its defensive and offensive values, such as `X** 2 0`".to_owned()),
        },
        _ => return Err(format!("`{key}` is not a key of a snapshot")),
    }
    Ok(())
}

fn check_whole(position: &Position, facts: &Facts, handout: &dyn Handout) -> Result<(), Problem> {
    let is_on_a_mark = facts.moves.iter().any(|&square| !position.board.is_free(square));
    let lacks = if is_on_a_mark { Some("moves that are on blank squares") } else { handout.lacking(position, facts) };
    lacks.map_or(Ok(()), |lacks| Err(Problem::new(format!("the position {position} needs {lacks}"))))
}

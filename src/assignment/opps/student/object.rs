//! A student's class, put into any position through the controls that calibration found.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use super::accessor::Accessor;
use super::members::{Field, Method, Subject};
use super::storage::Storage;
use super::update::UpdateForm;
use crate::assignment::opps::names::Name;
use crate::assignment::opps::object::OppsObject;
use crate::assignment::opps::observation::{MemoryEntry, Moved, Side};
use crate::assignment::opps::rules::Opps;
use crate::drive::adapter::{AdapterReply, Inspector};
use crate::drive::{Answer, Halt, Trouble, caught};
use crate::game::{Arrays, Board, Grid, Mark, Position, Square};
use crate::suite::OppsLanguage;

/// How a board of the wanted size comes to exist.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardSetup {
    /// The fields are simply written.
    Fields,
    /// A method or constructor is called first, with the size if it takes one.
    Call(Method),
    /// The field at this path is given a new object of the student's, which holds the board.
    Holder(String),
}

/// A field that says whose turn it is, with its values for X and for O.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnField(pub Field, pub [String; 2]);

/// Which player `makeMove` moves for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    AsTold,
    Always(Mark),
    /// This mark when the counts are equal, else the other.
    ByCount(Mark),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    pub board: Option<Storage>,
    /// Some where the board is reached through methods, and not in a field.
    pub accessor: Option<Accessor>,
    /// Whether nothing shows that field to be the board: it holds no letters, and no move was seen on it.
    pub is_guess: bool,
    pub setup: BoardSetup,
    pub size_fields: Vec<Field>,
    pub turn_fields: Vec<TurnField>,
    /// A field that counts the moves, and its value on an empty board.
    pub counter: Option<(Field, usize)>,
    pub mover: Mover,
    /// Whether marks are placed through `updateTTT`, which keeps the student's own counters in step.
    pub through_update: bool,
    /// None unless a mark has been seen to land where it was sent.
    pub update_form: Option<UpdateForm>,
}

#[derive(Clone)]
pub struct StudentObject<'a> {
    pub opps: &'a Opps,
    pub inspector: &'a Inspector<'a>,
    pub subject: &'a Subject,
    pub controls: Controls,
    position: Position,
    /// Flags and counters, with the values to put back.
    saved: Vec<(&'a Field, String)>,
}

impl<'a> StudentObject<'a> {
    pub fn new(opps: &'a Opps, inspector: &'a Inspector<'a>, subject: &'a Subject, controls: Controls) -> Self {
        Self { opps, inspector, subject, controls, position: Position::start(3), saved: Vec::new() }
    }

    /// Code that asks for something while it is being set up most likely wants the size.
    fn ask(&self, request: &[&str]) -> Answer<Value> {
        Ok(self.inspector.ask(request, &self.position.board.size().to_string())?.value)
    }

    /// Arrays of scores may be made only as the student's own game begins, and `makeMove` is called without that.
    fn supply_arrays(&self) -> Answer<()> {
        let size = self.position.board.size();
        let zeros = vec![vec!["0"; size].join(","); size].join(";");
        for field in
            self.subject.fields.iter().filter(|field| field.type_name == "int[][]" && self.subject.holds_scores(field))
        {
            if field.path.matches('#').count() == 1 && self.ask(&["get", &field.path])?.is_null() {
                self.ask(&["set", &field.path, &zeros])?;
            }
        }
        Ok(())
    }

    fn storage(&self) -> Answer<&Storage> {
        self.controls
            .board
            .as_ref()
            .ok_or_else(|| Trouble::Unreachable("no field could be found that holds the board".into()).into())
    }

    /// The board as the class keeps it.
    pub fn cells(&self) -> Answer<Value> {
        match &self.controls.accessor {
            Some(accessor) => self.call_each(&accessor.getter, &accessor.arguments(self.position.board.size())),
            None => self.ask(&["get", &self.storage()?.field.path]),
        }
    }

    pub fn board(&self) -> Answer<Board> {
        self.storage()?
            .read(&self.cells()?)
            .ok_or_else(|| Trouble::Unreachable("its board is not a square of X, O and blanks".into()).into())
    }

    pub fn write_board(&self, board: &Board) -> Answer<()> {
        let storage = self.storage()?;
        let Some(accessor) = &self.controls.accessor else {
            return self.ask(&["set", &storage.field.path, &storage.written(board)]).map(drop);
        };
        self.ask(&["rewind"])?;
        self.play_marks(board, accessor.update_form)?;
        if self.board()? != *board {
            return Err(Trouble::Unreachable("its own methods would not set up this board".into()).into());
        }
        Ok(())
    }

    fn write_turn(&self, mover: Mark) -> Answer<()> {
        self.controls
            .turn_fields
            .iter()
            .try_for_each(|TurnField(field, values)| self.ask(&["set", &field.path, &values[mover as usize]]).map(drop))
    }

    /// Whether the field that says who moves holds this mark before anything is played.
    pub fn starts_as(&mut self, mark: Mark, size: usize) -> Answer<bool> {
        let Some(TurnField(field, _)) = self.controls.turn_fields.first().cloned() else { return Ok(false) };
        self.reset(size, None)?;
        Ok(self.ask(&["get", &field.path])?.as_str() == Some(&mark.to_string()))
    }

    /// An exception is no matter, since the board is looked at or written over afterwards.
    fn update(&self, form: UpdateForm, square: Square, mark: Mark) -> Answer<()> {
        let Some(update) = self.subject.method(Name::Update) else { return Ok(()) };
        let arguments = form.arguments(update, square, mark, self.storage()?.mark(mark));
        self.write_turn(mark)?;
        caught(self.ask(&update.request(&arguments)))?.ok();
        Ok(())
    }

    /// The form under which a mark lands where it is sent, on a square that tells the forms apart.
    pub fn find_update_form(&mut self, size: usize) -> Answer<Option<UpdateForm>> {
        let (empty, square) = (Board::empty(size), Square::new(1, 2));
        for form in UpdateForm::all() {
            self.reset(size, None)?;
            self.write_board(&empty)?;
            self.update(form, square, Mark::X)?;
            if self.board()?.changes(&empty) == [square] {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    /// Plays the marks one by one, alternating while both sides have some.
    fn play_marks(&self, board: &Board, form: UpdateForm) -> Answer<()> {
        let numbered = |mark| {
            board
                .squares()
                .filter(move |&square| board.at(square) == Some(mark))
                .enumerate()
                .map(move |(turn, square)| (turn, mark, square))
        };
        let mut moves: Vec<_> = numbered(Mark::X).chain(numbered(Mark::O)).collect();
        moves.sort();
        moves.into_iter().try_for_each(|(_, mark, square)| self.update(form, square, mark))
    }

    /// The paths of the fields that placing a mark changes.
    pub fn fields_behind_the_board(&mut self, form: UpdateForm, size: usize) -> Answer<Vec<String>> {
        self.reset(size, None)?;
        let paths = self.subject.fields.iter().map(|field| &field.path).filter(|path| path.matches('#').count() == 1);
        let digest = |path: &String| Ok(caught(self.ask(&["note", path]))?.ok());
        let digests = || paths.clone().map(digest).collect::<Answer<Vec<_>>>();
        let (empty, mut changed) = (digests()?, BTreeSet::new());
        for (col, mark) in Mark::BOTH.into_iter().enumerate() {
            self.update(form, Square::new(0, col), mark)?;
            let compared = paths.clone().zip(&empty).zip(digests()?);
            changed.extend(compared.filter(|((_, before), after)| *before != after).map(|((path, _), _)| path.clone()));
        }
        Ok(changed.into_iter().collect())
    }

    /// The arguments are those of many calls.
    fn call_each(&self, method: &Method, arguments: &[String]) -> Answer<Value> {
        let mut request = method.request(arguments);
        request[0] = "each";
        self.ask(&request)
    }

    /// Calls one of the handout's methods, giving it the board or the mover if it asks for them.
    fn call(&self, name: Name) -> Answer<AdapterReply> {
        let method = self.method(name)?;
        let argument = |kind: &&str| match *kind {
            "char" | "java.lang.String" => Ok(self.position.mover.to_string()),
            "char[][]" => Ok(self.position.board.rows(self.opps.scoring.blank, ",").join(";")),
            _ => Err(Trouble::Unreachable(format!(
                "{} takes a parameter that the handout does not give it",
                method.name
            ))),
        };
        let arguments = method.parameter_types().iter().map(argument).collect::<Result<Vec<_>, _>>()?;
        self.inspector.ask(&method.request(&arguments), "")
    }

    fn array_fields(&self) -> Answer<Option<Arrays>> {
        let grids = self.subject.fields.iter().filter(|field| field.may_be("int[][]"));
        let named = |side: Side| self.subject.array_among(side.array(), grids.clone(), |field| &field.name);
        let [Some(defensive), Some(offensive)] = Side::BOTH.map(named) else { return Ok(None) };
        let grid = |field: &Field| {
            let value = caught(self.ask(&["get", &field.path]))?.ok();
            Ok::<_, Halt>(value.and_then(|value| serde_json::from_value::<Grid>(value).ok()))
        };
        Ok(grid(defensive)?.zip(grid(offensive)?).map(|(defensive, offensive)| Arrays { defensive, offensive }))
    }

    fn method(&self, name: Name) -> Result<&'a Method, Trouble> {
        self.subject.method(name).ok_or_else(|| self.missing(name))
    }

    fn missing(&self, name: Name) -> Trouble {
        Trouble::Missing(self.opps.names.of(name).to_owned())
    }

    fn memory_path(&self) -> Answer<&str> {
        Ok(&self.subject.memory().ok_or_else(|| self.missing(Name::Memory))?.path)
    }

    /// The name and numbers of one of an entry's arrays.
    fn grid_in<'v>(&self, entry: &'v Value, array: Name) -> Option<(&'v String, Grid)> {
        let grids: Vec<_> = entry
            .as_object()?
            .iter()
            .filter_map(|(name, value)| Some((name, Grid::deserialize(value).ok()?)))
            .collect();
        self.subject.array_among(array, grids.into_iter(), |(name, _)| name)
    }

    fn memory_entry(&self, entry: &Value) -> MemoryEntry {
        let fields = entry.as_object().into_iter().flatten();
        let mut texts: Vec<String> = fields.filter_map(|(_, value)| Some(value.as_str()?.to_owned())).collect();
        texts.sort_by_key(|text| (!text.contains('@'), std::cmp::Reverse(text.len())));
        let arrays = self.grid_in(entry, Name::Defensive).zip(self.grid_in(entry, Name::Offensive));
        MemoryEntry { texts, arrays: arrays.map(|((_, defensive), (_, offensive))| Arrays { defensive, offensive }) }
    }

    /// In Python the types are guesses from the names, and the handout's order stands unless they say the reverse.
    fn assess_method(&self, side: Side) -> Result<Method, Trouble> {
        let method = self.method(side.method())?.clone();
        let is_guessed =
            self.opps.language == OppsLanguage::Python && matches!(method.parameter_types()[..], [_, "char" | "int"]);
        Ok(if is_guessed { Method { parameters: "char[],char".to_owned(), ..method } } else { method })
    }
}

impl OppsObject for StudentObject<'_> {
    fn playable(&self, position: &Position) -> Option<Position> {
        let fits = |position: &Position| match self.controls.mover {
            Mover::AsTold => true,
            Mover::Always(mark) => position.mover == mark,
            Mover::ByCount(starter) => {
                position.board.count(starter)
                    == position.board.count(starter.other()) + usize::from(position.mover != starter)
            }
        };
        [position.clone(), position.swapped()].into_iter().find(fits)
    }

    fn reset(&mut self, size: usize, case: Option<&str>) -> Answer<()> {
        self.position = Position::start(size);
        self.saved.clear();
        self.inspector.fresh(self.subject.unit, Some(size), &format!("calls of {}", self.subject.class), case)?;
        let size = size.to_string();
        let write_sizes =
            || self.controls.size_fields.iter().try_for_each(|field| self.ask(&["set", &field.path, &size]).map(drop));
        match &self.controls.setup {
            BoardSetup::Call(method) => {
                if !method.parameters.contains("int") {
                    write_sizes()?;
                }
                self.ask(&method.request(&vec![size.clone(); method.parameter_types().len()]))?;
            }
            BoardSetup::Holder(path) => drop(self.ask(&["make", path, &size])?),
            BoardSetup::Fields => {}
        }
        write_sizes()?;
        self.supply_arrays()?;
        let mut to_rewind = self.controls.accessor.iter().flat_map(|accessor| &accessor.fields);
        to_rewind.try_for_each(|path| self.ask(&["note", path]).map(drop))
    }

    fn set(&mut self, position: &Position) -> Answer<()> {
        self.position = position.clone();
        self.saved.iter().try_for_each(|(field, value)| self.ask(&["set", &field.path, value]).map(drop))?;
        if self.controls.through_update && self.saved.is_empty() {
            self.write_board(&Board::empty(position.board.size()))?;
            self.play_marks(&position.board, self.controls.update_form.unwrap_or_default())?;
        }
        self.write_board(&position.board)?;
        if let Some((field, start)) = &self.controls.counter {
            self.ask(&["set", &field.path, &(start + position.board.marks()).to_string()])?;
        }
        self.write_turn(position.mover)
    }

    fn checkpoint(&mut self) -> Answer<()> {
        // A count of what is remembered must keep growing with it.
        let is_of_memory = |name: &str| {
            ["mem", "stor", "sav", "cach", "state", "list", "entr", "size"]
                .iter()
                .any(|word| name.to_lowercase().contains(word))
                || self.subject.is_like_memory(name)
        };
        let is_flag = |field: &&Field| {
            let is_plain = match field.nesting() {
                (0, "int") => !is_of_memory(&field.name),
                // Running totals for each line. Arrays of scores may be shared with `memory`.
                (1 | 2, "int") => !is_of_memory(&field.name) && !self.subject.holds_scores(field),
                (0, _) if field.is_untyped() => !is_of_memory(&field.name) && !self.subject.holds_scores(field),
                (0, kind) => ["boolean", "char"].contains(&kind) || !field.constants.is_empty(),
                _ => false,
            };
            is_plain && (!field.is_final || field.nesting().0 > 0)
        };
        for field in self.subject.fields.iter().filter(is_flag) {
            let value = caught(self.ask(&["get", &field.path]))?;
            let text = |value: Value| match value {
                Value::String(text) => text,
                _ => value.to_string().replace("],[", ";").replace(['[', ']'], ""),
            };
            self.saved.extend(
                value
                    .ok()
                    .filter(|value| !value.is_null() || field.nesting().0 == 0)
                    .filter(|value| !field.is_untyped() || !value.is_array() && !value.is_object())
                    .map(text)
                    .filter(|text| !text.contains(['\t', '\n', '\r']))
                    .map(|text| (field, text)),
            );
        }
        Ok(())
    }

    fn assess(&mut self, side: Side, paths: &[&[Option<Mark>]], mover: Mark, blank: char) -> Answer<Vec<i64>> {
        let method = self.assess_method(side)?;
        let mut arguments = Vec::new();
        for path in paths {
            let cells: Vec<String> = path.iter().map(|cell| cell.map_or(blank, Mark::letter).to_string()).collect();
            let argument = |kind: &&str| if kind.ends_with("[]") { cells.join(",") } else { mover.to_string() };
            arguments.extend(method.parameter_types().iter().map(argument));
        }
        let values = serde_json::from_value(self.call_each(&method, &arguments)?)
            .ok()
            .filter(|values: &Vec<i64>| values.len() == paths.len());
        values.ok_or_else(|| Trouble::Unreachable(format!("{} does not turn a path into an int", method.name)).into())
    }

    fn state(&mut self) -> Answer<String> {
        let value = self.call(Name::Convert)?.value;
        Ok(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }

    fn make_move(&mut self) -> Answer<Moved> {
        let (returned, printed) = match caught(self.call(Name::MakeMove))? {
            Ok(reply) => {
                (reply.value.as_bool(), self.opps.names.as_the_handouts(&String::from_utf8_lossy(reply.printed.kept())))
            }
            // A program may end itself, from `updateTTT`, at the move that ends the game.
            Err(Trouble::Exited)
                if self.board().is_ok_and(|board| board != self.position.board && board.is_finished()) =>
            {
                (Some(true), String::new())
            }
            Err(trouble) => return Err(trouble.into()),
        };
        Ok(Moved { returned, board: self.board()?, printed, fields: self.array_fields()? })
    }

    fn memory(&mut self) -> Answer<Vec<MemoryEntry>> {
        let entries = self.ask(&["get", self.memory_path()?])?;
        Ok(entries.as_array().into_iter().flatten().map(|entry| self.memory_entry(entry)).collect())
    }

    fn plant(&mut self, index: usize, grid: &Grid) -> Answer<()> {
        let path = format!("{}#{index}", self.memory_path()?);
        let entry = self.ask(&["get", &path])?;
        let rows: Vec<String> =
            grid.0.iter().map(|row| row.iter().map(i64::to_string).collect::<Vec<_>>().join(",")).collect();
        // Some students keep the sum as well.
        let grids =
            [Name::Defensive, Name::Offensive, Name::Sum].into_iter().filter_map(|array| self.grid_in(&entry, array));
        grids
            .into_iter()
            .try_for_each(|(name, _)| self.ask(&["set", &format!("{path}#{name}"), &rows.join(";")]).map(drop))
    }
}

impl fmt::Display for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |field: &Field| field.path.replace('#', ".");
        write!(
            f,
            "the board is {}; ",
            self.board.as_ref().map_or_else(|| "not known".to_owned(), |board| name(&board.field))
        )?;
        if self.board.as_ref().is_some_and(|board| board.is_transposed) {
            f.write_str("its first index is the column; ")?;
        }
        match (self.mover, self.turn_fields.first()) {
            (Mover::AsTold, Some(TurnField(field, _))) => write!(f, "the mover is {}", name(field)),
            (Mover::AsTold, None) => f.write_str("the mover is a parameter"),
            (Mover::Always(mark), _) => {
                write!(f, "it always moves as {mark}, so boards for {} have their letters exchanged", mark.other())
            }
            (Mover::ByCount(_), _) => {
                f.write_str("it counts the marks to find the mover, so boards that no game reaches are left out")
            }
        }
    }
}

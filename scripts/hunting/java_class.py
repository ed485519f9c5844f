"""Calls into an opps sample, by the names of its own fields and methods."""

import re
from dataclasses import dataclass

from . import solver
from .jvm import Reply
from .programs import Program
from .solver import Arrays, Position


@dataclass(frozen=True)
class JavaFormat:
    board_field: str
    mover_field: str
    # Requests that start a board of size `{n}`: `set FIELD VALUE` or `call METHOD ARGUMENT`.
    resize: list[str]
    # A template over `row0`, `col0`, `row1` and `col1`.
    move: str
    # The size of its game, or 0 if it asks.
    size: int = 0
    # What the mover's field holds for X, and for O.
    movers: str = "XO"
    package: str = ""
    # Whether Part III has a class and a test of its own.
    two_classes: bool = False

    def typing(self, square: int, n: int) -> list[str]:
        row, col = divmod(square, n)
        return self.move.format(row0=row, col0=col, row1=row + 1, col1=col + 1).split("\n")


@dataclass(frozen=True)
class Entry:
    state: str
    arrays: Arrays


@dataclass(frozen=True)
class Moved:
    reply: Reply
    board: str


@dataclass(frozen=True)
class Session:
    status: str
    # Before each line that was read, and at the end.
    boards: list[str]
    memory_sizes: list[int]


def numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?\d+", text)]


class JavaClass:
    def __init__(self, form: JavaFormat, program: Program, part: int) -> None:
        assert program.jvm
        self.form, self.program, self.jvm = form, program, program.jvm
        suffix = "Array" if part == 3 and form.two_classes else ""
        self.name, self.test = f"{form.package}IntelligentTicTacToe{suffix}", f"{form.package}TestITTT{suffix}"
        self.has_memory = part == 3 or not form.two_classes

    def ask(self, verb: str, *words: object) -> Reply:
        return self.jvm.ask(verb, self.name, *words)

    def load(self) -> None:
        self.jvm.ask("load", self.program.folder)

    def resize(self, n: int) -> bool:
        replies = [self.ask(*request.format(n=n).split()) for request in self.form.resize]
        blank = self.ask("get", self.form.board_field).text == "*" * n * n
        return blank and all(reply.status == "ok" for reply in replies)

    def show(self, position: Position) -> None:
        self.ask("set", self.form.board_field, "/".join(solver.rows(position.board)).replace(solver.BLANK, "*"))
        self.ask("set", self.form.mover_field, self.form.movers["XO".index(position.mover)])

    def move(self, position: Position) -> Moved:
        self.show(position)
        reply = self.ask("call", "makeMove")
        return Moved(reply, self.ask("get", self.form.board_field).text.replace("*", solver.BLANK))

    def entries(self) -> list[Entry]:
        lines = [line.rsplit("|", 2) for line in self.ask("entries").text.splitlines()]
        return [Entry(line[0], Arrays(numbers(line[1]), numbers(line[2]))) for line in lines if len(line) == 3]

    def session(self, typed: list[str]) -> Session:
        self.load()
        self.jvm.ask("watch", self.name, self.form.board_field, self.name, "memory")
        self.jvm.ask("type", *typed)
        reply = self.jvm.ask("main", self.test)
        notes = re.findall("\x01(.*?)\x02", reply.text)
        boards = [note.replace("*", solver.BLANK) for note in notes[::2]]
        return Session(reply.status, boards, [int(note or 0) for note in notes[1::2]])

"""Talks to a console program in its own format."""

import re
from dataclasses import dataclass

from . import solver
from .programs import Program
from .solver import Position
from .trees import TreeFormat, Unreadable

BARE = "{size}\n{mover}\n{rows}\n"
LABELLED = "SIZE: {size}\nPLAYER: {mover}\n{rows}\n"


@dataclass(frozen=True)
class ConsoleFormat:
    # A pattern that is printed once before each try at a move.
    prompt: str
    # A template over `row0`, `col0`, `row1`, `col1`, `letter` and `square1`.
    move: str
    # Patterns for a drawn row, and for a cell in it. A cell that is no mark is blank.
    row: str
    cell: str = r"[XO-]"
    # Empty for a game that starts on the empty board.
    board_file: str = ""
    opening: str = ""
    # For a program that draws no board after its move: a pattern for the row and column.
    announcement: str = ""
    announced_base: int = 1
    letters: str = "k"
    # What it waits for after a complaint.
    after_invalid: str = ""
    tree: TreeFormat | None = None

    def typing(self, row: int, col: int, n: int) -> str:
        square = row * n + col if 0 <= min(row, col) and max(row, col) < n else -1 if min(row, col) < 0 else n * n
        letter = "abcdz"[row]
        return self.move.format(row0=row, col0=col, row1=row + 1, col1=col + 1, letter=letter, square1=square + 1)

    def boards(self, text: str, n: int) -> list[str]:
        rows = [re.findall(self.cell, found[0]) for found in re.finditer(self.row, text, re.MULTILINE)]
        if len(rows) % n or any(len(row) != n for row in rows):
            raise Unreadable
        cells = "".join(cell if cell in ("X", "O") else solver.BLANK for row in rows for cell in row)
        return [cells[at : at + n * n] for at in range(0, len(cells), n * n)]

    def announced(self, text: str, n: int) -> int | None:
        found = re.search(self.announcement, text) if self.announcement else None
        return (int(found[1]) - self.announced_base) * n + int(found[2]) - self.announced_base if found else None


@dataclass(frozen=True)
class Turn:
    text: str
    # `asks` if a prompt follows, or else how the program ended.
    status: str


class Dialogue:
    """Needs no terminal: a program is given a guess at all its input, and is run again where the guess was wrong."""

    def __init__(self, form: ConsoleFormat, program: Program, start: Position, guess: list[str]) -> None:
        self.form, self.program, self.typed, self.at = form, program, list(guess), 0
        rows = solver.rows(start.board)
        self.board_file = form.board_file.format(size=len(rows), mover=start.mover, rows="\n".join(rows))
        self.turns = self.run()

    def run(self) -> list[Turn]:
        reply = self.program.run([*self.form.opening.split(), *self.typed], self.board_file)
        *asked, last = re.split(self.form.prompt, reply.text)
        return [*(Turn(text, "asks") for text in asked), Turn(last, reply.status)]

    @property
    def turn(self) -> Turn:
        return self.turns[min(self.at, len(self.turns) - 1)]

    def say(self, text: str) -> None:
        if self.typed[self.at : self.at + 1] != [text]:
            self.typed[self.at :] = [text]
            self.turns = self.run()
        self.at += 1

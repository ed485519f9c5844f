"""Referees a minimax or classic sample."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from . import solver, trees
from .dialogue import ConsoleFormat, Dialogue
from .observation import Observation
from .programs import Program
from .solver import Position
from .trees import Unreadable

ASPECTS = {"play", "input", "tree", "alpha-beta"}
EMPTY = Position(solver.BLANK * 9, "X")
# Steps past the board's last row and column; -1 stands for the one before the first.
OFF_BOARD = {"past-row": (1, 0), "past-col": (0, 1), "before-row": (-1, 0), "before-col": (0, -1), "past": (1, 1)}
INVALID = ["own", "taken", "letters", *OFF_BOARD]


class Derailed(Exception):
    """The game cannot go on. The arguments are the symptom and the evidence."""


@dataclass(frozen=True)
class Game:
    start: Position
    # The human plays the first of these that is free.
    squares: tuple[int, ...]
    # One of INVALID, tried as soon as both sides have a mark.
    invalid: str = ""
    # Which of the squares of that kind.
    choice: int = 1


class Referee:
    def __init__(self, dialogue: Dialogue, game: Game, seen: Observation) -> None:
        self.dialogue, self.form, self.game, self.seen = dialogue, dialogue.form, game, seen
        self.position, self.n = game.start, solver.size(game.start.board)
        self.computer = game.start.mover if self.form.board_file else "O"
        self.aspect = "play"

    def play(self) -> None:
        if self.form.board_file and not self.form.boards(self.dialogue.turn.text, self.n):
            self.expect("asks", "ok")
            raise Unreadable
        has_tried = not self.game.invalid
        while True:
            self.computer_moves()
            if solver.over(self.position.board):
                return self.finish()
            self.expect("asks")
            if not has_tried and {"X", "O"} <= set(self.position.board):
                has_tried = True
                self.try_invalid()
            square = next(at for at in self.game.squares if self.position.board[at] == solver.BLANK)
            self.dialogue.say(self.form.typing(*divmod(square, self.n), self.n))
            self.position = self.position.after(square)

    def expect(self, *statuses: str) -> None:
        status = self.dialogue.turn.status
        if status not in statuses:
            raise Derailed(status if status in ("crash", "hang") else "stops", f"{status} at {self.position}")

    def finish(self) -> None:
        # The rules do not say what a crash or a move costs once the game is over.
        drawn = self.form.boards(self.dialogue.turn.text, self.n)
        if self.dialogue.turn.status in ("crash", "hang") or "after-the-end" in self.seen.symptoms:
            self.seen.symptoms.add(self.dialogue.turn.status)
            self.seen.open |= ASPECTS
        elif self.position.mover == self.computer and not drawn:
            self.seen.open |= ASPECTS

    def computer_moves(self) -> None:
        before, text = self.position, self.dialogue.turn.text
        drawn = self.form.boards(text, self.n)
        if solver.over(before.board):
            if set(drawn) - {before.board} or self.form.announced(text, self.n) is not None:
                self.seen.symptoms.add("after-the-end")
            return
        if before.mover != self.computer:
            return
        square = self.move_in(text, drawn)
        self.position = before.after(square)
        if set(drawn) - {before.board, self.position.board}:
            raise Derailed("board", f"it draws {drawn} at {before}")
        self.seen.moved(before, square)
        if before != self.game.start:
            self.seen.symptoms.add("answered")
        if square not in before.optimal():
            self.seen.fault("play", "move", f"it plays {divmod(square, self.n)} at {before}")
        if self.form.tree:
            self.seen.add_faults(trees.judge(self.form.tree, text, before))

    def move_in(self, text: str, drawn: list[str]) -> int:
        free = solver.free(self.position.board)
        shown = (square for square in free if self.position.after(square).board in drawn)
        square = next(shown, self.form.announced(text, self.n))
        if square is None or square not in free:
            self.expect("asks", "ok")
            raise Derailed("board", f"no legal move follows {self.position}")
        return square

    def invalid_text(self) -> str:
        if self.game.invalid == "letters":
            return self.form.letters
        if self.game.invalid in OFF_BOARD:
            row, col = ([self.game.choice, self.n, -1][step] for step in OFF_BOARD[self.game.invalid])
        else:
            mark = self.position.mover if self.game.invalid == "own" else self.computer
            taken = [square for square, cell in enumerate(self.position.board) if cell == mark]
            row, col = divmod(taken[self.game.choice % len(taken)], self.n)
        return self.form.typing(row, col, self.n)

    def try_invalid(self) -> None:
        self.aspect, text = "input", self.invalid_text()
        self.dialogue.say(text + self.form.after_invalid)
        turn = self.dialogue.turn
        has_changed = set(self.form.boards(turn.text, self.n)) - {self.position.board}
        if turn.status != "asks" or has_changed or self.form.announced(turn.text, self.n) is not None:
            kind = "off-board" if self.game.invalid in OFF_BOARD else self.game.invalid.replace("own", "taken")
            self.seen.symptoms.add(kind)
            raise Derailed(turn.status, f"it does not ask again after {text!r} at {self.position}")


def random_game(rng: random.Random, start: Position, invalid: str = "") -> Game:
    return Game(start, tuple(rng.sample(range(len(start.board)), len(start.board))), invalid)


def minimax_games(count: int) -> list[Game]:
    rng = random.Random(0)
    sizes = itertools.cycle([(3, 3), (3, 4), (4, 11), (3, 5), (3, 5), (3, 6), (4, 12), (3, 4), (3, 7), (3, 8)])
    starts = [solver.random_position(rng, n, marks) for n, marks in itertools.islice(sizes, count)]
    starts += [Position("XXXOO----", "O"), Position("XOXXOOOXX", "O"), Position("XO-X-OXO-", "O")]
    roomy = [random_game(rng, Position(board, "O")) for board in ("X---O---X", "--X-O-X--")]
    invalid = [replace(game, invalid=kind, choice=at) for game in roomy for kind in INVALID for at in range(3)]
    return [random_game(rng, it) for it in starts] + invalid


def classic_games(count: int) -> list[Game]:
    rng = random.Random(0)
    return [random_game(rng, EMPTY, invalid) for invalid in [""] * count + INVALID]


def games_reaching(position: Position) -> list[Game]:
    own = [square for square, cell in enumerate(position.board) if cell == "X"]
    rest = [square for square in range(9) if square not in own]
    return [Game(EMPTY, (*order, *rest)) for order in itertools.islice(itertools.permutations(own), 24)]


class ConsoleDriver:
    def __init__(self, form: ConsoleFormat, games: int) -> None:
        self.form, self.count = form, games
        # What the first program was typed. Most mutants answer alike, and then need one run a game.
        self.guesses: dict[Game, list[str]] = {}

    def observe(self, program: Program) -> Observation:
        seen = Observation()
        for game in (minimax_games if self.form.board_file else classic_games)(self.count):
            self.play(program, game, seen)
        if "answered" not in seen.symptoms:
            seen.symptoms.add("unplayable")
        if self.form.tree and self.form.tree.prunes and not {"prunes", "unreadable"} & seen.symptoms:
            seen.wrong.setdefault("alpha-beta", "no tree shows a sound cut")
        return seen

    def inquire(self, program: Program, positions: Sequence[Position], seen: Observation) -> None:
        for position in positions:
            starting = [Game(position, tuple(range(len(position.board))))]
            for game in starting if self.form.board_file else games_reaching(position):
                if position not in seen.moves:
                    self.play(program, game, seen)

    def play(self, program: Program, game: Game, seen: Observation) -> None:
        if "hang" in seen.symptoms:
            # Each further game would wait out the limit.
            seen.open |= ASPECTS
            return
        dialogue = Dialogue(self.form, program, game.start, self.guesses.get(game, []))
        referee = Referee(dialogue, game, seen)
        try:
            referee.play()
        except Unreadable:
            seen.symptoms.add("unreadable")
            seen.open |= ASPECTS
        except Derailed as fault:
            seen.fault(referee.aspect, *fault.args)
            seen.open |= ASPECTS if referee.aspect == "play" else set()
        self.guesses.setdefault(game, dialogue.typed)
        self.spread(seen)

    def spread(self, seen: Observation) -> None:
        """A pruning program's one tree serves both parts, and its bonus needs optimal moves."""
        if self.form.tree and self.form.tree.prunes and seen.wrong.keys() - {"input"}:
            seen.open |= {"tree", "alpha-beta"}

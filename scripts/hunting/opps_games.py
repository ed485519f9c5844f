"""Referees an opps sample's own game, with and without C."""

import functools
import random
from collections.abc import Callable
from dataclasses import dataclass

from . import solver
from .java_class import JavaClass, Session
from .observation import Observation
from .solver import Position

NEW_GAME = -1


@dataclass(frozen=True)
class Step:
    # A square, or NEW_GAME.
    square: int
    # The board once the computer has answered.
    board: str


def step(board: str, square: int) -> Step:
    position = Position(board, "X").after(square)
    answer = solver.opps_move(position)
    return Step(square, position.board if answer is None else position.after(answer).board)


def decided(board: str) -> bool:
    """A tie may be called as soon as no path is open."""
    return solver.opps_move(Position(board, "X")) is None or board.count("X") > board.count("O")


def random_game(rng: random.Random, n: int) -> list[Step]:
    steps, board = [], solver.BLANK * n * n
    while not decided(board):
        # Half of the moves are sensible, or the computer would win every game at once.
        sensible = solver.opps_move(Position(board, "X")) if rng.random() < 0.5 else None
        steps.append(step(board, rng.choice(solver.free(board)) if sensible is None else sensible))
        board = steps[-1].board
    return steps


def ending(game: list[Step]) -> str:
    """The winner and the line, or the last square that was typed in a tie."""
    board = game[-1].board
    mark = solver.winner(board)
    won = [line for line in solver.lines(solver.size(board)) if set(board[line]) == {mark}]
    return f"{mark} {won}" if won else f"tie {game[-1].square % 3}"


@functools.cache
def games(n: int) -> list[list[Step]]:
    """One of each ending, since a test for a win may be blind to a single line."""
    rng = random.Random(n)
    drawn = [random_game(rng, n) for _ in range({3: 1500, 4: 600}.get(n, 2))]
    return list({ending(game): game for game in drawn}.values())


def restarted(n: int) -> list[list[Step]]:
    clear = Step(NEW_GAME, solver.BLANK * n * n)
    return [[first[0], clear, *second] for first, second in zip(games(n), games(n)[1:] + games(n)[:1])]


def judge_ending(session: Session, last: str, aspect: str, seen: Observation) -> None:
    if session.status in ("crash", "hang"):
        # The rules do not say what that costs once the game is over.
        seen.symptoms.add(session.status)
        seen.open.add(aspect)
    if solver.winner(last) and session.boards[-1] != last:
        seen.fault(aspect, "after-the-end", f"a move is taken after {last}")


def play(java: JavaClass, steps: list[Step], aspect: str, seen: Observation) -> None:
    n, last = solver.size(steps[0].board), steps[-1].board
    opening = [] if java.form.size else [str(n)]
    typed, reads = list(opening), []
    for each in steps:
        typed += ["C"] if each.square == NEW_GAME else java.form.typing(each.square, n)
        reads.append(len(typed))
    spare = solver.free(last)[:1] if solver.winner(last) else []
    session = java.session(typed + [line for square in spare for line in java.form.typing(square, n)])
    if java.form.size and set(session.boards[0]) == {solver.BLANK} and len(session.boards[0]) != n * n:
        # A fixed game of another size is no fault, and these moves do not fit it.
        seen.open |= {"game", "new-game"}
    elif any("O" in board for board in session.boards[: len(opening) + 1]):
        # The handout does not say who starts.
        seen.open |= {"game", "new-game"}
    else:
        follow(session, steps, reads, aspect, seen)


def follow(session: Session, steps: list[Step], reads: list[int], aspect: str, seen: Observation) -> None:
    """`reads` counts the lines that have been typed by the end of each step."""
    for each, read in zip(steps, reads):
        at = min(read, len(session.boards) - 1)
        if session.boards[at] != each.board:
            symptom = session.status if session.status in ("crash", "hang") else "move"
            evidence = f"after {read} lines of input the board is {session.boards[at]}, not {each.board}"
            if each is steps[0] and session.boards[at].replace("O", "-") != each.board.replace("O", "-"):
                seen.symptoms.add("unplayable")
            return seen.fault(aspect, symptom, evidence)
        if each.square == NEW_GAME and session.memory_sizes[at] < session.memory_sizes[at - 1]:
            seen.fault("memory", "forgets", "C empties memory")
            seen.fault("new-game", "forgets", "C empties memory")
    judge_ending(session, steps[-1].board, aspect, seen)


def play_all(java: JavaClass, of_size: Callable[[int], list[list[Step]]], aspect: str, seen: Observation) -> None:
    for n in [java.form.size] if java.form.size else [3, 4, 5]:
        for steps in of_size(n):
            if "hang" not in seen.symptoms:
                play(java, steps, aspect, seen)


def judge(part_two: JavaClass, part_three: JavaClass, seen: Observation) -> None:
    play_all(part_two, games, "game", seen)
    play_all(part_three, restarted, "new-game", seen)
    if "new-game" in seen.wrong:
        plain = Observation()
        play_all(part_three, games, "game", plain)
        if plain.wrong:
            # The game after C is judged only where the games without it are right.
            del seen.wrong["new-game"]
            seen.open.add("new-game")

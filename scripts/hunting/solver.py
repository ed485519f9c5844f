"""The rules of the game, worked out apart from the grader's engine. A board is its cells in one string."""

import functools
import math
import random
from dataclasses import dataclass

BLANK = "-"
Grid = list[int]


def size(board: str) -> int:
    return math.isqrt(len(board))


def other(mark: str) -> str:
    return "O" if mark == "X" else "X"


def put(board: str, square: int, mark: str) -> str:
    return board[:square] + mark + board[square + 1 :]


def rows(board: str) -> list[str]:
    return [board[at : at + size(board)] for at in range(0, len(board), size(board) or 1)]


def free(board: str) -> list[int]:
    return [square for square, cell in enumerate(board) if cell == BLANK]


@functools.cache
def lines(n: int) -> list[slice]:
    straight = [slice(i * n, i * n + n) for i in range(n)] + [slice(i, n * n, n) for i in range(n)]
    return [*straight, slice(0, n * n, n + 1), slice(n - 1, n * n - 1, n - 1)]


@functools.lru_cache(maxsize=1 << 16)
def winner(board: str) -> str:
    n = size(board)
    return next((mark for line in lines(n) for mark in "XO" if board[line] == mark * n), "")


def over(board: str) -> bool:
    return BLANK not in board or bool(winner(board))


@functools.cache
def value(board: str, mover: str) -> int:
    """For the mover."""
    if over(board):
        return {mover: 1, "": 0}.get(winner(board), -1)
    return max(-value(put(board, square, mover), other(mover)) for square in free(board))


@dataclass(frozen=True)
class Position:
    board: str
    mover: str

    def __str__(self) -> str:
        return f"{'/'.join(rows(self.board))} with {self.mover} to move"

    def after(self, square: int) -> "Position":
        return Position(put(self.board, square, self.mover), other(self.mover))

    def optimal(self) -> list[int]:
        best = value(self.board, self.mover)
        return [at for at in free(self.board) if -value(self.after(at).board, other(self.mover)) == best]


def random_position(rng: random.Random, n: int, marks: int) -> Position:
    """One that play can reach, and that is not finished."""
    while True:
        position = Position(BLANK * n * n, "X")
        for square in rng.sample(range(n * n), marks):
            position = position.after(square)
        if not over(position.board):
            return position


def path_value(path: str, counted: str, bonus: int) -> int:
    marks = path.count(counted)
    return 0 if other(counted) in path else marks + (bonus if marks == len(path) - 1 else 1)


def opps_array(board: str, counted: str, bonus: int) -> Grid:
    grid = [0] * len(board)
    for line in lines(size(board)):
        worth = path_value(board[line], counted, bonus)
        for square in range(len(board))[line]:
            grid[square] += worth * (board[square] == BLANK)
    return grid


@dataclass(frozen=True)
class Arrays:
    defensive: Grid
    offensive: Grid

    def sums(self) -> Grid:
        return [one + two for one, two in zip(self.defensive, self.offensive)]


@functools.cache
def opps_arrays(position: Position) -> Arrays:
    return Arrays(
        opps_array(position.board, other(position.mover), 11), opps_array(position.board, position.mover, 101)
    )


def opps_move(position: Position) -> int | None:
    sums = opps_arrays(position).sums()
    return None if winner(position.board) or max(sums) == 0 else sums.index(max(sums))

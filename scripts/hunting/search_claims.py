"""What each named mistake in a search says of a program, as a test of what the driver saw."""

import functools
from dataclasses import dataclass

from . import solver
from .observation import Claim, Observation
from .solver import Position

# Of a 4x4 board.
SHORT_DIAGONALS = [slice(1, 12, 5), slice(4, 15, 5), slice(2, 9, 3), slice(7, 14, 3)]


@dataclass(frozen=True)
class FlawedSearch:
    depth: int = 99
    # 1 for a side that seeks the computer's win, and -1 for one that seeks its loss.
    own_aim: int = 1
    opponents_aim: int = -1
    # The sizes on which it sees the anti-diagonal.
    anti_diagonal_on: tuple[int, ...] = (3, 4)
    full_board_first: bool = False
    three_wins: bool = False

    def winner(self, board: str) -> str:
        n = solver.size(board)
        lines = solver.lines(n) if n in self.anti_diagonal_on else solver.lines(n)[:-1]
        if self.full_board_first and solver.BLANK not in board:
            return ""
        if self.three_wins and n == 4:
            return next((mark for line in [*lines, *SHORT_DIAGONALS] for mark in "XO" if mark * 3 in board[line]), "")
        return next((mark for line in lines for mark in "XO" if board[line] == mark * n), "")

    def best(self, position: Position) -> set[int | None]:
        free = solver.free(position.board)
        values = {at: self.own_aim * value(self, position.after(at), position.mover, self.depth - 1) for at in free}
        return {at for at in free if values[at] == max(values.values())}

    def fits(self, seen: Observation) -> bool:
        return all(played <= self.best(position) for position, played in seen.moves.items())


@functools.cache
def value(search: FlawedSearch, position: Position, computer: str, depth: int) -> int:
    won, free = search.winner(position.board), solver.free(position.board)
    if won or not free or not depth:
        return {computer: 1, "": 0}.get(won, -1)
    aim = search.own_aim if position.mover == computer else search.opponents_aim
    return aim * max(aim * value(search, position.after(at), computer, depth - 1) for at in free)


def never_loses(seen: Observation) -> bool:
    def loses(at: Position, square: int) -> bool:
        return (
            solver.value(at.board, at.mover) >= 0 and solver.value(at.after(square).board, solver.other(at.mover)) > 0
        )

    return not any(loses(at, square) for at, played in seen.moves.items() for square in played if square is not None)


def skips_last_square(seen: Observation) -> bool:
    return all(len(at.board) - 1 not in played or len(solver.free(at.board)) == 1 for at, played in seen.moves.items())


CLAIMS: dict[str, Claim] = {
    "first-free-square": lambda seen: all(played == {solver.free(at.board)[0]} for at, played in seen.moves.items()),
    "depth-limit": FlawedSearch(depth=2).fits,
    "depth-limit-four": lambda seen: any(FlawedSearch(depth=depth).fits(seen) for depth in (3, 4, 5)),
    "min-and-max-swapped": FlawedSearch(own_aim=-1, opponents_aim=1).fits,
    "opponent-cooperates": FlawedSearch(opponents_aim=1).fits,
    "anti-diagonal-not-a-win": FlawedSearch(anti_diagonal_on=()).fits,
    "anti-diagonal-only-on-3x3": FlawedSearch(anti_diagonal_on=(3,)).fits,
    "three-wins-on-any-board": FlawedSearch(three_wins=True).fits,
    "full-board-before-win": FlawedSearch(full_board_first=True).fits,
    "settles-for-a-draw": never_loses,
    "last-square-skipped": skips_last_square,
    "unsound-cut": lambda seen: bool({"tree-cut", "tree-shape"} & seen.symptoms),
    "wrong-leaf-value": lambda seen: bool({"tree-labels", "tree-shape"} & seen.symptoms),
    "taken-square-accepted": lambda seen: "taken" in seen.symptoms,
    "off-board-accepted": lambda seen: "off-board" in seen.symptoms,
    "off-board-crashes": lambda seen: {"off-board", "crash"} <= seen.symptoms,
    "letters-crashes": lambda seen: {"letters", "crash"} <= seen.symptoms,
}

"""What each named opps mistake says of a program, as a test of what the driver saw."""

from collections.abc import Callable

from . import solver
from .observation import Claim, Observation, PathCall
from .solver import Arrays, Grid, Position


def marks(call: PathCall) -> int:
    return call.path.count(call.counted)


def blocked(call: PathCall) -> bool:
    return call.right == 0


def critical(call: PathCall) -> bool:
    return not blocked(call) and marks(call) == len(call.path) - 1


def gives(where: Callable[[PathCall], bool], value: Callable[[PathCall], int]) -> Claim:
    """One of the two methods always gives that value on those paths."""

    def holds(seen: Observation, side: str) -> bool:
        return all(got == value(call) for call, got in seen.paths.items() if call.side == side and where(call))

    return lambda seen: holds(seen, "Defensive") or holds(seen, "Offensive")


def has_other_bonus(seen: Observation) -> bool:
    """Each method is off by one amount on every critical path, and on no other."""
    errors = {(call.side, critical(call), got - call.right) for call, got in seen.paths.items()}
    return len(errors) == 4 and not any(error for _, is_critical, error in errors if not is_critical)


def stores(weight: Callable[[int, int, int], int]) -> Claim:
    """It adds each path to each square so many times. `weight` takes the size, the path's index and the square."""

    def grid(board: str, counted: str, bonus: int) -> Grid:
        n = solver.size(board)
        values = [solver.path_value(board[line], counted, bonus) for line in solver.lines(n)]
        totals = [sum(value * weight(n, path, at) for path, value in enumerate(values)) for at in range(n * n)]
        return [total * (cell == solver.BLANK) for total, cell in zip(totals, board)]

    def arrays(at: Position) -> Arrays:
        return Arrays(grid(at.board, solver.other(at.mover), 11), grid(at.board, at.mover, 101))

    return lambda seen: all(got == arrays(position) for position, got in seen.arrays.items())


def on(n: int, path: int, square: int) -> bool:
    return square in range(n * n)[solver.lines(n)[path]]


def chooses(rank: Callable[[Arrays, int, int], tuple[int, ...]]) -> Claim:
    """It plays the square that ranks highest. `rank` takes the arrays, the size and the square."""

    def holds(position: Position, played: set[int | None]) -> bool:
        arrays, n = solver.opps_arrays(position), solver.size(position.board)
        best = max(solver.free(position.board), key=lambda square: rank(arrays, n, square))
        return played == {best} or rank(arrays, n, best)[0] == 0

    return lambda seen: all(holds(*pair) for pair in seen.moves.items() if solver.opps_move(pair[0]) is not None)


def moves_when(where: Callable[[Position], bool]) -> Claim:
    return lambda seen: any(played != {None} for position, played in seen.moves.items() if where(position))


def writes(holds: Callable[[Position, str], bool]) -> Claim:
    return lambda seen: all(holds(position, text.replace("*", solver.BLANK)) for position, text in seen.states.items())


def by_columns(board: str) -> str:
    return "".join(board[col :: solver.size(board)] for col in range(solver.size(board)))


def transposed(grid: Grid, n: int) -> Grid:
    return [value for col in range(n) for value in grid[col::n]]


def stores_transposed(seen: Observation) -> bool:
    return all(
        transposed(got.sums(), solver.size(at.board)) == solver.opps_arrays(at).sums()
        for at, got in seen.arrays.items()
    )


def scores_played_squares(seen: Observation) -> bool:
    return any(total for at, got in seen.arrays.items() for total, cell in zip(got.sums(), at.board) if cell in "XO")


CLAIMS: dict[str, Claim] = {
    "bonuses-swapped": gives(critical, lambda call: 2 * marks(call) + 112 - call.right),
    "wrong-bonus": gives(critical, lambda call: call.right - 1),
    "bonus-added-twice": gives(critical, lambda call: call.right + 1),
    "no-critical-bonus": gives(critical, lambda call: marks(call) + 1),
    "bonus-without-count": gives(critical, lambda call: call.right - marks(call)),
    "other-bonus": has_other_bonus,
    "anti-diagonal-one-off": stores(
        lambda n, path, at: sum(divmod(at, n)) == n if path == 2 * n + 1 else on(n, path, at)
    ),
    "rows-for-columns": stores(lambda n, path, at: on(n, path, at) * (path // n != 1) + (path == at % n)),
    "critical-at-three": gives(lambda call: critical(call) and marks(call) != 3, lambda call: marks(call) + 1),
    "count-without-one": gives(lambda call: not blocked(call) and not critical(call) and marks(call) > 0, marks),
    "empty-path-zero": gives(lambda call: set(call.path) == {"*"}, lambda call: 0),
    "blocked-path-scored": lambda seen: any(got for call, got in seen.paths.items() if {"X", "O"} <= set(call.path)),
    "sym-ignored": gives(lambda call: True, lambda call: PathCall(call.side, call.path, "O").right),
    "missing-anti-diagonal": stores(lambda n, path, at: on(n, path, at) and path != 2 * n + 1),
    "missing-diagonal": stores(lambda n, path, at: on(n, path, at) and path != 2 * n),
    "missing-diagonals": stores(lambda n, path, at: on(n, path, at) and path < 2 * n),
    "diagonals-everywhere": stores(lambda n, path, at: on(n, path, at) or path >= 2 * n),
    "played-squares-not-zero": scores_played_squares,
    "arrays-transposed": stores_transposed,
    "last-maximum": chooses(lambda arrays, n, at: (arrays.sums()[at], at)),
    "maximum-by-columns": chooses(lambda arrays, n, at: (arrays.sums()[at], -(at % n), -at)),
    "offence-only": chooses(lambda arrays, n, at: (arrays.offensive[at], -at)),
    "defence-only": chooses(lambda arrays, n, at: (arrays.defensive[at], -at)),
    "moves-after-a-win": moves_when(lambda at: bool(solver.winner(at.board))),
    "moves-in-a-tie": moves_when(lambda at: not solver.winner(at.board) and solver.opps_move(at) is None),
    "state-without-spaces": writes(lambda at, text: at.board in text),
    "state-by-columns": writes(lambda at, text: by_columns(at.board) in text.replace(" ", "")),
    "state-without-mover": writes(lambda at, text: not text.endswith(f" @ {at.mover}")),
    "state-with-spare-space": writes(lambda at, text: "  @" in text),
    "memory-never-read": lambda seen: bool({"unsearched", "unsteered"} & seen.symptoms),
    "memory-never-written": lambda seen: "unwritten" in seen.symptoms,
    "memory-ignores-mover": lambda seen: "one-mover" in seen.symptoms,
    "memory-cleared-by-c": lambda seen: "forgets" in seen.symptoms,
    "plays-on-after-the-end": lambda seen: "after-the-end" in seen.symptoms,
}

"""Judges an opps sample's methods."""

import functools
import itertools
import random
from collections.abc import Sequence

from . import opps_games, solver
from .java_class import JavaClass, JavaFormat, Moved
from .observation import Observation, PathCall
from .programs import Program
from .solver import Arrays, Position

ASPECTS = {"paths", "arrays", "moves", "game", "state", "memory", "new-game"}
REMEMBERED = [Position("X--------", "O"), Position("-----X---O------", "X")]
MEMORY_FAULTS = {
    "unwritten": "a new state does not add one entry",
    "unsearched": "a repeat adds an entry",
    "unsteered": "an altered entry does not steer the move",
    "one-mover": "the other mover does not add an entry",
}


@functools.cache
def positions() -> list[Position]:
    rng = random.Random(0)
    sizes = [3] * 40 + [4] * 20 + [5] * 6 + [6, 7, 8, 9]
    found = [solver.random_position(rng, n, rng.randrange(n * n)) for n in sizes]
    found += [Position("XOXXOOOXX", "O"), Position("XOXXOOOX-", "X")]
    for n, mark in itertools.product((3, 4), "XO"):
        for line in solver.lines(n):
            won = "".join(mark if at in range(n * n)[line] else solver.BLANK for at in range(n * n))
            found += [Position(won, solver.other(mark)), Position(won.replace(mark, solver.BLANK, 1), mark)]
    return found


def judge_paths(java: JavaClass, seen: Observation) -> None:
    paths = ["".join(cells) for cells in itertools.product("XO*", repeat=3)]
    paths += ["X" * x + "*" * (n - x - o) + "O" * o for n in (4, 5, 9) for x in range(n) for o in range(min(n - x, 2))]
    scored = sorted(set(paths) - {"XXX", "OOO"})
    for call in itertools.starmap(PathCall, itertools.product(("Defensive", "Offensive"), scored, "XO")):
        got = java.ask("call", f"assess{call.side}Opps", call.path, call.mark)
        if got.status == "ok":
            seen.paths[call] = int(got.text)
        if seen.paths.get(call) != call.right:
            evidence = f"assess{call.side}Opps({call.path}, {call.mark}) gives {got.text or got.status}"
            seen.fault("paths", got.status, evidence)


def is_right(moved: Moved, position: Position, square: int | None) -> bool:
    board = position.board if square is None else position.after(square).board
    return moved.board == board and moved.reply.text == str(square is not None).lower()


def judge_move(java: JavaClass, position: Position, seen: Observation) -> None:
    if java.has_memory:
        java.ask("forget")
    moved = java.move(position)
    changed = (at for at, (old, new) in enumerate(zip(position.board, moved.board)) if old != new)
    seen.moved(position, next(changed, None))
    if not is_right(moved, position, solver.opps_move(position)):
        symptom = "move" if moved.reply.status == "ok" else moved.reply.status
        seen.fault("moves", symptom, f"makeMove leaves {moved.board} ({moved.reply.status}) at {position}")


def state_string(position: Position) -> str:
    return f"{' '.join(position.board.replace(solver.BLANK, '*'))} @ {position.mover}"


def judge_stored(java: JavaClass, position: Position, seen: Observation) -> None:
    java.ask("forget")
    java.show(position)
    state = java.ask("call", "convertTTTArrayToString")
    if state.status == "ok":
        seen.states[position] = state.text
    if state.text == state_string(Position(position.board, solver.other(position.mover))):
        # The mover's field may have changed its meaning, and then the driver sets up other positions than it thinks.
        seen.symptoms.add("not-set-up")
    if state.text != state_string(position):
        seen.fault("state", state.status, f"the state of {position} is {state.text!r}")
    moved, entries = java.move(position), java.entries()
    seen.symptoms.add(moved.reply.status)
    if java.form.two_classes and not is_right(moved, position, solver.opps_move(position)):
        # Part II's class decides `moves`, and no rule says what Part III's own slips cost.
        seen.open |= {"memory", "new-game"}
    if solver.opps_move(position) is None:
        return
    if moved.reply.status != "ok" or not entries:
        seen.open |= {"arrays", "memory"}
    if entries:
        judge_arrays(entries[-1].arrays, position, seen)


def judge_arrays(got: Arrays, position: Position, seen: Observation) -> None:
    seen.arrays[position], right = got, solver.opps_arrays(position)
    if got != right:
        swapped = got == Arrays(right.offensive, right.defensive)
        seen.fault("memory" if swapped else "arrays", "arrays", f"wrong arrays are stored for {position}")


def memory_fault(java: JavaClass, position: Position) -> str:
    """A key of MEMORY_FAULTS, or nothing."""
    first = java.move(position)
    if len(java.entries()) != 1:
        return "unwritten"
    java.move(position)
    if len(java.entries()) != 1:
        return "unsearched"
    # Not on the first row or column, which a mutant's loops may skip.
    java.ask("plant", next(at for at in solver.free(first.board) if at > solver.size(position.board) + 1))
    if java.move(position).board == first.board:
        return "unsteered"
    java.move(Position(position.board, solver.other(position.mover)))
    return "" if len(java.entries()) == 2 else "one-mover"


def judge_memory(java: JavaClass, seen: Observation) -> None:
    for position in REMEMBERED:
        java.load()
        java.resize(solver.size(position.board))
        fault = memory_fault(java, position)
        if fault and "moves" in seen.wrong:
            # Memory shows only through makeMove. One that chooses wrongly may well have read the entry.
            seen.open.add("memory")
            seen.symptoms |= {fault} - {"unsteered"}
        elif fault:
            seen.fault("memory", fault, f"{MEMORY_FAULTS[fault]}, at {position}")


class OppsDriver:
    def __init__(self, form: JavaFormat) -> None:
        self.form = form

    def observe(self, program: Program) -> Observation:
        seen = Observation()
        two, three = JavaClass(self.form, program, 2), JavaClass(self.form, program, 3)
        with two.jvm.lock:
            self.inquire(program, positions(), seen)
            judge_paths(two, seen)
            judge_memory(three, seen)
            opps_games.judge(two, three, seen)
        if "hang" in seen.symptoms:
            # The driver stops at the first, since each is costly.
            seen.open |= ASPECTS
        return seen

    def inquire(self, program: Program, positions: Sequence[Position], seen: Observation) -> None:
        two, three = JavaClass(self.form, program, 2), JavaClass(self.form, program, 3)
        with two.jvm.lock:
            two.load()
            for position in positions:
                if solver.winner(position.board) == position.mover or "hang" in seen.symptoms:
                    continue
                if not two.resize(solver.size(position.board)):
                    # Nothing can be set up as the class means it to be.
                    seen.symptoms.add("not-set-up")
                    seen.open |= ASPECTS - {"paths"}
                judge_move(two, position, seen)
                judge_stored(three, position, seen)

"""Loads a student's module, calls its functions, and says what came back. It knows no right answer.

A request is a line: `load PATH`, or a function's name and some calls, each a board such as `XO-/---/---` with perhaps
`:ROW:COL`. A reply is a line of JSON. It may answer only the first few calls, so that each is held to the time limit.
"""

# Running a student's code, and reporting whatever it raises, is the whole job.
# ruff: noqa: S102, BLE001

from __future__ import annotations

import copy
import faulthandler
import io
import itertools
import json
import numbers
import os
import random
import sys
import time
import types
from collections.abc import Iterator, KeysView
from typing import Any, NoReturn, TextIO

SLICE_SECONDS = 0.1
LONGEST_TEXT = 200
MOST_ITEMS = 100
CELLS = {"X": "X", "O": "O", "-": None}
ROWS = {"".join(row): [CELLS[cell] for cell in row] for row in itertools.product(CELLS, repeat=3)}
ROW_TEXTS = {tuple(row): text for text, row in ROWS.items()}
PLAIN_TYPES = frozenset([str, type(None)])
SQUARE_TEXTS = {square: str(square) for square in itertools.product(range(3), repeat=2)}
general_deepcopy = copy.deepcopy


class WantsInput(BaseException):
    """No `except Exception` catches it, so a loop that asks again ends too."""


class NoInput(io.StringIO):
    def refuse(self, *_: object) -> NoReturn:
        raise WantsInput

    read = readline = readlines = __next__ = refuse


def deepcopy(x: Any, memo: Any = None) -> Any:
    """Gives what `copy.deepcopy` gives. Most searches spend most of their time in that, copying boards."""
    if memo is None and type(x) is list and len(x) == 3:
        top, middle, bottom = x
        if (
            type(top) is type(middle) is type(bottom) is list
            and top is not middle is not bottom is not top
            and PLAIN_TYPES.issuperset(map(type, top + middle + bottom))
        ):
            return [top[:], middle[:], bottom[:]]
    return general_deepcopy(x, memo)


def board_text(value: Any) -> str | None:
    try:
        top, middle, bottom = value
        if isinstance(top, list) and isinstance(middle, list) and isinstance(bottom, list):
            return f"{ROW_TEXTS[tuple(top)]}/{ROW_TEXTS[tuple(middle)]}/{ROW_TEXTS[tuple(bottom)]}"
    except (KeyError, TypeError, ValueError):
        pass
    return None


def square_text(value: Any) -> str | None:
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        return None
    row, col = value
    if type(value) is tuple and type(row) is type(col) is int:
        return SQUARE_TEXTS.get(value) or str(value)[:LONGEST_TEXT]
    if isinstance(row, numbers.Integral) and isinstance(col, numbers.Integral):
        pair = (int(row), int(col))
        return str(list(pair) if isinstance(value, list) else pair)[:LONGEST_TEXT]
    return None


def squares_text(value: Any) -> str | None:
    if not isinstance(value, (set, frozenset, list, tuple, Iterator, KeysView)):
        return None
    texts = {square_text(item) or "" for item in itertools.islice(value, MOST_ITEMS)}
    if "" in texts:
        return None
    listed = ", ".join(sorted(texts, key=lambda text: text[1:]))[:LONGEST_TEXT]
    return f"{{{listed}}}" if isinstance(value, (set, frozenset)) else f"[{listed}]"


def describe(value: Any) -> str:
    if value is None or value is True or value is False:
        return str(value)
    if isinstance(value, str):
        return str.__repr__(value)[:LONGEST_TEXT]
    text = (board_text(value) if isinstance(value, list) else None) or square_text(value) or squares_text(value)
    if text:
        return text
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        return describe(value.item())
    if isinstance(value, numbers.Real) and value in (1, 0, -1):
        return str(int(float(value)))
    # An address would differ from run to run.
    shown = repr(value).partition(" at 0x")[0]
    return f"<{type(value).__name__}> {shown}"[:LONGEST_TEXT]


def describe_stop(error: BaseException) -> str:
    if isinstance(error, WantsInput):
        return "asked for input"
    return "exited" if isinstance(error, SystemExit) else f"raised {type(error).__name__[:LONGEST_TEXT]}"


def trace(error: BaseException) -> str:
    """The student's innermost frames, and the error."""
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    lines = traceback.format_list(frames[-4:]) + traceback.format_exception_only(type(error), error)
    return "".join(line[: 4 * LONGEST_TEXT] for line in lines[:12])


def load(module: types.ModuleType, path: str) -> dict[str, Any]:
    """What was defined before the module stopped stays defined."""
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.argv = [path]
    sys.path[0:0] = [os.path.dirname(path)]
    try:
        with open(path, "rb") as source:
            code = compile(source.read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return {"refusal": trace(error)}
    reply: dict[str, Any] = {}
    try:
        exec(code, vars(module))
    except BaseException as error:
        reply = {"value": [describe_stop(error)], "traces": {0: trace(error)}}
    return {**reply, "defined": [name for name, value in vars(module).items() if callable(value)]}


def call_each(function: Any, calls: list[str]) -> dict[str, Any]:
    """Each call gets a board of its own. Only the first error of each kind is traced."""
    answers: list[str] = []
    traces: dict[int, str] = {}
    changed: dict[int, str] = {}
    stops: dict[type, str] = {}
    clock, cpu_before = time.perf_counter, time.process_time()
    began = clock()
    for index, call in enumerate(calls):
        text, *action = call.split(":")
        given = top, middle, bottom = [ROWS[text[:3]], ROWS[text[4:7]], ROWS[text[8:]]]
        board = [top[:], middle[:], bottom[:]]
        try:
            answer = describe(function(board, (int(action[0]), int(action[1]))) if action else function(board))
            if board != given:
                changed[index] = describe(board)
        except BaseException as error:
            if type(error) not in stops:
                stops[type(error)], traces[index] = describe_stop(error), trace(error)
            answer = stops[type(error)]
        answers.append(answer)
        if clock() - began > SLICE_SECONDS:
            break
    times = {"cpu": time.process_time() - cpu_before, "wall": clock() - began}
    return {"value": answers, "traces": traces, "changed": changed, **times}


def call_without_a_board(function: Any) -> dict[str, Any]:
    try:
        return {"value": [describe(function())]}
    except BaseException as error:
        return {"value": [describe_stop(error)], "traces": {0: trace(error)}}


def serve(requests: TextIO, replies: TextIO) -> None:
    # The grader asks a call that hangs for its stack.
    faulthandler.enable(replies)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdin = NoInput()
    vars(copy)["deepcopy"] = deepcopy
    random.seed(0)
    module = types.ModuleType("tictactoe")
    for request in requests:
        name, _, rest = request.rstrip("\n").partition(" ")
        if name == "load":
            reply = load(module, json.loads(rest))
        elif rest:
            reply = call_each(vars(module).get(name), rest.split(" "))
        else:
            reply = call_without_a_board(vars(module).get(name))
        # A lone surrogate in a student's text would be no JSON to the reader.
        replies.write(json.dumps(reply, ensure_ascii=False).encode("utf-8", "replace").decode() + "\n")
        replies.flush()


if __name__ == "__main__":
    with open(os.dup(0), encoding="utf-8") as own_input, open(os.dup(1), "w", encoding="utf-8") as own_output:
        serve(own_input, own_output)

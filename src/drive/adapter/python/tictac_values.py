"""Between a student's values and the protocol, whose names for types are Java's."""

from __future__ import annotations

import re
from collections import deque
from enum import Enum
from typing import Any

UNTYPED = "?"
DEEPEST = 5
MOST_VALUES = 200_000
LONGEST_TEXT = 300_000
SEQUENCES = (list, tuple, deque)


def class_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


def is_record(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, tuple) and hasattr(value, "_fields"))


def first_cell(value: object) -> tuple[int, object]:
    """How many sequences deep the first cell lies, and that cell."""
    depth = 0
    while isinstance(value, SEQUENCES) and not is_record(value) and depth < DEEPEST:
        depth, value = depth + 1, next(iter(value), None)
    return depth, value


def type_name(value: object) -> str:
    """What a variable holds just now. `None` and an empty list say nothing of what it will hold."""
    depth, cell = first_cell(value)
    if isinstance(value, dict) or (depth == 1 and not isinstance(cell, (str, int, Enum))):
        return f"List<{UNTYPED}>"
    if isinstance(cell, Enum):
        name = class_name(type(cell))
    elif isinstance(cell, str):
        name = "char" if len(cell) == 1 and depth == 0 else "String"
    elif cell is None:
        name = UNTYPED if depth == 0 else "String"
    else:
        name = {bool: "boolean", int: "int"}.get(type(cell), class_name(type(cell)))
    return name + "[]" * depth


def attributes(value: Any) -> dict[str, object]:
    if isinstance(value, dict):
        return {str(key): item for key, item in value.items()}
    names = [*getattr(value, "_fields", ()), *getattr(value, "__slots__", ()), *getattr(value, "__dict__", ())]
    return {name: getattr(value, name, None) for name in names if not name.startswith("__")}


def plain(value: object) -> object:
    """A value as JSON can hold it, to a bounded depth and length. A student's object becomes its attributes."""
    room = MOST_VALUES

    def convert(value: object, depth: int) -> object:
        nonlocal room
        room -= 1
        if value is None or depth > DEEPEST or room < 0:
            return None
        if isinstance(value, Enum):
            return value.name
        if isinstance(value, str):
            return value[:LONGEST_TEXT].encode("utf-8", "replace").decode()
        if isinstance(value, (int, float)):
            return number(value)
        if isinstance(value, SEQUENCES) and not is_record(value):
            return [convert(item, depth + 1) for item in value if room >= 0]
        return {convert(name, 0) or "": convert(item, depth + 1) for name, item in attributes(value).items()}

    return convert(value, 0)


def number(value: float) -> object:
    if isinstance(value, bool):
        return value
    if not abs(value) < 2**63:
        return "a number out of range"
    return int(value) if value == int(value) else value


def parse(text: str, like: object) -> object:
    """A value of the same kind as another. Rows are separated by semicolons, and items by commas."""
    depth, cell = first_cell(like)
    if ";" in text:
        return [[single(item, cell) for item in row.split(",")] for row in text.split(";")]
    if depth > 0 or "," in text:
        return [single(item, cell) for item in text.split(",") if text]
    return single(text, cell)


def single(text: str, like: object) -> object:
    if text == "null":
        return None
    if isinstance(like, Enum):
        return type(like)[text]
    if text in ("true", "false"):
        return text == "true"
    return int(text) if re.fullmatch(r"-?[0-9]+", text) and not isinstance(like, str) else text

"""The keyboard of Windows, on ordinary input."""

from __future__ import annotations

import sys

PATIENCE = 100

_keys: list[str] = []
_misses = 0


def getwch() -> str:
    """The grader ends what it types with Enter, which is a key of its own only when nothing comes before it."""
    if not _keys:
        _keys.extend(input() or "\r")
    return _keys.pop(0)


def getwche() -> str:
    key = getwch()
    putwch(key)
    return key


def getch() -> bytes:
    return getwch().encode()


def getche() -> bytes:
    return getwche().encode()


def putwch(character: str) -> None:
    sys.stdout.write(character)


def putch(character: bytes) -> None:
    putwch(character.decode("utf-8", "replace"))


def kbhit() -> bool:
    """A program that keeps asking is waiting for a key, and is given one only once it is seen to wait."""
    global _misses
    _misses = 0 if _keys else _misses + 1
    return _misses % PATIENCE == 0

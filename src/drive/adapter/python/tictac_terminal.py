"""The student's standard streams for one case. It also notes each state of the board that it sees go by."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any

from tictac_values import plain

MOST_KEPT = 256 * 1024
MOST_BOARDS = 400


class Device(io.RawIOBase):
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stays open: `exit()` closes the keyboard, and the next call may still read it."""

    def readinto(self, buffer: Any) -> int:
        typed = self.terminal.read(len(buffer))
        buffer[: len(typed)] = typed
        return len(typed)

    def write(self, data: Any) -> int:
        self.terminal.write(bytes(data))
        return len(data)


class Terminal:
    def __init__(self, get: Callable[[str], object], suspend: Callable[[str], str], allowance: int) -> None:
        self.get = get
        self.suspend = suspend
        self.allowance = allowance
        self.printed = bytearray()
        self.typed = b""
        self.boards: list[object] = []
        self.board_path = ""
        self.memory_path = ""
        self.is_looking = False
        # No buffer stands between, so a prompt is seen before the read that follows it.
        device: Any = Device(self)
        self.keyboard = io.TextIOWrapper(device, "utf-8")
        self.screen = io.TextIOWrapper(device, "utf-8", "replace", "\n", write_through=True)

    def read(self, most: int) -> bytes:
        while not self.typed:
            self.typed = self.suspend("waiting").encode()
        taken, self.typed = self.typed[:most], self.typed[most:]
        return taken

    def write(self, data: bytes) -> None:
        self.printed += data[: max(0, MOST_KEPT - len(self.printed))]
        self.allowance -= len(data)
        while self.allowance < 0:
            self.suspend("flooded")
        if data.endswith(b"\n"):
            self.look()

    def watch(self, board_path: str, memory_path: str) -> None:
        self.board_path, self.memory_path = board_path, memory_path

    def report(self) -> dict[str, object]:
        """What was printed and seen since the last reply."""
        self.look()
        memory = self.peek(self.memory_path)
        report: dict[str, object] = {
            "remembered": len(memory) if isinstance(memory, list) else None,
            "boards": self.boards,
            "printed": self.printed.decode("utf-8", "replace"),
        }
        self.boards, self.printed = [], bytearray()
        return report

    def look(self) -> None:
        seen = plain(self.peek(self.board_path))
        if seen and len(self.boards) < MOST_BOARDS and self.boards[-1:] != [seen]:
            self.boards.append(seen)

    def peek(self, path: str) -> object:
        """Reading a variable may import its module, which may print, which would look again."""
        if not path or self.is_looking:
            return None
        self.is_looking = True
        try:
            return self.get(path)
        except (Exception, SystemExit):  # noqa: BLE001
            return None
        finally:
            self.is_looking = False

"""Lets the grader look into a student's modules. It reports what happened, and knows nothing of tic-tac-toe.

The protocol is that of Adapter.java: a request is one line of tab-separated fields, and its reply is one line of JSON.
Student code runs on the thread that read the request. When that code waits for input, the same thread replies and
reads the next request.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import traceback

from tictac_loader import Loader
from tictac_mirror import Mirror, UnreachableError
from tictac_terminal import Terminal
from tictac_values import plain

MOST_FRAMES = 6
LONGEST_MESSAGE = 300


class Adapter:
    def __init__(self) -> None:
        # Copies, since a student may close or replace the standard streams.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.loader = Loader()
        self.mirror = Mirror(self.loader, None)
        self.terminal = Terminal(self.mirror.get, self.suspend, 0)

    def serve(self, request: list[str]) -> None:
        while True:
            self.answer(request)
            request = self.next_request()

    def next_request(self) -> list[str]:
        line = self.requests.readline()
        if not line:
            os._exit(0)
        return line.decode("utf-8", "replace").rstrip("\n").split("\t")

    def suspend(self, status: str) -> str:
        """Replies from inside student code, and serves requests until one brings input."""
        self.reply(status, None)
        while True:
            request = self.next_request()
            if request[0] == "send":
                return request[1].replace("\x1e", "\n")
            if request[0] == "fresh":
                self.abandon(request)
            self.answer(request)

    def abandon(self, request: list[str]) -> None:
        """Student code may catch anything that is raised in it, so its thread is left asleep instead."""
        if self.loader.is_importing():
            # The sleeper would keep the module's lock. The grader starts another process.
            os._exit(0)
        threading.Thread(target=self.serve, args=(request,)).start()
        threading.Event().wait()

    def answer(self, request: list[str]) -> None:
        try:
            value = self.perform(request)
        except UnreachableError as failure:
            self.reply("unreachable", str(failure))
        except SystemExit as ending:
            self.reply("exited", ending.code if isinstance(ending.code, int) else 0)
        except BaseException as raised:  # noqa: BLE001
            frames = [frame for frame in traceback.extract_tb(raised.__traceback__) if self.loader.owns(frame.filename)]
            # With no frame of the student's, it was the request that could not be met.
            is_students = bool(frames) or isinstance(raised, SyntaxError)
            self.reply("threw" if is_students else "unreachable", self.describe(raised, frames))
        else:
            self.reply("ok", value)

    def perform(self, request: list[str]) -> object:
        verb, *fields = request
        if verb == "fresh":
            self.fresh(*fields)
        elif verb == "inspect":
            return self.mirror.inspect(fields[0])
        elif verb == "get":
            return self.mirror.get(fields[0])
        elif verb == "set":
            self.mirror.set(fields[0], fields[1])
        elif verb == "watch":
            self.terminal.watch(fields[0], fields[1])
        elif verb == "call":
            return self.mirror.call(fields[0], fields[1], fields[2], fields[3:])
        elif verb == "each":
            return self.mirror.each(fields[0], fields[1], fields[2], fields[3:])
        else:
            raise UnreachableError(f"nothing is waiting for {verb}")
        return None

    def fresh(self, folder: str, size: str, allowance: str) -> None:
        self.loader.begin(folder)
        self.mirror = Mirror(self.loader, int(size) if size else None)
        self.terminal = Terminal(self.mirror.get, self.suspend, int(allowance))
        sys.stdin, sys.stdout, sys.stderr = self.terminal.keyboard, self.terminal.screen, self.terminal.screen

    def describe(self, raised: BaseException, frames: list[traceback.FrameSummary]) -> str:
        lines = ["Traceback (most recent call last):"] if frames else []
        for frame in frames[-MOST_FRAMES:]:
            lines.append(f'  File "{self.loader.shorten(frame.filename)}", line {frame.lineno}, in {frame.name}')
            lines.append(f"    {frame.line}")
        said = traceback.format_exception_only(type(raised), raised)[-1]
        return "\n".join([*lines, self.loader.shorten(said).strip()[:LONGEST_MESSAGE]])

    def reply(self, status: str, value: object) -> None:
        reply = {"status": status, "value": plain(value), **self.terminal.report()}
        self.replies.write(f"\n@tictac {json.dumps(reply)}\n".encode())
        self.replies.flush()


if __name__ == "__main__":
    adapter = Adapter()
    adapter.serve(adapter.next_request())

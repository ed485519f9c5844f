"""Rewrites that make a program say more: banners, counters, timings and debug lines."""

import random
import re
from dataclasses import dataclass

from . import source
from .samples import Sample
from .source import Edit, Files

BANNERS = [
    ["*************************", "*      TIC TAC TOE      *", "*************************"],
    ["=== Noughts and Crosses v2.1 ===", "Homework 5, section 003, spring 2013"],
    ["+-------------------+", "|  X and O, by me   |", "+-------------------+"],
    ["XOXOXOXOXOXOXOXOXOXO", "Good luck!"],
    ["Get a whole line before the other side does.", "Loading... done (100 of 100)"],
    ["~~~ Morpion ~~~", "Bienvenue !"],
]
COUNTERS = ["Step #", "Positions looked at so far: #", "[#]", "Turn # begins", "calls=#"]
TIMINGS = ["Took # ms", "elapsed: 0.00# s", "Time: # microseconds", "(# ms)"]
DEBUG_LINES = ["DEBUG: got here", "here 1", "[trace] i=0 j=2", "-- thinking --", "ok (0, 0)", "flag = true, k = -1"]

# Where a program speaks to its user. A line put there cannot cut a board or a tree in two.
SPEECH = re.compile(
    r"enter |your (move|square)|pick a|my move|computer (plays|moves|has)|cpu (takes|move)|tree", re.IGNORECASE
)
STATEMENT = re.compile(r"\s*(?:System\.out\.print|print|puts|cout|(?:String )?[\w, ]+ = )")
ENTRY = re.compile(r"\b(?:void|int) main\s*\([^)]*\)[\w\s,.]*\{|^def main\(\):\n")
MAKE_MOVE = re.compile(r"\bboolean makeMove\s*\(\)[\w\s,.]*\{")

CLOCKS = {"java": "System.nanoTime() % 90", "python": "__import__('time').time_ns() % 90", "c": "(int)(clock() % 90)"}
# Java's is a field, since the grader must tell such a field from the mover's.
TALLIES = {"java": "++tally", "python": "next(tally)", "c": "++tally"}


@dataclass(frozen=True)
class Place:
    file: str
    # Which of the file's places, counted afresh when the edit is applied.
    index: int
    at_start: bool


def dialect(name: str) -> str:
    return source.language(name).rstrip("+")


def offsets(name: str, text: str, at_start: bool) -> list[int]:
    code = source.masked(name, text)
    if at_start:
        entries = [found.end() for found in re.finditer(ENTRY.pattern, code, re.MULTILINE)]
        return entries or [found.start() for found in re.finditer(r"^(?:while|for) ", code, re.MULTILINE)][:1]
    spoken = {source.line_start(text, it.start()) for it in source.prose(name, text) if SPEECH.search(it[0])}
    lines = [at for at in sorted(spoken) if STATEMENT.match(code, at) and begins_statement(name, code, at)]
    return lines + [found.end() for found in MAKE_MOVE.finditer(code)]


def begins_statement(name: str, code: str, at: int) -> bool:
    speaks = source.PRINTS.search(code[at : code.find("\n", at)])
    return bool(speaks) and (dialect(name) == "python" or code[:at].rstrip().endswith((";", "{", "}")))


def printing(name: str, line: str, number: str) -> str:
    """A statement that prints `line`, with the value of `number` for its `#`."""
    text = '"' + line.replace("#", "%d") + '"'
    if dialect(name) == "python":
        return f"print({text} % ({number}))" if number else f"print({text})"
    call = "System.out.printf" if dialect(name) == "java" else "printf"
    return f'{call}({text[:-1]}\\n"{", " + number if number else ""});'


def inserted(name: str, text: str, at: int, statements: list[str]) -> str:
    indent = re.match(r" *", text[at:])
    margin = indent[0] if indent else ""
    if dialect(name) == "python":
        return text[:at] + "".join(f"{margin}{statement}\n" for statement in statements) + text[at:]
    # On the same line, since more lines of code could rightly move the band for documentation.
    return text[:at] + (margin or " ") + " ".join(statements) + " " + text[at:].removeprefix(margin)


def declared(name: str, text: str, number: str) -> str:
    counts = "tally" in number and not re.search(r"(int tally;|tally = )", text)
    if dialect(name) == "c":
        return "#include <stdio.h>\n#include <time.h>\n" + "static int tally;\n" * counts + text
    if counts and dialect(name) == "python":
        return "tally = iter(range(1, 10**9))\n" + text
    return with_member(name, text, "static int tally;") if counts else text


def with_member(name: str, text: str, member: str) -> str:
    opening = re.search(r"\bclass \w+[^{]*\{", source.masked(name, text))
    return f"{text[: opening.end()]} {member}{text[opening.end() :]}" if opening else text


def saying(kind: str, place: Place, lines: list[str], number: str) -> Edit:
    def change(text: str) -> str:
        found = offsets(place.file, text, place.at_start)
        if place.index >= len(found):
            return text
        statements = [printing(place.file, line, number) for line in lines]
        return declared(place.file, inserted(place.file, text, found[place.index], statements), number)

    noise = "".join(re.escape(line).replace("\\#", r"\d+") + "\n" for line in lines)
    return source.in_file(kind, place.file, change, noise)


def places(files: Files, at_start: bool) -> list[Place]:
    names = source.sources(files)
    return [Place(name, i, at_start) for name in names for i in range(len(offsets(name, files[name], at_start)))]


def some_places(files: Files, rng: random.Random) -> list[Place]:
    found = places(files, at_start=False)
    return rng.sample(found, min(len(found), rng.randint(1, 2)))


def banner(sample: Sample, rng: random.Random) -> list[Edit]:
    lines = rng.choice(BANNERS)
    return [saying("banner", place, lines, "") for place in places(sample.files, at_start=True)]


def counter(sample: Sample, rng: random.Random) -> list[Edit]:
    line = rng.choice(COUNTERS)
    return [saying("counter", at, [line], TALLIES[dialect(at.file)]) for at in some_places(sample.files, rng)]


def timing(sample: Sample, rng: random.Random) -> list[Edit]:
    line = rng.choice(TIMINGS)
    return [saying("timing", at, [line], CLOCKS[dialect(at.file)]) for at in some_places(sample.files, rng)]


def debug(sample: Sample, rng: random.Random) -> list[Edit]:
    return [saying("debug", at, [rng.choice(DEBUG_LINES)], "") for at in some_places(sample.files, rng)]

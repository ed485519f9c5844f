"""Changes of one operator, constant or bound."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import source
from .samples import Sample
from .source import Edit

# The spaces keep a type's brackets and a sign apart from an operator.
SWAPS = {
    " < ": [" <= ", " > "],
    " <= ": [" < "],
    " > ": [" >= ", " < "],
    " >= ": [" > ", " <= "],
    " == ": [" != "],
    " != ": [" == "],
    " && ": [" || "],
    " || ": [" && "],
    " and ": [" or "],
    " or ": [" and "],
    " not ": [" "],
    " + ": [" - "],
    " - ": [" + "],
    " * ": [" + "],
    " / ": [" % "],
    " % ": [" / "],
    " += ": [" -= ", " = "],
    " &= ": [" |= "],
    "++": ["--"],
    "true": ["false"],
    "false": ["true"],
    "max(": ["min("],
    "min(": ["max("],
    "any(": ["all("],
    "all(": ["any("],
}
TOKEN = re.compile("|".join(r"\b" * old[0].isalpha() + re.escape(old) for old in SWAPS) + r"|\b\d+\b")


@dataclass(frozen=True)
class Mutation:
    file: str
    start: int
    end: int
    new: str

    def edit(self) -> Edit:
        return source.in_file("mutant", self.file, lambda text: text[: self.start] + self.new + text[self.end :])


def in_code(name: str, text: str) -> Iterator[Mutation]:
    for found in TOKEN.finditer(source.masked(name, text)):
        old = found[0]
        for new in SWAPS.get(old) or [str(int(old) + step) for step in (1, -1) if int(old) + step >= 0]:
            yield Mutation(name, found.start(), found.end(), new)
    for found in source.prose(name, text):
        if found[0][1:-1] in ("X", "O"):
            yield Mutation(name, found.start() + 1, found.end() - 1, "X" if "O" in found[0] else "O")


def is_printed(code: str, at: int) -> bool:
    """The rules leave open what a program prints, so a change there is seldom plainly right or plainly wrong."""
    start = source.line_start(code, at)
    while start and code[:start].count("(") > code[:start].count(")"):
        start = source.line_start(code, start - 1)
    return bool(re.search(r"print\w*\(|puts\(|cout|input\(", code[start:at]))


def every(sample: Sample) -> list[Mutation]:
    names = [name for name in source.sources(sample.files) if "Test" not in name]
    found = [mutation for name in names for mutation in in_code(name, sample.files[name])]
    code = {name: source.masked(name, sample.files[name]) for name in names}
    return [mutation for mutation in found if not is_printed(code[mutation.file], mutation.start)]

"""Confirms that a rewrite kept behaviour, so that a bug in a rewrite is not laid at the grader's door."""

import random
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from . import source
from .drivers import DRIVERS
from .jvm import Reply
from .programs import Builder, Program
from .samples import Sample
from .source import Edit

BOARD_FILES = ["3\nX\nXO-\n-O-\n--X\n", "SIZE: 3\nPLAYER: X\nXO-\n-O-\n--X\n"]
# Programs ask again after nonsense, so a stream in each usual syntax plays a game with any of them.
SYNTAXES = ["{0}", "{0} {1}", "{0},{1}", "{2}{1}", "move {2} {1}"]
# What is left of the output without its words: marks, numbers and punctuation.
FACTS = re.compile(r"(?<![^\W\d_])[XO]+(?![^\W\d_])|\d+|[^\w\s']")
RECIPE_KINDS = ("scale", "order")


@dataclass(frozen=True)
class Trial:
    entry: int
    board_file: str
    typed: list[str]

    def run(self, program: Program) -> Reply:
        return program.run(self.typed, self.board_file, self.entry)


@dataclass(frozen=True)
class Record:
    trial: Trial
    reply: Reply


def stream(syntax: str, opening: list[str]) -> list[str]:
    rng = random.Random(syntax)
    highest = 8 if syntax == "{0}" and not opening else 3
    lines = [syntax.format(rng.randint(0, highest), rng.randint(0, 3), rng.choice("abc")) for _ in range(60)]
    return [*opening, *lines[:6], "C", *lines[6:]]


def trials(sample: Sample, entry: int) -> list[Trial]:
    openings = {"opps": [[], ["3"]], "minimax": [[], ["1"]], "classic": [[], ["2", "2"], ["1", "3"]]}[sample.suite]
    boards = BOARD_FILES if sample.suite == "minimax" else [""]
    return [Trial(entry, board, stream(it, opening)) for board in boards for it in SYNTAXES for opening in openings]


def facts(text: str, edits: Sequence[Edit]) -> list[str]:
    for edit in edits:
        text = re.sub(edit.noise, "", text) if edit.noise else text
    return FACTS.findall(text)


def best_trial(sample: Sample, program: Program, entry: int) -> Record | None:
    """The one that gets furthest into a game, if the program answers it the same way twice."""
    records = [Record(trial, trial.run(program)) for trial in trials(sample, entry)]
    ended = [record for record in records if record.reply.status != "hang"]
    best = max(ended, key=lambda record: len(set(record.reply.text.splitlines())), default=None)
    return best if best and best.reply.text and best.trial.run(program) == best.reply else None


class Confirmer:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.records: dict[str, list[Record] | None] = {}

    def record(self, sample: Sample, recipes: Sequence[Edit]) -> list[Record] | None:
        """What the sample prints under its recipes, or None if the driver finds that they broke it."""
        program = self.builder.build(sample, source.applied(sample.files, recipes))
        if program is None:
            return None if recipes else []
        if recipes and ((seen := DRIVERS[sample.name].observe(program)).wrong or seen.open):
            return None
        if any("import random" in text for text in sample.files.values()):
            return []
        return [found for entry in range(len(program.entries)) if (found := best_trial(sample, program, entry))]

    def outcome(self, sample: Sample, edits: Sequence[Edit]) -> str:
        """`confirmed`, `broken`, or `unconfirmed` for a sample that cannot be replayed."""
        recipes = [edit for edit in edits if edit.kind in RECIPE_KINDS]
        key = repr(source.applied(sample.files, recipes))
        if key not in self.records:
            self.records[key] = self.record(sample, recipes)
        records = self.records[key]
        program = self.builder.build(sample, source.applied(sample.files, edits))
        if records is None:
            return "broken"
        if program is None:
            return "broken" if self.builder.build(sample, sample.files) else "unconfirmed"
        same = all(agrees(record, program, edits) for record in records)
        shutil.rmtree(program.folder)
        return "broken" if not same else "confirmed" if records else "unconfirmed"


def agrees(record: Record, program: Program, edits: Sequence[Edit]) -> bool:
    reply = record.trial.run(program)
    return reply.status == record.reply.status and facts(reply.text, edits) == facts(record.reply.text, edits)

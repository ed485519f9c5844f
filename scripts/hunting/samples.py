"""The programs that are hunted on, and how often each is drawn."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import source

REPOSITORY = Path(__file__).resolve().parents[2]
FOLDERS = ["examples/{}", "tests/fixtures/{}"]
SUITES = ["opps", "minimax", "classic"]

# Each kind's share of the draws, which falls with what it costs to build and grade.
SHARES = {
    "opps java": 72,
    "minimax c": 21,
    "minimax python": 3,
    "minimax c++": 2,
    "minimax java": 0.5,
    "classic python": 1.5,
}
# The grader tries every dialect on these before it asks a person, and no rewrite could change that.
UNPLAYABLE = {"classic/two-players", "classic/out-of-heap"}


@dataclass(frozen=True)
class Sample:
    name: str
    suite: str
    language: str
    files: source.Files = field(compare=False)

    @property
    def kind(self) -> str:
        return f"{self.suite} {self.language}"

    @property
    def names(self) -> set[str]:
        """What `--only` may call it."""
        return {self.name, self.suite, Path(self.name).name}


def main_language(files: source.Files) -> str:
    languages = {source.language(name) for name in files}
    return next((name for name in ("java", "python", "c++", "c") if name in languages), "")


def load() -> list[Sample]:
    samples = []
    for suite in SUITES:
        for folder in sorted(path for top in FOLDERS for path in (REPOSITORY / top.format(suite)).glob("*/")):
            files = source.read(folder)
            samples.append(Sample(f"{suite}/{folder.name}", suite, main_language(files), files))
    return [sample for sample in samples if sample.kind in SHARES and sample.name not in UNPLAYABLE]


def draw(samples: Sequence[Sample], rng: random.Random) -> Sample:
    kinds = sorted({sample.kind for sample in samples})
    kind = rng.choices(kinds, [SHARES[kind] for kind in kinds])[0]
    return rng.choice([sample for sample in samples if sample.kind == kind])

"""Runs the grader on a batch of programs, and reads its marks."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import source
from .samples import Sample
from .solver import BLANK, Position

# The largest trees, and games that mirror others.
COSTLY_CASES = {
    "minimax": ["handout/sample-1", "four/eight-blanks", "openings/corner", "mistakes/*-reply"],
    "classic": ["careless/from-[12]-[02]", "careless/from-2-1", "program-first/game-[345]", "traps/other-corners"],
}
NOTES = {"proved", "not-a-proof", "arrays-not-seen", "invalid-move-noted"}
# A batch pays once for the grader's start and its warm compiler. Its results are removed before the next.
BATCH = 200


@dataclass(frozen=True)
class Finding:
    part: str
    code: str
    case: str
    message: str
    position: Position | None
    # Its `kind`, `expected` and `actual`, or nothing.
    comparison: dict[str, Any]

    def __str__(self) -> str:
        place = f" at {self.position}" if self.position else ""
        return f"{self.part}: [{self.code}] {self.case}{place}: {self.message}"


@dataclass(frozen=True)
class Marks:
    points: float
    verdicts: dict[str, str]
    findings: list[Finding]

    def parts(self, *verdicts: str) -> list[str]:
        return [part for part, verdict in self.verdicts.items() if verdict in verdicts]

    def change_from(self, before: "Marks") -> str:
        """Empty if nothing moved."""
        moved = [
            f"{part} {old} -> {new}" for part, old in before.verdicts.items() if (new := self.verdicts[part]) != old
        ]
        return ", ".join(moved) or (f"points {before.points} -> {self.points}" if self.points != before.points else "")


@dataclass(frozen=True)
class Submission:
    sample: Sample
    files: source.Files


def finding(part: str, found: dict[str, Any]) -> Finding:
    place = found.get("position")
    position = Position(re.sub("[^XO]", BLANK, place["board"].replace("/", "")), place["mover"]) if place else None
    return Finding(
        part, found["code"], found.get("case") or "", found["message"], position, found.get("comparison") or {}
    )


def marks(submission: dict[str, Any]) -> Marks:
    parts = submission["parts"]
    findings = [finding(part["id"], it) for part in parts for it in part["findings"] if it["code"] not in NOTES]
    return Marks(submission["points"], {part["id"]: part["verdict"] for part in parts}, findings)


def trim(top: Path, name: str) -> None:
    for path in [path for case in COSTLY_CASES[name] for path in top.glob(f"*/{name}/{case}.*")]:
        path.unlink()
    settings = top / "cases" / name / "suite.yaml"
    text = re.sub(r"generated: \d+", "generated: 0", settings.read_text("utf-8"))
    # What is left takes a small part of this, so only a hang notices.
    settings.write_text(re.sub(r"cpu_seconds: \d+", "cpu_seconds: 3", text), "utf-8")


class Grader:
    def __init__(self, binary: Path, folder: Path, jobs: int) -> None:
        self.binary, self.folder, self.jobs = binary, folder, jobs
        self.originals: dict[str, Marks] = {}

    def run(self, *args: object) -> None:
        # A version manager's shim for python3 costs more than most games.
        env = os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])}
        done = subprocess.run(
            [self.binary, *map(str, args)], cwd=self.folder, env=env, capture_output=True, check=False, text=True
        )
        if done.returncode:
            raise RuntimeError(f"tictac {args[0]} exited with {done.returncode}\n{done.stdout}{done.stderr}")

    def suite(self, name: str, whole: bool) -> Path:
        top = self.folder / ("whole" if whole else "suites")
        cases = top / "cases" / name
        if not cases.exists():
            self.run("init", top, "-a", name)
            if name in COSTLY_CASES and not whole:
                trim(top, name)
        return cases

    def batch(self, suite: Path, submissions: Sequence[Submission]) -> list[Marks]:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        names = [f"variant{i}" for i in range(len(submissions))]
        for name, submission in zip(names, submissions):
            source.write(submission.files, folder / "class" / name)
        began = sum(os.times()[:4])
        self.run("grade", folder / "class", "-a", suite, "-o", folder / "out", "--seed", 1, "--jobs", self.jobs)
        print(f"graded {len(names)} by {suite.name} in {sum(os.times()[:4]) - began:.0f} CPU seconds", flush=True)
        results = json.loads((folder / "out" / "results.json").read_text("utf-8"))
        shutil.rmtree(folder)
        by_name = {submission["id"]: marks(submission) for submission in results["submissions"]}
        return [by_name[name] for name in names]

    def grade(self, submissions: Sequence[Submission], whole: bool = False) -> list[Marks]:
        graded: dict[int, Marks] = {}
        for name in sorted({submission.sample.suite for submission in submissions}):
            indices = [i for i, submission in enumerate(submissions) if submission.sample.suite == name]
            for chunk in (indices[at : at + BATCH] for at in range(0, len(indices), BATCH)):
                graded.update(zip(chunk, self.batch(self.suite(name, whole), [submissions[i] for i in chunk])))
        return [graded[i] for i in range(len(submissions))]

    def grade_with_originals(self, submissions: Sequence[Submission]) -> list[Marks]:
        """The same, and fills in `originals` within the same batches."""
        samples = list({it.sample.name: it.sample for it in submissions}.values())
        graded = self.grade([*(Submission(sample, sample.files) for sample in samples), *submissions])
        self.originals.update((sample.name, found) for sample, found in zip(samples, graded))
        return graded[len(samples) :]

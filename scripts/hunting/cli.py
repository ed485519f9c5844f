"""Hunts for wrong marks, by grading rewrites and mutants of the samples. Exits 1 if it finds any."""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from . import mutant_hunt, rewrite_hunt, samples
from .finds import REVIEW, Find
from .grader import Grader
from .programs import Builder
from .samples import Sample


@dataclass(frozen=True)
class Options:
    seed: int
    rewrites: int
    mutants: int
    only: list[str]
    binary: Path
    jobs: int
    keep: Path | None


def natural(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def parse() -> Options:
    target = Path(os.environ.get("CARGO_TARGET_DIR", samples.REPOSITORY / "target"))
    parser = argparse.ArgumentParser(prog="scripts/hunt", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1, help="the same seed draws the same variants (default: 1)")
    add("--rewrites", type=natural, default=1000, metavar="N", help="how many to grade (default: 1000)")
    add("--mutants", type=natural, default=500, metavar="N", help="how many to grade (default: 500)")
    add("--only", action="append", default=[], metavar="SAMPLE", help="a sample or a suite; may be repeated")
    add("--binary", type=Path, default=target / "release/tictac", metavar="PATH", help="default: the release build")
    add("--jobs", type=natural, default=os.cpu_count(), metavar="N", help="programs graded at once (default: cores)")
    add("--keep", type=Path, metavar="DIR", help="where finds are kept (default: a new temporary folder)")
    return Options(**vars(parser.parse_args()))


def chosen(only: list[str]) -> list[Sample]:
    pool = samples.load()
    if unknown := set(only).difference(*(sample.names for sample in pool)):
        raise RuntimeError(f"no such sample: {', '.join(sorted(unknown))}")
    return [sample for sample in pool if not only or sample.names & set(only)]


def hunt(options: Options, folder: Path, grader: Grader, counts: Counter[str]) -> list[Find]:
    pool, builder = chosen(options.only), Builder(folder)
    with closing(builder.jvm):
        rewrites = rewrite_hunt.draw(pool, options.rewrites, options.seed, builder, counts)
        mutants = mutant_hunt.draw(pool, options.mutants, options.seed, builder, counts)
        print(f"grading {len(rewrites)} rewrites and {len(mutants)} mutants", flush=True)
        graded = grader.grade_with_originals([it.submission for it in rewrites + [each.variant for each in mutants]])
        finds = rewrite_hunt.judge(rewrites, graded[: len(rewrites)], grader)
        return finds + mutant_hunt.judge(mutants, graded[len(rewrites) :], grader, counts)


def show(finds: list[Find], options: Options, grader: Grader) -> None:
    top = options.keep or Path(tempfile.mkdtemp(prefix="hunt-finds-"))
    shutil.copytree(grader.folder / "suites", top / "suites", dirs_exist_ok=True)
    for number, find in enumerate(sorted(finds, key=lambda find: find.kind), 1):
        print(f"\n{find}\nkept: {find.keep(top, f'{options.seed}-{number:03}')}")


def summarise(finds: list[Find], counts: Counter[str]) -> int:
    counts.update(f"kind {find.kind}" for find in finds)
    print("", *(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")
    total = sum(find.kind != REVIEW for find in finds)
    print(f"finds: {total}\nCPU seconds: {sum(os.times()[:4]):.0f}")
    return 1 if total else 0


def main() -> int:
    options, counts = parse(), Counter[str]()
    try:
        if not options.binary.is_file():
            raise RuntimeError(f"there is no {options.binary}: run `cargo build --release`, or give --binary")
        with tempfile.TemporaryDirectory(prefix="hunt-") as folder:
            grader = Grader(options.binary.absolute(), Path(folder), options.jobs)
            if finds := hunt(options, Path(folder), grader, counts):
                show(finds, options, grader)
    except (RuntimeError, OSError) as error:
        print(f"hunt: {error}", file=sys.stderr)
        return 2
    return summarise(finds, counts)

"""A mutant must lose points if it is wrong, and only then, and be told the truth."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import advice, mutants, samples
from .drivers import DRIVERS
from .finds import REVIEW, Find, Variant
from .grader import COSTLY_CASES, Grader, Marks
from .observation import Observation
from .programs import Builder, Program
from .samples import Sample

# The greatest share of mutants with each symptom. The grader waits out a limit in every case of one that hangs, and
# tries every dialect on one that cannot be played.
COSTLY = {"hang": 0.01, "unplayable": 0.02}


@dataclass(frozen=True)
class Mutant:
    variant: Variant
    program: Program
    seen: Observation

    @property
    def state(self) -> str:
        return "changed" if self.seen.wrong else "undecided" if self.seen.open else "unchanged"


def check_driver(sample: Sample, builder: Builder) -> None:
    program = builder.build(sample, sample.files)
    seen = DRIVERS[sample.name].observe(program) if program else None
    if seen is None or seen.wrong or seen.open:
        raise RuntimeError(
            f"the driver no longer fits {sample.name}: {seen.wrong or seen.open if seen else 'no build'}"
        )


def candidates(pool: Sequence[Sample], rng: random.Random, builder: Builder) -> Iterator[Variant]:
    left: dict[str, list[mutants.Mutation]] = {}
    while pool := [sample for sample in pool if sample.name in DRIVERS and left.get(sample.name) != []]:
        sample = samples.draw(pool, rng)
        if sample.name not in left:
            check_driver(sample, builder)
            left[sample.name] = mutants.every(sample)
            rng.shuffle(left[sample.name])
        yield Variant(sample, [left[sample.name].pop().edit()])


def is_over_share(drawn: Sequence[Mutant], count: int) -> bool:
    return any(sum(symptom in it.seen.symptoms for it in drawn) > count * share for symptom, share in COSTLY.items())


def draw(pool: Sequence[Sample], count: int, seed: int, builder: Builder, counts: Counter[str]) -> list[Mutant]:
    drawn: list[Mutant] = []
    stream = candidates(pool, random.Random(f"mutants {seed}"), builder)
    while len(drawn) < count and (variant := next(stream, None)):
        program = builder.build(variant.sample, variant.submission.files)
        if program is None:
            counts["mutants dropped, not compiling"] += 1
            continue
        mutant = Mutant(variant, program, DRIVERS[variant.sample.name].observe(program))
        if mutant.state == "undecided":
            counts["mutants dropped, undecided"] += 1
        elif is_over_share([*drawn, mutant], count):
            counts["mutants dropped, costly"] += 1
        else:
            drawn.append(mutant)
    return drawn


def score_find(mutant: Mutant, marks: Marks, original: Marks) -> Find | None:
    evidence = "; ".join(f"{aspect}: {what}" for aspect, what in mutant.seen.wrong.items())
    failed, change = marks.parts("fail", "blocked", "absent"), marks.change_from(original)
    lost = marks.points < original.points and failed != original.parts("fail", "blocked", "absent")
    if marks.parts("error"):
        return Find("grader-error", mutant.variant, change, marks.findings)
    if mutant.state == "unchanged" and change:
        return Find("unchanged-lost" if lost else "unchanged-reviewed", mutant.variant, change, marks.findings)
    if mutant.state == "changed" and not lost:
        return Find(REVIEW if marks.parts("review") else "changed-missed", mutant.variant, evidence, marks.findings)
    return None


def finds_in(mutant: Mutant, marks: Marks, original: Marks) -> list[Find]:
    quoted = list(dict.fromkeys(finding.position for finding in marks.findings if finding.position))
    DRIVERS[mutant.variant.sample.name].inquire(mutant.program, quoted, mutant.seen)
    if found := score_find(mutant, marks, original):
        return [found]
    return [Find(it.kind, mutant.variant, it.reason, it.findings) for it in advice.untruths(marks, mutant.seen)]


def judge(drawn: Sequence[Mutant], graded: Sequence[Marks], grader: Grader, counts: Counter[str]) -> list[Find]:
    finds = []
    for mutant, marks in zip(drawn, graded):
        sample = mutant.variant.sample
        found = finds_in(mutant, marks, grader.originals[sample.name])
        if found and found[0].kind == "changed-missed" and sample.suite in COSTLY_CASES:
            # A case that was left out to save time may be the one that catches it.
            found = finds_in(
                mutant, grader.grade([mutant.variant.submission], whole=True)[0], grader.originals[sample.name]
            )
        counts[f"mutants {mutant.state}"] += 1
        counts["findings checked"] += len(marks.findings)
        finds += found
    return finds

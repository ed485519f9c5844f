"""A rewrite must not move a mark."""

import random
from collections import Counter
from collections.abc import Sequence

from . import rewrites, samples
from .confirm import Confirmer
from .finds import Find, Variant
from .grader import Grader, Marks
from .programs import Builder
from .samples import Sample
from .shrink import Shrinking, shrink

# Draws for each variant asked for. It ends the search where a sample has too few.
PATIENCE = 20


def draw(pool: Sequence[Sample], count: int, seed: int, builder: Builder, counts: Counter[str]) -> list[Variant]:
    rng, confirmer = random.Random(f"rewrites {seed}"), Confirmer(builder)
    variants: list[Variant] = []
    known = {repr(sample.files) for sample in pool}
    for _ in range(count * PATIENCE):
        sample = samples.draw(pool, rng)
        variant = Variant(sample, rewrites.draw(sample, rng))
        if (text := repr(variant.submission.files)) in known:
            continue
        known.add(text)
        outcome = confirmer.outcome(sample, variant.edits)
        counts[f"rewrites {outcome}"] += 1
        if outcome != "broken":
            variants.append(variant)
            counts.update({f"rewrites with {edit.kind}" for edit in variant.edits})
        if len(variants) == count:
            break
    return variants


def find(shrunk: Shrinking, original: Marks) -> Find:
    marks = shrunk.marks
    to_review = set(marks.parts("review")) - set(original.parts("review"))
    known = {(finding.part, finding.code, finding.case) for finding in original.findings}
    fresh = [finding for finding in marks.findings if (finding.part, finding.code, finding.case) not in known]
    return Find(
        "rewrite-reviewed" if to_review else "rewrite-moved", shrunk.variant, marks.change_from(original), fresh
    )


def judge(variants: Sequence[Variant], graded: Sequence[Marks], grader: Grader) -> list[Find]:
    pairs = zip(variants, graded)
    moved = [Shrinking(it, marks) for it, marks in pairs if marks.change_from(grader.originals[it.sample.name])]
    shrink(grader, moved)
    return [find(each, grader.originals[each.variant.sample.name]) for each in moved]

"""Delta debugging: the fewest edits that still move a mark. All finds share each round's batch."""

import itertools
from dataclasses import dataclass

from .finds import Variant
from .grader import Grader, Marks


@dataclass
class Shrinking:
    variant: Variant
    marks: Marks
    pieces: int = 2

    @property
    def done(self) -> bool:
        return self.pieces > len(self.variant.edits)

    def candidates(self) -> list[Variant]:
        edits = self.variant.edits
        cuts = [len(edits) * i // self.pieces for i in range(self.pieces + 1)]
        return [Variant(self.variant.sample, edits[:start] + edits[end:]) for start, end in itertools.pairwise(cuts)]

    def advance(self, graded: list[Marks], original: Marks) -> None:
        for variant, marks in zip(self.candidates(), graded):
            if marks.change_from(original) == self.marks.change_from(original):
                self.variant, self.marks, self.pieces = variant, marks, max(self.pieces - 1, 2)
                return
        count = len(self.variant.edits)
        self.pieces = count + 1 if self.pieces == count else min(2 * self.pieces, count)


def shrink(grader: Grader, all_of_them: list[Shrinking]) -> None:
    while active := [each for each in all_of_them if not each.done]:
        graded = iter(grader.grade([variant.submission for each in active for variant in each.candidates()]))
        for each in active:
            each.advance([next(graded) for _ in range(each.pieces)], grader.originals[each.variant.sample.name])

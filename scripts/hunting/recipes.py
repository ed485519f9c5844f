"""Rewrites that need to know their sample: another scale of values, or another order of printing."""

import random
from dataclasses import dataclass

from . import source
from .samples import Sample
from .source import Edit


@dataclass(frozen=True)
class Recipe:
    kind: str
    file: str
    # Old text to new. They are one edit, since half of a new scale is a fault.
    changes: dict[str, str]

    def edit(self) -> Edit:
        def change(text: str) -> str:
            for old, new in self.changes.items():
                text = text.replace(old, new)
            return text

        return source.in_file(self.kind, self.file, change)


def children_first_scale(leaf: str) -> Recipe:
    return Recipe("scale", "tictac.c", {"wins(me) - wins(you);": f"{leaf};", "-2 : 2": "-9999 : 9999"})


def outline_scale(leaf: str) -> Recipe:
    return Recipe("scale", "ttt.c", {"has('X') - has('O')": leaf, "-9 : 9": "-9999 : 9999"})


def literal_loop_scale(win: str, draw: str, loss: str) -> Recipe:
    leaves = {"1 if won == 'X' else -1": f"{win} if won == 'X' else {loss}", "value = 0": f"value = {draw}"}
    return Recipe("scale", "tictac.py", leaves | {"-2 if player == 'X' else 2": "-999 if player == 'X' else 999"})


RECIPES = {
    "minimax/right-c-children-first": [
        children_first_scale("1000 * (wins(me) - wins(you))"),
        children_first_scale("(20 - depth) * (wins(me) - wins(you))"),
        children_first_scale("2 + wins(me) - wins(you)"),
        children_first_scale("wins(me) ? 7 : wins(you) ? -3 : 0"),
        Recipe("order", "tictac.c", {"for (k = 0; k < n * n; k++)": "for (k = n * n - 1; k >= 0; k--)"}),
    ],
    "minimax/numbered-outline": [
        outline_scale("10 * (has('X') - has('O'))"),
        outline_scale("1 + has('X') - has('O')"),
        outline_scale("50 + 50 * (has('X') - has('O'))"),
        Recipe("order", "ttt.c", {"for (int r = 0; r < n; r++) for": "for (int r = n - 1; r >= 0; r--) for"}),
        Recipe("order", "ttt.c", {"for (int c = 0; c < n; c++) if": "for (int c = n - 1; c >= 0; c--) if"}),
    ],
    "minimax/right-python-literal-loop": [
        literal_loop_scale("1.0", "0.5", "0.0"),
        literal_loop_scale("100 - depth", "0", "depth - 100"),
        literal_loop_scale("3", "2", "1"),
        Recipe("order", "tictac.py", {"below += lines": "below = lines + below"}),
    ],
    "minimax/right-python-negamax-outline": [
        Recipe("scale", "a5.py", {"score = -100": "score = -1"}),
        Recipe("scale", "a5.py", {"score = -100": 'score = -1 - self.sq.count("-")'}),
        Recipe("order", "a5.py", {"reversed(free)": "free[1::2] + free[::2]"}),
    ],
    "minimax/right-cpp-alpha-beta-only": [
        Recipe("scale", "main.cpp", {"? 1 : b.winner() == user ? -1 : 0": "? 100 : b.winner() == user ? 0 : 50"}),
        Recipe("order", "board.cpp", {"three[i] : four[i]": "three[8 - i] : four[15 - i]"}),
    ],
}


def recipe(sample: Sample, rng: random.Random) -> list[Edit]:
    return [rng.choice(RECIPES[sample.name]).edit()] if sample.name in RECIPES else []

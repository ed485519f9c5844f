"""Draws changes that keep a program's behaviour."""

import random
import re
from collections.abc import Callable

from . import chatter, members, recipes, source, wording
from .samples import Sample
from .source import Edit

Rewrite = Callable[[Sample, random.Random], list[Edit]]

# None of these is the author's own word about the code, so none may earn points for documentation.
HEADERS = [
    [
        "To change this license header, choose License Headers in Project Properties.",
        "To change this template file, choose Tools | Templates",
        "and open the template in the editor.",
    ],
    ["To change this template, choose Tools | Templates", "and open the template in the editor."],
    [
        "Created with IntelliJ IDEA.",
        "User: student",
        "Date: 3/14/13",
        "Time: 9:26 PM",
        "To change this template use File | Settings | File Templates.",
    ],
    ["Created by student on 3/14/2013.", "Copyright (c) 2013 Student. All rights reserved."],
    ["Write a description of class Game here.", "", "@author (your name)", "@version (a version number or a date)"],
    ["Name        : game", "Author      : Student", "Version     :", "Copyright   : Your copyright notice"],
]


def heading(name: str, lines: list[str]) -> Edit:
    if source.language(name) == "python":
        comment = "".join(f"# {line}\n" for line in lines)
    else:
        comment = "/*\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return source.in_file("header", name, lambda text: comment + text)


def header(sample: Sample, rng: random.Random) -> list[Edit]:
    lines = rng.choice(HEADERS)
    return [heading(name, lines) for name in source.sources(sample.files)]


def spoken(name: str, text: str) -> list[str]:
    """The literals that stand in a call that prints."""
    code = source.masked(name, text)
    literals = [found for found in source.prose(name, text) if found[0][0] in "\"'"]
    return sorted(
        {it[0] for it in literals if source.PRINTS.search(code, source.line_start(code, it.start()), it.end())}
    )


def in_tongue(sample: Sample, kind: str, tongue: str) -> list[Edit]:
    return [
        source.replacing(kind, name, old, new)
        for name in source.sources(sample.files)
        for old in spoken(name, sample.files[name])
        if (new := wording.translated(old, tongue)) != old
    ]


def reword(sample: Sample, rng: random.Random) -> list[Edit]:
    return in_tongue(sample, "reword", "English")


def translate(sample: Sample, rng: random.Random) -> list[Edit]:
    return in_tongue(sample, "translate", rng.choice(wording.TONGUES[1:]))


# A sentence behind one of these starts as far in as a node of a tree.
ARROWS = [">> ", ">>> ", "--> ", "==> ", "** ", "    ", "      "]
ANNOUNCEMENT = re.compile(r'(?i)(["\'](?:\\n)*)((?:computer|cpu|ai|bot|i) (?:plays?|moves?|moved|takes|chose)\b)')


def arrow(sample: Sample, rng: random.Random) -> list[Edit]:
    sign = rng.choice(ARROWS)

    def change(text: str) -> str:
        return ANNOUNCEMENT.sub(lambda found: found[1] + sign + found[2], text)

    return [source.in_file("arrow", name, change, re.escape(sign)) for name in source.sources(sample.files)]


# In the order of applying: each comes before those that would hide the text that it looks for.
REWRITES: list[Rewrite] = [
    chatter.banner,
    chatter.counter,
    chatter.timing,
    chatter.debug,
    translate,
    reword,
    members.reorder,
    members.unused,
    members.rename,
    header,
]


def draw(sample: Sample, rng: random.Random) -> list[Edit]:
    edits = recipes.recipe(sample, rng) if rng.random() < 0.6 else []
    chosen = rng.sample(REWRITES, rng.choice([1, 1, 2, 3, 4]) - len(edits))
    if translate in chosen and reword in chosen:
        chosen.remove(reword)
    edits += [edit for rewrite in REWRITES if rewrite in chosen for edit in rewrite(sample, rng)]
    # It goes first, since rewording would hide its sentences.
    edits[:0] = arrow(sample, rng) if rng.random() < 0.25 else []
    return [edit for edit in edits if edit.apply(sample.files) != sample.files]

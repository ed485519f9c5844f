"""Rewrites of a program's fields and functions: other names, unused ones, another order."""

import itertools
import random
import re

from . import chatter, source
from .samples import Sample
from .source import Edit, Files

# The handout fixes these, and a name that speaks of pruning is evidence by the rules.
KEPT_NAMES = re.compile(r"memory|TTTState|OppsArray|main|^__|alpha|beta|prun|^ab$", re.IGNORECASE)
NEW_NAMES = ["a1", "zz", "data", "stuff", "tablero", "joueur", "spielfeld", "m_v", "tmp2", "THING", "cur", "flag"]
DECLARATIONS = {
    "java": r"\b(?:static|private|protected) (?:final )?[\w.<>\[\]]+ (\w+) *[=;,]",
    "python": r"^(?:def )?(\w+)(?:\(.*:$| = )",
    "c": r"^(?:static )?(?:int|char|void|bool) \*?(\w+)",
}
UNUSED = {
    "java": [
        "static char[][] backupBoard = new char[3][3];",
        "static char[][] oldBoard;",
        "static char[][] demo = {{'*','*','*'},{'*','*','*'},{'*','*','*'}};",
        "static int[][] weights = new int[3][3];",
        "static char firstPlayer = 'X';",
        "static char lastWinner = 'O';",
        'static String turnLabel = "X";',
        "static boolean verbose = true;",
        "static boolean playerTurn;",
        "static int gamesPlayed;",
        "static int defaultSize = 3;",
        "static final int MAX_SIZE = 9;",
        "static java.util.ArrayList<String> history = new java.util.ArrayList<>();",
        "static void resetScores(int n) { }",
    ],
    "python": ["VERBOSE = False", "MAX_DEPTH = 9", 'DEFAULT_FILE = "board.txt"', "def unused(board):\n    return None"],
    "c": ["static int verbose;", "#define MAX_DEPTH 9", "static char old_board[4][4];"],
}


def renaming(old: str, new: str) -> Edit:
    def rename(name: str, text: str) -> str:
        # A Java field may share its name with a library's method or field.
        pattern = rf"(?<!System\.)\b{old}\b(?!\()" if source.language(name) == "java" else rf"\b{old}\b"
        for found in reversed(list(re.finditer(pattern, source.masked(name, text)))):
            text = text[: found.start()] + new + text[found.end() :]
        return text

    def apply(files: Files) -> Files:
        return files | {name: rename(name, files[name]) for name in source.sources(files)}

    return Edit("rename", apply)


def rename(sample: Sample, rng: random.Random) -> list[Edit]:
    code = {name: source.masked(name, sample.files[name]) for name in source.sources(sample.files)}
    found = {it for name in code for it in re.findall(DECLARATIONS[chatter.dialect(name)], code[name], re.MULTILINE)}
    old = sorted(name for name in found if not KEPT_NAMES.search(name))
    new = [name for name in NEW_NAMES if not any(re.search(rf"\b{name}\b", text) for text in code.values())]
    count = min(len(old), len(new), rng.randint(2, 6))
    return list(map(renaming, rng.sample(old, count), rng.sample(new, count)))


def adding(name: str, member: str) -> Edit:
    if source.language(name) == "java":
        return source.in_file("unused", name, lambda text: chatter.with_member(name, text, member))
    return source.in_file("unused", name, lambda text: f"{member}\n{text}")


def unused(sample: Sample, rng: random.Random) -> list[Edit]:
    # The handout fixes what a BoardState holds.
    name = rng.choice([name for name in source.sources(sample.files) if not re.search(r"BoardState|Test|\.h", name)])
    return [adding(name, member) for member in rng.sample(UNUSED[chatter.dialect(name)], rng.randint(1, 3))]


def java_bounds(code: str) -> list[int]:
    """Where the class's members begin and end, in whole lines."""
    bounds, depth, at = [], 0, 0
    for line in code.splitlines(keepends=True):
        depth += line.count("{") - line.count("}")
        at += len(line)
        if depth == 1 and line.rstrip().endswith(("{", "}", ";")):
            bounds.append(at)
        elif bounds and depth == 0:
            break
    return bounds


def python_bounds(code: str) -> list[int]:
    """The same, for the first unbroken run of functions."""
    bounds: list[int] = []
    for top in re.finditer(r"^\S.*", code, re.MULTILINE):
        if top[0].startswith("def ") or bounds:
            bounds.append(top.start())
        if bounds and not top[0].startswith("def "):
            break
    return bounds


def shuffling(name: str, seed: float) -> Edit:
    def change(text: str) -> str:
        bounds = (java_bounds if source.language(name) == "java" else python_bounds)(source.masked(name, text))
        members = [text[start:end] for start, end in itertools.pairwise(bounds)]
        random.Random(seed).shuffle(members)
        return text[: bounds[0]] + "".join(members) + text[bounds[-1] :] if members else text

    return source.in_file("reorder", name, change)


def reorder(sample: Sample, rng: random.Random) -> list[Edit]:
    names = [name for name in source.sources(sample.files) if source.language(name) in ("java", "python")]
    return [shuffling(name, rng.random()) for name in names]

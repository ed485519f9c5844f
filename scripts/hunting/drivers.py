"""Each sample that has a driver, with its format. Mutants are made of these alone."""

from .console_driver import ConsoleDriver
from .dialogue import BARE, LABELLED, ConsoleFormat
from .java_class import JavaFormat
from .observation import Driver
from .opps_driver import OppsDriver
from .trees import TreeFormat

VALUE = r"(?P<value>-?\d+(?:\.\d+)?)"
SQUARE = r"(?P<mark>\S) r(?P<row>-?\d+) c(?P<col>-?\d+)"
TWO_LINES = "{row0}\n{col0}"

JAVA = {
    "opps/right-textbook": JavaFormat("board", "currentPlayer", ["call initTTT {n}"], TWO_LINES, two_classes=True),
    "opps/right-packaged": JavaFormat(
        "grid", "whoseTurn", ["call createBoard {n}"], "{row0},{col0}", size=4, package="hw4."
    ),
    "opps/right-play-again": JavaFormat(
        "gameBoard", "playerNumber", ["set dimension {n}", "call reset"], "{row1}\n{col1}", movers="12"
    ),
    "opps/right-move-counter": JavaFormat(
        "board", "currentPlayer", ["set size {n}", "call initTTT"], TWO_LINES, size=3
    ),
}

COMPILED = {
    "minimax/right-c-children-first": ConsoleFormat(
        board_file=LABELLED,
        prompt=r"enter row and column \(1\.\.\d\): ",
        move="{row1} {col1}",
        row=r"^[XO-]+$",
        announcement=r"my move: (-?\d+) (-?\d+)",
        tree=TreeFormat(rf"^(?P<depth> *)(?:root|{SQUARE}) => {VALUE}$", "   ", base=1, children_first=True),
    ),
    "minimax/numbered-outline": ConsoleFormat(
        board_file=BARE,
        prompt="your move: ",
        move="{row0} {col0}",
        row=r"^\d(?: [XO-])+$",
        announcement=r"my move: (-?\d+) (-?\d+)",
        announced_base=0,
        tree=TreeFormat(rf"^(?P<depth>1[-.\d]*) +(?:start|{SQUARE}) +val +{VALUE}", "."),
    ),
    "minimax/right-cpp-alpha-beta-only": ConsoleFormat(
        board_file=BARE,
        prompt="row col> ",
        move="{row1} {col1}",
        row=r"^[XO_](?: [XO_])*$",
        cell="[XO_]",
        tree=TreeFormat(rf"^(?P<depth>\.*)\{{(?P<board>\S+)\}} m.. v={VALUE}$", "..", prunes=True),
    ),
}

INTERPRETED = {
    "minimax/right-python-literal-loop": ConsoleFormat(
        board_file=BARE,
        prompt=r"Enter a row \(1-\d\): ",
        move="{row1}\n{col1}",
        row=r"^[XO-]+$",
        announcement=r"Computer plays row (\d+), column (\d+)",
        tree=TreeFormat(rf"^(?P<depth> *)(?P<board>[XO/-]+) value={VALUE}$", "  "),
    ),
    "minimax/right-python-negamax-outline": ConsoleFormat(
        board_file=LABELLED,
        prompt=r"Pick a square[^:]*: ",
        move="{square1}",
        row=r"^\|.*\|$",
        cell=r"\w+",
        tree=TreeFormat(rf"^(?P<depth>1[.\d]*)  (?P<board>[XO-]+)  \w* to move, score {VALUE}$", "."),
    ),
    "classic/commands": ConsoleFormat(
        prompt=r"(?<![a-z])> ", move="move {letter} {col1}", row=r"^(?:\[.\])+$", cell=r"(?<=\[)."
    ),
    "classic/shared-bars": ConsoleFormat(
        opening="2 2",
        prompt="Row: ",
        move="{row1}\n{col1}",
        row=r"\x1b\[41m.*",
        cell=r"(?<=\| )\w+",
        letters="k\nk",
        after_invalid="\n",
    ),
    "classic/level-asked-later": ConsoleFormat(
        opening="1 3", prompt=r"Your square \(1-9\): ", move="{square1}", row=r"^[XO-](?: [XO-])*$"
    ),
}

DRIVERS: dict[str, Driver] = {
    **{name: OppsDriver(form) for name, form in JAVA.items()},
    **{name: ConsoleDriver(form, games=30) for name, form in COMPILED.items()},
    **{name: ConsoleDriver(form, games=12) for name, form in INTERPRETED.items()},
}

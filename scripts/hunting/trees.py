"""Reads a printed search tree, and says what the rules call wrong in it."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import solver
from .observation import Observation
from .solver import Position


class Unreadable(Exception):
    """The output has left its sample's format, so the driver has no opinion."""


@dataclass(frozen=True)
class TreeFormat:
    # Its groups are `depth`, `value`, and either `board` or `mark`, `row` and `col`.
    line: str
    # What `depth` holds once for each level.
    step: str
    base: int = 0
    children_first: bool = False
    prunes: bool = False


@dataclass
class Node:
    position: Position
    label: float
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def missing(self) -> int:
        board = self.position.board
        return 0 if solver.over(board) else len(solver.free(board)) - len(self.children)


def board_of(form: TreeFormat, line: dict[str, str], parent: Position) -> str:
    if "board" in line:
        return line["board"].replace("/", "")
    # The root is the position that was given, whatever move its line names.
    if not line["depth"] or not line["mark"]:
        return parent.board
    square = (int(line["row"]) - form.base) * solver.size(parent.board) + int(line["col"]) - form.base
    return solver.put(parent.board, square, line["mark"])


def read(form: TreeFormat, text: str, root: Position) -> Node | None:
    lines = [found.groupdict("") for found in re.finditer(form.line, text, re.MULTILINE)]
    path: list[Node] = []
    for line in reversed(lines) if form.children_first else lines:
        depth = line["depth"].count(form.step)
        if depth > len(path) or (path and not depth):
            raise Unreadable
        parent = path[depth - 1].position if depth else root
        mover = solver.other(parent.mover) if depth else root.mover
        path[depth:] = [Node(Position(board_of(form, line, parent), mover), float(line["value"]))]
        if depth:
            path[depth - 1].children.append(path[depth])
    return path[0] if path else None


def misshapen(node: Node, prunes: bool) -> bool:
    board = node.position.board
    legal = set() if solver.over(board) else {node.position.after(square) for square in solver.free(board)}
    shown = {child.position for child in node.children}
    complete = bool(shown) == bool(legal) if prunes else shown == legal
    return not (complete and shown <= legal and len(shown) == len(node.children))


@dataclass(frozen=True)
class Viewpoint:
    """The sign that turns a label into a value for X, by who is to move."""

    x_to_move: int
    o_to_move: int

    def value(self, node: Node) -> float:
        return node.label * (self.x_to_move if node.position.mover == "X" else self.o_to_move)

    def ranks(self, root: Node) -> bool:
        leaves = {(outcome(node), self.value(node)) for node in root.walk() if not node.children}
        return all(low < high for worse, low in leaves for better, high in leaves if worse < better)

    def backs_up(self, root: Node) -> bool:
        inner = (node for node in root.walk() if node.children)
        return all(
            self.value(it) == (max if it.position.mover == "X" else min)(map(self.value, it.children)) for it in inner
        )


VIEWPOINTS = [Viewpoint(x, o) for x in (1, -1) for o in (1, -1)]


def outcome(leaf: Node) -> int:
    return {"X": 1, "O": -1, "": 0}[solver.winner(leaf.position.board)]


def bound(node: Node, unseen: int) -> int:
    """The value for X, if every move that was cut is worth `unseen`."""
    values = [bound(child, unseen) for child in node.children] + [unseen] * node.missing()
    return (max if node.position.mover == "X" else min)(values) if values else outcome(node)


def cuts_in_order(node: Node, alpha: int = -1, beta: int = 1) -> bool:
    """Whether the order of printing justifies every cut."""
    for child in node.children:
        if alpha < beta and not cuts_in_order(child, alpha, beta):
            return False
        if node.position.mover == "X":
            alpha = max(alpha, bound(child, -1))
        else:
            beta = min(beta, bound(child, 1))
    return alpha >= beta or not node.missing()


def judge_cuts(root: Node, seen: Observation) -> None:
    if any(node.missing() for node in root.walk()):
        seen.symptoms.add("prunes")
    if bound(root, -1) != bound(root, 1):
        # No order can justify cuts that leave the value unknown.
        seen.fault("alpha-beta", "tree-cut", f"the cuts leave the value of {root.position} unknown")
    if not cuts_in_order(root):
        seen.symptoms.add("tree-cut")
        seen.open |= {"tree", "alpha-beta"}


def judge_labels(root: Node, prunes: bool, seen: Observation) -> None:
    ranking = [view for view in VIEWPOINTS if view.ranks(root)]
    if any(view.backs_up(root) for view in ranking):
        return
    seen.symptoms.add("tree-labels")
    if ranking and prunes:
        # Its inner labels may be bounds.
        seen.open |= {"tree", "alpha-beta"}
    else:
        fault = "do not back up" if ranking else "misrank the leaves"
        seen.fault("tree", "tree-labels", f"the labels {fault} under {root.position}")


# Most mutants of a sample print the same trees.
@functools.lru_cache(maxsize=1000)
def judge(form: TreeFormat, text: str, position: Position) -> Observation:
    seen = Observation()
    try:
        root = read(form, text, position)
    except Unreadable:
        seen.symptoms.add("unreadable")
        seen.open |= {"tree", "alpha-beta"}
        return seen
    if root is None or root.position != position:
        seen.fault("tree", "tree-shape", f"no tree for {position}")
    elif node := next((node for node in root.walk() if misshapen(node, form.prunes)), None):
        seen.fault("tree", "tree-shape", f"wrong children for {node.position} under {position}")
    else:
        judge_labels(root, form.prunes, seen)
        if form.prunes:
            judge_cuts(root, seen)
    return seen

"""Minimax with optional alpha-beta pruning."""
from dataclasses import dataclass, field
from math import inf


@dataclass
class Node:
    label: str
    move: int = None
    score: int = 0
    skipped: int = 0
    children: list = field(default_factory=list)


def centre_first(board):
    n = board.n
    mid = (n - 1) / 2
    return sorted(board.moves(), key=lambda i: abs(i // n - mid) + abs(i % n - mid))


def search(board, me, prune, node, depth=0, alpha=-inf, beta=inf):
    """Fill in node. Scores are the computer's; a faster win scores more."""
    moves = centre_first(board) if prune else board.moves()
    if not moves:
        won = board.winner()
        node.score = 0 if not won else 20 - depth if won == me else depth - 20
        return node
    maximising = board.turn == me
    node.score = -inf if maximising else inf
    for move in moves:
        child = Node(f"{board.turn} {board.name(move)}", move)
        search(board.play(move), me, prune, child, depth + 1, alpha, beta)
        node.children.append(child)
        if maximising:
            node.score = max(node.score, child.score)
            alpha = max(alpha, node.score)
        else:
            node.score = min(node.score, child.score)
            beta = min(beta, node.score)
        if prune and alpha >= beta:  # the other side would never allow this node
            node.skipped = len(moves) - len(node.children)
            break
    return node


def draw(node, head="", rest=""):
    """Yield the lines of the tree, drawn like a directory listing."""
    note = f" ({node.skipped} pruned)" if node.skipped else ""
    yield f"{head}{node.label} [{node.score:+d}]{note}"
    for child in node.children:
        if child is node.children[-1]:
            yield from draw(child, rest + "└── ", rest + "    ")
        else:
            yield from draw(child, rest + "├── ", rest + "│   ")

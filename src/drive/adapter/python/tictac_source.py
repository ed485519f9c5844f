"""What a module's text says before it is run: which statements start the program, and which names it assigns."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
DECLARATIONS = (*DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)


def mentioned(node: ast.AST) -> set[str]:
    names = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
    return names | {inner.attr for inner in ast.walk(node) if isinstance(inner, ast.Attribute)}


def readers(trees: Iterable[ast.Module]) -> set[str]:
    """The names that lead to a read of the keyboard. A class does when its constructor does."""
    bodies = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, FUNCTIONS) and node.name != "__init__":
            bodies.append((node.name, mentioned(node)))
        elif isinstance(node, ast.ClassDef):
            makers = [inner for inner in node.body if isinstance(inner, FUNCTIONS) and inner.name == "__init__"]
            bodies.extend((node.name, mentioned(maker)) for maker in makers)
    found = {"input", "stdin"}
    while more := {name for name, uses in bodies if name not in found and uses & found}:
        found |= more
    return found


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in mentioned(statement.test)


def start_of(tree: ast.Module, reading: set[str]) -> list[ast.stmt]:
    """The statements that start the program: a main guard, or the game that a script plays after its definitions."""
    defined = max((index + 1 for index, node in enumerate(tree.body) if isinstance(node, DEFINITIONS)), default=0)
    start: list[ast.stmt] = []
    is_playing = False
    for index, statement in enumerate(tree.body):
        if is_main_guard(statement):
            start.append(statement)
            continue
        # An assignment that reads, as of the board's size, belongs to setting up.
        reads = not isinstance(statement, DECLARATIONS) and bool(mentioned(statement) & reading)
        is_playing = is_playing or (index >= defined and reads)
        if is_playing:
            start.append(statement)
    return start


def stored_names(node: ast.AST) -> Iterator[str]:
    """The variables that are assigned in a node's own scope."""
    for inner in ast.iter_child_nodes(node):
        if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            yield inner.id
        elif not isinstance(inner, (*DEFINITIONS, ast.comprehension)):
            yield from stored_names(inner)


def global_names(tree: ast.Module) -> list[str]:
    """A module's own variables, without those that it only imports."""
    declared = [name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names]
    return list(dict.fromkeys([*stored_names(tree), *declared]))


def attribute_names(tree: ast.Module, class_name: str, receiver: str) -> list[str]:
    """The attributes that a class's methods assign through `self`, or through `cls`."""
    names = []
    for definition in tree.body:
        if not isinstance(definition, ast.ClassDef) or definition.name != class_name:
            continue
        for node in ast.walk(definition):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                is_own = isinstance(node.value, ast.Name) and node.value.id == receiver
                names.extend([node.attr] if is_own else [])
    return [f"_{class_name.lstrip('_')}{name}" if name.startswith("__") else name for name in dict.fromkeys(names)]

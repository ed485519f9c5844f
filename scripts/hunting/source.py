"""A program's text, and changes to it."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, str]

LANGUAGES = {".java": "java", ".py": "python", ".c": "c", ".cpp": "c++", ".cc": "c++", ".h": "c", ".hpp": "c++"}
QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
PYTHON_TEXT = re.compile(r'#[^\n]*|"""[\s\S]*?"""|' + QUOTED)
BRACES_TEXT = re.compile(r"//[^\n]*|/\*[\s\S]*?\*/|^#include[^\n]*|" + QUOTED, re.MULTILINE)
PRINTS = re.compile(r"\b(?:print\w*|puts|input|ask|read)\(|\bcout\b")


@dataclass(frozen=True)
class Edit:
    """It finds its own place in the text, so that shrinking can leave any other edit out."""

    kind: str
    apply: Callable[[Files], Files]
    # A pattern for the text that it makes the program print.
    noise: str = ""


def applied(files: Files, edits: Sequence[Edit]) -> Files:
    for edit in edits:
        files = edit.apply(files)
    return files


def in_file(kind: str, name: str, change: Callable[[str], str], noise: str = "") -> Edit:
    return Edit(kind, lambda files: files | {name: change(files[name])}, noise)


def replacing(kind: str, name: str, old: str, new: str) -> Edit:
    return in_file(kind, name, lambda text: text.replace(old, new))


def language(name: str) -> str:
    return LANGUAGES.get(Path(name).suffix, "")


def sources(files: Files) -> list[str]:
    return sorted(name for name in files if language(name))


def prose(name: str, text: str) -> Iterator[re.Match[str]]:
    """The comments and literals."""
    return (PYTHON_TEXT if language(name) == "python" else BRACES_TEXT).finditer(text)


def masked(name: str, text: str) -> str:
    """The code alone, with every character in its place."""
    letters = list(text)
    for found in prose(name, text):
        letters[found.start() : found.end()] = re.sub(r"[^\n]", " ", found[0])
    return "".join(letters)


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def read(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8", "surrogateescape") for path in paths}


def write(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", "surrogateescape")


def diff(old: Files, new: Files) -> str:
    return "\n".join(
        line
        for name in old
        for line in difflib.unified_diff(old[name].splitlines(), new[name].splitlines(), name, name, n=0, lineterm="")
    )

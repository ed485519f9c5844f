"""Imports a student's modules afresh for each case, holding back the statements that start the program."""

from __future__ import annotations

import ast
import contextlib
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from tictac_source import readers, start_of


class Script:
    """One file, compiled in two halves."""

    def __init__(self, path: str, reading: set[str]) -> None:
        self.tree = ast.parse(Path(path).read_bytes(), path)
        start = start_of(self.tree, reading)
        futures = [node for node in self.tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
        self.setup = compiled([node for node in self.tree.body if node not in start], path)
        self.start = compiled([*futures, *start], path) if start else None


def compiled(statements: list[ast.stmt], path: str) -> CodeType:
    return compile(ast.Module(statements, []), path, "exec", dont_inherit=True)


class ScriptLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, loader: Loader) -> None:
        super().__init__(name, path)
        self.loader = loader

    def exec_module(self, module: ModuleType) -> None:
        importing = self.loader.importing
        importing.append(self.name)
        try:
            exec(self.loader.script(self.path).setup, vars(module))  # noqa: S102
        finally:
            importing.pop()


class Loader:
    def __init__(self) -> None:
        self.folder = ""
        self.importing: list[str] = []
        self.imported: list[str] = []
        self.scripts: dict[str, Script] = {}
        self.reading: dict[str, set[str]] = {}
        self.library = sys.path[1:]
        sys.meta_path.insert(0, self)

    def begin(self, folder: str) -> None:
        """Forgets every module of the student's, which resets their variables."""
        for name in self.imported:
            sys.modules.pop(name, None)
        self.folder, self.imported = folder, []
        sys.path[:] = [folder, *self.library]

    def is_importing(self) -> bool:
        return bool(self.importing)

    def owns(self, path: str) -> bool:
        return path.startswith(self.folder + os.sep)

    def shorten(self, text: str) -> str:
        return text.replace(self.folder + os.sep, "")

    def find_spec(self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None or not self.owns(spec.origin or next(iter(spec.submodule_search_locations or []), "")):
            return None
        self.imported.append(name)
        if spec.origin is not None:
            spec.loader = ScriptLoader(name, spec.origin, self)
        return spec

    def script(self, path: str) -> Script:
        if self.folder not in self.reading:
            trees = []
            for file in sorted(Path(self.folder).rglob("*.py")):
                # A file that does not parse says so when it is imported.
                with contextlib.suppress(SyntaxError, ValueError):
                    trees.append(ast.parse(file.read_bytes()))
            self.reading[self.folder] = readers(trees)
        if path not in self.scripts:
            self.scripts[path] = Script(path, self.reading[self.folder])
        return self.scripts[path]

    def script_of(self, module_name: str) -> Script | None:
        """None for a module that is not the student's."""
        path = getattr(sys.modules.get(module_name), "__file__", None)
        return self.script(path) if path and self.owns(path) else None

    def modules(self) -> list[ModuleType]:
        return [sys.modules[name] for name in self.imported if name in sys.modules]

    def load(self, name: str) -> ModuleType | type:
        """A module, or a class after its module's name."""
        place = Path(self.folder, *name.split("."))
        if place.with_name(place.name + ".py").is_file() or (place / "__init__.py").is_file():
            if name not in self.imported:
                # The student's file hides a module of the library, as it would for their own script.
                sys.modules.pop(name, None)
            return importlib.import_module(name)
        module, _, class_name = name.rpartition(".")
        found: type = getattr(self.load(module), class_name)
        return found

    def start(self, module: ModuleType, code: CodeType) -> None:
        """Runs the rest of a script in the module that is already loaded, whose variables can be watched."""
        sys.argv[:] = [self.shorten(code.co_filename)]
        vars(module)["__name__"] = "__main__"
        exec(code, vars(module))  # noqa: S102

"""Reads, writes and calls the members of a student's modules and classes."""

from __future__ import annotations

import contextlib
import inspect
from types import ModuleType
from typing import Any

from tictac_loader import Loader
from tictac_members import Member, of_class, of_module, positional
from tictac_values import is_record, parse

SAMPLE_SIZE = 3


class UnreachableError(Exception):
    """The adapter cannot do as it was asked, which is no fault of the student's."""


class Mirror:
    def __init__(self, loader: Loader, size: int | None) -> None:
        self.loader = loader
        self.size = size
        # One object of each class, for members that are not static.
        self.instances: dict[type, object] = {}

    def inspect(self, name: str) -> list[Member]:
        subject = self.loader.load(name)
        if isinstance(subject, ModuleType):
            return list(of_module(self.loader, subject, name))
        sample = None
        with contextlib.suppress(Exception):
            sample = make(subject, SAMPLE_SIZE)
        return list(of_class(self.loader, subject, sample))

    def instance(self, kind: type) -> object:
        if kind not in self.instances:
            self.instances[kind] = make(kind, self.size)
        return self.instances[kind]

    def get(self, path: str) -> Any:
        """A path is a module or a class, then variables or list indices, separated by #."""
        name, *steps = path.split("#")
        value: Any = self.loader.load(name)
        for step in steps:
            value = step_into(self.holder(value, step), step)
        # A dictionary of entries serves as their list.
        return list(value.values()) if isinstance(value, dict) and len(steps) == 1 else value

    def holder(self, subject: Any, name: str) -> Any:
        """For a class, whichever has the variable: its object, itself, or a class above it."""
        if not isinstance(subject, type):
            return subject
        declaring = [kind for kind in subject.__mro__ if name in vars(kind)]
        if not declaring or hasattr(vars(declaring[0])[name], "__get__"):
            return self.instance(subject)
        is_shadowed = name in getattr(self.instances.get(subject), "__dict__", {})
        return self.instances[subject] if is_shadowed else declaring[0]

    def set(self, path: str, text: str) -> None:
        above, _, name = path.rpartition("#")
        holder = self.holder(self.get(above), name)
        old = holder.get(name) if isinstance(holder, dict) else getattr(holder, name, None)
        new = parse(text, old)
        if isinstance(old, list) and isinstance(new, list):
            # In place, since the list may be shared.
            old[:] = new
        elif isinstance(holder, dict):
            holder[name] = new
        elif isinstance(holder, ModuleType):
            self.rebind(holder, name, old, new)
        elif isinstance(holder, type):
            setattr(holder, name, new)
        else:
            # Past the guard of a frozen dataclass.
            object.__setattr__(holder, name, new)

    def rebind(self, holder: ModuleType, name: str, old: object, new: object) -> None:
        """Changes a variable, and the copies of it that `from ... import` has made."""
        copies = [module for module in self.loader.modules() if name in vars(module) and vars(module)[name] is old]
        for module in [holder, *copies]:
            setattr(module, name, new)

    def call(self, owner: str, name: str, types: str, texts: list[str]) -> object:
        subject = self.loader.load(owner)
        kinds = [kind for kind in types.split(",") if kind]
        arguments = [parse(texts[index], [] if kind.endswith("[]") else None) for index, kind in enumerate(kinds)]
        if isinstance(subject, ModuleType):
            script = self.loader.script_of(owner)
            if name == "main" and script and script.start:
                self.loader.start(subject, script.start)
                return None
            return getattr(subject, name)(*arguments)
        if name == "new":
            self.instances[subject] = subject(*arguments)
            return None
        is_of_object = inspect.isfunction(inspect.getattr_static(subject, name)) and positional(getattr(subject, name))
        return getattr(self.instance(subject) if is_of_object else subject, name)(*arguments)

    def each(self, owner: str, name: str, types: str, texts: list[str]) -> list[object]:
        """Like `call`, where the arguments are those of many calls."""
        count = len(types.split(","))
        return [self.call(owner, name, types, texts[start : start + count]) for start in range(0, len(texts), count)]


def make(kind: type, size: int | None) -> object:
    """An object of a class, whose constructor is given the size for anything that it requires."""
    required = [one for one in positional(kind) if one.default is one.empty]
    if required and size is None:
        raise UnreachableError(f"{kind.__name__} cannot be made without arguments")
    return kind(*[size for _ in required])


def step_into(holder: Any, step: str) -> Any:
    if isinstance(holder, dict):
        return holder[step] if step in holder else list(holder.values())[int(step)]
    return holder[int(step)] if step.isdigit() and not is_record(holder) else getattr(holder, step)

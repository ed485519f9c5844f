"""Lists the variables and functions of a module or a class, as Java's reflection would."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from enum import Enum
from types import ModuleType
from typing import Any, NamedTuple

from tictac_loader import Loader
from tictac_source import attribute_names, global_names
from tictac_values import attributes, class_name, type_name

# The one constant that the grader may change, as it does in Java.
SIZE_CONSTANT = re.compile(r"(?!MIN|MAX)(\w*(SIZE|DIM|DIMENSION|ROWS|COLS|COLUMNS)|N)")
# A parameter has no type, so its annotation or its name must do. Any other is taken for a number.
PARAMETER_TYPES = [
    (re.compile(r"size|dim|: int$"), "int"),
    (re.compile(r"board|grid|list\[list"), "char[][]"),
    (re.compile(r"path|line|cells|list|sequence"), "char[]"),
    (re.compile(r"sym|player|mark|turn|char|letter|piece|token|who|: str$"), "char"),
]


class Member(NamedTuple):
    kind: str
    name: str
    owner: str
    type_name: str = ""
    is_static: bool = True
    is_final: bool = False
    parameters: str = ""


def parameter_type(parameter: inspect.Parameter) -> str:
    annotation = parameter.annotation
    written = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    described = f"{parameter.name}: {written}".lower()
    return next((name for pattern, name in PARAMETER_TYPES if pattern.search(described)), "int")


def positional(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [one for one in parameters if one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD)]


def overloads(method: Member, parameters: list[inspect.Parameter]) -> Iterator[Member]:
    """The method with its required parameters, and again with an optional number, which may be the size."""
    required = sum(one.default is one.empty for one in parameters)
    types = [parameter_type(one) for one in parameters]
    yield method._replace(parameters=",".join(types[:required]))
    if types[required : required + 1] == ["int"]:
        yield method._replace(parameters=",".join(types[: required + 1]))


def field(name: str, owner: str, value: object, *, is_static: bool) -> Member:
    is_constant = name.isupper() and not isinstance(value, list) and not SIZE_CONSTANT.fullmatch(name)
    return Member("field", name, owner, type_name(value), is_static, is_constant)


def is_data(name: str, value: object) -> bool:
    is_code = callable(value) or isinstance(value, ModuleType) or hasattr(value, "__get__")
    return not name.startswith(("__", "_abc_")) and not is_code


def of_module(loader: Loader, module: ModuleType, owner: str) -> Iterator[Member]:
    script, variables = loader.script_of(owner), vars(module)
    for name in global_names(script.tree) if script else []:
        if is_data(name, variables.get(name)):
            yield field(name, owner, variables.get(name), is_static=True)
    for name, value in list(variables.items()):
        if callable(value) and not isinstance(value, type) and getattr(value, "__module__", None) == owner:
            yield from overloads(Member("method", name, owner), positional(value))
    if script and script.start:
        yield Member("method", "main", owner)


def of_class(loader: Loader, subject: type, sample: object) -> Iterator[Member]:
    """`sample` is an object of the class, whose attributes show their types, or None."""
    if issubclass(subject, Enum):
        yield from (Member("constant", constant.name, class_name(subject)) for constant in subject)
        return
    held, listed = attributes(sample), set()
    for kind in subject.__mro__:
        for member in declared(loader, subject, kind, held):
            if (member.name, member.parameters) not in listed:
                listed.add((member.name, member.parameters))
                yield member
    unlisted = {name: value for name, value in held.items() if (name, "") not in listed}
    yield from (field(name, class_name(subject), value, is_static=False) for name, value in unlisted.items())
    yield from overloads(Member("method", "new", class_name(subject), is_static=False), positional(subject))


def declared(loader: Loader, subject: type, kind: type, held: dict[str, object]) -> Iterator[Member]:
    """What one of the subject's classes declares, if it is the student's."""
    script, owner, variables = loader.script_of(kind.__module__), class_name(kind), vars(kind)
    if script is None:
        return
    annotated = [name for name in getattr(kind, "__annotations__", {}) if name in held or name not in variables]
    for name in [*attribute_names(script.tree, kind.__name__, "self"), *annotated]:
        yield field(name, owner, held.get(name, getattr(subject, name, None)), is_static=False)
    # An assignment through `cls` lands on the class that was called.
    for name in attribute_names(script.tree, kind.__name__, "cls"):
        yield field(name, class_name(subject), getattr(subject, name, None), is_static=True)
    for name, value in list(variables.items()):
        if is_data(name, value):
            yield field(name, owner, value, is_static=name not in held)
        elif not name.startswith("__") and inspect.isroutine(value) and callable(getattr(subject, name, None)):
            parameters = positional(getattr(subject, name))
            takes_self = inspect.isfunction(value) and bool(parameters)
            yield from overloads(Member("method", name, owner, is_static=not takes_self), parameters[takes_self:])

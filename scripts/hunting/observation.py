"""What a driver saw a program do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from . import solver
from .programs import Program
from .solver import Arrays, Position


@dataclass(frozen=True)
class PathCall:
    # `Defensive` or `Offensive`.
    side: str
    path: str
    mark: str

    @property
    def counted(self) -> str:
        return self.mark if self.side == "Offensive" else solver.other(self.mark)

    @property
    def right(self) -> int:
        return solver.path_value(self.path, self.counted, 101 if self.side == "Offensive" else 11)


@dataclass
class Observation:
    # Each aspect that the rules call wrong, with the first evidence. Aspects are named as the suite's parts are.
    wrong: dict[str, str] = field(default_factory=dict)
    # Aspects that the rules leave open, or that the driver could not see. The grader may decide them either way.
    open: set[str] = field(default_factory=set)
    # What was seen, such as `crash`, `tree-shape` or `prunes`.
    symptoms: set[str] = field(default_factory=set)
    moves: dict[Position, set[int | None]] = field(default_factory=dict)
    arrays: dict[Position, Arrays] = field(default_factory=dict)
    states: dict[Position, str] = field(default_factory=dict)
    paths: dict[PathCall, int] = field(default_factory=dict)

    def fault(self, aspect: str, symptom: str, evidence: str) -> None:
        self.wrong.setdefault(aspect, evidence)
        self.symptoms.add(symptom)

    def add_faults(self, other: "Observation") -> None:
        self.wrong |= {aspect: evidence for aspect, evidence in other.wrong.items() if aspect not in self.wrong}
        self.open |= other.open
        self.symptoms |= other.symptoms

    def moved(self, position: Position, square: int | None) -> None:
        self.moves.setdefault(position, set()).add(square)


Claim = Callable[[Observation], bool]


class Driver(Protocol):
    def observe(self, program: Program) -> Observation:
        """Tries the program on the driver's own positions and games."""

    def inquire(self, program: Program, positions: Sequence[Position], seen: Observation) -> None:
        """Tries it on positions that the grader quoted, which the driver's own may have missed."""

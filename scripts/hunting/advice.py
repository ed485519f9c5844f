"""Checks what the grader says of a mutant against what the driver saw it do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import opps_claims, search_claims, solver
from .grader import Finding, Marks
from .observation import Claim, Observation, PathCall

CLAIMS: dict[str, Claim] = {
    **opps_claims.CLAIMS,
    **search_claims.CLAIMS,
    "crashed": lambda seen: bool({"crash", "hang"} & seen.symptoms),
}
PATH_QUOTE = re.compile(r"assess(\w+)Opps on `(.+?)` for ([XO]) returned (-?\d+)")
OWN_SIZE = re.compile(r"always makes a (\d+)x\d+ board, and this part is right on that size")


@dataclass(frozen=True)
class Untruth:
    kind: str
    reason: str
    findings: list[Finding]


def misquoted_move(finding: Finding, seen: Observation) -> str:
    at, quote = finding.position, finding.comparison
    # In an opps game the driver sees boards alone, and in `memory` the entry was altered.
    if at not in seen.moves or quote.get("kind") != "move" or finding.part not in ("play", "moves", "arrays"):
        return ""
    n = solver.size(at.board)
    right = set(at.optimal()) if finding.part == "play" else {solver.opps_move(at)} - {None}
    if {row * n + col for row, col in quote["expected"]} != right:
        return f"it expects {quote['expected']} at {at}"
    if (quote["actual"][0] * n + quote["actual"][1] if quote["actual"] else None) not in seen.moves[at]:
        return f"it plays {[None if it is None else divmod(it, n) for it in seen.moves[at]]} at {at}"
    return ""


def misquoted_array(finding: Finding, seen: Observation) -> str:
    if finding.position not in seen.arrays or finding.comparison.get("kind") != "grids" or finding.part != "arrays":
        return ""
    got, quoted = seen.arrays[finding.position], [value for row in finding.comparison["actual"] for value in row]
    return "" if quoted in (got.defensive, got.offensive, got.sums()) else f"it stores {got}"


def misquoted_path(finding: Finding, seen: Observation) -> str:
    found = PATH_QUOTE.search(finding.message)
    got = seen.paths.get(PathCall(*found.groups()[:3])) if found else None
    return f"it returns {got}" if found and got not in (None, int(found[4])) else ""


def misquoted_state(finding: Finding, seen: Observation) -> str:
    if finding.position not in seen.states or finding.part != "state" or "actual" not in finding.comparison:
        return ""
    got = seen.states[finding.position]
    return f"it returns {got!r}" if got.isprintable() and finding.comparison["actual"] != f'"{got}"' else ""


def wrong_on_own_size(finding: Finding, seen: Observation) -> str:
    found = OWN_SIZE.search(finding.message)
    if not found or finding.part != "moves":
        return ""
    own = (at for at in seen.moves if solver.size(at.board) == int(found[1]))
    return next((f"its move is wrong at {at}" for at in own if seen.moves[at] != {solver.opps_move(at)}), "")


def misnamed(finding: Finding, seen: Observation) -> str:
    claim = CLAIMS.get(finding.code)
    return "" if claim is None or claim(seen) else f"the driver sees that `{finding.code}` does not describe it"


CHECKS = {
    "false-quote": [misquoted_move, misquoted_array, misquoted_path, misquoted_state],
    "false-advice": [misnamed, wrong_on_own_size],
}


def untruths(marks: Marks, seen: Observation) -> Iterator[Untruth]:
    """At most one of each kind, since one cause shows in many cases."""
    if parts := [part for part in marks.parts("fail") if part not in seen.wrong and part not in seen.open]:
        reason = f"{', '.join(parts)} failed, and the driver faults only {', '.join(seen.wrong)}"
        yield Untruth("wrong-part", reason, [finding for finding in marks.findings if finding.part in parts])
    if {"not-set-up", "unreadable", "hang"} & seen.symptoms:
        return
    asserted = [finding for finding in marks.findings if not finding.message.startswith("As it was read")]
    for kind, checks in CHECKS.items():
        found = (Untruth(kind, why, [it]) for it in asserted for check in checks if (why := check(it, seen)))
        if first := next(found, None):
            yield first

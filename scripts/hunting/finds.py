"""A wrong mark: how it is shown, and how it is kept."""

from dataclasses import dataclass
from pathlib import Path

from . import source
from .grader import Finding, Submission
from .samples import Sample
from .source import Edit

# Shown and kept, and no reason to fail: the grader asked a person about a program that is indeed wrong.
REVIEW = "changed-and-reviewed"


@dataclass(frozen=True)
class Variant:
    sample: Sample
    edits: list[Edit]

    @property
    def submission(self) -> Submission:
        return Submission(self.sample, source.applied(self.sample.files, self.edits))


@dataclass(frozen=True)
class Find:
    kind: str
    variant: Variant
    reason: str
    findings: list[Finding]

    def __str__(self) -> str:
        sample, kinds = self.variant.sample, sorted({edit.kind for edit in self.variant.edits})
        first_of_each = {(finding.part, finding.code): finding for finding in reversed(self.findings)}
        said = [f"grader: {finding}" for finding in reversed(first_of_each.values())] or ["grader: no finding"]
        heading = f"{self.kind}: {sample.name} ({', '.join(kinds)}): {self.reason}"
        return "\n".join([heading, source.diff(sample.files, self.variant.submission.files), *said])

    def keep(self, top: Path, name: str) -> Path:
        """The note stands outside the class, where the grader cannot take it for a readme."""
        sample = self.variant.sample
        folder = top / sample.suite / f"{name}-{self.kind}-{Path(sample.name).name}"
        source.write(self.variant.submission.files, folder)
        source.write({f"{folder.name}.txt": f"{self}\n"}, top / "notes")
        return folder

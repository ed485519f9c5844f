"""Builds a program, and runs it on given input."""

import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import source
from .jvm import Jvm, Reply, guarded
from .samples import Sample

# A mutant may loop, print or allocate for ever. The shell sets the limits, since preexec_fn is unsafe beside threads.
LIMITED = ["sh", "-c", 'ulimit -t 2; ulimit -f 16384; ulimit -c 0; ulimit -v 1000000; exec "$@"', "sh"]
OVER_LIMIT = (-signal.SIGKILL, -signal.SIGXCPU, -signal.SIGXFSZ)
MAIN = re.compile(r"\b(?:void|int) main\s*\(")


@dataclass(frozen=True)
class Program:
    folder: Path
    # Each way to start it: a command, or for Java the name of a class.
    entries: list[list[str]]
    jvm: Jvm | None = None

    def run(self, typed: Sequence[str], board_file: str = "", entry: int = 0) -> Reply:
        args = []
        if board_file:
            (self.folder / "position").write_text(board_file)
            args = [str(self.folder / "position")]
        if self.jvm is None:
            return run_process([*self.entries[entry], *args], self.folder, typed)
        with self.jvm.lock:
            self.jvm.ask("load", self.folder)
            self.jvm.ask("type", *typed)
            return self.jvm.ask("main", *self.entries[entry], *args)


def run_process(command: list[str], folder: Path, typed: Sequence[str]) -> Reply:
    keys = "".join(f"{line}\n" for line in typed).encode()
    with tempfile.TemporaryFile(dir=folder) as output:
        done = subprocess.run(
            [*LIMITED, *command], cwd=folder, input=keys, stdout=output, stderr=subprocess.PIPE, check=False
        )
        output.seek(0)
        text = output.read().decode(errors="replace")
    if done.returncode in OVER_LIMIT or re.search(rb"File too large|MemoryError|bad_alloc", done.stderr):
        return Reply("hang", text[:100_000])
    if b"EOFError" in done.stderr:
        return Reply("waiting", text)
    return Reply("crash" if done.returncode < 0 or b"Traceback" in done.stderr else "ok", text)


def class_name(name: str, text: str) -> str:
    package = re.search(r"^package ([\w.]+);", text, re.MULTILINE)
    return f"{package[1]}.{Path(name).stem}" if package else Path(name).stem


class Builder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.jvm = Jvm(Path(tempfile.mkdtemp(dir=folder)))

    def build(self, sample: Sample, files: source.Files) -> Program | None:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if sample.language == "java":
            return self.java(files, folder)
        source.write(files, folder)
        return python(files, folder) if sample.language == "python" else native(sample.language, files, folder)

    def java(self, files: source.Files, folder: Path) -> Program | None:
        names = source.sources(files)
        source.write({name: guarded(name, files[name]) for name in names}, folder)
        # Where two folders hold the same class, both must compile, and the later one is kept.
        first, classes = ({class_name(name, files[name]): name for name in it} for it in (names[::-1], names))
        for chosen in [classes] if first == classes else [first, classes]:
            if self.jvm.ask("compile", folder, *(folder / name for name in chosen.values())).text != "true":
                return None
        return Program(folder, [[it] for it in sorted(classes) if MAIN.search(files[classes[it]])], self.jvm)


def python(files: source.Files, folder: Path) -> Program | None:
    names = source.sources(files)
    try:
        for name in names:
            compile(files[name], name, "exec")
    except SyntaxError:
        return None
    text = "\n".join(files[name] for name in names)
    scripts = [name for name in names if not re.search(rf"(from|import) [\w.]*\b{Path(name).stem}\b", text)]
    return Program(folder, [[sys.executable, "-SE", name] for name in scripts if "__init__" not in name])


def native(language: str, files: source.Files, folder: Path) -> Program | None:
    units = [name for name in source.sources(files) if not name.endswith((".h", ".hpp"))]
    mains = [name for name in units if MAIN.search(files[name])]
    shared = [name for name in units if name not in mains]
    for i, main in enumerate(mains):
        command = ["cc" if language == "c" else "c++", "-w", "-o", f"program{i}", main, *shared]
        if subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode:
            return None
    return Program(folder, [[f"./program{i}"] for i in range(len(mains))])

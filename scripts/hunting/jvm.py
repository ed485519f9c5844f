"""One warm JVM for every Java program, since starting javac costs more than all else that a driver does."""

import re
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

from . import source

LOOPS = {
    # A constant condition must stay one, since javac decides by it what can be reached.
    r"\bwhile\s*\(true\)\s*\{": " hunting.Probe.tick();",
    r"\bwhile\s*\((?!(?:true|false)\))": "hunting.Probe.tick() && ",
    r"\bfor\s*\([^;:]*;(?!\s*;)": " hunting.Probe.tick() &&",
}
FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"]


@dataclass(frozen=True)
class Reply:
    # `ok`, `waiting` for input, `crash` or `hang`.
    status: str
    text: str


def guarded(name: str, text: str) -> str:
    """The same program, unable to hang or to end the JVM."""
    for pattern, guard in LOOPS.items():
        for found in reversed(list(re.finditer(pattern, source.masked(name, text)))):
            text = text[: found.end()] + guard + text[found.end() :]
    return text.replace("System.exit(", "hunting.Probe.exit(")


class Jvm:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Held across the requests that share a loaded program.
        self.lock = threading.RLock()
        self.process: subprocess.Popen[str] | None = None

    def start(self) -> subprocess.Popen[str]:
        probe = Path(__file__).with_name("Probe.java")
        subprocess.run(["javac", *(f"-J{flag}" for flag in FLAGS), "-d", self.folder, probe], check=True)
        command = ["java", *FLAGS, "-cp", str(self.folder), "hunting.Probe"]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        return subprocess.Popen(command, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=nowhere, encoding="utf-8")

    def ask(self, *words: object) -> Reply:
        with self.lock:
            self.process = self.process or self.start()
            assert self.process.stdin and self.process.stdout
            print(*words, sep="\t", file=self.process.stdin, flush=True)
            status, tab, text = self.process.stdout.readline().removesuffix("\n").partition("\t")
        if not tab:
            raise RuntimeError(f"the JVM ended at {words}")
        return Reply(status, text.replace("\x03", "\n"))

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

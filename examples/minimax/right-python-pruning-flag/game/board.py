"""An immutable board: the cells are one string, row after row."""
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt


@lru_cache(maxsize=None)
def lines(n):
    """Slices that pick out each row, column and diagonal."""
    found = [slice(i * n, i * n + n) for i in range(n)]
    found += [slice(i, None, n) for i in range(n)]
    return found + [slice(0, None, n + 1), slice(n - 1, n * n - 1, n - 1)]


@dataclass(frozen=True)
class Board:
    cells: str
    turn: str

    @classmethod
    def load(cls, path):
        """Read a position, with or without the two labels."""
        with open(path) as f:
            text = f.read().upper()
        _, turn, *rows = text.replace("SIZE:", " ").replace("PLAYER:", " ").split()
        return cls("".join(rows), turn)

    @property
    def n(self):
        return isqrt(len(self.cells))

    def winner(self):
        n = self.n
        for line in lines(n):
            if self.cells[line] in ("X" * n, "O" * n):
                return self.cells[line][0]
        return None

    def moves(self):
        """The legal moves; there are none once somebody has won."""
        if self.winner():
            return []
        return [i for i, cell in enumerate(self.cells) if cell == "-"]

    def play(self, i):
        cells = self.cells[:i] + self.turn + self.cells[i + 1:]
        return Board(cells, "O" if self.turn == "X" else "X")

    def name(self, i):
        return "abcd"[i % self.n] + str(i // self.n + 1)

    def __str__(self):
        n = self.n
        out = ["   " + " ".join("abcd"[:n])]
        for r in range(n):
            row = self.cells[r * n:r * n + n].replace("-", ".")
            out.append(f"{r + 1}  " + " ".join(row))
        return "\n".join(out)

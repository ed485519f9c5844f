#!/usr/bin/env python3
# Student D - assignment 5, negamax form of minimax
import sys


class Game:
    def __init__(self, path):
        with open(path) as f:
            rows = [line.strip() for line in f if line.strip()]
        self.n = n = int(rows[0].split(":")[1])     # SIZE: 3
        self.cpu = rows[1].split(":")[1].strip()    # PLAYER: X
        self.user = "XO".replace(self.cpu, "")
        self.sq = list("".join(rows[2:]))
        self.lines = [range(i * n, i * n + n) for i in range(n)]
        self.lines += [range(i, n * n, n) for i in range(n)]
        self.lines += [range(0, n * n, n + 1), range(n - 1, n * n - 1, n - 1)]

    def won(self, p):
        return any(all(self.sq[i] == p for i in line) for line in self.lines)

    def over(self):
        return self.won("X") or self.won("O") or "-" not in self.sq

    def show(self):
        # empty squares show the number you type to take them
        rule = "+----" * self.n + "+"
        print(rule)
        for r in range(self.n):
            for i in range(r * self.n, (r + 1) * self.n):
                print("| %2s " % (i + 1 if self.sq[i] == "-" else self.sq[i]), end="")
            print("|\n" + rule)

    def negamax(self, p, q, number, out):
        # p moves, q just moved. The score is always from p's side.
        slot = len(out)
        out.append(None)  # this node's line, filled in when the score is known
        pick = None
        if self.won(q):
            score = -100
        elif "-" not in self.sq:
            score = 0
        else:
            score = -999
            free = [i for i, s in enumerate(self.sq) if s == "-"]
            for k, i in enumerate(reversed(free), 1):
                self.sq[i] = p
                s = -self.negamax(q, p, "%s.%d" % (number, k), out)[0]
                self.sq[i] = "-"
                if s > score:
                    score, pick = s, i
        out[slot] = "%s  %s  %s to move, score %d" % (number, "".join(self.sq), p, score)
        return score, pick

    def play(self):
        self.show()
        while not self.over():
            out = []
            pick = self.negamax(self.cpu, self.user, "1", out)[1]
            print("GAME TREE\n" + "\n".join(out))
            self.sq[pick] = self.cpu
            print("CPU takes square", pick + 1)
            self.show()
            if self.over():
                break
            free = [str(i + 1) for i, s in enumerate(self.sq) if s == "-"]
            answer = input("Pick a square (1-%d): " % len(self.sq)).strip()
            while answer not in free:
                answer = input("Not available. Pick a square: ").strip()
            self.sq[int(answer) - 1] = self.user
            self.show()
        print("Winner: X" if self.won("X") else "Winner: O" if self.won("O") else "Cat's game")


if __name__ == "__main__":
    Game(sys.argv[1]).play()

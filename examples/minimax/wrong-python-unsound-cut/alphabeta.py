# Alpha-beta tic-tac-toe, Student Q
import sys

words = [w for w in open(sys.argv[1]).read().split() if not w.endswith(":")]
N = int(words[0])
CPU = words[1]
HUMAN = "O" if CPU == "X" else "X"
board = list("".join(words[2:]))

LINES = [range(i * N, i * N + N) for i in range(N)] + [range(i, N * N, N) for i in range(N)]
LINES += [range(0, N * N, N + 1), range(N - 1, N * N - 1, N - 1)]


def result():
    """1 if the computer won, -1 if it lost, 0 for a draw, None if unfinished."""
    for mark, value in ((CPU, 1), (HUMAN, -1)):
        if any(all(board[i] == mark for i in line) for line in LINES):
            return value
    return None if "-" in board else 0


def search(depth):
    """Return the value, the best square and the printed tree."""
    global alpha, beta
    value, best, below = result(), None, []
    maximize = depth % 2 == 0
    if value is None:
        for i in range(N * N):
            if board[i] != "-":
                continue
            board[i] = CPU if maximize else HUMAN
            v, _, lines = search(depth + 1)
            board[i] = "-"
            below += lines
            if best is None or (v > value if maximize else v < value):
                value, best = v, i
            if maximize:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:  # prune the other moves
                break
    label = "%s%s %s %d" % ("    " * depth, "".join(board), "MAX" if maximize else "MIN", value)
    return value, best, [label] + below


def show():
    print()
    for r in range(N):
        print(" ".join(board[r * N:r * N + N]))
    print()


def ask():
    while True:
        try:
            r, c = map(int, input("Enter row and column (1-%d): " % N).split())
        except ValueError:
            print("Two numbers, please.")
            continue
        if 1 <= r <= N and 1 <= c <= N and board[(r - 1) * N + c - 1] == "-":
            return (r - 1) * N + c - 1
        print("Invalid move.")


show()
while result() is None:
    alpha, beta = -2, 2
    _, move, tree = search(0)
    print("\n".join(tree))
    board[move] = CPU
    print("Computer plays", move // N + 1, move % N + 1)
    show()
    if result() is None:
        board[ask()] = HUMAN
        show()
print(["Draw", "Computer wins", "You win"][result()])

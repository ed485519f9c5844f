# Student E and Student F
# The tree got too wide for the terminal so we write it as a Graphviz file each turn.
import argparse

ap = argparse.ArgumentParser(description="Tic-tac-toe player")
ap.add_argument("input_file")
ap.add_argument("--alphabeta", action="store_true", help="use alpha-beta pruning (bonus)")
args = ap.parse_args()
data = [x.split(":")[-1].strip() for x in open(args.input_file) if x.strip()]
n, bot = int(data[0]), data[1]
person = "O" if bot == "X" else "X"
R = range(n)
B = {(r, c): data[2 + r][c] for r in R for c in R}
WINS = [[(r, c) for c in R] for r in R] + [[(r, c) for r in R] for c in R]
WINS += [[(i, i) for i in R], [(i, n - 1 - i) for i in R]]


def result():
    # 1 = X won, -1 = O won, 0 = full board, None = not finished
    for w in WINS:
        s = {B[p] for p in w}
        if s == {"X"}: return 1
        if s == {"O"}: return -1
    return None if "-" in B.values() else 0


def search(p, alpha, beta, nodes, edges):
    # minimax, or fail-hard alpha-beta when the flag is on
    me = len(nodes)
    nodes.append("")
    window = "\\nalpha=%d beta=%d" % (alpha, beta) if args.alphabeta else ""
    v, best = result(), None
    if v is None:
        v = alpha if p == "X" else beta
        moves = [m for m in B if B[m] == "-"]
        if args.alphabeta:  # closest to the centre first
            moves.sort(key=lambda m: abs(2 * m[0] - n + 1) + abs(2 * m[1] - n + 1))
        for m in moves:
            k = len(nodes)
            edges.append('n%d -> n%d [label="%s %d,%d"];' % (me, k, p, m[0], m[1]))
            if alpha >= beta:
                nodes.append('n%d [label="pruned", style=dashed, color=red];' % k)
                continue
            B[m] = p
            got, _ = search("O" if p == "X" else "X", alpha, beta, nodes, edges)
            B[m] = "-"
            if (got > v) if p == "X" else (got < v):
                v, best = got, m
            if args.alphabeta and p == "X":
                alpha = v = min(v, beta)
            elif args.alphabeta:
                beta = v = max(v, alpha)
    pic = "\\n".join("".join(B[r, c] for c in R) for r in R)
    nodes[me] = 'n%d [label="%s\\n%s v=%d%s"];' % (me, pic, "MAX" if p == "X" else "MIN", v, window)
    return v, best


def show():
    print()
    for r in R:
        print("".join("[%s]" % B[r, c].replace("-", " ") for c in R))


turn = 0
show()
while result() is None:
    turn += 1
    nodes, edges = [], []
    v, m = search(bot, -999, 999, nodes, edges)
    fname = "tree_turn%d.dot" % turn
    with open(fname, "w") as out:
        out.write("digraph tree {\n  node [shape=box, fontname=Courier];\n  " + "\n  ".join(nodes + edges) + "\n}\n")
    print("Turn %d: wrote the search tree to %s (%d nodes, root value %d)" % (turn, fname, len(nodes), v))
    B[m] = bot
    print("Bot moved to %d %d" % m)
    show()
    while result() is None:
        try:
            m = tuple(int(x) for x in input("Move for %s as 'row col' (0 to %d): " % (person, n - 1)).split())
        except ValueError:
            m = None
        if B.get(m) == "-":
            B[m] = person
            show()
            break
        print("Nope, can't go there.")
print(["It's a tie!", "X has won!", "O has won!"][result()])

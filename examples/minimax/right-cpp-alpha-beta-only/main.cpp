// Tic-tac-toe with alpha-beta pruning. Student I.
#include <algorithm>
#include <iostream>
#include <sstream>

#include "board.h"

using namespace std;

static char cpu, user;

// Returns the value for the computer and appends the subtree to out.
static int alphaBeta(Board &b, int depth, int alpha, int beta, string &out, int &pick) {
    bool maxTurn = depth % 2 == 0;
    int value = maxTurn ? -1000 : 1000;
    string below;
    if (b.over()) {
        value = b.winner() == cpu ? 1 : b.winner() == user ? -1 : 0;
    } else {
        for (int square : b.ordered()) {
            b.cells[square] = maxTurn ? cpu : user;
            if (alpha >= beta) {  // cut off: list the move but do not search it
                below += string(2 * depth + 2, '.') + "{" + b.cells + "} pruned\n";
            } else {
                int unused;
                int v = alphaBeta(b, depth + 1, alpha, beta, below, unused);
                if (maxTurn ? v > value : v < value) {
                    value = v;
                    pick = square;
                }
                if (maxTurn) alpha = max(alpha, value);
                else beta = min(beta, value);
            }
            b.cells[square] = '-';
        }
    }
    out += string(2 * depth, '.') + "{" + b.cells + "} " + (maxTurn ? "max" : "min") +
           " v=" + to_string(value) + "\n" + below;
    return value;
}

// Returns false if the input has run out.
static bool userMove(Board &b) {
    string line;
    while (cout << "row col> " << flush, getline(cin, line)) {
        istringstream words(line);
        int r, c;
        if (words >> r >> c && r >= 1 && r <= b.n && c >= 1 && c <= b.n &&
            b.cells[(r - 1) * b.n + c - 1] == '-') {
            b.cells[(r - 1) * b.n + c - 1] = user;
            return true;
        }
        cout << "bad move\n";
    }
    return false;
}

int main(int argc, char **argv) {
    Board b;
    if (argc < 2 || !b.load(argv[1], cpu)) {
        cerr << "usage: ttt board-file\n";
        return 1;
    }
    user = cpu == 'X' ? 'O' : 'X';
    b.print();
    while (!b.over()) {
        string tree;
        int pick = 0;
        alphaBeta(b, 0, -1000, 1000, tree, pick);
        cout << "alpha-beta tree:\n" << tree << "\nafter my move:\n";
        b.cells[pick] = cpu;
        b.print();
        if (b.over()) break;
        if (!userMove(b)) return 0;
        cout << '\n';
        b.print();
    }
    if (b.winner()) cout << b.winner() << " wins\n";
    else cout << "draw\n";
}

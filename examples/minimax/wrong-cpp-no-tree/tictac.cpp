// Minimax tic-tac-toe, Student U
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int n, bestSquare;
string board;

bool line(char p, int start, int step) {
    for (int i = 0; i < n; i++)
        if (board[start + i * step] != p) return false;
    return true;
}

bool won(char p) {
    for (int i = 0; i < n; i++)
        if (line(p, i * n, 1) || line(p, i, n)) return true;
    return line(p, 0, n + 1) || line(p, n - 1, n - 1);
}

bool full() { return board.find('-') == string::npos; }
bool over() { return won('X') || won('O') || full(); }

// X wants the highest value and O the lowest.
int minimax(char p, int depth) {
    int best = p == 'X' ? -100 : 100;
    if (over()) {
        best = won('X') ? 10 : won('O') ? -10 : 0;
    } else {
        for (int i = 0; i < n * n; i++) {
            if (board[i] != '-') continue;
            board[i] = p;
            int v = minimax(p == 'X' ? 'O' : 'X', depth + 1);
            board[i] = '-';
            if (p == 'X' ? v > best : v < best) {
                best = v;
                if (depth == 0) bestSquare = i;
            }
        }
    }
    return best;
}

void show() {
    cout << "\n";
    for (int i = 0; i < n * n; i++) cout << board[i] << (i % n == n - 1 ? "\n" : " | ");
    cout << "\n";
}

int ask() {
    string text;
    while (cout << "Your move (row col): ", getline(cin, text)) {
        int r, c;
        istringstream in(text);
        if (in >> r >> c && r >= 1 && r <= n && c >= 1 && c <= n && board[(r - 1) * n + c - 1] == '-')
            return (r - 1) * n + c - 1;
        cout << "Try again.\n";
    }
    exit(0);
}

int main(int argc, char **argv) {
    ifstream file(argc > 1 ? argv[1] : "");
    char computer;
    if (!(file >> n >> computer)) return 1;
    for (string row; file >> row;) board += row;
    show();
    while (!over()) {
        minimax(computer, 0);
        board[bestSquare] = computer;
        show();
        if (over()) break;
        board[ask()] = computer == 'X' ? 'O' : 'X';
        show();
    }
    cout << (won('X') ? "X wins" : won('O') ? "O wins" : "Draw") << endl;
}

// Student J
// Builds the minimax tree in memory and prints it one level at a time.
#include <fstream>
#include <iostream>
#include <limits>
#include <string>
#include <vector>
using namespace std;

typedef vector<string> Grid;

struct Node {
    Grid grid;
    char turn;
    int parent;  // index in the tree, -1 for the root
    int level;
    int value;   // +1 X wins, -1 O wins, 0 draw
    int best;    // index of the best child, -1 for a leaf
};

int N;

// +1 if X has a line, -1 if O has one, otherwise 0.
int score(const Grid &g) {
    vector<string> lines(2 * N + 2);
    for (int r = 0; r < N; r++) {
        lines[r] = g[r];
        for (int c = 0; c < N; c++) lines[N + c] += g[r][c];
        lines[2 * N] += g[r][r];
        lines[2 * N + 1] += g[r][N - 1 - r];
    }
    for (const string &line : lines) {
        if (line == string(N, 'X')) return 1;
        if (line == string(N, 'O')) return -1;
    }
    return 0;
}

bool gameOver(const Grid &g) {
    for (const string &row : g)
        if (row.find('-') != string::npos) return score(g) != 0;
    return true;
}

vector<Node> buildTree(const Grid &start, char turn) {
    vector<Node> tree = {{start, turn, -1, 0, score(start), -1}};
    // Going forwards, give every unfinished node its children.
    for (int i = 0; i < (int)tree.size(); i++) {
        Node node = tree[i];
        if (gameOver(node.grid)) continue;
        for (int r = 0; r < N; r++)
            for (int c = 0; c < N; c++) {
                if (node.grid[r][c] != '-') continue;
                Grid g = node.grid;
                g[r][c] = node.turn;
                tree.push_back({g, node.turn == 'X' ? 'O' : 'X', i, node.level + 1, score(g), -1});
            }
    }
    // Going backwards, pass each value up to the parent.
    for (int i = tree.size() - 1; i > 0; i--) {
        Node &p = tree[tree[i].parent];
        if (p.best < 0 || (p.turn == 'X' ? tree[i].value > p.value : tree[i].value < p.value)) {
            p.value = tree[i].value;
            p.best = i;
        }
    }
    return tree;
}

void printTree(const vector<Node> &tree) {
    for (size_t i = 0; i < tree.size(); i++) {
        const Node &node = tree[i];
        if (i == 0 || node.level != tree[i - 1].level)
            cout << "===== Level " << node.level << " =====\n";
        cout << "Node " << i;
        if (i > 0) cout << " (child of " << node.parent << ")";
        cout << " Minimax value: " << node.value << "\n";
        for (const string &row : node.grid) cout << "    " << row << "\n";
    }
    cout << "===== End of tree =====\n";
}

void printBoard(const Grid &g) {
    cout << "\n ";
    for (int c = 0; c < N; c++) cout << "   " << c;
    cout << "\n";
    for (int r = 0; r < N; r++) {
        cout << r << " |";
        for (char cell : g[r]) cout << " " << cell << " |";
        cout << "\n";
    }
}

// Asks until it gets a number that is on the board.
int askIndex(const string &what) {
    while (true) {
        int value;
        cout << "Enter " << what << " (0-" << N - 1 << "): ";
        if (cin >> value && value >= 0 && value < N) return value;
        if (cin.eof()) exit(0);
        cin.clear();
        cin.ignore(numeric_limits<streamsize>::max(), '\n');
        cout << "Invalid " << what << "!\n";
    }
}

int main(int argc, char *argv[]) {
    ifstream file(argc > 1 ? argv[1] : "");
    char computer;
    if (!(file >> N >> computer)) {
        cout << "Could not read the input file.\n";
        return 1;
    }
    Grid grid(N);
    for (string &row : grid) file >> row;

    printBoard(grid);
    while (!gameOver(grid)) {
        vector<Node> tree = buildTree(grid, computer);
        printTree(tree);
        grid = tree[tree[0].best].grid;
        cout << "The computer has moved.\n";
        printBoard(grid);
        while (!gameOver(grid)) {
            int r = askIndex("row");
            int c = askIndex("column");
            if (grid[r][c] == '-') {
                grid[r][c] = computer == 'X' ? 'O' : 'X';
                printBoard(grid);
                break;
            }
            cout << "That spot is already taken!\n";
        }
    }
    int s = score(grid);
    cout << (s > 0 ? "X is the winner!" : s < 0 ? "O is the winner!" : "Nobody wins.") << endl;
}

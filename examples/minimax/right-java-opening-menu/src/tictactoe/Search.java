package tictactoe;

import java.util.ArrayList;
import java.util.List;

/** Minimax and alpha-beta. X maximises and O minimises. */
class Search {
    private final char[][] grid;
    private final int n;
    private final boolean prune;
    private final List<String> tree = new ArrayList<>();
    private int[] chosen;

    Search(char[][] grid, boolean prune) {
        this.grid = grid;
        this.n = grid.length;
        this.prune = prune;
    }

    static char opponent(char p) {
        return p == 'X' ? 'O' : 'X';
    }

    /** The player with a complete line, or '-'. */
    char winner() {
        for (char p : new char[] {'X', 'O'}) {
            boolean down = true, up = true;
            for (int i = 0; i < n; i++) {
                boolean row = true, col = true;
                for (int j = 0; j < n; j++) {
                    row &= grid[i][j] == p;
                    col &= grid[j][i] == p;
                }
                if (row || col) return p;
                down &= grid[i][i] == p;
                up &= grid[i][n - 1 - i] == p;
            }
            if (down || up) return p;
        }
        return '-';
    }

    boolean finished() {
        return winner() != '-' || moves('X').isEmpty();
    }

    /** Free squares column by column; when pruning, instant wins go first. */
    private List<int[]> moves(char p) {
        List<int[]> moves = new ArrayList<>();
        for (int c = 0; c < n; c++) {
            for (int r = 0; r < n; r++) {
                if (grid[r][c] != '-') continue;
                grid[r][c] = p;
                moves.add(prune && winner() == p ? 0 : moves.size(), new int[] {r, c});
                grid[r][c] = '-';
            }
        }
        return moves;
    }

    /** Prints the tree for p and returns p's best move. */
    int[] choose(char p) {
        tree.clear();
        value(p, 0, "start", -2, 2);
        System.out.println(String.join("\n", tree));
        System.out.println("Nodes generated: " + tree.size());
        return chosen;
    }

    private int value(char p, int depth, String how, int alpha, int beta) {
        int line = tree.size(); // keep a place for this node above its children
        tree.add("");
        String window = prune ? " alpha=" + alpha + " beta=" + beta : "";
        int best = p == 'X' ? -2 : 2;
        if (finished()) {
            best = winner() == 'X' ? 1 : winner() == 'O' ? -1 : 0;
        } else {
            for (int[] m : moves(p)) {
                grid[m[0]][m[1]] = p;
                String move = p + " at " + (m[0] + 1) + "," + (m[1] + 1);
                int v = value(opponent(p), depth + 1, move, alpha, beta);
                grid[m[0]][m[1]] = '-';
                if (p == 'X' ? v > best : v < best) {
                    best = v;
                    if (depth == 0) chosen = m;
                }
                if (p == 'X') alpha = Math.max(alpha, best);
                else beta = Math.min(beta, best);
                if (prune && alpha >= beta) break;
            }
        }
        tree.set(line, "Depth " + depth + " | " + how + " | utility=" + best + window);
        return best;
    }
}

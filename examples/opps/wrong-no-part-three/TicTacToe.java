/** The board and the rules, from Assignment 3. */
public class TicTacToe {
    protected static char[][] board;
    protected static char currentPlayer = 'X';

    /** Makes an empty n by n board and gives X the first turn. */
    public static void initTTT(int n) {
        board = new char[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                board[i][j] = '*';
            }
        }
        currentPlayer = 'X';
    }

    /** Puts sym on the board. */
    public static void updateTTT(char sym, int row, int col) {
        board[row][col] = sym;
    }

    /** Prints the board, one row per line. */
    public static void displayTTT() {
        for (int i = 0; i < board.length; i++) {
            for (int j = 0; j < board.length; j++) {
                System.out.print(board[i][j] + " ");
            }
            System.out.println();
        }
        System.out.println();
    }

    /** True when sym fills a row, a column or a diagonal. */
    public static boolean hasWon(char sym) {
        int n = board.length;
        int diag = 0, anti = 0;
        for (int i = 0; i < n; i++) {
            int row = 0, col = 0;
            for (int j = 0; j < n; j++) {
                if (board[i][j] == sym) row++;
                if (board[j][i] == sym) col++;
            }
            if (row == n || col == n) return true;
            if (board[i][i] == sym) diag++;
            if (board[i][n - 1 - i] == sym) anti++;
        }
        return diag == n || anti == n;
    }

    /** True when no square is free. */
    public static boolean isFull() {
        for (char[] row : board) {
            for (char c : row) {
                if (c == '*') return false;
            }
        }
        return true;
    }
}

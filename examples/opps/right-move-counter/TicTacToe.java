// Student L
public class TicTacToe {
    public static int size = 3;
    public static char[][] board;
    public static char currentPlayer = 'X';
    public static int moveCount = 0;

    // make an empty board
    public static void initTTT() {
        board = new char[size][size];
        for (char[] row : board) java.util.Arrays.fill(row, '*');
        currentPlayer = 'X';
        moveCount = 0;
    }

    // place a symbol and pass the turn
    public static void updateTTT(char sym, int row, int col) {
        board[row][col] = sym;
        moveCount++;
        currentPlayer = sym == 'X' ? 'O' : 'X';
    }

    public static void displayTTT() {
        for (char[] row : board) {
            for (char c : row) System.out.print(c + " ");
            System.out.println();
        }
        System.out.println();
    }

    // the symbol with a full line, or * if there is none
    public static char winner() {
        for (char p : new char[] {'X', 'O'}) {
            boolean d = true, a = true;
            for (int i = 0; i < size; i++) {
                boolean r = true, c = true;
                for (int j = 0; j < size; j++) { r &= board[i][j] == p; c &= board[j][i] == p; }
                if (r || c) return p;
                d &= board[i][i] == p;
                a &= board[i][size - 1 - i] == p;
            }
            if (d || a) return p;
        }
        return '*';
    }
}

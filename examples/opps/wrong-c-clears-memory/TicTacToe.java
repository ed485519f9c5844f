import java.util.Arrays;

/** Holds the board. */
public class TicTacToe {
    public static char[][] cells;
    public static char sym = 'X';

    /** Sets up an empty board with X to move. */
    public static void newGame(int size) {
        cells = new char[size][size];
        for (int r = 0; r < size; r++) Arrays.fill(cells[r], '*');
        sym = 'X';
    }

    /** Plays s at column x, row y (like graph coordinates), then it is the other side's turn. */
    public static void updateTTT(int x, int y, char s) {
        cells[y][x] = s;
        sym = (s == 'X') ? 'O' : 'X';
        print();
    }

    /** Shows the board. */
    public static void print() {
        System.out.println("Board:");
        for (char[] row : cells) System.out.println(Arrays.toString(row));
    }

    /** Column c from top to bottom. */
    public static char[] column(int c) {
        char[] out = new char[cells.length];
        for (int r = 0; r < out.length; r++) out[r] = cells[r][c];
        return out;
    }

    /** One of the two diagonals. */
    public static char[] diagonal(boolean main) {
        char[] out = new char[cells.length];
        for (int r = 0; r < out.length; r++) out[r] = cells[r][main ? r : out.length - 1 - r];
        return out;
    }

    /** Compares every line with a line made only of s. */
    public static boolean checkWin(char s) {
        char[] goal = new char[cells.length];
        Arrays.fill(goal, s);
        for (int k = 0; k < goal.length; k++) {
            if (Arrays.equals(goal, cells[k]) || Arrays.equals(goal, column(k))) return true;
        }
        return Arrays.equals(goal, diagonal(true)) || Arrays.equals(goal, diagonal(false));
    }

    /** Whether any square is still open. */
    public static boolean hasRoom() {
        return Arrays.deepToString(cells).contains("*");
    }
}

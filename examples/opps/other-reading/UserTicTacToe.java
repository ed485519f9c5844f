import java.util.Scanner;

/** Two people play each other, from Assignment 3. */
public class UserTicTacToe extends TicTacToe {
    protected static Scanner input = new Scanner(System.in);

    /** Asks for moves until the game is over. */
    public static void promptUserTTT() {
        initTTT(askSize());
        while (!hasWon('X') && !hasWon('O') && !isFull()) {
            displayTTT();
            System.out.print("Enter row: ");
            int row = toNumber(input.next());
            System.out.print("Enter column: ");
            int col = toNumber(input.next());
            if (isFree(row, col)) {
                updateTTT(currentPlayer, row, col);
                currentPlayer = currentPlayer == 'X' ? 'O' : 'X';
            }
        }
        displayTTT();
    }

    /** Keeps asking until the size is at least 3. */
    protected static int askSize() {
        int n = 0;
        while (n < 3) {
            System.out.print("Enter the board size: ");
            n = toNumber(input.next());
        }
        return n;
    }

    /** The number that was typed, or -1 if it was not a number. */
    protected static int toNumber(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    /** True when the square exists and nobody has played it. */
    protected static boolean isFree(int row, int col) {
        return row >= 0 && col >= 0 && row < board.length && col < board.length && board[row][col] == '*';
    }
}

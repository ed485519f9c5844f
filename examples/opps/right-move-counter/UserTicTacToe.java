import java.util.Scanner;

public class UserTicTacToe extends TicTacToe {
    static Scanner keyboard = new Scanner(System.in);

    // asks until a move is made (returns M) or a command is typed (C or Q)
    static char userTurn() {
        while (true) {
            System.out.print("Player " + currentPlayer + ", enter row (0-" + (size - 1) + "), C for a new game or Q to quit: ");
            String s = keyboard.next().toUpperCase();
            if (s.equals("C") || s.equals("Q")) return s.charAt(0);
            System.out.print("Enter column: ");
            String t = keyboard.next();
            try {
                int r = Integer.parseInt(s), c = Integer.parseInt(t);
                if (board[r][c] == '*') { updateTTT(currentPlayer, r, c); return 'M'; }
                System.out.println("That spot is taken!");
            } catch (RuntimeException e) {
                System.out.println("That is not on the board!");
            }
        }
    }

    public static void promptUserTTT() {
        initTTT();
        while (winner() == '*' && moveCount < size * size && userTurn() == 'M') displayTTT();
    }
}

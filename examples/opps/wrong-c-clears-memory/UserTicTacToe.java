import java.util.Scanner;

/** Lets two users play. */
public class UserTicTacToe extends TicTacToe {
    static Scanner sc = new Scanner(System.in);

    /** Takes turns until the game ends. */
    public static void promptUserTTT() {
        while (hasRoom() && !checkWin('X') && !checkWin('O')) {
            System.out.print(sym + " move (row, column): ");
            tryMove(sc.nextLine());
        }
    }

    /** Plays something like "2, 3" (counting from 1) if it is legal. */
    static boolean tryMove(String typed) {
        String[] bits = typed.trim().split("[ ,]+");
        try {
            int r = Integer.parseInt(bits[0]) - 1;
            int c = Integer.parseInt(bits[1]) - 1;
            if (cells[r][c] == '*') {
                updateTTT(c, r, sym);
                return true;
            }
            System.out.println("Already taken.");
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
            System.out.println("Use two numbers from 1 to " + cells.length + ".");
        }
        return false;
    }
}

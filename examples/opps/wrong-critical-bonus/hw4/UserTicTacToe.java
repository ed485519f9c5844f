package hw4;

import java.util.Arrays;
import java.util.Scanner;

/** Assignment 3. The fields are private, so subclasses go through the getters. */
public class UserTicTacToe {
    private static char[][] grid;
    private static String whoseTurn = "X";
    private static final Scanner KEYBOARD = new Scanner(System.in);

    /**
     * Starts an empty game.
     * @param size squares on a side
     */
    public static void createBoard(int size) {
        grid = new char[size][size];
        for (char[] row : grid) {
            Arrays.fill(row, '*');
        }
        whoseTurn = "X";
    }

    public static int getSize() { return grid.length; }

    public static char getCell(int row, int col) { return grid[row][col]; }

    public static String getTurn() { return whoseTurn; }

    /** Hands the turn to the other player. */
    public static void switchTurn() {
        whoseTurn = whoseTurn.equals("X") ? "O" : "X";
    }

    /**
     * Marks a square.
     * @return false if the square is taken or off the board
     */
    public static boolean updateTTT(int row, int col, char symbol) {
        if (row < 0 || col < 0 || row >= grid.length || col >= grid.length || grid[row][col] != '*') {
            return false;
        }
        grid[row][col] = symbol;
        return true;
    }

    /** Copies the line that starts at (row, col) and moves by (dRow, dCol). */
    public static char[] getPath(int row, int col, int dRow, int dCol) {
        char[] path = new char[grid.length];
        for (int k = 0; k < path.length; k++) {
            path[k] = grid[row + k * dRow][col + k * dCol];
        }
        return path;
    }

    /** True if somebody owns a whole line. */
    public static boolean someoneWon() {
        boolean won = complete(getPath(0, 0, 1, 1)) || complete(getPath(0, grid.length - 1, 1, -1));
        for (int k = 0; k < grid.length; k++) {
            won = won || complete(getPath(k, 0, 0, 1)) || complete(getPath(0, k, 1, 0));
        }
        return won;
    }

    private static boolean complete(char[] path) {
        return new String(path).matches("X+|O+");
    }

    /** Draws the board with row and column numbers. */
    public static void drawBoard() {
        System.out.print("\n ");
        for (int col = 0; col < grid.length; col++) {
            System.out.print("  " + col);
        }
        System.out.println();
        for (int row = 0; row < grid.length; row++) {
            System.out.print(row);
            for (char cell : grid[row]) {
                System.out.print("  " + cell);
            }
            System.out.println();
        }
    }

    /** Prints a question and returns the answer. */
    protected static String ask(String question) {
        System.out.print(question);
        return KEYBOARD.nextLine().trim();
    }

    /** Plays a move written like 1,2 for whoever's turn it is. False if it is not allowed. */
    protected static boolean playTyped(String text) {
        if (!text.matches("\\d\\s*,\\s*\\d")) {
            return false;
        }
        String[] parts = text.split("\\s*,\\s*");
        return updateTTT(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), whoseTurn.charAt(0));
    }

    /** A game between two people. */
    public static void promptUserTTT() {
        int left = grid.length * grid.length;
        while (left > 0 && !someoneWon()) {
            if (playTyped(ask(whoseTurn + ", enter row,column: "))) {
                left--;
                switchTurn();
                drawBoard();
            }
        }
    }
}

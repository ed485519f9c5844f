package tictactoe;

import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

/** Menu and game loop. Students F, G and H. */
public class Main {
    private static final Scanner KEYBOARD = new Scanner(System.in);

    public static void main(String[] args) throws FileNotFoundException {
        if (args.length != 1) {
            System.err.println("Usage: java tictactoe.Main <input file>");
            System.exit(1);
        }
        Scanner file = new Scanner(new File(args[0]));
        file.next(); // the word SIZE:
        char[][] grid = new char[file.nextInt()][];
        file.next(); // the word PLAYER:
        char ai = file.next().charAt(0);
        for (int r = 0; r < grid.length; r++) grid[r] = file.next().toCharArray();

        System.out.println("=== TIC TAC TOE ===");
        System.out.println("1) Minimax");
        System.out.println("2) Alpha-beta pruning");
        String choice;
        do {
            System.out.print("Select an algorithm: ");
            choice = KEYBOARD.nextLine().trim();
        } while (!choice.equals("1") && !choice.equals("2"));

        Search search = new Search(grid, choice.equals("2"));
        char turn = ai;
        show(grid);
        while (!search.finished()) {
            if (turn == ai) {
                int[] move = search.choose(ai);
                grid[move[0]][move[1]] = ai;
                System.out.println("AI chose " + (move[0] + 1) + "," + (move[1] + 1));
            } else {
                readMove(grid, turn);
            }
            show(grid);
            turn = Search.opponent(turn);
        }
        char winner = search.winner();
        System.out.println(winner == '-' ? "Tie game!" : "Player " + winner + " has won!");
    }

    private static void show(char[][] grid) {
        System.out.println("Board:");
        for (char[] row : grid) {
            for (char cell : row) System.out.print("[" + (cell == '-' ? ' ' : cell) + "]");
            System.out.println();
        }
    }

    /** Asks until the user names a free square, then marks it. */
    private static void readMove(char[][] grid, char mark) {
        while (true) {
            System.out.print("Your move (row,col): ");
            String[] parts = KEYBOARD.nextLine().split(",");
            try {
                int r = Integer.parseInt(parts[0].trim()) - 1;
                int c = Integer.parseInt(parts[1].trim()) - 1;
                if (grid[r][c] == '-') {
                    grid[r][c] = mark;
                    return;
                }
                System.out.println("That square is occupied.");
            } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
                System.out.println("Please type two numbers between 1 and " + grid.length + ".");
            }
        }
    }
}

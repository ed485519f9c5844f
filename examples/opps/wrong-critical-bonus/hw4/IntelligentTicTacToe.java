package hw4;

import java.util.ArrayList;

/** Parts II and III together: a computer opponent with a memory. */
public class IntelligentTicTacToe extends UserTicTacToe {
    private static final int BLOCK_BONUS = 101;
    private static final int WIN_BONUS = 11;

    /** Every board scored so far. */
    public static ArrayList<BoardState> memory = new ArrayList<>();

    /** Scores a path for owner: 0 if the other side is on it, more the fuller it is. */
    private static int progress(char[] path, char owner, int bonus) {
        int count = 0;
        for (char cell : path) {
            if (cell == owner) {
                count++;
            } else if (cell != '*') {
                return 0;
            }
        }
        return count + (count == path.length - 1 ? bonus : 1);
    }

    /** @return the value to sym of blocking the path */
    public static int assessDefensiveOpps(char[] path, char sym) {
        return progress(path, sym == 'X' ? 'O' : 'X', BLOCK_BONUS);
    }

    /** @return the value to sym of extending the path */
    public static int assessOffensiveOpps(char[] path, char sym) {
        return progress(path, sym, WIN_BONUS);
    }

    /** @return the board and the player to move, as one line */
    public static String convertTTTArrayToString() {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < getSize(); row++) {
            for (int col = 0; col < getSize(); col++) {
                text.append(getCell(row, col)).append(' ');
            }
        }
        return text.append("@ ").append(getTurn()).toString();
    }

    /** Finds the current board in memory, scoring and saving it first if it is new. */
    private static BoardState lookUp() {
        String key = convertTTTArrayToString();
        for (BoardState seen : memory) {
            if (key.equals(seen.TTTState)) {
                return seen;
            }
        }
        int size = getSize();
        char sym = getTurn().charAt(0);
        int[][] defensiveOppsArray = new int[size][size];
        int[][] offensiveOppsArray = new int[size][size];
        for (int row = 0; row < size; row++) {
            for (int col = 0; col < size; col++) {
                if (getCell(row, col) == '*') {
                    for (char[] path : pathsThrough(row, col)) {
                        defensiveOppsArray[row][col] += assessDefensiveOpps(path, sym);
                        offensiveOppsArray[row][col] += assessOffensiveOpps(path, sym);
                    }
                }
            }
        }
        BoardState fresh = new BoardState(key, defensiveOppsArray, offensiveOppsArray);
        memory.add(fresh);
        return fresh;
    }

    /** The two to four lines that cross a square. */
    private static ArrayList<char[]> pathsThrough(int row, int col) {
        ArrayList<char[]> paths = new ArrayList<>();
        paths.add(getPath(row, 0, 0, 1));
        paths.add(getPath(0, col, 1, 0));
        if (row == col) paths.add(getPath(0, 0, 1, 1));
        if (row + col == getSize() - 1) paths.add(getPath(0, getSize() - 1, 1, -1));
        return paths;
    }

    /**
     * Moves for the current player.
     * @return false if the game is already decided
     */
    public static boolean makeMove() {
        if (someoneWon()) {
            return false;
        }
        BoardState scores = lookUp();
        int size = getSize();
        int[][] sumOppsArray = new int[size][size];
        int best = 0, bestRow = -1, bestCol = -1;
        for (int row = 0; row < size; row++) {
            for (int col = 0; col < size; col++) {
                sumOppsArray[row][col] = scores.defensiveOppsArray[row][col] + scores.offensiveOppsArray[row][col];
                if (sumOppsArray[row][col] > best) {
                    best = sumOppsArray[row][col];
                    bestRow = row;
                    bestCol = col;
                }
            }
        }
        if (best == 0) {
            return false;
        }
        return updateTTT(bestRow, bestCol, getTurn().charAt(0));
    }

    /** The user is X and the computer is O. Call createBoard first. */
    public static void promptUserTTT() {
        drawBoard();
        while (true) {
            if (getTurn().equals("X")) {
                String answer = ask("Enter row,column (C restarts): ");
                if (answer.equalsIgnoreCase("c")) {
                    createBoard(getSize());
                    drawBoard();
                    continue;
                }
                if (!playTyped(answer)) {
                    System.out.println("You can't go there.");
                    continue;
                }
            } else if (!makeMove()) {
                System.out.println("Tie game.");
                return;
            }
            drawBoard();
            if (someoneWon()) {
                System.out.println("Player " + getTurn() + " has won.");
                return;
            }
            // A board with an even size fills up on the computer's move.
            if (!convertTTTArrayToString().contains("*")) {
                System.out.println("Tie game.");
                return;
            }
            switchTurn();
        }
    }
}

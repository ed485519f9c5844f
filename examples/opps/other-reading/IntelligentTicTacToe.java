/** Part II: the user (X) plays the computer (O). */
public class IntelligentTicTacToe extends UserTicTacToe {

    /** How much it is worth for sym to block this path. */
    public static int assessDefensiveOpps(char[] path, char sym) {
        int mine = 0, theirs = 0;
        for (int i = 0; i < path.length; i++) {
            if (path[i] == sym) mine++;
            else if (path[i] != '*') theirs++;
        }
        if (mine > 0 && theirs > 0) return 0; // blocked means both players are on it
        if (theirs == path.length - 1) return theirs + 11;
        return theirs + 1;
    }

    /** How much it is worth for sym to add to this path. */
    public static int assessOffensiveOpps(char[] path, char sym) {
        int mine = 0;
        for (int i = 0; i < path.length; i++) {
            if (path[i] == sym) mine++;
            else if (path[i] != '*') return 0; // the opponent is in the way
        }
        if (mine == path.length - 1) return mine + 101;
        return mine + 1;
    }

    /** Plays the best square for the current player. False if nobody can win any more. */
    public static boolean makeMove() {
        if (hasWon('X') || hasWon('O')) return false;
        int n = board.length;
        int[][] defensiveOppsArray = new int[n][n];
        int[][] offensiveOppsArray = new int[n][n];
        fillOpps(defensiveOppsArray, offensiveOppsArray);
        return playBest(defensiveOppsArray, offensiveOppsArray);
    }

    /** Scores every free square by adding up the paths through it. */
    protected static void fillOpps(int[][] def, int[][] off) {
        int n = board.length;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                if (board[i][j] != '*') continue;
                char[] row = new char[n], col = new char[n], diag = new char[n], anti = new char[n];
                for (int k = 0; k < n; k++) {
                    row[k] = board[i][k];
                    col[k] = board[k][j];
                    diag[k] = board[k][k];
                    anti[k] = board[k][n - 1 - k];
                }
                def[i][j] = assessDefensiveOpps(row, currentPlayer) + assessDefensiveOpps(col, currentPlayer);
                off[i][j] = assessOffensiveOpps(row, currentPlayer) + assessOffensiveOpps(col, currentPlayer);
                if (i == j) {
                    def[i][j] += assessDefensiveOpps(diag, currentPlayer);
                    off[i][j] += assessOffensiveOpps(diag, currentPlayer);
                }
                if (i + j == n - 1) {
                    def[i][j] += assessDefensiveOpps(anti, currentPlayer);
                    off[i][j] += assessOffensiveOpps(anti, currentPlayer);
                }
            }
        }
    }

    /** Adds the two arrays and plays the first largest square. */
    protected static boolean playBest(int[][] def, int[][] off) {
        int n = board.length;
        int[][] sumOppsArray = new int[n][n];
        int max = 0, bestRow = 0, bestCol = 0;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                sumOppsArray[i][j] = def[i][j] + off[i][j];
                if (sumOppsArray[i][j] > max) {
                    max = sumOppsArray[i][j];
                    bestRow = i;
                    bestCol = j;
                }
            }
        }
        if (max == 0) return false;
        updateTTT(currentPlayer, bestRow, bestCol);
        return true;
    }

    /** Shows the board and, if the game has ended, the result. */
    protected static boolean showAndCheck() {
        displayTTT();
        if (hasWon('X')) System.out.println("X wins!");
        else if (hasWon('O')) System.out.println("O wins!");
        else if (isFull()) System.out.println("It's a tie.");
        else return false;
        return true;
    }

    /** Plays one game against the computer. */
    public static void promptUserTTT() {
        initTTT(askSize());
        displayTTT();
        while (true) {
            System.out.print("Enter row: ");
            int row = toNumber(input.next());
            System.out.print("Enter column: ");
            int col = toNumber(input.next());
            if (!isFree(row, col)) {
                System.out.println("Invalid move, try again.");
                continue;
            }
            updateTTT('X', row, col);
            if (showAndCheck()) return;
            currentPlayer = 'O';
            if (!makeMove()) {
                System.out.println("It's a tie.");
                return;
            }
            if (showAndCheck()) return;
            currentPlayer = 'X';
        }
    }
}

import java.util.ArrayList;

/** Part III: the same player, but it remembers the boards it has scored. */
public class IntelligentTicTacToeArray extends IntelligentTicTacToe {
    public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

    /** The squares row by row, then whose turn it is. */
    public static String convertTTTArrayToString() {
        String state = "";
        for (int i = 0; i < board.length; i++) {
            for (int j = 0; j < board.length; j++) {
                state += board[i][j] + " ";
            }
        }
        return state + "@ " + currentPlayer;
    }

    /** Like Part II, but only scores a board that is not in memory. */
    public static boolean makeMove() {
        if (hasWon('X') || hasWon('O')) return false;
        String state = convertTTTArrayToString();
        for (BoardState old : memory) {
            if (old.TTTState.equals(state)) {
                return playBest(old.defensiveOppsArray, old.offensiveOppsArray);
            }
        }
        BoardState entry = new BoardState();
        entry.TTTState = state;
        entry.defensiveOppsArray = new int[board.length][board.length];
        entry.offensiveOppsArray = new int[board.length][board.length];
        fillOpps(entry.defensiveOppsArray, entry.offensiveOppsArray);
        memory.add(entry);
        return playBest(entry.defensiveOppsArray, entry.offensiveOppsArray);
    }

    /** Plays against the computer. Typing C for the row starts over. */
    public static void promptUserTTT() {
        initTTT(askSize());
        displayTTT();
        while (true) {
            System.out.print("Enter row (or C for a new game): ");
            String first = input.next();
            if (first.equalsIgnoreCase("C")) {
                initTTT(board.length);
                displayTTT();
                continue;
            }
            int row = toNumber(first);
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

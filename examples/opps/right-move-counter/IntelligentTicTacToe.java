import java.util.ArrayList;

public class IntelligentTicTacToe extends UserTicTacToe {
    public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

    // value of blocking this path
    public static int assessDefensiveOpps(char[] path, char sym) {
        int n = 0;
        for (char c : path) {
            if (c == sym) return 0;
            if (c != '*') n++;
        }
        return n == path.length - 1 ? n + 11 : n + 1;
    }

    // value of advancing on this path
    public static int assessOffensiveOpps(char[] path, char sym) {
        int n = 0;
        for (char c : path) {
            if (c == sym) n++;
            else if (c != '*') return 0;
        }
        return n == path.length - 1 ? n + 101 : n + 1;
    }

    public static String convertTTTArrayToString() {
        String s = "";
        for (char[] row : board) for (char c : row) s += c + " ";
        return s + "@ " + currentPlayer;
    }

    public static boolean makeMove() {
        if (winner() != '*') return false;
        String state = convertTTTArrayToString();
        BoardState bs = null;
        for (BoardState old : memory) if (old.TTTState.equals(state)) bs = old;
        if (bs == null) { // never seen this board, so work it out
            bs = new BoardState();
            bs.TTTState = state;
            bs.defensiveOppsArray = new int[size][size];
            bs.offensiveOppsArray = new int[size][size];
            for (int i = 0; i < size; i++)
                for (int j = 0; j < size; j++) {
                    if (board[i][j] != '*') continue;
                    char[][] p = new char[4][size];
                    for (int k = 0; k < size; k++) {
                        p[0][k] = board[i][k];
                        p[1][k] = board[k][j];
                        p[2][k] = board[k][k];
                        p[3][k] = board[k][size - 1 - k];
                    }
                    for (int k = 0; k < 4; k++) {
                        if (k == 2 && i != j || k == 3 && i + j != size - 1) continue;
                        bs.defensiveOppsArray[i][j] += assessDefensiveOpps(p[k], currentPlayer);
                        bs.offensiveOppsArray[i][j] += assessOffensiveOpps(p[k], currentPlayer);
                    }
                }
            memory.add(bs);
        }
        int[][] sumOppsArray = new int[size][size];
        int r = 0, c = 0;
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++) {
                sumOppsArray[i][j] = bs.defensiveOppsArray[i][j] + bs.offensiveOppsArray[i][j];
                if (sumOppsArray[i][j] > sumOppsArray[r][c]) { r = i; c = j; }
            }
        if (sumOppsArray[r][c] == 0) return false;
        updateTTT(currentPlayer, r, c);
        return true;
    }

    public static void promptUserTTT() {
        initTTT();
        displayTTT();
        while (winner() == '*' && moveCount < size * size) {
            if (currentPlayer == 'X') {
                char what = userTurn();
                if (what == 'Q') return;
                if (what == 'C') { System.out.println("Starting over!"); initTTT(); }
            } else if (makeMove()) System.out.println("The computer has moved:");
            else break;
            displayTTT();
        }
        System.out.println(winner() == '*' ? "It's a tie!" : winner() + " wins!");
    }
}

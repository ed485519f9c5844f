import java.util.ArrayList;

/* Computer player for Parts II and III. */
public class IntelligentTicTacToe extends UserTicTacToe {
    public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

    /* Value of getting in the opponent's way on this path. */
    public static int assessDefensiveOpps(char[] path, char sym) {
        String pieces = new String(path).replace("*", "");
        if (pieces.indexOf(sym) >= 0) return 0;
        if (pieces.length() == path.length - 1) return pieces.length() + 11;
        return pieces.length() + 1;
    }

    /* Value of adding my own piece to this path. */
    public static int assessOffensiveOpps(char[] path, char sym) {
        String pieces = new String(path).replace("*", "");
        if (pieces.indexOf(sym == 'O' ? 'X' : 'O') >= 0) return 0;
        if (pieces.length() == path.length - 1) return pieces.length() + 101;
        return pieces.length() + 1;
    }

    /* The key used in memory. */
    public static String convertTTTArrayToString() {
        String key = "";
        for (char[] row : gameBoard)
            for (char square : row)
                key += square + " ";
        return key + "@ " + mark();
    }

    /* Scores the path that starts at (y, x) and adds that to each free square on it. */
    private static void addPath(BoardState s, int y, int x, int dy, int dx) {
        char[] path = new char[dimension];
        for (int i = 0; i < dimension; i++) path[i] = gameBoard[y + i * dy][x + i * dx];
        for (int i = 0; i < dimension; i++) {
            if (path[i] == '*') {
                s.defensiveOppsArray[y + i * dy][x + i * dx] += assessDefensiveOpps(path, mark());
                s.offensiveOppsArray[y + i * dy][x + i * dx] += assessOffensiveOpps(path, mark());
            }
        }
    }

    /* Takes the current player's turn. Returns false when there is nothing to play for. */
    public static boolean makeMove() {
        if (victory('X') || victory('O')) return false;
        String key = convertTTTArrayToString();
        BoardState s = null;
        for (BoardState earlier : memory)
            if (earlier.TTTState.equals(key)) s = earlier;

        // never seen this board, so work it out and save it
        if (s == null) {
            s = new BoardState();
            s.TTTState = key;
            s.defensiveOppsArray = new int[dimension][dimension];
            s.offensiveOppsArray = new int[dimension][dimension];
            for (int i = 0; i < dimension; i++) {
                addPath(s, i, 0, 0, 1);
                addPath(s, 0, i, 1, 0);
            }
            addPath(s, 0, 0, 1, 1);
            memory.add(s);
        }

        int[][] sumOppsArray = new int[dimension][dimension];
        int highest = 0;
        for (int y = 0; y < dimension; y++)
            for (int x = 0; x < dimension; x++) {
                sumOppsArray[y][x] = s.defensiveOppsArray[y][x] + s.offensiveOppsArray[y][x];
                highest = Math.max(highest, sumOppsArray[y][x]);
            }

        // play the first square that has the highest score
        for (int y = 0; y < dimension; y++)
            for (int x = 0; x < dimension; x++)
                if (highest > 0 && sumOppsArray[y][x] == highest) {
                    updateTTT(y, x);
                    return true;
                }
        return false;
    }

    /* Plays one game and returns as soon as it is won or tied. */
    public static void promptUserTTT() {
        while (dimension < 3) dimension = number(read("How big should the board be (3-9)?"));
        reset();
        draw();
        while (convertTTTArrayToString().contains("*")) {
            String answer = read("Row (1-" + dimension + ")? C clears the board.");
            if (answer.equals("C")) {
                reset();
                draw();
                continue;
            }
            int y = number(answer) - 1;
            int x = number(read("Column (1-" + dimension + ")?")) - 1;
            if (y < 0 || x < 0 || y >= dimension || x >= dimension || gameBoard[y][x] != '*') {
                System.out.println("Sorry, that square is not available.");
                continue;
            }
            updateTTT(y, x);
            boolean moved = makeMove();
            draw();
            if (!moved || victory('O')) break;
        }
        if (victory('X')) System.out.println("Congratulations, you won!");
        else if (victory('O')) System.out.println("The computer won.");
        else System.out.println("The game is a draw.");
    }
}

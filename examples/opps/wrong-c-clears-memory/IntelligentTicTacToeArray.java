import java.util.ArrayList;

/** A computer opponent that prints its scores so I can check them. */
public class IntelligentTicTacToeArray extends UserTicTacToe {
    static int[][] defensiveOppsArray, offensiveOppsArray, sumOppsArray;
    public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

    /** Flattens the board and adds the player to move. */
    public static String convertTTTArrayToString() {
        ArrayList<String> all = new ArrayList<String>();
        for (char[] row : cells) {
            for (char c : row) all.add("" + c);
        }
        return String.join(" ", all) + " @ " + sym;
    }

    /** Loads the arrays from memory if this board is there. */
    static boolean recall() {
        for (BoardState b : memory) {
            if (b.TTTState.compareTo(convertTTTArrayToString()) == 0) {
                defensiveOppsArray = b.defensiveOppsArray;
                offensiveOppsArray = b.offensiveOppsArray;
                System.out.println("(I remember this board)");
                return true;
            }
        }
        return false;
    }

    /** Defensive score of one path. */
    public static int assessDefensiveOpps(char[] path, char sym) {
        int enemy = 0;
        boolean blocked = false;
        for (char c : path) {
            if (c == sym) blocked = true;
            else if (c != '*') enemy++;
        }
        if (blocked) return 0;
        else if (enemy == 0) return 1;
        else if (enemy + 1 == path.length) return enemy + 11;
        else return enemy + 1;
    }

    /** Offensive score of one path. */
    public static int assessOffensiveOpps(char[] path, char sym) {
        int own = 0;
        boolean blocked = false;
        for (char c : path) {
            if (c == sym) own++;
            else if (c != '*') blocked = true;
        }
        if (blocked) return 0;
        else if (own == 0) return 1;
        else if (own + 1 == path.length) return own + 101;
        else return own + 1;
    }

    /** Adds one path's scores to square (r, c). */
    static void add(int r, int c, char[] path) {
        defensiveOppsArray[r][c] += assessDefensiveOpps(path, sym);
        offensiveOppsArray[r][c] += assessOffensiveOpps(path, sym);
    }

    /** Builds both arrays from scratch. */
    static void compute() {
        int size = cells.length;
        defensiveOppsArray = new int[size][size];
        offensiveOppsArray = new int[size][size];
        for (int r = 0; r < size; r++) {
            for (int c = 0; c < size; c++) {
                if (cells[r][c] != '*') continue;
                add(r, c, cells[r]);
                add(r, c, column(c));
                if (r == c) add(r, c, diagonal(true));
                if (c == size - 1 - r) add(r, c, diagonal(false));
            }
        }
    }

    /** Prints a table of scores under a title. */
    static void dump(String title, int[][] table) {
        System.out.println(title);
        for (int[] row : table) {
            for (int value : row) System.out.printf("%4d", value);
            System.out.println();
        }
    }

    /** Makes the best move for sym, or returns false if winning is not possible. */
    public static boolean makeMove() {
        if (checkWin('X') || checkWin('O')) return false;
        if (!recall()) {
            compute();
            BoardState b = new BoardState();
            b.TTTState = convertTTTArrayToString();
            b.defensiveOppsArray = defensiveOppsArray;
            b.offensiveOppsArray = offensiveOppsArray;
            memory.add(b);
        }
        dump("defensiveOppsArray", defensiveOppsArray);
        dump("offensiveOppsArray", offensiveOppsArray);

        int size = cells.length, top = 0, x = 0, y = 0;
        sumOppsArray = new int[size][size];
        for (int r = 0; r < size; r++) {
            for (int c = 0; c < size; c++) {
                sumOppsArray[r][c] = defensiveOppsArray[r][c] + offensiveOppsArray[r][c];
                if (sumOppsArray[r][c] > top) { // strictly bigger keeps the earliest one
                    top = sumOppsArray[r][c];
                    x = c;
                    y = r;
                }
            }
        }
        if (top == 0) return false;
        updateTTT(x, y, sym);
        return true;
    }

    /** The user is X, the computer answers as O. */
    public static void promptUserTTT() {
        print();
        while (hasRoom()) {
            System.out.print("X move (row, column): ");
            String typed = sc.nextLine();
            if (typed.trim().equalsIgnoreCase("C")) {
                newGame(cells.length);
                memory.clear();
                print();
                continue;
            }
            if (!tryMove(typed)) continue;
            if (checkWin('X')) {
                System.out.println("Victory for X!");
                return;
            }
            if (!makeMove()) break;
            if (checkWin('O')) {
                System.out.println("Victory for O!");
                return;
            }
        }
        System.out.println("Nobody can win. Tie!");
    }
}

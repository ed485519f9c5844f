/* Student M. Change N to play on another size. */
public class TicTacToe
{
    static final int N = 4;
    static char[][] TTTarray = new char[N][N];
    static boolean xTurn;
    static boolean gameOver;
    static { clearTTT(); }

    static void clearTTT()
    {
        for (int k = 0; k < N * N; k++) TTTarray[k / N][k % N] = '*';
        xTurn = true;
        gameOver = false;
    }

    /* N squares starting at (r,c) and stepping by (dr,dc) */
    static char[] walk(int r, int c, int dr, int dc)
    {
        char[] p = new char[N];
        for (int k = 0; k < N; k++) p[k] = TTTarray[r + k * dr][c + k * dc];
        return p;
    }

    static java.util.List<char[]> pathsThrough(int r, int c)
    {
        java.util.List<char[]> l = new java.util.ArrayList<char[]>();
        l.add(walk(r, 0, 0, 1));
        l.add(walk(0, c, 1, 0));
        if (r == c) l.add(walk(0, 0, 1, 1));
        if (r + c == N - 1) l.add(walk(0, N - 1, 1, -1));
        return l;
    }

    static int count(char[] p, char s)
    {
        int n = 0;
        for (char c : p) if (c == s) n++;
        return n;
    }

    static boolean hasWon(char s)
    {
        for (int k = 0; k < N * N; k++)
            for (char[] p : pathsThrough(k / N, k % N)) if (count(p, s) == N) return true;
        return false;
    }

    public static void updateTTT(char sym, int row, int col)
    {
        TTTarray[row][col] = sym;
        xTurn = sym != 'X';
        int blanks = 0;
        for (char[] r : TTTarray)
        {
            blanks += count(r, '*');
            System.out.println(new String(r).replace("", "|"));
        }
        gameOver = hasWon(sym) || blanks == 0;
    }
}

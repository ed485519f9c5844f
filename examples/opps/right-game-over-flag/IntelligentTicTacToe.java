import java.util.*;

public class IntelligentTicTacToe extends UserTicTacToe
{
    public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

    public static int assessDefensiveOpps(char[] path, char sym)
    {
        int opp = count(path, sym == 'X' ? 'O' : 'X');
        if (count(path, sym) > 0) return 0;          // rule 2
        if (opp == path.length - 1) return opp + 11; // rule 4
        return opp + 1;                              // rules 1 and 3
    }

    public static int assessOffensiveOpps(char[] path, char sym)
    {
        int mine = count(path, sym);
        if (count(path, sym == 'X' ? 'O' : 'X') > 0) return 0;
        if (mine == path.length - 1) return mine + 101;
        return mine + 1;
    }

    public static String convertTTTArrayToString()
    {
        StringJoiner j = new StringJoiner(" ");
        for (int k = 0; k < N * N; k++) j.add("" + TTTarray[k / N][k % N]);
        return j + " @ " + (xTurn ? 'X' : 'O');
    }

    public static boolean makeMove()
    {
        if (gameOver || hasWon('X') || hasWon('O')) return false;
        char sym = xTurn ? 'X' : 'O';
        int[][] defensiveOppsArray = null, offensiveOppsArray = null, sumOppsArray = new int[N][N];
        for (BoardState b : memory)
            if (b.TTTState.equals(convertTTTArrayToString()))
            {
                System.out.println("(I remember this one)");
                defensiveOppsArray = b.defensiveOppsArray;
                offensiveOppsArray = b.offensiveOppsArray;
            }
        if (defensiveOppsArray == null)
        {
            BoardState b = new BoardState();
            b.TTTState = convertTTTArrayToString();
            b.defensiveOppsArray = defensiveOppsArray = new int[N][N];
            b.offensiveOppsArray = offensiveOppsArray = new int[N][N];
            for (int r = 0; r < N; r++)
                for (int c = 0; c < N; c++)
                    if (TTTarray[r][c] == '*')
                        for (char[] p : pathsThrough(r, c))
                        {
                            defensiveOppsArray[r][c] += assessDefensiveOpps(p, sym);
                            offensiveOppsArray[r][c] += assessOffensiveOpps(p, sym);
                        }
            memory.add(b);
        }
        System.out.println("defense " + Arrays.deepToString(defensiveOppsArray));
        System.out.println("offense " + Arrays.deepToString(offensiveOppsArray));
        int max = 0, at = -1;
        for (int k = 0; k < N * N; k++)
        {
            int v = sumOppsArray[k / N][k % N] = defensiveOppsArray[k / N][k % N] + offensiveOppsArray[k / N][k % N];
            if (v > max) { max = v; at = k; }
        }
        if (at < 0) return false;
        updateTTT(sym, at / N, at % N);
        return true;
    }

    public static void promptUserTTT()
    {
        clearTTT();
        while (!gameOver)
        {
            if (!xTurn) { if (!makeMove()) gameOver = true; continue; }
            System.out.println("Your move as row,col from 1 to " + N + " (C clears the board):");
            if (!in.hasNextLine()) return;
            String line = in.nextLine().trim();
            if (line.equalsIgnoreCase("C")) { clearTTT(); System.out.println("--- NEW GAME ---"); }
            else tryMove(line);
        }
        System.out.println(hasWon('X') ? "YOU WIN" : hasWon('O') ? "COMPUTER WINS" : "TIE GAME");
    }
}

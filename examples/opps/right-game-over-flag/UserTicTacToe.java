public class UserTicTacToe extends TicTacToe
{
    static java.util.Scanner in = new java.util.Scanner(System.in);

    /* plays a move typed as row,col if it is legal */
    static void tryMove(String line)
    {
        if (line.matches("[1-" + N + "][ ,]+[1-" + N + "]"))
        {
            int r = line.charAt(0) - '1', c = line.charAt(line.length() - 1) - '1';
            if (TTTarray[r][c] == '*') { updateTTT(xTurn ? 'X' : 'O', r, c); return; }
        }
        System.out.println("ERROR: illegal move");
    }

    public static void promptUserTTT()
    {
        while (!gameOver && in.hasNextLine()) tryMove(in.nextLine().trim());
    }
}

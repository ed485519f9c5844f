import java.util.ArrayList;

public class IntelligentTicTacToe extends UserTicTacToe {
  public static ArrayList<BoardState> memory = new ArrayList<>();

  /** Worth of blocking the path. */
  public static int assessDefensiveOpps(char[] path, char sym) {
    int v = assessOffensiveOpps(path, sym == 'X' ? 'O' : 'X');
    return v > 100 ? v - 90 : v; // same table seen from the other side, with 11 in place of 101
  }

  /** Worth of extending the path. */
  public static int assessOffensiveOpps(char[] path, char sym) {
    int own = 0, open = 0;
    for (char c : path) { if (c == sym) own++; else if (c == BLANK) open++; }
    if (own + open < path.length) return 0;
    return own + (open == 1 ? 101 : 1);
  }

  public static String convertTTTArrayToString() {
    String out = "";
    for (int r = 0; r < getDimension(); r++)
      for (int c = 0; c < getDimension(); c++) out += (out.isEmpty() ? "" : " ") + get(r, c);
    return out + " @ " + getPlayer();
  }

  /** Plays the best square for whoever is on turn. */
  public static boolean makeMove() {
    if (getWinner() != BLANK) return false;
    final int n = getDimension();
    final String key = convertTTTArrayToString();
    BoardState known = memory.stream().filter(b -> b.TTTState.equals(key)).findFirst().orElse(null);
    int[][] def = known == null ? new int[n][n] : known.defensiveOppsArray;
    int[][] off = known == null ? new int[n][n] : known.offensiveOppsArray;
    int[][] sumOppsArray = new int[n][n];
    int[] best = {0, 0};
    for (int r = 0; r < n; r++) {
      for (int c = 0; c < n; c++) {
        if (known == null && get(r, c) == BLANK) {
          for (char[] p : paths(r, c)) {
            def[r][c] += assessDefensiveOpps(p, getPlayer());
            off[r][c] += assessOffensiveOpps(p, getPlayer());
          }
        }
        sumOppsArray[r][c] = def[r][c] + off[r][c];
        if (sumOppsArray[r][c] > sumOppsArray[best[0]][best[1]]) best = new int[] {r, c};
      }
    }
    if (known == null) {
      known = new BoardState();
      known.TTTState = key;
      known.defensiveOppsArray = def;
      known.offensiveOppsArray = off;
      memory.add(known);
    }
    return sumOppsArray[best[0]][best[1]] > 0 && updateTTT(getPlayer(), best[0], best[1]);
  }

  public static void promptUserTTT() {
    System.out.println("Welcome to Tic-Tac-Toe! C = new game, Q = quit.");
    draw();
    while (getWinner() == BLANK && marks(BLANK) > 0) {
      if (getPlayer() == 'O') {
        if (!makeMove()) break;
        System.out.println("Computer's turn (" + memory.size() + " boards memorised)");
      } else {
        String row = ask("Row (1-" + getDimension() + "): "), col = row;
        if (!row.matches("[CQ]")) col = ask("Column (1-" + getDimension() + "): ");
        if (col.equals("Q")) return;
        if (col.equals("C")) reset();
        else if (!updateTTT('X', index(row), index(col))) { System.out.println("Invalid position, try again."); continue; }
      }
      draw();
    }
    System.out.println(getWinner() == BLANK ? "Game over: tie." : "Game over: " + getWinner() + " has won.");
  }
}

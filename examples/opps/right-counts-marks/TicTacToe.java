/** Board logic. The turn is worked out from the marks on the board. @author Student P */
public class TicTacToe {
  public static final char BLANK = '*';
  private static int dimension = 5;
  private static char[][] grid = blank();

  private static char[][] blank() {
    char[][] g = new char[dimension][dimension];
    for (char[] r : g) java.util.Arrays.fill(r, BLANK);
    return g;
  }

  public static void reset() { grid = blank(); }
  public static int getDimension() { return dimension; }
  public static char get(int r, int c) { return grid[r][c]; }

  public static int marks(char s) {
    int n = 0;
    for (char[] r : grid) for (char c : r) if (c == s) n++;
    return n;
  }

  public static char getPlayer() { return marks('X') > marks('O') ? 'O' : 'X'; }

  /** Returns false when the square cannot be played. */
  public static boolean updateTTT(char sym, int r, int c) {
    if (r < 0 || c < 0 || r >= dimension || c >= dimension || grid[r][c] != BLANK) return false;
    grid[r][c] = sym;
    return true;
  }

  /** The two to four victory paths through a square. */
  public static char[][] paths(int r, int c) {
    String row = "", col = "", down = "", up = "";
    for (int k = 0; k < dimension; k++) {
      row += grid[r][k];
      col += grid[k][c];
      if (r == c) down += grid[k][k];
      if (r + c == dimension - 1) up += grid[dimension - 1 - k][k];
    }
    return java.util.stream.Stream.of(row, col, down, up).filter(s -> !s.isEmpty()).map(String::toCharArray).toArray(char[][]::new);
  }

  public static char getWinner() {
    for (int r = 0; r < dimension; r++)
      for (int c = 0; c < dimension; c++)
        for (char[] p : paths(r, c)) if (new String(p).matches("X+|O+")) return p[0];
    return BLANK;
  }

  public static void draw() {
    for (char[] r : grid) {
      for (char c : r) System.out.printf("[%c]", c);
      System.out.println();
    }
  }
}

import java.io.*;

public class UserTicTacToe {
  static final int SIZE = 3;
  static char[][] ttt = {{'*','*','*'},{'*','*','*'},{'*','*','*'}};
  static boolean xTurn = true;
  static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));

  public static void updateTTT(int r, int c, char s) {
    ttt[r][c] = s;
    xTurn = !xTurn;
    show();
  }

  static void show() {
    for (int r = 0; r < SIZE; r++) {
      System.out.println(" " + ttt[r][0] + " | " + ttt[r][1] + " | " + ttt[r][2]);
      if (r < SIZE - 1) System.out.println("---+---+---");
    }
    System.out.println();
  }

  static char[] line(int r, int c, int dr, int dc) {
    char[] p = new char[SIZE];
    for (int i = 0; i < SIZE; i++) p[i] = ttt[r + i * dr][c + i * dc];
    return p;
  }

  static boolean all(char[] p, char s) {
    for (char c : p) if (c != s) return false;
    return true;
  }

  static boolean won(char s) {
    for (int a = 0; a < SIZE; a++) {
      if (all(line(a, 0, 0, 1), s) || all(line(0, a, 1, 0), s)) return true;
    }
    return all(line(0, 0, 1, 1), s) || all(line(0, SIZE - 1, 1, -1), s);
  }

  public static void promptUserTTT() throws IOException {
    for (int t = 0; t < 9 && !won('X') && !won('O'); t++) {
      System.out.println("Your move (row col, 1-3):");
      String[] p = br.readLine().trim().split(" +");
      updateTTT(Integer.parseInt(p[0]) - 1, Integer.parseInt(p[1]) - 1, xTurn ? 'X' : 'O');
    }
  }
}

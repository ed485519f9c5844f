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

  static boolean won(char s) {
    for (int a = 0; a < SIZE; a++) {
      if (ttt[a][0] == s && ttt[a][1] == s && ttt[a][2] == s) return true;
      if (ttt[0][a] == s && ttt[1][a] == s && ttt[2][a] == s) return true;
    }
    return ttt[1][1] == s && (ttt[0][0] == s && ttt[2][2] == s || ttt[0][2] == s && ttt[2][0] == s);
  }

  public static void promptUserTTT() throws IOException {
    for (int t = 0; t < 9 && !won('X') && !won('O'); t++) {
      System.out.println("Your move (row col, 1-3):");
      String[] p = br.readLine().trim().split(" +");
      updateTTT(Integer.parseInt(p[0]) - 1, Integer.parseInt(p[1]) - 1, xTurn ? 'X' : 'O');
    }
  }
}

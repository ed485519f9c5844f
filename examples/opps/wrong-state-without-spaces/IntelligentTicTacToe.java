import java.io.*;
import java.util.*;

public class IntelligentTicTacToe extends UserTicTacToe {
  public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

  public static int assessDefensiveOpps(char[] path, char sym) {
    int me = 0, you = 0;
    for (char c : path) {
      if (c == sym) me++;
      else if (c != '*') you++;
    }
    if (me > 0) return 0;
    return you == path.length - 1 ? you + 11 : you + 1;
  }

  public static int assessOffensiveOpps(char[] path, char sym) {
    int me = 0, you = 0;
    for (char c : path) {
      if (c == sym) me++;
      else if (c != '*') you++;
    }
    if (you > 0) return 0;
    return me == path.length - 1 ? me + 101 : me + 1;
  }

  public static String convertTTTArrayToString() {
    String s = "";
    for (char[] r : ttt)
      for (char c : r) s = s + c;
    return s + " @ " + (xTurn ? "X" : "O");
  }

  public static boolean makeMove() {
    if (won('X') || won('O')) return false;
    char p = xTurn ? 'X' : 'O';
    String key = convertTTTArrayToString();
    int[][] d = null, o = null;
    for (int m = 0; m < memory.size(); m++) {
      if (memory.get(m).TTTState.equals(key)) {
        d = memory.get(m).defensiveOppsArray;
        o = memory.get(m).offensiveOppsArray;
      }
    }
    if (d == null) {
      d = new int[SIZE][SIZE];
      o = new int[SIZE][SIZE];
      for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
          if (ttt[r][c] != '*') continue;
          ArrayList<char[]> ps = new ArrayList<char[]>();
          ps.add(ttt[r]);
          ps.add(line(0, c, 1, 0));
          if (r == c) ps.add(line(0, 0, 1, 1));
          if (r + c == SIZE - 1) ps.add(line(0, SIZE - 1, 1, -1));
          for (char[] q : ps) {
            d[r][c] += assessDefensiveOpps(q, p);
            o[r][c] += assessOffensiveOpps(q, p);
          }
        }
      }
      BoardState b = new BoardState();
      b.TTTState = key;
      b.defensiveOppsArray = d;
      b.offensiveOppsArray = o;
      memory.add(b);
    }
    int[][] sum = new int[SIZE][SIZE];
    int y = 0, x = 0;
    for (int r = 0; r < SIZE; r++) {
      for (int c = 0; c < SIZE; c++) {
        sum[r][c] = d[r][c] + o[r][c];
        if (sum[r][c] > sum[y][x]) { y = r; x = c; }
      }
    }
    if (sum[y][x] == 0) return false;
    updateTTT(y, x, p);
    return true;
  }

  static void end(String s) {
    System.out.println(s);
    System.exit(0);
  }

  public static void promptUserTTT() throws IOException {
    show();
    while (true) {
      System.out.println("Your move (row col, 1-3) or C:");
      String line = br.readLine();
      if (line == null) return;
      line = line.trim();
      if (line.equals("C")) {
        for (char[] r : ttt) Arrays.fill(r, '*');
        xTurn = true;
        show();
      } else if (line.matches("[1-3] [1-3]") && ttt[line.charAt(0) - '1'][line.charAt(2) - '1'] == '*') {
        updateTTT(line.charAt(0) - '1', line.charAt(2) - '1', 'X');
        if (won('X')) end("You win");
        if (!makeMove()) end("Draw");
        if (won('O')) end("You lose");
      } else {
        System.out.println("Bad move");
      }
    }
  }
}

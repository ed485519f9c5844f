import java.io.*;

public class UserTicTacToe extends TicTacToe {
  private static final BufferedReader READER = new BufferedReader(new InputStreamReader(System.in));

  protected static String ask(String prompt) {
    System.out.print(prompt);
    try {
      String s = READER.readLine();
      return s == null ? "Q" : s.trim().toUpperCase();
    } catch (IOException e) {
      return "Q";
    }
  }

  protected static int index(String s) { return s.matches("\\d") ? Integer.parseInt(s) - 1 : -1; }

  public static void promptUserTTT() {
    while (getWinner() == BLANK && marks(BLANK) > 0) {
      String row = ask("Row: ");
      if (row.equals("Q")) return;
      updateTTT(getPlayer(), index(row), index(ask("Column: ")));
      draw();
    }
  }
}

public class TestITTT {
  public static void main(String[] args) throws Exception {
    IntelligentTicTacToe.promptUserTTT();
  }
}

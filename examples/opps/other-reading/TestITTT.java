/** Runs the Part II game. */
public class TestITTT {
    public static void main(String[] args) {
        IntelligentTicTacToe.promptUserTTT();
    }
}

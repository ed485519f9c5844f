/** Runs the Part III game. */
public class TestITTTArray {
    public static void main(String[] args) {
        IntelligentTicTacToeArray.promptUserTTT();
    }
}

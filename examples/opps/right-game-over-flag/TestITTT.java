public class TestITTT {
    public static void main(String[] args) {
        IntelligentTicTacToe.promptUserTTT();
    }
}

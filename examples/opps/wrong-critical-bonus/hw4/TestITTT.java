package hw4;

/** Starts a 4 by 4 game. */
public class TestITTT {
    public static void main(String[] args) {
        IntelligentTicTacToe.createBoard(4);
        IntelligentTicTacToe.promptUserTTT();
    }
}

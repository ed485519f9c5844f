// tester for the assignment
public class TestITTT {
    public static void main(String[] args) {
        System.out.println("Welcome to Tic Tac Toe!");
        IntelligentTicTacToe.promptUserTTT();
    }
}

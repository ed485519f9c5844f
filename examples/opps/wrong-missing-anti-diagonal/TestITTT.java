/* Plays games until the user has had enough. */
public class TestITTT {
    public static void main(String[] args) {
        String again;
        do {
            IntelligentTicTacToe.promptUserTTT();
            again = UserTicTacToe.read("Play again? (Y/N)");
        } while (again.equals("Y") || again.equals("C"));
        System.out.println("Thanks for playing.");
    }
}

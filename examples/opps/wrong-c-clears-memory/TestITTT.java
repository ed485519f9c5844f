/** Asks for a size, then plays. */
public class TestITTT {
    public static void main(String[] args) {
        System.out.print("Board size: ");
        TicTacToe.newGame(Integer.parseInt(UserTicTacToe.sc.nextLine().trim()));
        if (args.length > 0 && args[0].equals("part2")) {
            IntelligentTicTacToe.promptUserTTT();
        } else {
            IntelligentTicTacToeArray.promptUserTTT(); // Part III unless run with "part2"
        }
    }
}

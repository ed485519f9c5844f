import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/* The board and the keyboard handling from the last homework. */
public class UserTicTacToe {
    static int dimension;
    static char[][] gameBoard;
    static int playerNumber = 1; // 1 is X, 2 is O
    static BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));

    /* Wipes the board for a new game. */
    static void reset() {
        gameBoard = new char[dimension][dimension];
        for (int y = 0; y < dimension; y++)
            for (int x = 0; x < dimension; x++)
                gameBoard[y][x] = '*';
        playerNumber = 1;
    }

    /* The letter of the player whose turn it is. */
    static char mark() {
        return playerNumber == 1 ? 'X' : 'O';
    }

    /* Marks a square for the current player and passes the turn. */
    public static void updateTTT(int row, int column) {
        gameBoard[row][column] = mark();
        playerNumber = 3 - playerNumber;
    }

    /* Draws the board inside a frame. */
    static void draw() {
        String bar = "+";
        for (int x = 0; x < dimension; x++) bar += "---+";
        System.out.println(bar);
        for (int y = 0; y < dimension; y++) {
            for (int x = 0; x < dimension; x++) System.out.print("| " + gameBoard[y][x] + " ");
            System.out.println("|\n" + bar);
        }
    }

    /* Checks all the lines for one player. */
    static boolean victory(char who) {
        boolean down = true, up = true;
        for (int y = 0; y < dimension; y++) {
            boolean across = true, vertical = true;
            for (int x = 0; x < dimension; x++) {
                across &= gameBoard[y][x] == who;
                vertical &= gameBoard[x][y] == who;
            }
            if (across || vertical) return true;
            down &= gameBoard[y][y] == who;
            up &= gameBoard[dimension - 1 - y][y] == who;
        }
        return down || up;
    }

    /* Reads one answer in capitals. Quits if there is no more input. */
    static String read(String prompt) {
        System.out.println(prompt);
        String line = null;
        try {
            line = reader.readLine();
        } catch (IOException e) {
            System.out.println("Could not read the keyboard.");
        }
        if (line == null) System.exit(0);
        return line.trim().toUpperCase();
    }

    /* Turns an answer into a number, 0 if it is not one. */
    static int number(String text) {
        return text.matches("[0-9]") ? Integer.parseInt(text) : 0;
    }

    /* Two humans. */
    public static void promptUserTTT() {
        dimension = number(read("How big should the board be (3-9)?"));
        reset();
        for (int i = 0; i < dimension * dimension && !victory('X') && !victory('O'); i++) {
            updateTTT(number(read("Row?")) - 1, number(read("Column?")) - 1);
            draw();
        }
    }
}

import java.util.Scanner;

// Assignment 3: tic tac toe for two users
public class UserTicTacToe {

    public static final int BOARD_SIZE = 5;
    protected static char[][] theBoard = new char[BOARD_SIZE][BOARD_SIZE];
    protected static boolean computersTurn = false;
    protected static Scanner keyboard = new Scanner(System.in);

    // the board starts out full of stars
    static {
        eraseBoard();
    }

    // puts a star in every space
    public static void eraseBoard() {
        for (int i = 0; i < BOARD_SIZE; i++) {
            for (int j = 0; j < BOARD_SIZE; j++) {
                theBoard[i][j] = '*';
            }
        }
    }

    // writes the letter in the space and prints the board
    public static void updateTTT(char letter, int row, int column) {
        theBoard[row][column] = letter;
        showBoard();
    }

    // prints the board with tabs
    public static void showBoard() {
        for (int i = 0; i < BOARD_SIZE; i++) {
            for (int j = 0; j < BOARD_SIZE; j++) {
                System.out.print(theBoard[i][j] + "\t");
            }
            System.out.println();
        }
        System.out.println("=================================");
    }

    // checks if the letter has a full line
    public static boolean isWinner(char letter) {
        int diagonalOne = 0;
        int diagonalTwo = 0;
        for (int i = 0; i < BOARD_SIZE; i++) {
            int inRow = 0;
            int inColumn = 0;
            for (int j = 0; j < BOARD_SIZE; j++) {
                if (theBoard[i][j] == letter) { inRow++; }
                if (theBoard[j][i] == letter) { inColumn++; }
            }
            if (inRow == BOARD_SIZE || inColumn == BOARD_SIZE) { return true; }
            if (theBoard[i][i] == letter) { diagonalOne++; }
            if (theBoard[i][BOARD_SIZE - i - 1] == letter) { diagonalTwo++; }
        }
        return diagonalOne == BOARD_SIZE || diagonalTwo == BOARD_SIZE;
    }

    // asks each user for a letter and a space
    public static void promptUserTTT() {
        for (int i = 0; i < BOARD_SIZE * BOARD_SIZE && !isWinner('X') && !isWinner('O'); i++) {
            System.out.println("Please enter your letter, row and column.");
            updateTTT(keyboard.next().charAt(0), keyboard.nextInt(), keyboard.nextInt());
        }
    }
}

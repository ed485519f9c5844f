import java.util.ArrayList;

// Assignment 4, Parts II and III
public class IntelligentTicTacToe extends UserTicTacToe {

    // all the boards the computer has thought about
    public static ArrayList<BoardState> memory = new ArrayList<BoardState>();

    // the letter for whoever goes now
    private static char currentLetter() {
        if (computersTurn == true) {
            return 'O';
        }
        return 'X';
    }

    // how good it is to block this path
    public static int assessDefensiveOpps(char[] path, char sym) {
        int numberOfMine = 0;
        int numberOfOpponents = 0;
        for (int i = 0; i < path.length; i++) {
            if (path[i] == sym) {
                numberOfMine++;
            } else if (path[i] != '*') {
                numberOfOpponents++;
            }
        }
        if (numberOfMine > 0) {
            return 0; // rule 2
        } else if (numberOfOpponents == path.length - 1) {
            return numberOfOpponents + 11; // rule 4
        } else {
            return numberOfOpponents + 1; // rules 1 and 3
        }
    }

    // how good it is to go on this path
    public static int assessOffensiveOpps(char[] path, char sym) {
        int numberOfMine = 0;
        for (int i = 0; i < path.length; i++) {
            if (path[i] == sym) {
                numberOfMine++;
            } else if (path[i] != '*') {
                return 0; // rule 2
            }
        }
        if (numberOfMine == path.length - 1) {
            return numberOfMine + 101; // rule 4
        }
        return numberOfMine + 1; // rules 1 and 3
    }

    // makes the board into a String
    public static String convertTTTArrayToString() {
        String result = "";
        for (int i = 0; i < BOARD_SIZE; i++) {
            for (int j = 0; j < BOARD_SIZE; j++) {
                result = result + " " + theBoard[i][j];
            }
        }
        return result.substring(1) + " @ " + currentLetter();
    }

    // finds the best space and goes there
    public static boolean makeMove() {
        if (isWinner('X') || isWinner('O')) {
            return false;
        }
        char me = currentLetter();
        int[][] defensiveOppsArray = new int[BOARD_SIZE][BOARD_SIZE];
        int[][] offensiveOppsArray = new int[BOARD_SIZE][BOARD_SIZE];

        // step 1: look for this board in memory
        String now = convertTTTArrayToString();
        int place = -1;
        for (int i = 0; i < memory.size(); i++) {
            if (now.equals(memory.get(i).TTTState)) {
                place = i;
            }
        }

        if (place != -1) {
            defensiveOppsArray = memory.get(place).defensiveOppsArray;
            offensiveOppsArray = memory.get(place).offensiveOppsArray;
        } else {
            // step 2: score each empty space
            for (int i = 0; i < BOARD_SIZE; i++) {
                for (int j = 0; j < BOARD_SIZE; j++) {
                    if (theBoard[i][j] == '*') {
                        char[] path = new char[BOARD_SIZE];
                        // its row
                        for (int k = 0; k < BOARD_SIZE; k++) { path[k] = theBoard[i][k]; }
                        defensiveOppsArray[i][j] += assessDefensiveOpps(path, me);
                        offensiveOppsArray[i][j] += assessOffensiveOpps(path, me);
                        // its column
                        for (int k = 0; k < BOARD_SIZE; k++) { path[k] = theBoard[k][j]; }
                        defensiveOppsArray[i][j] += assessDefensiveOpps(path, me);
                        offensiveOppsArray[i][j] += assessOffensiveOpps(path, me);
                        // the diagonal from the top left
                        if (i == j) {
                            for (int k = 0; k < BOARD_SIZE; k++) { path[k] = theBoard[k][k]; }
                            defensiveOppsArray[i][j] += assessDefensiveOpps(path, me);
                            offensiveOppsArray[i][j] += assessOffensiveOpps(path, me);
                        }
                        // the diagonal from the top right
                        if (i + j == BOARD_SIZE - 1) {
                            for (int k = 0; k < BOARD_SIZE; k++) { path[k] = theBoard[k][BOARD_SIZE - 1 - k]; }
                            defensiveOppsArray[i][j] += assessDefensiveOpps(path, me);
                            offensiveOppsArray[i][j] += assessOffensiveOpps(path, me);
                        }
                    }
                }
            }
            // step 3: remember it
            BoardState newState = new BoardState();
            newState.TTTState = now;
            newState.defensiveOppsArray = defensiveOppsArray;
            newState.offensiveOppsArray = offensiveOppsArray;
            memory.add(newState);
        }

        // step 4: add the arrays and find the largest
        int[][] sumOppsArray = new int[BOARD_SIZE][BOARD_SIZE];
        int largest = 0;
        int largestRow = 0
        int largestColumn = 0;
        for (int i = 0; i < BOARD_SIZE; i++) {
            for (int j = 0; j < BOARD_SIZE; j++) {
                sumOppsArray[i][j] = defensiveOppsArray[i][j] + offensiveOppsArray[i][j];
                if (sumOppsArray[i][j] > largest) {
                    largest = sumOppsArray[i][j];
                    largestRow = i;
                    largestColumn = j;
                }
            }
        }
        if (largest == 0) {
            return false;
        }
        System.out.println("I choose row " + largestRow + ", column " + largestColumn + ".");
        updateTTT(me, largestRow, largestColumn);
        return true;
    }

    // the user is X and goes first
    public static void promptUserTTT() {
        showBoard();
        while (true) {
            computersTurn = false;
            System.out.println("Please enter a row number from 0 to 4, or C to start over.");
            if (!keyboard.hasNextInt()) {
                if (keyboard.next().equals("C")) {
                    eraseBoard();
                    showBoard();
                }
                continue;
            }
            int row = keyboard.nextInt();
            System.out.println("Please enter a column number from 0 to 4.");
            if (!keyboard.hasNextInt()) {
                continue;
            }
            int column = keyboard.nextInt();
            if (row < 0 || row >= BOARD_SIZE || column < 0 || column >= BOARD_SIZE || theBoard[row][column] != '*') {
                System.out.println("That is not an open space.");
                continue;
            }
            updateTTT('X', row, column);
            if (isWinner('X')) {
                System.out.println("GAME OVER. X is the winner.");
                return;
            }
            computersTurn = true;
            if (makeMove() == false) {
                System.out.println("GAME OVER. It was a tie.");
                return;
            }
            if (isWinner('O')) {
                System.out.println("GAME OVER. O is the winner.");
                return;
            }
        }
    }
}

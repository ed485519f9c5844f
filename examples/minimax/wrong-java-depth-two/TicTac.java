import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Scanner;

/** Minimax tic-tac-toe, Student R. X maximises and O minimises. */
public class TicTac {
    static final int MAX_DEPTH = 2; // keeps the big board fast
    static int n, bestSquare;
    static char[] board;

    static boolean line(char p, int start, int step) {
        for (int i = 0; i < n; i++) if (board[start + i * step] != p) return false;
        return true;
    }

    static boolean won(char p) {
        for (int i = 0; i < n; i++) if (line(p, i * n, 1) || line(p, i, n)) return true;
        return line(p, 0, n + 1) || line(p, n - 1, n - 1);
    }

    static boolean over() {
        return won('X') || won('O') || new String(board).indexOf('-') < 0;
    }

    /** Returns the value of the board and adds its subtree to out. */
    static int minimax(char p, int depth, String label, StringBuilder out) {
        StringBuilder below = new StringBuilder();
        int best = p == 'X' ? -2 : 2;
        if (over() || depth == MAX_DEPTH) {
            best = won('X') ? 1 : won('O') ? -1 : 0;
        } else {
            for (int i = 0; i < n * n; i++) {
                if (board[i] != '-') continue;
                board[i] = p;
                String move = p + " (" + i / n + ", " + i % n + ")";
                int v = minimax(p == 'X' ? 'O' : 'X', depth + 1, move, below);
                board[i] = '-';
                if (p == 'X' ? v > best : v < best) {
                    best = v;
                    if (depth == 0) bestSquare = i;
                }
            }
        }
        out.append("  ".repeat(depth) + label + " value: " + best + "\n").append(below);
        return best;
    }

    static void show() {
        System.out.println("Board:");
        for (int r = 0; r < n; r++) System.out.println(new String(board, r * n, n));
    }

    static int ask(Scanner in) {
        while (true) {
            System.out.print("Row and column (0-" + (n - 1) + "): ");
            String answer = in.nextLine().trim();
            for (int i = 0; i < n * n; i++) {
                if (board[i] == '-' && answer.matches(i / n + "\\s+" + i % n)) return i;
            }
            System.out.println("Invalid move.");
        }
    }

    public static void main(String[] args) throws Exception {
        String text = Files.readString(Paths.get(args[0])).replaceAll("SIZE:|PLAYER:|\\s", "");
        n = text.charAt(0) - '0';
        char computer = text.charAt(1);
        board = text.substring(2).toCharArray();
        Scanner in = new Scanner(System.in);
        show();
        while (!over()) {
            StringBuilder tree = new StringBuilder();
            minimax(computer, 0, "root", tree);
            System.out.print(tree);
            board[bestSquare] = computer;
            show();
            if (over()) break;
            board[ask(in)] = computer == 'X' ? 'O' : 'X';
            show();
        }
        System.out.println(won('X') ? "X wins" : won('O') ? "O wins" : "Draw");
    }
}

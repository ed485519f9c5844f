import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** The grid and the rules. A move is the number row * size + column. */
public class Board {
    final int size;
    final char computer;
    final char human;
    final char[] cells;

    /** Loads a file, dropping any labels. */
    Board(String file) throws IOException {
        String text = new String(Files.readAllBytes(Paths.get(file)));
        text = text.replaceAll("SIZE:|PLAYER:|\\s", "");
        size = text.charAt(0) - '0';
        computer = text.charAt(1);
        human = computer == 'X' ? 'O' : 'X';
        cells = text.substring(2).toCharArray();
    }

    private boolean owns(char p, int start, int step) {
        for (int i = 0; i < size; i++) {
            if (cells[start + i * step] != p) return false;
        }
        return true;
    }

    boolean hasWon(char p) {
        for (int i = 0; i < size; i++) {
            if (owns(p, i * size, 1) || owns(p, i, size)) return true;
        }
        return owns(p, 0, size + 1) || owns(p, size - 1, size - 1);
    }

    /** 10 if the computer has won, -10 if the human has, otherwise 0. */
    int utility() {
        return hasWon(computer) ? 10 : hasWon(human) ? -10 : 0;
    }

    /** Empty squares, or nothing when the game is finished. */
    List<Integer> moves() {
        List<Integer> moves = new ArrayList<>();
        if (utility() != 0) return moves;
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] == '-') moves.add(i);
        }
        return moves;
    }

    String name(int move) {
        return "(" + move / size + "," + move % size + ")";
    }

    void print() {
        System.out.println();
        for (int r = 0; r < size; r++) {
            if (r > 0) System.out.println("---" + "+---".repeat(size - 1));
            String row = new String(cells, r * size, size).replace('-', ' ');
            System.out.println(" " + String.join(" | ", row.split("")) + " ");
        }
        System.out.println();
    }
}

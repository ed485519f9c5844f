import java.io.IOException;
import java.util.List;
import java.util.Scanner;

/** Plain minimax player. Student E. */
public class TicTac {
    protected Board board;

    public static void main(String[] args) throws IOException {
        new TicTac().play(args[0]);
    }

    /** Builds the whole tree below node and backs the values up. */
    protected void search(Node node, boolean max) {
        List<Integer> moves = board.moves();
        node.label += moves.isEmpty() ? " LEAF" : max ? " MAX" : " MIN";
        node.value = board.utility();
        for (int move : moves) {
            board.cells[move] = max ? board.computer : board.human;
            Node child = new Node(board.cells[move] + board.name(move), move);
            search(child, !max);
            board.cells[move] = '-';
            adopt(node, child, max);
        }
    }

    /** Adds a searched child, and takes its value if it is the best so far. */
    protected void adopt(Node node, Node child, boolean max) {
        node.children.add(child);
        if (node.best < 0 || (max ? child.value > node.value : child.value < node.value)) {
            node.value = child.value;
            node.best = child.move;
        }
    }

    void play(String file) throws IOException {
        board = new Board(file);
        Scanner in = new Scanner(System.in);
        board.print();
        while (!board.moves().isEmpty()) {
            Node root = new Node("Root", -1);
            search(root, true);
            StringBuilder tree = new StringBuilder();
            root.write(tree, 0);
            System.out.print(tree);
            board.cells[root.best] = board.computer;
            System.out.println("Computer moves to " + board.name(root.best));
            board.print();
            if (board.moves().isEmpty()) break;
            board.cells[askHuman(in)] = board.human;
            board.print();
        }
        int result = board.utility();
        System.out.println("Game over: "
                + (result > 0 ? "the computer won." : result < 0 ? "you won." : "it is a draw."));
    }

    private int askHuman(Scanner in) {
        while (true) {
            System.out.print("Enter row and column, from 0 to " + (board.size - 1) + ": ");
            String[] parts = in.nextLine().trim().split("\\s+");
            if (parts.length == 2 && parts[0].matches("\\d") && parts[1].matches("\\d")) {
                int r = Integer.parseInt(parts[0]);
                int c = Integer.parseInt(parts[1]);
                if (r < board.size && c < board.size && board.cells[r * board.size + c] == '-') {
                    return r * board.size + c;
                }
            }
            System.out.println("Illegal move.");
        }
    }
}

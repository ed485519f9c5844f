import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** The bonus: the same game with an alpha-beta search. */
public class TicTacAlphaBeta extends TicTac {
    public static void main(String[] args) throws IOException {
        new TicTacAlphaBeta().play(args[0]);
    }

    @Override
    protected void search(Node node, boolean max) {
        search(node, max, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Squares on more diagonals get a lower rank and are tried earlier. */
    private int rank(int move) {
        int r = move / board.size;
        int c = move % board.size;
        return (r == c ? 0 : 1) + (r + c == board.size - 1 ? 0 : 1);
    }

    private void search(Node node, boolean max, int alpha, int beta) {
        List<Integer> moves = board.moves();
        moves.sort(Comparator.comparingInt(this::rank));
        node.label += moves.isEmpty() ? " LEAF" : max ? " MAX" : " MIN";
        node.value = board.utility();
        for (int move : moves) {
            board.cells[move] = max ? board.computer : board.human;
            Node child = new Node(board.cells[move] + board.name(move), move);
            search(child, !max, alpha, beta);
            board.cells[move] = '-';
            adopt(node, child, max);
            if (max) alpha = Math.max(alpha, node.value);
            else beta = Math.min(beta, node.value);
            if (alpha >= beta) break; // the remaining moves cannot matter
        }
    }
}

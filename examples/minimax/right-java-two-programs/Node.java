import java.util.ArrayList;
import java.util.List;

/** One position in the search tree. */
public class Node {
    String label;
    int move;
    int value;
    int best = -1; // the move that leads to the best child
    List<Node> children = new ArrayList<>();

    Node(String label, int move) {
        this.label = label;
        this.move = move;
    }

    /** Writes this node, then its children one tab further in. */
    void write(StringBuilder out, int depth) {
        out.append("\t".repeat(depth)).append(label).append(": ").append(value).append('\n');
        for (Node child : children) child.write(out, depth + 1);
    }
}

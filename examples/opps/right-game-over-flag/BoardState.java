/** One remembered board and the arrays that were computed for it. */
public class BoardState {
    public String TTTState;
    public int[][] defensiveOppsArray;
    public int[][] offensiveOppsArray;
}

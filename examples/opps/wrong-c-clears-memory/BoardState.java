/** An entry in the memory list. */
public class BoardState {
    public String TTTState;
    public int[][] defensiveOppsArray;
    public int[][] offensiveOppsArray;
}

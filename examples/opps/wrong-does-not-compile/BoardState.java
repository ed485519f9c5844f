// holds a board and its two arrays
public class BoardState {
    public String TTTState;
    public int[][] defensiveOppsArray;
    public int[][] offensiveOppsArray;
}

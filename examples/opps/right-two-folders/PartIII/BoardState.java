// one saved board
public class BoardState {
    public String TTTState;
    public int[][] defensiveOppsArray;
    public int[][] offensiveOppsArray;
}

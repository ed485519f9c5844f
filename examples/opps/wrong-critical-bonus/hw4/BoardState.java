package hw4;

/** One remembered board and its scores. */
public class BoardState {
    public String TTTState;
    public int[][] defensiveOppsArray;
    public int[][] offensiveOppsArray;

    public BoardState(String state, int[][] defense, int[][] offense) {
        TTTState = state;
        defensiveOppsArray = defense;
        offensiveOppsArray = offense;
    }
}

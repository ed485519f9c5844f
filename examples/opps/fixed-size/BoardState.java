public class BoardState {
  public String TTTState;
  public int[][] defensiveOppsArray, offensiveOppsArray;
}

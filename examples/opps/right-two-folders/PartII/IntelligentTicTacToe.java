import java.util.*;

// Homework 4, the computer plays O
public class IntelligentTicTacToe extends UserTicTacToe
{
	// points for blocking a path
	public static int assessDefensiveOpps(char[] path, char sym)
	{
		int blanks = count(path, '*');
		if (blanks == path.length) return 1;
		if (count(path, sym) > 0) return 0;
		if (blanks == 1) return path.length - blanks + 11;
		return path.length - blanks + 1;
	}

	// points for building on a path
	public static int assessOffensiveOpps(char[] path, char sym)
	{
		int blanks = count(path, '*');
		int mine = count(path, sym);
		if (blanks == path.length) return 1;
		if (mine + blanks < path.length) return 0;
		if (blanks == 1) return mine + 101;
		return mine + 1;
	}

	// picks the best spot and plays it, false means the game is finished
	public static boolean makeMove()
	{
		if (winner() != '*')
			return false;
		int[][] defensiveOppsArray = new int[N][N];
		int[][] offensiveOppsArray = new int[N][N];
		score(defensiveOppsArray, offensiveOppsArray);

		// add them up and keep the first biggest
		int[][] sumOppsArray = new int[N][N];
		int big = 0, spot = -1;
		for (int k = 0; k < N * N; k++)
		{
			int a = k / N, b = k % N;
			sumOppsArray[a][b] = defensiveOppsArray[a][b] + offensiveOppsArray[a][b];
			if (sumOppsArray[a][b] > big)
			{
				big = sumOppsArray[a][b];
				spot = k;
			}
		}
		if (spot == -1)
			return false;
		updateTTT(player(), spot / N, spot % N);
		return true;
	}

	// fills in both arrays for the empty spots
	static void score(int[][] def, int[][] off)
	{
		for (int a = 0; a < N; a++)
			for (int b = 0; b < N; b++)
				for (int w = 0; w < 2 * N + 2; w++)
				{
					boolean onIt = w == a || w == N + b || (w == 2 * N && a == b) || (w == 2 * N + 1 && a + b == N - 1);
					if (onIt && TTTarray[a][b] == '*')
					{
						def[a][b] += assessDefensiveOpps(line(w), player());
						off[a][b] += assessOffensiveOpps(line(w), player());
					}
				}
	}

	// user against computer
	public static void promptUserTTT()
	{
		clearTTT();
		printTTT();
		while (winner() == '*' && turn < N * N)
		{
			if (player() == 'X')
			{
				Scanner scan = new Scanner(System.in);
				System.out.println("Type the row and column (0 to " + (N - 1) + ") with a space between:");
				String first = scan.next();
				String second = scan.next();
				int a = first.charAt(0) - '0', b = second.charAt(0) - '0';
				if ((first + second).length() != 2 || a < 0 || a >= N || b < 0 || b >= N || TTTarray[a][b] != '*')
				{
					System.out.println("Pick an empty spot on the board.");
					continue;
				}
				updateTTT('X', a, b);
			}
			else if (!makeMove())
				break;
			printTTT();
		}
		if (winner() == '*')
			System.out.println("Cat's game, it is a tie");
		else
			System.out.println("The winner is " + winner());
	}
}

import java.util.Scanner;

// My Assignment 3 game
public class UserTicTacToe
{
	public static int N = 3;
	public static char[][] TTTarray = new char[N][N];
	public static int turn = 0; // moves so far, X goes when it is even

	// blank out the board
	public static void clearTTT()
	{
		for (int a = 0; a < N; a++)
			for (int b = 0; b < N; b++)
				TTTarray[a][b] = '*';
		turn = 0;
	}

	// whose go it is
	public static char player()
	{
		if (turn % 2 == 0)
			return 'X';
		return 'O';
	}

	// make a move and count it
	public static void updateTTT(char sym, int a, int b)
	{
		TTTarray[a][b] = sym;
		turn++;
	}

	// print the board in boxes
	public static void printTTT()
	{
		for (int a = 0; a < N; a++)
		{
			for (int b = 0; b < N; b++)
				System.out.print("[" + TTTarray[a][b] + "]");
			System.out.println();
		}
		System.out.println();
	}

	// lines 0..N-1 are rows, N..2N-1 are columns, and the last two are diagonals
	public static char[] line(int which)
	{
		char[] p = new char[N];
		for (int k = 0; k < N; k++)
		{
			if (which < N) p[k] = TTTarray[which][k];
			else if (which < 2 * N) p[k] = TTTarray[k][which - N];
			else if (which == 2 * N) p[k] = TTTarray[k][k];
			else p[k] = TTTarray[N - 1 - k][k];
		}
		return p;
	}

	// how many times sym is in p
	public static int count(char[] p, char sym)
	{
		int total = 0;
		for (int k = 0; k < p.length; k++)
			if (p[k] == sym)
				total++;
		return total;
	}

	// gives X or O, or * if nobody has won
	public static char winner()
	{
		for (int w = 0; w < 2 * N + 2; w++)
		{
			if (count(line(w), 'X') == N) return 'X';
			if (count(line(w), 'O') == N) return 'O';
		}
		return '*';
	}

	// two player game
	public static void promptUserTTT()
	{
		clearTTT();
		while (winner() == '*' && turn < N * N)
		{
			Scanner scan = new Scanner(System.in);
			System.out.println("Type the row and column with a space between:");
			updateTTT(player(), scan.nextInt(), scan.nextInt());
			printTTT();
		}
	}
}

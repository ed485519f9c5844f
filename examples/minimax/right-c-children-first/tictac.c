/* Minimax tic-tac-toe, Student K */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n;
static char b[4][5], me, you;

/* Does p own a row, a column or a diagonal? */
static int wins(char p)
{
    int i, j, d1 = 0, d2 = 0;
    for (i = 0; i < n; i++) {
        int row = 0, col = 0;
        for (j = 0; j < n; j++) {
            row += b[i][j] == p;
            col += b[j][i] == p;
        }
        if (row == n || col == n)
            return 1;
        d1 += b[i][i] == p;
        d2 += b[i][n - 1 - i] == p;
    }
    return d1 == n || d2 == n;
}

static int done(void)
{
    int i;
    for (i = 0; i < n; i++)
        if (strchr(b[i], '-'))
            return wins('X') || wins('O');
    return 1;
}

/* A node is printed once its value is known, so after its children.
   last is the square just played, or -1 at the root. */
static int minimax(int depth, int last, int *choice)
{
    int mine = depth % 2 == 0, best = mine ? -2 : 2, k, v, unused;
    if (done()) {
        best = wins(me) - wins(you);
    } else {
        for (k = 0; k < n * n; k++) {
            if (b[k / n][k % n] != '-')
                continue;
            b[k / n][k % n] = mine ? me : you;
            v = minimax(depth + 1, k, &unused);
            b[k / n][k % n] = '-';
            if (mine ? v >= best : v <= best) {
                best = v;
                *choice = k;
            }
        }
    }
    if (last < 0)
        printf("root => %d\n", best);
    else
        printf("%*s%c r%d c%d => %d\n", 3 * depth, "", mine ? you : me,
               last / n + 1, last % n + 1, best);
    return best;
}

static void ask(void)
{
    char line[256];
    int r, c;
    for (;;) {
        printf("enter row and column (1..%d): ", n);
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin))
            exit(0);
        if (sscanf(line, "%d %d", &r, &c) == 2 && r >= 1 && r <= n && c >= 1 && c <= n
            && b[r - 1][c - 1] == '-')
            break;
        puts("not a valid move");
    }
    b[r - 1][c - 1] = you;
}

int main(int argc, char **argv)
{
    int i, k = 0;
    FILE *f = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!f || fscanf(f, " SIZE: %d PLAYER: %c", &n, &me) != 2 || n < 3 || n > 4) {
        fputs("need a board file that starts with SIZE: and PLAYER:\n", stderr);
        return 1;
    }
    for (i = 0; i < n; i++)
        if (fscanf(f, "%4s", b[i]) != 1)
            return 1;
    fclose(f);
    you = me == 'X' ? 'O' : 'X';

    for (;;) {
        putchar('\n');                  /* 1: board */
        for (i = 0; i < n; i++)
            puts(b[i]);
        if (done())
            break;
        puts("\ntree:");                /* 2: tree */
        minimax(0, -1, &k);
        b[k / n][k % n] = me;           /* 3: my move */
        printf("my move: %d %d\n", k / n + 1, k % n + 1);
        ask();                          /* 4: your move */
    }
    puts(wins(me) ? "computer wins" : wins(you) ? "human wins" : "draw");
    return 0;
}

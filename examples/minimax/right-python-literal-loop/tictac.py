# Tic-tac-toe with minimax
# Student A
import sys


def read_file(name):
    """First word: size. Second word: who moves. The rest: the rows."""
    words = open(name).read().split()
    size = int(words[0])
    return [list(row) for row in words[2:2 + size]], words[1]


def winner(board):
    """Return 'X' or 'O' if that player owns a whole line, else None."""
    n = len(board)
    lines = board + [[board[r][c] for r in range(n)] for c in range(n)]
    lines.append([board[i][i] for i in range(n)])
    lines.append([board[i][n - 1 - i] for i in range(n)])
    for line in lines:
        if line[0] != '-' and line.count(line[0]) == n:
            return line[0]
    return None


def blanks(board):
    n = len(board)
    return [(r, c) for r in range(n) for c in range(n) if board[r][c] == '-']


def other(player):
    return 'O' if player == 'X' else 'X'


def minimax(board, player, depth):
    """Return (value, best move, lines of the tree). X wants 1, O wants -1."""
    best = None
    below = []
    won = winner(board)
    if won:
        value = 1 if won == 'X' else -1
    elif not blanks(board):
        value = 0
    else:
        value = -2 if player == 'X' else 2
        for r, c in blanks(board):
            board[r][c] = player
            v, _, lines = minimax(board, other(player), depth + 1)
            board[r][c] = '-'
            below += lines
            if (player == 'X' and v > value) or (player == 'O' and v < value):
                value, best = v, (r, c)
    text = '/'.join(''.join(row) for row in board)
    return value, best, ['  ' * depth + text + ' value=' + str(value)] + below


def ask_human(board, human):
    """Keep asking until the answer is an empty square."""
    while True:
        try:
            r = int(input('Enter a row (1-%d): ' % len(board))) - 1
            c = int(input('Enter a column (1-%d): ' % len(board))) - 1
        except ValueError:
            print('That is not a number.')
            continue
        if (r, c) in blanks(board):
            board[r][c] = human
            return
        print('Invalid move, try again.')


def main():
    board, computer = read_file(sys.argv[1])
    while True:
        # step 1
        print('Current board:')
        for row in board:
            print(''.join(row))
        if winner(board):
            print(winner(board), 'wins!')
            return
        if not blanks(board):
            print('Draw.')
            return
        # step 2
        _, (r, c), tree = minimax(board, computer, 0)
        print('Minimax tree:')
        print('\n'.join(tree))
        # step 3
        board[r][c] = computer
        print('Computer plays row %d, column %d' % (r + 1, c + 1))
        # step 4 (nothing to ask if that move ended the game)
        if blanks(board) and not winner(board):
            ask_human(board, other(computer))


main()

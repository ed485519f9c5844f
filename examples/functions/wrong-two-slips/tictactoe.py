"""Tic-tac-toe, with a search that remembers each board's value."""

import copy

X = "X"
O = "O"
EMPTY = None
LINES = (
    [[(row, col) for col in range(3)] for row in range(3)]
    + [[(row, col) for row in range(3)] for col in range(3)]
    + [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
)
values = {}


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    cells = board[0] + board[1] + board[2]
    return X if cells.count(X) == cells.count(O) else O


def actions(board):
    return {(row, col) for row in range(3) for col in range(3) if board[row][col] is EMPTY}


def result(board, action):
    row, col = action
    if board[row][col] is not EMPTY:
        raise ValueError("not a free square")
    after = copy.deepcopy(board)
    after[row][col] = player(board)
    return after


def winner(board):
    for (a, b), (c, d), (e, f) in LINES:
        if board[a][b] is not EMPTY and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]
    return None


def terminal(board):
    return winner(board) is not None or all(EMPTY not in row for row in board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def value(board):
    key = tuple(board[0] + board[1] + board[2])
    if key not in values:
        if terminal(board):
            values[key] = utility(board)
        else:
            pick = max if player(board) == X else min
            values[key] = pick(value(result(board, action)) for action in actions(board))
    return values[key]


def minimax(board):
    if terminal(board):
        return None
    if board[1][1] is EMPTY:
        return (1, 1)
    pick = max if player(board) == X else min
    return pick(actions(board), key=lambda action: value(result(board, action)))

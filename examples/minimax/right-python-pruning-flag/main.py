"""Play tic-tac-toe against the computer. Student B and Student C."""
import argparse

from game.board import Board
from game.search import Node, draw, search


def human_move(board):
    legal = {board.name(i): i for i in board.moves()}
    while True:
        answer = input(f"Your move as {board.turn} (like b2): ").strip().lower()
        if answer in legal:
            return legal[answer]
        print("Sorry, you can't play there.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--alpha-beta", action="store_true", help="prune the search")
    args = parser.parse_args()

    board = Board.load(args.file)
    me = board.turn
    print(board)
    while board.moves():
        if board.turn == me:
            root = search(board, me, args.alpha_beta, Node("root"))
            print("\n".join(draw(root)))
            # max() keeps the first best child, whose score is always exact
            move = max(root.children, key=lambda child: child.score).move
            print(f"I play {board.name(move)}.")
        else:
            move = human_move(board)
        board = board.play(move)
        print(f"\n{board}\n")
    print({None: "It's a tie.", me: "I win!"}.get(board.winner(), "You win!"))


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        print("\nBye.")

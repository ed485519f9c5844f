# The verdicts each sample in opps/ should get. Samples are model-written and model-labelled.

right-textbook:
  about: Parts II and III are separate classes with inherited protected fields, an asked size and two zero-based prompts.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-undocumented:
  about: One class with no comments, a size constant of 3, a boolean turn, one-based moves on one line and System.exit at the end.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-packaged:
  about: One class in a package, with private fields, a String turn, a 4x4 board set by the test class and zero-based comma moves.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-two-folders:
  about: Parts II and III are in separate folders, with a turn counter, a 3x3 board and a new Scanner for each move.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-play-again:
  about: One class with a numbered player, an updateTTT that takes no symbol, two one-based prompts and an offer to play again.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-prints-arrays:
  about: Two sibling classes print their arrays, updateTTT takes the column first, and the test class asks for the size.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-long-hand:
  about: One class with a constant 5x5 board, a boolean that is true on the turn of O, and each path written out in makeMove.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

wrong-missing-anti-diagonal:
  about: The anti-diagonal is never added to the arrays.
  verdicts:
    build: pass
    paths: pass
    arrays: fail
    moves: fail
    game: fail
    state: pass
    memory: pass
    new-game: pass

wrong-last-maximum:
  about: Among equal sums the last square is played instead of the first.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: fail
    game: fail
    state: pass
    memory: pass
    new-game: pass

wrong-critical-bonus:
  about: The bonuses 11 and 101 are swapped, so the computer blocks when it could win.
  verdicts:
    build: pass
    paths: fail
    arrays: fail
    moves: fail
    game: fail
    state: pass
    memory: pass
    new-game: pass

wrong-memory-never-read:
  about: Every board is scored and added to memory, which is never searched.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: fail
    new-game: pass

wrong-c-clears-memory:
  about: C empties memory along with the board.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: fail
    new-game: fail

wrong-state-without-spaces:
  about: The state string has no spaces between the cells, though it still works as a memory key.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: fail
    memory: pass
    new-game: pass

wrong-does-not-compile:
  about: A semicolon is missing in makeMove.
  verdicts:
    build: fail
    paths: blocked
    arrays: blocked
    moves: blocked
    game: blocked
    state: blocked
    memory: blocked
    new-game: blocked

wrong-no-part-three:
  about: Part II is right and Part III is not attempted.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: absent
    memory: absent
    new-game: absent

other-reading:
  about: A defensive path with only the marks of the mover is worth 1, and the rest is right under that reading.
  verdicts:
    build: pass
    paths: review
    arrays: review
    moves: review
    game: review
    state: pass
    memory: pass
    new-game: pass

fixed-size:
  about: Right on 3x3, with that size written into its paths, so a person decides whether that is enough.
  verdicts:
    build: pass
    paths: pass
    arrays: review
    moves: review
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-move-counter:
  about: A size that can change, a board made by an init method, a char for the player and a move counter.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-game-over-flag:
  about: A size constant of 4, a boolean turn and a flag that remembers the end of the game.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

right-counts-marks:
  about: A private 5x5 grid behind getters, with the player worked out by counting marks.
  verdicts:
    build: pass
    paths: pass
    arrays: pass
    moves: pass
    game: pass
    state: pass
    memory: pass
    new-game: pass

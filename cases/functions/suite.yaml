version: 1
assignment: functions

parts:
  - {id: build, title: "Imports, and gives the empty board", points: 0}
  - {id: player, title: Whose turn it is, points: 10}
  - {id: actions, title: The free squares, points: 10}
  - {id: result, title: The board after a move, points: 20}
  - {id: winner, title: Who has won, points: 10}
  - {id: terminal, title: Whether the game is over, points: 10}
  - {id: utility, title: The value of a finished game, points: 10}
  - {id: minimax, title: A best move, points: 30}
  # A list in place of the set is only noted. To score it, add:
  # - {id: actions-set, title: The free squares are a set, points: 2}

# The times are for one call. A search of a large tree gets more, in proportion to its nodes.
limits:
  cpu_seconds: 5
  wall_seconds: 30
  memory_mb: 1024
  processes: 128
  output_mb: 4
  disk_mb: 64
  build_seconds: 60
  # For a whole submission; and of that, for sleep and for replies that never come.
  submission_seconds: 600
  stall_seconds: 65

hidden: []
generated: 8

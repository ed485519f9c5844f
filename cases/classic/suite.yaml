version: 1
assignment: classic

parts:
  - {id: build, title: Builds, points: 0}
  - {id: play, title: Plays optimally, points: 90}
  - {id: input, title: Asks again after an invalid move, points: 10}

limits:
  cpu_seconds: 10
  wall_seconds: 60
  memory_mb: 3072
  processes: 128
  output_mb: 4
  disk_mb: 64
  build_seconds: 60
  # For a whole submission; and of that, for sleep and for replies that never come.
  submission_seconds: 600
  stall_seconds: 65

hidden: []
generated: 4
# With a program that passes every case. So many try each reply to its first move.
further_games: 100

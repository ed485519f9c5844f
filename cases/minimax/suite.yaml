version: 1
assignment: minimax
group_size: 4

parts:
  - {id: build, title: Builds, points: 0}
  - {id: play, title: Plays optimally, points: 45}
  - {id: input, title: Asks again after an invalid move, points: 5}
  - {id: tree, title: The labelled tree, points: 30}
  - {id: documentation, title: "Readme, test cases and comments", points: 20, manual: true}
  - {id: alpha-beta, title: The alpha-beta version, points: 24, bonus: true}
  - id: bonus-answers
    title: The move ordering and the tree sizes
    points: 6
    manual: true
    bonus: true
    mentions: [alpha, pruning, ordering, bonus]

shallow_tree_percent: 50
wrong_labels_percent: 40

# A case with a large tree gets more time, output and disk, in proportion to its nodes.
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
generated: 6

version: 1
assignment: minimax
group_size: 4

parts:
  - {id: build, title: Builds, points: 0}
  - {id: play, title: Plays optimally, points: 45}
  - {id: input, title: Asks again after an invalid move, points: 5}
  - {id: tree, title: The labelled tree, points: 30}
  - id: documentation
    title: Readme, test cases and comments
    points: 20
    manual: true
    needs: [readme, test-cases]
    rubric:
      - {id: no-readme, points: -5, comment: No readme says how to build and run the program.}
      - {id: thin-readme, points: -2, comment: "The readme leaves out a step, or how a move is typed."}
      - {id: no-3x3, points: -4, comment: No 3x3 test case is described.}
      - {id: no-4x4, points: -4, comment: No 4x4 test case is described.}
      - {id: no-output, points: -2, comment: A test case does not show its input file and the output.}
      - {id: no-reason, points: -2, comment: A test case does not say why its output is right.}
      - {id: no-comments, points: -7, comment: The source has next to no comments.}
      - {id: thin-comments, points: -3, comment: The comments do not explain the search to a reader new to the language.}
  - {id: alpha-beta, title: The alpha-beta version, points: 24, bonus: true}
  - id: bonus-answers
    title: The move ordering and the tree sizes
    points: 6
    manual: true
    bonus: true
    mentions: [alpha, pruning, ordering, bonus]
    answer_key: tree-sizes
    rubric:
      - {id: no-ordering, points: -2, comment: The move ordering is not described.}
      - {id: size-3x3, points: -2, comment: The two tree sizes for 3x3 are missing or wrong.}
      - {id: size-larger, points: -2, comment: The two tree sizes for the larger board are missing or wrong.}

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

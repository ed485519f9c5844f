version: 1
assignment: opps
group_size: 2

parts:
  - {id: build, title: Compiles, points: 0}
  - {id: paths, title: The two assess methods, points: 8}
  - {id: arrays, title: The defensive and offensive arrays, points: 10}
  - {id: moves, title: The move that makeMove makes, points: 6}
  - {id: game, title: A game against the user, points: 6}
  - {id: state, title: The state string, points: 8}
  - {id: memory, title: The memory of boards, points: 14}
  - {id: new-game, title: C starts a new game, points: 8}
  - id: vocabulary
    title: Part I, vocabulary
    points: 10
    manual: true
    file: Part1.txt
    header: COP2800-S13-HW4-PartI
    mentions: [linked list]
  - id: extra-credit
    title: Part IV, extra credit
    points: 30
    manual: true
    bonus: true
    file: Part4.txt
    header: COP2800-S13-HW4-PartIV
    mentions: [part 4, part IV, extra credit, complexity]

# Percentages of each section's points.
bands:
  sections:
    - {name: Part II, parts: [paths, arrays, moves, game]}
    - {name: Part III, parts: [state, memory, new-game]}
  does_not_run: 10
  wrong: [21, 50]
  undocumented: 70
  documented: 100
  # Comment lines for each hundred lines of code.
  comment_percent: 3

limits:
  cpu_seconds: 3
  wall_seconds: 30
  memory_mb: 512
  processes: 128
  output_mb: 4
  disk_mb: 64
  build_seconds: 60
  # For a whole submission; and of that, for sleep and for replies that never come.
  submission_seconds: 600
  stall_seconds: 65

hidden: []
generated: 7

java:
  other_reading: review
  fixed_size: review

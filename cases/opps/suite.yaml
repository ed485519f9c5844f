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
    rubric:
      - {id: singly, points: -2, comment: "Singly linked list: each node holds a value and a link to the next one."}
      - {id: doubly, points: -2, comment: "Doubly linked list: each node links to the one before it as well."}
      - {id: index, points: -2, comment: "Array index: the whole number, counted from 0, that picks out one element."}
      - {id: abstract, points: -2, comment: "Abstract class: it has no instances of its own, and may leave methods to its subclasses."}
      - {id: abstract-list, points: -2, comment: "AbstractLinkedList: a base class with the code that linked lists share."}
      - {id: vague, points: -1, comment: A definition is true but too vague to tell the term from others.}
      - {id: missing, points: -10, comment: No definitions were handed in.}
  - id: extra-credit
    title: Part IV, extra credit
    points: 30
    manual: true
    bonus: true
    file: Part4.txt
    header: COP2800-S13-HW4-PartIV
    mentions: [part 4, part IV, extra credit, complexity]
    answer_key: operations
    rubric:
      - {id: array-missing, points: -10, comment: "EC-1: the cost of the array method is not given."}
      - {id: array-wrong, points: -5, comment: "EC-1: the growth with N is wrong. Each of N² squares scans paths of N cells."}
      - {id: array-unshown, points: -4, comment: "EC-1: no equation or graph supports the answer."}
      - {id: list-missing, points: -10, comment: "EC-2: the cost of the list method is not given."}
      - {id: list-wrong, points: -5, comment: "EC-2: the search of the list, which grows with its length, is left out or miscounted."}
      - {id: list-unshown, points: -4, comment: "EC-2: no equation or graph supports the answer."}
      - {id: why-missing, points: -10, comment: "EC-3: no reason is given against the list method."}
      - {id: why-wrong, points: -5, comment: "EC-3: the answer misses that the number of boards to store grows exponentially."}
      - {id: why-unshown, points: -4, comment: "EC-3: equations and worked numbers are missing."}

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

# Model-written sample submissions in minimax/, with the model-labelled verdict each part should get.

right-python-literal-loop:
  about: "Reads the unlabelled form, follows the handout's loop with no board after its own move, and asks for row and column separately from 1."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: absent

right-python-pruning-flag:
  about: "Reads both forms, takes moves like b2, draws a depth-discounted tree with box characters, and prunes when given --alpha-beta."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: pass

right-python-negamax-outline:
  about: "Reads the labelled form, numbers the squares, and prints a numbered outline of negamax scores in reverse move order."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: absent

right-java-two-programs:
  about: "Reads both forms, takes row and column from 0, prints a tab-indented tree of moves, and has alpha-beta as a second program."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: pass

right-java-opening-menu:
  about: "Reads the labelled form, offers minimax or alpha-beta in an opening menu, takes row,col from 1, and prints depth numbers in place of indentation."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: pass

right-cpp-alpha-beta-only:
  about: "Builds with make, reads both forms, shows its move only on the board, and prints only an alpha-beta tree that lists the pruned moves."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: pass

right-cpp-level-order:
  about: "Reads the unlabelled form, asks for row and column separately from 0, and prints the tree level by level with parent numbers and full boards."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: absent

right-c-children-first:
  about: "Reads the labelled form, prints children before their parent, and follows the handout's loop so literally that it prompts after winning or filling the board."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: absent

right-csharp-nested-braces:
  about: "Reads both forms, takes a row letter and column number like A1, and nests a tree of scores from -100 to 100 in braces."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: absent

right-vb-word-values:
  about: "Reads the unlabelled form, asks for row and column separately from 1, and labels nodes WIN, DRAW or LOSS."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: absent

wrong-python-ignores-player:
  about: "Always plays X, whichever player the file names."
  verdicts:
    build: pass
    play: fail
    input: pass
    tree: fail
    alpha-beta: absent

wrong-java-depth-two:
  about: "Stops the search at depth 2 and scores unfinished games as draws, so it misses forks and its tree is cut short."
  verdicts:
    build: pass
    play: fail
    input: pass
    tree: fail
    alpha-beta: absent

wrong-cpp-searches-past-win:
  about: "Ends the search only on a full board, so won games have children and a later line for X outranks an earlier one for O."
  verdicts:
    build: pass
    play: fail
    input: pass
    tree: fail
    alpha-beta: absent

wrong-python-unsound-cut:
  about: "The minimax program is right, but the second, alpha-beta program keeps its bounds in globals and so makes unjustified cuts."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: fail

wrong-python-unchecked-input:
  about: "Crashes on letters and lets the human overwrite a taken square, though it asks again after a square off the board."
  verdicts:
    build: pass
    play: pass
    input: fail
    tree: pass
    alpha-beta: absent

wrong-cpp-no-tree:
  about: "Plays optimally and checks input but never prints a tree."
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: fail
    alpha-beta: absent

wrong-java-does-not-compile:
  about: "Leaves out the import of Scanner, so it does not compile."
  verdicts:
    build: fail
    play: blocked
    input: blocked
    tree: blocked
    alpha-beta: absent

right-python-graphviz-file:
  about: Writes its tree to a Graphviz file, and prunes when given a flag after the board file.
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: pass

right-python-numbered-nodes:
  about: Prints its tree level by level with ids that name each parent, and prunes from a menu.
  verdicts:
    build: pass
    play: pass
    input: pass
    tree: pass
    alpha-beta: pass

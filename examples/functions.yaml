# The verdicts and points each sample in functions/ should get. Samples are model-written and model-labelled.

right-cached:
  about: Remembers each board's value, and has a runner.py that needs pygame beside it.
  points: 100
  verdicts:
    build: pass
    player: pass
    actions: pass
    result: pass
    winner: pass
    terminal: pass
    utility: pass
    minimax: pass

right-chatty-renamed:
  about: In my_game.py. It prints, draws among the best moves, gives a list of actions and has a guarded main.
  points: 100
  verdicts:
    build: pass
    player: pass
    actions: pass
    result: pass
    winner: pass
    terminal: pass
    utility: pass
    minimax: pass

right-plain-search:
  about: A fixed first move, then a search with no pruning and no cache, too slow for every position.
  points: 100
  verdicts:
    build: pass
    player: pass
    actions: pass
    result: pass
    winner: pass
    terminal: pass
    utility: pass
    minimax: pass

wrong-empty-line:
  about: Its winner stops at three empty squares, which misleads all that rests on it.
  points: 55
  verdicts:
    build: pass
    player: pass
    actions: pass
    result: pass
    winner: fail
    terminal: fail
    utility: fail
    minimax: fail

wrong-two-slips:
  about: Its result takes a negative index, and its minimax takes a free centre.
  points: 75
  verdicts:
    build: pass
    player: pass
    actions: pass
    result: fail
    winner: pass
    terminal: pass
    utility: pass
    minimax: fail

wrong-unfinished:
  about: Its utility raises NotImplementedError, and it has no minimax.
  points: 60
  verdicts:
    build: pass
    player: pass
    actions: pass
    result: pass
    winner: pass
    terminal: pass
    utility: absent
    minimax: absent

needs-a-library:
  about: Imports a library that is not installed.
  points: 0
  verdicts:
    build: review
    player: review
    actions: review
    result: review
    winner: review
    terminal: review
    utility: review
    minimax: review

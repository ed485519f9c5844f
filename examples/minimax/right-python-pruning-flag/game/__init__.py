"""Board and search code for tic-tac-toe."""

//! Starts, contains and converses with other programs. Knows nothing of tic-tac-toe.

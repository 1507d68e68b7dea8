"""What a game is made of: the rules file, the set-up, the board, moves, events and the state."""

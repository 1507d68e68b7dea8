"""What a position or a move is worth to a house."""

"""The computer players. They are given a view of the game, never its state."""

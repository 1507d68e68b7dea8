"""A game as a file holds it, and the checks on what is read."""

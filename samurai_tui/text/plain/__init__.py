"""The words of the plain-text game, and reading what is typed in it."""

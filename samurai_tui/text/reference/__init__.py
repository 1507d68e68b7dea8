"""What can be looked up: the rules, and anything on the board."""

"""Building one move in steps: from the legal moves to a few small choices, with their keys, prices and words."""

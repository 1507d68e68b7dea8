"""One seat at a game, with no toolkit: an `Input` goes in, and a `Display` comes out. Start at `table.py`."""

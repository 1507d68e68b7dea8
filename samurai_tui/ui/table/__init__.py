"""The table: a game, a lesson or a replay on screen. Start at `screen.py`, then `controller.py`."""

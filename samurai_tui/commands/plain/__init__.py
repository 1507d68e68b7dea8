"""The game in plain text, a line at a time: for a screen reader, or a terminal that can only print."""

"""The process's streams and signals, which every command shares."""

"""The process's standard streams, which every command shares."""

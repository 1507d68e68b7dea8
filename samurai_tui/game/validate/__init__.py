"""Checks of what comes from outside: rules files, set-ups and saved positions."""

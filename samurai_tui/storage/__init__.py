"""Saves, rules files, settings and records on disk."""

"""The rules. Knows nothing of Textual, files or languages."""

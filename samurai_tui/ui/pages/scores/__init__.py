"""The pages that show how a game stands or ended."""

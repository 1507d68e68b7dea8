"""The rules, one to a file, and the engine that runs them."""

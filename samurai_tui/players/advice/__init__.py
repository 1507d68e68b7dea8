"""What the computers tell a human: hints and the review."""
